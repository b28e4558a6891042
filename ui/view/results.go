// Package view shows a report in the window: its verdict, charts and tables.
// It computes nothing.
package view

import (
	"context"
	"slices"
	"time"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/task"
	"ballast/ui/page"
)

// Build makes a page's report. It runs in the background, so it must capture
// only values that nobody changes.
type Build func(context.Context, project.Design) (report.Report, error)

// built is a report that is ready to be shown, and what the page does once it is.
type built struct {
	report report.Report
	then   func()
	// isSketch says that the report has only some of its blocks, and perhaps no verdict.
	isSketch bool
}

// Results keeps a banner and some cards showing the latest report of a page.
type Results struct {
	Banner *Banner

	env        *page.Env
	cards      map[string]Card
	now        report.Report
	blocks     []report.Block // those of now as they are on show, perhaps marked as old
	before     *report.Report // the same report for the pinned baseline
	latest     *task.Latest[built]
	ghostMaker *task.Latest[report.Report]
	requests   int  // counts them, so that a sketch knows whether it is the latest
	fillingIn  bool // the latest request only follows up a sketch
	// overdue goes off if what is on show has waited too long for its successor. It is nil while nothing is awaited.
	overdue *time.Timer
}

// Card shows one block.
type Card interface{ SetBlock(report.Block) }

// NewResults returns results with no cards yet.
func NewResults(env *page.Env) *Results {
	r := &Results{Banner: NewBanner(env), env: env, cards: map[string]Card{}}
	r.latest = task.NewLatest(env.Runner, r.deliver)
	r.ghostMaker = task.NewLatest(env.Runner, func(before report.Report, err error) {
		if r.before = nil; err == nil {
			r.before = &before
		}
		r.showCards()
	})
	return r
}

// Chart returns a new card that shows the chart with that ID.
func (r *Results) Chart(id string) *Chart {
	card := NewChart(r.env)
	r.cards[id] = card
	return card
}

// Table returns a new card that shows the table with that ID.
func (r *Results) Table(id string) *Table {
	card := newTable(r.env)
	r.cards[id] = card
	return card
}

// Follow builds the report for p in the background and shows it, with that of
// the pinned baseline as a ghost. A card whose block is absent stays as it is,
// so build need make only what is in sight.
func (r *Results) Follow(p project.Project, build Build) {
	FollowResult(r, p, func(ctx context.Context, d project.Design) (report.With[struct{}], error) {
		words, err := build(ctx, d)
		return report.With[struct{}]{Report: words}, err
	}, func(report.With[struct{}]) {})
}

// FollowResult is [Results.Follow] for a page whose inputs show a part of the result.
// It calls shown on the window's thread, once the report is on show.
func FollowResult[T any](
	r *Results, p project.Project,
	build func(context.Context, project.Design) (report.With[T], error), shown func(report.With[T]),
) {
	r.requests++
	r.submit(func(ctx context.Context) (built, error) {
		answer, err := build(ctx, p.Design)
		return built{report: answer.Report, then: func() { shown(answer) }}, err
	})
	switch baseline, pinned := p.Review.Baseline(); {
	case !pinned:
		r.ghostMaker.Cancel()
		r.before = nil
	case !r.env.Doc.Adjusting():
		baseline, _ = baseline.SeenLike(p.Design)
		r.ghostMaker.Submit(func(ctx context.Context) (report.Report, error) {
			answer, err := build(ctx, baseline)
			return answer.Report, err
		})
	}
}

// Sketch makes the quick part of a report that is slow as a whole. It is given the report on show.
type Sketch func(ctx context.Context, d project.Design, last report.Report) (report.Report, error)

// SketchFirst shows a sketch of the report for p, and then calls follow unless a newer request has come.
// Until then the other cards keep what they have, and say that it is out of date. The next sketch cancels
// whatever follow has asked for, so that a drag never waits for the slow part.
func (r *Results) SketchFirst(p project.Project, sketch Sketch, follow func()) {
	if r.fillingIn {
		r.latest.Cancel()
	}
	r.fillingIn = false
	r.requests++
	request, last := r.requests, r.now
	r.submit(func(ctx context.Context) (built, error) {
		quick, err := sketch(ctx, p.Design, last)
		return built{report: quick, isSketch: true, then: func() {
			if request == r.requests {
				follow()
				r.fillingIn = true
				r.stopAwaiting() // The sketch has marked what is old, and the rest of it is not.
			}
		}}, err
	})
}

