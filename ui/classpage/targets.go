package classpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// targetsPanel lists the targets, each with how the roster does on it.
type targetsPanel struct {
	page   *classPage
	view   *fyne.Container
	list   *form.List
	none   *look.Text
	checks map[project.Target]game.Check // from the latest report
	// onChecked, if set, follows each report.
	onChecked func(map[project.Target]game.Check)
}

func newTargetsPanel(c *classPage) *targetsPanel {
	t := &targetsPanel{page: c, list: form.NewList(5, true), none: look.Small("Say what you want, such as one class beating another 60% of the time.").Wrapped()}
	t.list.Help = "Click a target to change or delete it."
	t.list.OnOpened = func(i int) { openTarget(c, i, false, c.env.Doc.Checkpoint()) }
	presets := look.Link("Presets", nil).Helped("Replace the targets with a common pattern.")
	presets.OnTapped = func() {
		preset := func(label string, set func(*project.Roster)) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { c.env.Edit("replace the targets", func(p *project.Project) { set(&p.Roster) }) })
		}
		var items []*fyne.MenuItem
		roster := c.roster()
		for _, p := range roster.Presets() {
			items = append(items, preset(p.Name+": "+p.Meaning, p.Set))
		}
		presets.ShowMenu(append(items, preset("No targets", func(r *project.Roster) { r.Targets = nil }))...)
	}
	add := look.Link("Add", t.add).Helped("Add a target for the pair on show.")
	t.view = look.Section(look.Heading("Targets"), []fyne.CanvasObject{presets, add}, look.Pad(-8, 0, t.list), t.none)
	return t
}

func (t *targetsPanel) show(p project.Project) {
	items := make([]form.Item, len(p.Targets))
	for i, target := range p.Targets {
		items[i] = form.Item{Title: classes.TargetName(target), Under: classes.TargetBand(target, p.Rules.Clock), Detail: "–"}
		if check, ok := t.checks[target]; ok {
			items[i].Detail = check.Unit().Format(check.Actual)
			items[i].UnderDetail, items[i].Tone = classes.Status(check)
		}
	}
	t.list.SetItems(items)
	look.ShowIf(t.none, len(items) == 0)
}

func (t *targetsPanel) showChecks(checks []game.Check) {
	t.checks = make(map[project.Target]game.Check, len(checks))
	for _, check := range checks {
		t.checks[check.Target] = check
	}
	t.show(t.page.env.Doc.Project())
	if t.onChecked != nil {
		t.onChecked(t.checks)
	}
}

// add starts from the pair on show, or the next one that has no target.
func (t *targetsPanel) add() {
	class, _ := t.page.selected()
	roster := t.page.roster()
	target := roster.SuggestTarget(class.Name, t.page.results.shown.Opponent)
	before := t.page.env.Doc.Checkpoint()
	if len(roster.Classes) < 2 {
		t.page.env.Ask("A target takes two classes", "Add another class first.", page.Answer{Text: "OK"})
	} else if t.page.env.Edit("add a target", func(p *project.Project) { p.Targets = append(p.Targets, target) }) {
		openTarget(t.page, len(roster.Targets), true, before)
	}
}
