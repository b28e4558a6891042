package rulespage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newEffectsTab(r *rulesPage) tab {
	effects := newEffectsPanel(r)
	countersView, counters := newCountersPanel(r)
	return tab{"Effects", look.Column(10, effects.view, look.Rule(), countersView), func(p project.Project) {
		effects.show(p)
		counters.Show(p)
	}}
}

// effectsPanel lists the effects in the order in which they run, and edits one as formulas.
type effectsPanel struct {
	page      *rulesPage
	view      *fyne.Container
	picker    *form.Picker[project.Effect]
	condition *lineEditor
	// statements has a box for each statement, and an empty one for the next.
	statements []*lineEditor
	list       *fyne.Container
}

func newEffectsPanel(r *rulesPage) *effectsPanel {
	e := &effectsPanel{page: r, list: look.Column(4)}
	const galleryHelp = "Add life steal, poison, a shield or another effect without typing."
	gallery := look.Link("Gallery…", e.openGallery).Helped(galleryHelp)
	e.picker = form.NewPicker(r.env.Doc, form.Rows[project.Effect]{
		Title: "Effects", Noun: "effect",
		Of: func(p *project.Project) []project.Effect { return p.Effects },
		Item: func(_ int, effect *project.Effect) form.Item {
			return form.Item{Title: effect.Name, Detail: effect.Moment(r.roster().Rules.Clock)}
		},
		Add:        (*project.Project).AddNewEffect,
		Rename:     func(p *project.Project, i int, name string) { p.Effects[i].Name = name },
		Delete:     func(p *project.Project, i int) { p.Effects = slices.Delete(p.Effects, i, i+1) },
		OnSelected: r.refresh,
		Move:       (*project.Project).MoveEffect,
		UpHelp:     "Run this effect earlier.",
		DownHelp:   "Run this effect later.",
	}, 7, gallery)
	none := look.Column(8,
		look.Small("None. An effect changes something in the course of a fight: life steal, poison, a shield, a stun.").Wrapped(),
		look.Row(0, look.NewButton(look.Primary, "Pick from the gallery", e.openGallery).Helped(galleryHelp)))

	e.condition = newPartEditor(r, "The condition", "The effect runs only if this is true. Leave it empty for always.", formulaPart{
		name: func() string { return rules.Effect(e.picker.Row()).IfPart() },
		set:  e.onSelected(func(effect *project.Effect, text string) { effect.If = text }),
	})
	e.condition.box.PlaceHolder = "Always"
	e.view = e.picker.Panel(none, e.timing(),
		labelledFormula("If", "a is the unit that acts, and b its opponent", e.condition.box.View),
		labelledFormula("Then set", "one after another", e.list))
	return e
}

func labelledFormula(label, hint string, box fyne.CanvasObject) fyne.CanvasObject {
	return look.Column(2, look.Row(6, look.Body(label).Bolded(), look.Grow(1, look.Small(hint).Shortened())), box)
}

func (e *effectsPanel) onSelected(set func(*project.Effect, string)) func(*project.Roster, string) {
	return func(roster *project.Roster, text string) {
		if i := e.picker.Selected(); i < len(roster.Effects) {
			set(&roster.Effects[i], text)
		}
	}
}

func (e *effectsPanel) timing() fyne.CanvasObject {
	inputs := e.picker.Form
	view := look.Column(6, inputs.Choice("When", "The moment at which the effect runs.", project.Triggers,
		func(effect *project.Effect) int { return int(effect.When) },
		func(effect *project.Effect, i int) { effect.SetTrigger(rules.Trigger(i)) }))
	// The period has a box for each clock, and the one in use is on show.
	for clock := range project.Clocks {
		field := project.PeriodField
		field.Quantity = project.Clock(clock).Quantity(field.Quantity)
		box := inputs.Number(field)
		inputs.OnShow(func(effect *project.Effect) {
			look.ShowIf(box, effect.When == rules.Periodic && int(e.page.roster().Rules.Clock) == clock)
		})
		view.Add(box)
	}
	return view
}

func (e *effectsPanel) openGallery() {
	openGallery(e.page, func(name string) { e.picker.Select(max(project.Index(e.page.roster().Effects, name), 0)) })
}

func (e *effectsPanel) addStatementBox() {
	i := len(e.statements)
	editor := newPartEditor(e.page, "This statement", "What to set, then = and a formula. Empty it to remove it.", formulaPart{
		name: func() string { return rules.Effect(e.picker.Row()).SetPart(i) },
		set:  e.onSelected(func(effect *project.Effect, text string) { effect.SetStatement(i, text) }),
	})
	editor.box.PlaceHolder = "Another, such as a.hp_now = a.hp_now + 5"
	e.statements = append(e.statements, editor)
	e.list.Add(editor.box.View)
}

func (e *effectsPanel) show(p project.Project) {
	e.picker.Show(p)
	if len(p.Effects) == 0 {
		return
	}
	effect := p.Effects[e.picker.Selected()]
	e.condition.box.SetValue(effect.If)
	texts := append(slices.Clip(effect.Set), "")
	for len(e.statements) < len(texts) {
		e.addStatementBox()
	}
	for i, editor := range e.statements {
		look.ShowIf(editor.box.View, i < len(texts))
		if i < len(texts) {
			editor.box.SetValue(texts[i])
		}
	}
	e.view.Refresh()
}

// newCountersPanel edits the numbers that each unit carries through a fight.
func newCountersPanel(r *rulesPage) (*fyne.Container, *form.Picker[project.Counter]) {
	picker := form.NewPicker(r.env.Doc, form.Rows[project.Counter]{
		Title: "Counters", Noun: "counter",
		Of: func(p *project.Project) []project.Counter { return p.Counters },
		Item: func(_ int, counter *project.Counter) form.Item {
			return form.Item{Title: counter.Key, Detail: "a." + counter.Key}
		},
		Add:        (*project.Project).AddNewCounter,
		Rename:     func(p *project.Project, i int, name string) { p.RenameCounter(i, name) },
		InUse:      func(p *project.Project, i int) error { return p.CheckUnread(p.Counters[i].Key, rules.CounterKey) },
		Delete:     func(p *project.Project, i int) { p.Counters = slices.Delete(p.Counters, i, i+1) },
		OnSelected: r.refresh,
	}, 4)
	var shown project.Counter
	start := newPartEditor(r, "The start", "What the counter holds as the fight begins. It may not roll dice.", formulaPart{
		name: func() string { return rules.Counter(shown).Part() },
		set: func(roster *project.Roster, text string) {
			if i := picker.Selected(); i < len(roster.Counters) {
				roster.Counters[i].Start = text
			}
		},
	})
	start.box.PlaceHolder = "0"
	picker.Form.OnShow(func(counter *project.Counter) {
		shown = *counter
		start.box.SetValue(counter.Start)
	})
	none := look.Small("None but hp_now. A counter is a number that each unit carries through a fight, for effects to change.")
	return picker.Panel(none.Wrapped(), labelledFormula("Starts at", "", start.box.View)), picker
}
