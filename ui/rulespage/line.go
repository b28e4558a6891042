package rulespage

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

// lineEditor is the box of one formula.
type lineEditor struct {
	page *rulesPage
	name string // of the line, if the formula is one
	part formulaPart
	box  *form.FormulaBox
}

// formulaPart says where in the rules a formula stands.
type formulaPart struct {
	name func() string // as a mistake gives it
	set  func(roster *project.Roster, text string)
}

func newLineEditor(r *rulesPage, name, label, help string) *lineEditor {
	e := newPartEditor(r, label, help, formulaPart{})
	e.name = name
	e.part.name = func() string { return e.name }
	e.part.set = func(roster *project.Roster, text string) { roster.SetFormula(e.name, text) }
	return e
}

// newPartEditor is for a formula of a counter or an effect.
func newPartEditor(r *rulesPage, label, help string, part formulaPart) *lineEditor {
	e := &lineEditor{page: r, part: part, box: form.NewFormulaBox(label, help)}
	e.box.OnEntered, e.box.OnTyped = e.enter, e.typed
	e.box.Complete = func(text string) (string, []project.Completion) {
		shown := r.results.shown
		return r.roster().Completions(text, shown.Class, shown.Opponent)
	}
	return e
}

func (e *lineEditor) show(p project.Project) { e.box.SetValue(p.FormulaText(e.name)) }

// check returns the mistake that the text would make, in words that read on from the box's label.
func (e *lineEditor) check(text string) (mistake *rules.Error, err error) {
	err = e.page.roster().TryRules(e.setTo(text))
	mistake, found := errors.AsType[*rules.Error](err)
	switch {
	case !found:
		return &rules.Error{}, err
	case mistake.Line == "" || strings.EqualFold(mistake.Line, e.part.name()):
		return mistake, errors.New("cannot be used: " + mistake.Problem)
	}
	return &rules.Error{}, fmt.Errorf("would spoil %s: %s", mistake.Line, mistake.Problem)
}

func (e *lineEditor) setTo(text string) func(*project.Roster) {
	return func(roster *project.Roster) { e.part.set(roster, strings.TrimSpace(text)) }
}

func (e *lineEditor) enter(text string) error {
	if _, err := e.check(text); err != nil {
		return err
	}
	e.page.draft = nil
	return e.page.env.Doc.Edit("change the formula of "+e.part.name(), func(p *project.Project) { e.setTo(text)(&p.Roster) })
}

// typed previews a formula that can be read, and marks the mistake in one that cannot, while the last good result stays.
func (e *lineEditor) typed(text string) {
	if !e.box.IsTyping() {
		e.box.ShowMistake(nil, 0, 0)
		e.page.preview(nil)
		return
	}
	text = strings.TrimSpace(text)
	mistake, err := e.check(text)
	if err == nil {
		e.page.preview(e.setTo(text))
	}
	if err == nil || e.box.IsCompleting() {
		e.box.ShowMistake(nil, 0, 0)
		return
	}
	var buttons []fyne.CanvasObject
	for _, mend := range new(e.page.env.Doc.Project()).Mends(e.part.name(), text, mistake) {
		buttons = append(buttons, look.Link(mend.Label, func() { e.apply(mend) }))
	}
	e.box.ShowMistake(err, mistake.Position, mistake.End, buttons...)
}

func (e *lineEditor) apply(mend project.Mend) {
	if mend.Define != nil && !e.page.env.Edit("add a name", func(p *project.Project) { mend.Define(&p.Roster) }) {
		return
	}
	e.box.SetText(mend.Text)
	e.box.Enter()
	e.typed(e.box.Text)
}

// drivingLines is a labelled box for each of some lines that drive a fight.
func drivingLines(r *rulesPage, lines []project.DrivingLine) (view *fyne.Container, show func(project.Project)) {
	view = look.Column(8)
	editors := make([]*lineEditor, len(lines))
	for i, line := range lines {
		editors[i] = newLineEditor(r, line.Name, line.Label, line.Help+" Empty it for the built-in rule.")
		if line.Name == project.DamageLine {
			editors[i].box.PlaceHolder = "Built in: damage, dice and crits, less armour"
		}
		head := look.Row(6, look.Body(line.Label).Bolded(), look.Grow(1, look.Small(line.Hint).Shortened()))
		view.Add(look.Column(2, head, editors[i].box.View))
	}
	return view, func(p project.Project) {
		for _, editor := range editors {
			editor.show(p)
		}
	}
}
