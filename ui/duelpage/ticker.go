package duelpage

import (
	"context"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/ui/look"
	"ballast/ui/page"
)

// ticker solves a large duel on its ticks behind the page, with progress and
// Cancel. A small one is solved along with the rest of its report.
type ticker struct {
	page *duelPage
	job  *page.JobButton
	// asked is the duel last started on, which is not started again by itself after Cancel.
	asked project.Duel
}

func newTicker(d *duelPage) *ticker {
	t := &ticker{page: d}
	button := look.NewButton(look.Outline, "Solve on ticks", t.solve).Helped("Work out the exact play on the game’s ticks.")
	t.job = d.env.NewJobButton(button, "Solving on ticks…")
	return t
}

// follow waits for the end of a drag, since each of its moves would start the work again.
func (t *ticker) follow(one project.Duel) {
	focus := &t.page.focus
	ready, err := shootout.New(one) // The verdict tells of an error.
	wanted := err == nil && !ready.Quick() && !focus.Play.Fits(one)
	if !shootout.Alike(one, t.asked) {
		t.job.Cancel()
		if t.asked = (project.Duel{}); wanted && !focus.Dragging {
			t.solve()
		}
	}
	look.ShowIf(t.job.View, wanted && !focus.Dragging)
}

func (t *ticker) solve() {
	one := t.page.picker.Row()
	t.asked = one
	page.Run(t.job, "Cannot solve the duel", func(ctx context.Context, progress func(float64)) (*shootout.Play, error) {
		ready, err := shootout.New(one)
		if err != nil {
			return nil, err
		}
		return ready.Solve(ctx, progress)
	}, func(play *shootout.Play) {
		t.page.focus.Play = play
		t.page.refresh()
	})
}
