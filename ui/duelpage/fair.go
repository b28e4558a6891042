package duelpage

import (
	"context"
	"errors"
	"fmt"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report/duels"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

func newFairButton(d *duelPage) *page.JobButton {
	button := look.NewButton(look.Primary, "Make it fair", nil).Helped("Find the accuracy at which both sides win equally often. Nothing changes until you apply it.")
	job := d.env.NewJobButton(button, "Searching…")
	button.OnTapped = func() {
		if !d.env.FinishTyping() {
			return
		}
		asked := d.picker.Row()
		page.Run(job, "Cannot make it fair", func(ctx context.Context, progress func(float64)) (duels.Fairness, error) {
			return duels.MakeFair(ctx, asked, progress)
		}, func(found duels.Fairness) { d.previewFair(asked, found) })
	}
	return job
}

// previewFair shows each way to even the duel that was asked about.
func (d *duelPage) previewFair(asked project.Duel, found duels.Fairness) {
	if len(found.Ways) == 0 {
		d.env.Ask(found.Verdict.Headline, found.Verdict.Detail, page.Answer{Text: "OK"})
		return
	}
	var picked duels.Evening
	list, odds, accuracy := form.NewList(len(found.Ways), true), look.Column(0), view.NewChart(d.env)
	items := make([]form.Item, len(found.Ways))
	for i, way := range found.Ways {
		items[i] = form.Item{Title: way.Title, Under: way.Change}
	}
	list.SetItems(items)
	list.Help = "Click a way to see what it would do."
	list.OnSelected = func(i int) {
		picked = found.Ways[i]
		odds.RemoveAll()
		odds.Add(view.Listing(picked.Odds))
		accuracy.SetBlock(picked.Accuracy)
	}
	list.OnSelected(0)
	choices := look.Sized(290, 0, look.Column(look.Gap, list, look.Rule(), look.Pad(8, 0, odds)))
	dialog := &page.Dialog{
		Title: found.Verdict.Headline, Width: 840, Height: 470,
		Content: look.Column(look.Gap, look.NewText(found.Verdict.Detail, look.BodySize, look.MutedPaint).Wrapped(),
			look.Grow(1, look.Panes(look.Gap, choices, look.Grow(1, accuracy)))),
	}
	dialog.Button(look.Outline, "Cancel", nil)
	dialog.Button(look.Primary, "Apply", func() { d.applyFair(asked, picked) })
	d.env.Open(dialog)
}

func (d *duelPage) applyFair(asked project.Duel, way duels.Evening) {
	all := d.env.Doc.Project().Duels
	i := project.Index(all, asked.Name)
	if i < 0 || !shootout.Alike(all[i], asked) {
		d.env.Fail("Nothing was changed", errors.New("the duel has been edited since the search began; press Make it fair again"))
		return
	}
	if d.env.Edit("make the duel fair", func(p *project.Project) { p.Duels[i].Sides[way.Side].Scale = way.Scale }) {
		d.focus.Side = way.Side
		d.picker.Select(i)
		d.env.Say(fmt.Sprintf("%s’s accuracy multiplier is now %s. Undo takes it back.", asked.SideName(way.Side), project.Times.Format(way.Scale)))
	}
}
