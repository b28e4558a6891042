package classpage

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// proposals shows what a search found. Nothing changes until one is applied.
type proposals struct {
	*page.Dialog
	page   *classPage
	found  classes.Search
	picked int
	keep   *form.Tick

	detail       *fyne.Container
	scroll       *container.Scroll
	apply, truly *look.Button
}

// openProposals warns, by stale, if the project is no longer the one that was searched.
func openProposals(c *classPage, found classes.Search, stale func(project.Project) bool) {
	if found.Status == balance.Solved && found.Proposals[0].Patch.Len() == 0 {
		c.env.Ask(found.Verdict.Headline, found.Verdict.Detail, page.Answer{Text: "OK"})
		return
	}
	d := &proposals{page: c, found: found, detail: look.Column(look.Gap)}
	d.scroll = container.NewVScroll(look.Pad(look.Inset, look.Gap, d.detail))
	outdated := look.NewText("You have edited the roster since this search began, so these figures are out of date.", look.SmallSize, look.TonePaint(report.Warning)).Wrapped()
	again := look.Link("Balance again", d.again)
	d.keep = form.NewTick("Keep a snapshot first", "Keep the numbers as they are now, to compare with on the Review page.", nil)
	d.keep.SetValue(len(c.env.Doc.Project().Review.Snapshots) < project.MaxSnapshots)
	detail := strings.TrimSpace(found.Verdict.Detail + " " + found.LimitsNote)
	d.Dialog = &page.Dialog{
		Title: found.Verdict.Headline, Width: 960, Height: 620,
		Content: look.Column(look.Gap, look.NewText(detail, look.BodySize, look.MutedPaint).Wrapped(), look.Grow(1, look.Panes(look.Gap, d.choices(), look.Grow(1, look.Card(look.Pad(1, 1, d.scroll)))))),
		Aside:   look.Row(4, d.keep, look.Grow(1, outdated), again),
		Show: func(p project.Project) {
			look.ShowIf(outdated, stale(p))
			look.ShowIf(again, stale(p))
		},
	}
	d.truly = look.NewButton(look.Outline, "Require true counters", func() {
		c.requireTrueCounters()
		d.again()
	}).Helped("Rule out answers that rest on the first shot, and search again.")
	d.Buttons = append(d.Buttons, d.truly)
	if found.Status != balance.Solved || found.Best().Drastic {
		d.Button(look.Outline, "Edit limits…", func() { openLimits(c) })
	}
	d.Button(look.Outline, "Cancel", nil)
	d.apply = d.Button(look.Primary, "Apply", d.applyPicked)
	d.pick(0)
	c.env.Open(d.Dialog)
}

func (d *proposals) again() {
	d.Close()
	d.page.search.run()
}

// choices lists the proposals and, for a problem that was not solved, what conflicts.
func (d *proposals) choices() fyne.CanvasObject {
	list := form.NewList(len(d.found.Proposals), true)
	items := make([]form.Item, len(d.found.Proposals))
	for i, p := range d.found.Proposals {
		items[i] = form.Item{Title: p.Title, Under: p.Summary()}
	}
	list.SetItems(items)
	list.OnSelected = d.pick
	conflict := d.found.Conflict
	if conflict == nil {
		look.ShowIf(list, len(items) > 1)
		if len(items) == 1 {
			return list
		}
		return look.Sized(210, 0, look.Column(0, list))
	}
	column := look.Column(4, look.Heading(conflict.Title))
	for _, row := range conflict.Table.Rows[:min(len(conflict.Table.Rows), 8)] {
		column.Add(look.Row(8, look.Grow(1, look.Body(row[0].Text).Shortened()), look.Small(row[1].Text)))
	}
	if more := len(conflict.Table.Rows) - 8; more > 0 {
		column.Add(look.Small("and " + report.Count(more, "more", "more")))
	}
	return look.Sized(310, 0, container.NewVScroll(look.Column(look.Gap, column, look.Rule(), look.Column(4, look.Heading("Ways out"), list))))
}

func (d *proposals) pick(i int) {
	d.picked = i
	p := d.found.Proposals[i]
	d.detail.Objects = nil
	if d.found.Conflict != nil {
		d.detail.Add(look.NewText(p.Title, look.TitleSize, look.TextPaint).Bolded().Wrapped())
	}
	if len(p.Warnings) > 0 {
		d.detail.Add(look.NewText(strings.Join(p.Warnings[:min(len(p.Warnings), 4)], "\n"), look.SmallSize+0.5, look.TonePaint(report.Warning)).Wrapped())
	}
	for _, block := range p.Blocks {
		if len(block.Table.Rows) > 0 {
			d.detail.Add(view.Listing(block))
		}
	}
	d.scroll.ScrollToTop()
	d.scroll.Refresh()
	look.ShowIf(d.truly, len(classes.FirstShotOnly(p.Checks)) > 0)
}

func (d *proposals) applyPicked() {
	patch := d.found.Proposals[d.picked].Patch
	if d.page.env.Edit("apply the proposal", func(p *project.Project) {
		if d.keep.Checked {
			p.KeepAs("Before balancing")
		}
		patch.Apply(&p.Roster)
	}) {
		d.page.env.Say("Changed " + report.Count(patch.Len(), "stat", "stats") + ". Undo takes it back.")
	}
}
