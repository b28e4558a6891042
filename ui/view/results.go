// Package view shows a report in the window: its verdict, charts and tables.
// It computes nothing.
package view

import (
	"context"
	"slices"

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
	before     *report.Report // the same report for the pinned baseline
	latest     *task.Latest[built]
	ghostMaker *task.Latest[report.Report]
	requests   int  // counts them, so that a sketch knows whether it is the latest
	fillingIn  bool // the latest request only follows up a sketch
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
	r.latest.Submit(func(ctx context.Context) (built, error) {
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
	r.latest.Submit(func(ctx context.Context) (built, error) {
		quick, err := sketch(ctx, p.Design, last)
		return built{report: quick, isSketch: true, then: func() {
			if request == r.requests {
				follow()
				r.fillingIn = true
			}
		}}, err
	})
}

const outOfDate = "Out of date: it is being worked out again"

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
			if block.Title != "" { // One with no title only keeps a place.
				block.Caption = outOfDate
			}
			sketch.Blocks = append(sketch.Blocks, block)
		}
	}
	return sketch
}

// Busy reports whether a newer report is on its way.
func (r *Results) Busy() bool { return r.latest.Busy() }

// deliver leaves the last good charts in place if there is no new report.
func (r *Results) deliver(answer built, err error) {
	if err != nil {
		r.Banner.SetVerdict(report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out", Detail: page.Sentence(err.Error())}, nil)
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
	r.Banner.SetVerdict(next.Verdict, next.Warnings)
	r.showCards()
	answer.then()
}

func (r *Results) showCards() {
	shown := r.now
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
