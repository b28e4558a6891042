package duelpage

import (
	"context"

	"ballast/app/project"
	"ballast/app/report/duels"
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
	wanted := !one.Noisy && !duels.Quick(one) && !focus.Ticks.Fit(one)
	if !duels.Alike(one, t.asked) {
		t.job.Cancel()
		if t.asked = (project.Duel{}); wanted && !focus.Dragging {
			t.solve()
		}
	}
	look.ShowIf(t.job.View, wanted && !focus.Dragging)
}

func (t *ticker) solve() {
	one := t.page.selected()
	t.asked = one
	page.Run(t.job, "Cannot solve the duel", func(ctx context.Context, progress func(float64)) (*duels.Ticks, error) {
		return duels.SolveTicks(ctx, one, progress)
	}, func(ticks *duels.Ticks) {
		t.page.focus.Ticks = ticks
		t.page.refresh()
	})
}
