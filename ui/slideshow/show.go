// Package slideshow is presentation mode: one chart or table a slide, full
// screen, with sliders that stay live.
package slideshow

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/app/task"
	"ballast/solver/combat"
	"ballast/ui/page"
	"ballast/ui/reviewpage"
)

// Show is a presentation under way. It has the window to itself until it ends.
type Show struct {
	env           *page.Env
	before, after reviewpage.Option
	// trial is the later state with the experiment. The project hears of it only when it is kept.
	trial *document.Document
	memo  *combat.Engine
	// disclosure is what the audience may see of the two states.
	disclosure project.Disclosure

	// home is the project as the meeting began, with its agenda. unmoved is the later state then, of which slides has the findings.
	home    project.Project
	unmoved project.Design

	slides  []review.Slide
	current int
	flipped bool
	focus   classes.Focus

	stage  *stage
	dials  *dials
	latest *task.Latest[scene]
	shown  scene

	stopListing, restore func()
}

// scene is one slide, worked out in both states.
type scene struct {
	slide         project.Slide
	earlier       project.Slide // what stands for it in the earlier state
	focus         classes.Focus
	before, after report.Report
}

// Start presents what the selection compares. ended is called when the window is back as it was.
func Start(env *page.Env, selection *reviewpage.Selection, ended func()) *Show {
	s := &Show{env: env, memo: &combat.Engine{}, disclosure: selection.OnSlides}
	s.before, s.after = selection.Hold()
	s.home, s.unmoved = env.Doc.Project(), s.after.Design
	s.trial = document.New(project.Project{Design: s.after.Design})
	s.latest = task.NewLatest(env.Runner, s.deliver)
	pair := review.NewDisclosedPair(s.before.State, s.after.State, s.disclosure, s.memo).WithAgendaOf(s.home)
	s.focus, s.dials = pair.Focus(), newDials(s, pair)
	s.stage = newStage(s)
	s.takeWindow(ended)

	s.stopListing = task.Job[[]review.Slide]{
		Work: func(ctx context.Context, _ func(float64)) ([]review.Slide, error) {
			return pair.Deck(ctx, s.home.Review.Slides)
		},
		Done: func(slides []review.Slide, err error) {
			if s.slides = slides; err == nil && len(s.slides) == 0 {
				err = errors.New("add two classes, a curve, a duel or a level first")
			}
			if err != nil {
				s.End()
				env.Fail("There is nothing to present", err)
				return
			}
			s.trial.Watch(func(project.Project) { s.refresh() })
		},
	}.Start(env.Runner)
	return s
}

func (s *Show) takeWindow(ended func()) {
	w, canvas := s.env.Window, s.env.Window.Canvas()
	content, menu, typedKey, wasFull, size := w.Content(), w.MainMenu(), canvas.OnTypedKey(), w.FullScreen(), canvas.Size()
	canvas.Unfocus()
	w.SetMainMenu(nil)
	w.SetContent(s.stage.view)
	w.SetFullScreen(true)
	canvas.SetOnTypedKey(s.typedKey)
	s.restore = func() {
		canvas.SetOnTypedKey(typedKey)
		canvas.Unfocus()
		w.SetMainMenu(menu)
		w.SetContent(content)
		w.SetFullScreen(wasFull)
		w.Resize(size)
		ended()
	}
}

// End gives the window back. An experiment that was not dropped is kept.
func (s *Show) End() {
	for s.env.CloseDialog() {
		continue
	}
	s.stopListing()
	s.latest.Cancel()
	s.restore()
	if kept := s.keep(); kept != "" {
		s.env.Say(kept)
	}
}

func (s *Show) slide() project.Slide { return s.slides[s.current].Slide }

// finding returns the slide's finding, or nil for a plain chart or table.
func (s *Show) finding() *review.Finding { return s.slides[s.current].Finding }

func (s *Show) comparing() bool {
	return s.slide().Tool == string(review.Tool)
}

// hasSliders is false for page one, which needs the whole screen, and for the options, which are snapshots.
func (s *Show) hasSliders() bool {
	return s.finding() == nil || s.slide().Block != review.SummaryID && !s.home.Review.HasOptions()
}

// refresh works the slide out again. The earlier state is worked out only when the view of it changes.
func (s *Show) refresh() {
	s.dials.show()
	s.stage.showState()
	next, last, dragging := scene{slide: s.slide(), focus: s.focus}, s.shown, s.trial.Adjusting()
	before, after := s.before.State, review.State{Name: s.after.Name, Design: s.trial.Project().Design, Date: s.after.Date}
	finding, flipped := s.finding(), s.flipped
	s.latest.Submit(func(ctx context.Context) (_ scene, err error) {
		pair, focus := review.NewDisclosedPair(before, after, s.disclosure, s.memo).WithAgendaOf(s.home), next.focus
		focus.Dragging = dragging
		if finding != nil {
			block := finding.Block
			switch {
			case flipped:
				block, err = pair.Unchanged().Finding(ctx, next.slide, focus)
			case !reflect.DeepEqual(after.Design, s.unmoved):
				block, err = pair.Finding(ctx, next.slide, focus)
			}
			next.after.Blocks = []report.Block{block}
			if dragging {
				next.after = next.after.OnAxesOf(last.after)
			}
			return next, err
		}
		if next.after, err = pair.Slide(ctx, pair.After.Design, next.slide, focus); err != nil {
			return next, err
		}
		next.before, next.earlier = last.before, last.earlier
		if last.slide != next.slide || !reflect.DeepEqual(last.focus, next.focus) {
			next.earlier, next.before = pair.Earlier(ctx, next.slide, pair.SameView(focus, next.after))
		}
		if dragging {
			next.after = next.after.OnAxesOf(last.after)
		}
		return next, ctx.Err()
	})
}

func (s *Show) deliver(next scene, err error) {
	if err != nil {
		s.stage.showVerdict(report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out", Detail: page.Sentence(err.Error())})
		return
	}
	s.shown = next
	s.showScene()
}

func (s *Show) showScene() {
	if s.shown.slide != s.slide() {
		return // It is on its way.
	}
	if s.finding() != nil {
		s.stage.showVerdict(report.Verdict{}) // Its title is its verdict.
		s.stage.showBlock(s.shown.after.Blocks[0])
		return
	}
	r, id, missing := s.shown.after.Ghosted(s.shown.before), s.slide().Block, "With these numbers there is nothing to show here."
	if s.flipped {
		r, id, missing = s.shown.before.OnAxesOf(r), s.shown.earlier.Block, s.before.Name+" does not have this."
	}
	block, ok := r.Block(id)
	if !ok {
		block = report.Block{Title: s.slides[s.current].Title, Chart: &report.Chart{Empty: missing}}
	}
	s.stage.showVerdict(r.Verdict)
	s.stage.showBlock(block)
}

// pickCell turns to a pair of classes that was clicked in a heat map.
func (s *Show) pickCell(class, opponent string) {
	roster := s.trial.Project().Classes
	i := slices.IndexFunc(s.dials.units, func(u unit) bool { return u.tool == report.Classes && u.name == class })
	if j := project.Index(roster, opponent); i >= 0 && j >= 0 && class != opponent {
		s.focus.Opponent = roster[j].Identity()
		s.dials.pick(i)
	}
}
