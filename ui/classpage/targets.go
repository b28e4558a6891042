package classpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/document"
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
}

func newTargetsPanel(c *classPage) *targetsPanel {
	t := &targetsPanel{page: c, list: form.NewList(5, true), none: look.Small("Say what you want, such as one class beating another 60% of the time.").Wrapped()}
	t.list.Help = "Click a target to change or delete it."
	t.list.OnOpened = func(i int) { t.open(i, c.env.Doc.Checkpoint()) }
	presets := look.Link("Presets", nil).Helped("Replace the targets with a common pattern.")
	presets.OnTapped = func() {
		preset := func(label string, set func(*project.Roster)) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { c.env.Edit("replace the targets", func(p *project.Project) { set(&p.Roster) }) })
		}
		presets.ShowMenu(
			preset("Everyone even: each is level with the rest", (*project.Roster).TargetEveryoneEven),
			preset("A ring: each beats the next", (*project.Roster).TargetRing),
			preset("No targets", func(r *project.Roster) { r.Targets = nil }),
		)
	}
	t.view = look.Section(look.Heading("Targets"), []fyne.CanvasObject{presets, look.Link("Add", t.add).Helped("Add a target for the pair on show.")}, look.Pad(-8, 0, t.list), t.none)
	return t
}

func (t *targetsPanel) show(p project.Project) {
	items := make([]form.Item, len(p.Targets))
	for i, target := range p.Targets {
		items[i] = form.Item{Title: classes.TargetName(target), Under: classes.TargetBand(target), Detail: "–"}
		if check, ok := t.checks[target]; ok {
			items[i].Detail = target.Measure.Shown().Format(check.Actual)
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
		t.open(len(roster.Targets), before)
	}
}

// open edits target i. Cancel goes back to before.
func (t *targetsPanel) open(i int, before document.Checkpoint) {
	env := t.page.env
	inputs := form.New(env.Doc, func(p *project.Project) *project.Target {
		if i < len(p.Targets) {
			return &p.Targets[i]
		}
		return nil
	})
	names := func() []string { return project.Names(t.page.roster().Classes) }
	content := look.Column(8,
		inputs.Pick("Class", "The class that the target is about.",
			func(t *project.Target) ([]string, int) { return names(), slices.Index(names(), t.Class) },
			func(t *project.Target, k int) { t.SetClass(names()[k]) }),
		inputs.Pick("Against", "One opponent, or the average over all of them.",
			func(t *project.Target) ([]string, int) {
				others := othersThan(t.Class, names())
				return append([]string{"(the average of all others)"}, others...), 1 + slices.Index(others, t.Against)
			},
			func(t *project.Target, k int) { t.Against = append([]string{""}, othersThan(t.Class, names())...)[k] }),
		inputs.Pick("Measure", "Where units never miss, every win chance is 0% or 100%: ask for HP left or time to kill.",
			func(t *project.Target) ([]string, int) { return measureLabels(), int(t.Measure) },
			func(t *project.Target, k int) { t.SetMeasure(project.Measure(k)) }),
	)
	for k := range project.Measures {
		content.Add(measureSliders(inputs, project.Measure(k)))
	}
	d := &page.Dialog{Title: "Target", Content: content, Width: 440}
	d.CancelOrDone(before)
	openRowDialog(env, d, "target", inputs, func(p *project.Project) { p.Targets = slices.Delete(p.Targets, i, i+1) })
}

func othersThan(name string, names []string) []string {
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

func measureLabels() []string {
	labels := make([]string, len(project.Measures))
	for i, q := range project.Measures {
		labels[i] = q.Label
	}
	return labels
}

// measureSliders are in sight only while the target has that measure, as each has its own unit.
func measureSliders(inputs *form.Form[project.Target], measure project.Measure) fyne.CanvasObject {
	sliders := look.Column(4,
		inputs.Slider(project.Field[project.Target]{Quantity: project.Measures[measure], Ref: func(t *project.Target) *float64 { return &t.Value }}).View,
		inputs.Slider(project.Field[project.Target]{Quantity: measure.Tolerance(), Ref: func(t *project.Target) *float64 { return &t.Tolerance }}).View,
	)
	inputs.OnShow(func(t *project.Target) { look.ShowIf(sliders, t.Measure == measure) })
	return sliders
}