// patience is how long old figures may stay on show without saying that they are old.
const patience = time.Second

// The captions of a card whose figures are old.
const (
	outOfDate   = "Out of date: it is being worked out again"
	lastWorking = "Out of date: the last result that could be worked out"
)

// submit asks for a report. If it is slow to come, the one on show is marked as out of date.
func (r *Results) submit(work func(context.Context) (built, error)) {
	r.latest.Submit(work)
	r.awaitNext()
}

func (r *Results) awaitNext() {
	if r.overdue == nil {
		r.overdue = r.env.After(patience, func() { r.env.Runner.Post(r.markOverdue) })
	}
}

func (r *Results) stopAwaiting() {
	if r.overdue != nil {
		r.overdue.Stop()
		r.overdue = nil
	}
}

func (r *Results) markOverdue() {
	if r.overdue != nil {
		r.show(overLast(report.Report{}, r.now))
	}
}

// captioned returns the block with another caption. One with no title only keeps a place, and gets none.
func captioned(block report.Block, caption string) report.Block {
	if block.Title != "" {
		block.Caption = caption
	}
	return block
}

// overLast fills in what a sketch lacks from the last report.
func overLast(sketch, last report.Report) report.Report {
	if sketch.Verdict.Headline == "" {
		sketch.Verdict, sketch.Warnings = last.Verdict, last.Warnings
		sketch.Verdict.Detail = outOfDate + "."
		if last.Verdict.Headline == "" {
			sketch.Verdict = report.Verdict{Headline: report.Pending}
		}
	}
	for _, block := range last.Blocks {
		if _, isNew := sketch.Block(block.ID); !isNew {
			sketch.Blocks = append(sketch.Blocks, captioned(block, outOfDate))
		}
	}
	return sketch
}

// Busy reports whether a newer report is on its way.
func (r *Results) Busy() bool { return r.latest.Busy() }

// deliver leaves the last good charts in place, marked as old, if there is no new report.
func (r *Results) deliver(answer built, err error) {
	r.stopAwaiting()
	if r.Busy() {
		r.awaitNext()
	}
	if err != nil {
		failed := report.Report{Verdict: report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out", Detail: page.Sentence(err.Error())}}
		for _, block := range r.now.Blocks {
			failed.Blocks = append(failed.Blocks, captioned(block, lastWorking))
		}
		r.show(failed)
		r.Banner.SetAction("", nil)
		return
	}
	next := answer.report
	if answer.isSketch {
		next = overLast(next, r.now)
	}
	if r.env.Doc.Adjusting() {
		next = withAxesOf(r.now, next)
	}
	r.now = next
	r.show(next)
	answer.then()
}

// show puts a report in the banner and the cards.
func (r *Results) show(shown report.Report) {
	r.Banner.SetVerdict(shown.Verdict, shown.Warnings)
	r.blocks = shown.Blocks
	r.showCards()
}

func (r *Results) showCards() {
	shown := report.Report{Blocks: r.blocks}
	if r.before != nil {
		shown = shown.Ghosted(*r.before)
	}
	for _, block := range shown.Blocks {
		if card, ok := r.cards[block.ID]; ok {
			card.SetBlock(block)
		}
	}
}

// withAxesOf holds the axes still during a drag, unless the data outgrows them.
func withAxesOf(last, next report.Report) report.Report {
	hold := func(axis *report.Axis, old report.Axis) {
		if axis.Label == old.Label {
			*axis = axis.Holding(old)
		}
	}
	next.Blocks = slices.Clone(next.Blocks)
	for i, block := range next.Blocks {
		if old, ok := last.Block(block.ID); ok && block.Chart != nil && old.Chart != nil {
			held := *block.Chart
			hold(&held.X, old.Chart.X)
			hold(&held.Y, old.Chart.Y)
			next.Blocks[i].Chart = &held
		}
	}
	return next
}
