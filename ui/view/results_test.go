package view

import (
	"context"
	"errors"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/task"
	"ballast/ui/page"
)

func never(time.Duration, func()) *time.Timer { return time.NewTimer(time.Hour) }

// lastBlock is a card that only keeps what it was given.
type lastBlock struct{ report.Block }

func (c *lastBlock) SetBlock(block report.Block) { c.Block = block }

func TestOldFiguresSayThatTheyAreOld(t *testing.T) {
	test.NewTempApp(t)
	posted := make(chan func(), 8)
	runner := task.NewRunner(func(f func()) { posted <- f })
	defer runner.Stop()
	var goOff func()
	after := func(wait time.Duration, f func()) *time.Timer {
		goOff = f
		return never(wait, f)
	}
	r := NewResults(&page.Env{Runner: runner, Doc: document.New(project.Project{}), After: after})
	card, outcome := &lastBlock{}, make(chan error)
	r.cards["odds"] = card
	edit := func() {
		r.Follow(project.Project{}, func(context.Context, project.Design) (report.Report, error) {
			return report.Report{Blocks: []report.Block{{ID: "odds", Title: "Odds", Caption: "Fresh"}}}, <-outcome
		})
	}
	expect := func(caption string) {
		t.Helper()
		(<-posted)()
		if card.Caption != caption {
			t.Errorf("the caption is %q, want %q", card.Caption, caption)
		}
	}

	edit()
	outcome <- nil
	expect("Fresh")
	goOff() // Too late to matter.
	expect("Fresh")

	edit()
	goOff()
	expect(outOfDate)
	outcome <- errors.New("a formula divides by zero")
	expect(lastWorking)

	edit()
	outcome <- nil
	expect("Fresh")
}

func TestASketchDoesNotWaitForTheRestOfTheLastOne(t *testing.T) {
	test.NewTempApp(t)
	posted := make(chan func(), 8)
	runner := task.NewRunner(func(f func()) { posted <- f })
	defer runner.Stop()
	r := NewResults(&page.Env{Runner: runner, Doc: document.New(project.Project{}), After: never})
	r.now.Blocks = []report.Block{{ID: "slow", Title: "Slow", Caption: "Fresh"}}

	started := make(chan context.Context, 2)
	move := func(caption string) {
		r.SketchFirst(project.Project{}, func(context.Context, project.Design, report.Report) (report.Report, error) {
			return report.Report{Blocks: []report.Block{{ID: "quick", Caption: caption}}}, nil
		}, func() {
			r.Follow(project.Project{}, func(ctx context.Context, _ project.Design) (report.Report, error) {
				started <- ctx
				<-ctx.Done()
				return report.Report{}, ctx.Err()
			})
		})
	}
	move("first")
	(<-posted)()
	rest := <-started
	move("second")
	if rest.Err() == nil {
		t.Fatal("the rest of the first report was left to run")
	}
	(<-posted)() // The rest gives up,
	(<-posted)() // and the second sketch arrives.
	quick, _ := r.now.Block("quick")
	slow, _ := r.now.Block("slow")
	if quick.Caption != "second" || slow.Caption != outOfDate {
		t.Errorf("the captions are %q and %q", quick.Caption, slow.Caption)
	}
}
