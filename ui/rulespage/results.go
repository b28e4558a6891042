package rulespage

import (
	"context"

	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/fights"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

// results is the right of the page: one shot of one pair, line by line and as charts.
type results struct {
	*view.Results
	page  *rulesPage
	view  *fyne.Container
	shown fights.Shown

	class, opponent  *look.Button
	pair, seenRow    *fyne.Container
	seen             string
	judgement        *look.Text
	figure, variable *look.Button
	byVariable       *fyne.Container
}

func newResults(r *rulesPage) *results {
	s := &results{Results: view.NewResults(r.env), page: r, judgement: look.Body("").Shortened()}
	s.class = s.classMenu("Pick a, the class that acts.", &r.focus.Class)
	s.opponent = s.classMenu("Pick b, its opponent.", &r.focus.Opponent)
	story := look.Link("Watch a fight, blow by blow", s.openStory)
	s.pair = look.Row(0, look.Small("a is"), s.class, look.Small(" and b is"), s.opponent, look.Spring(), story)
	s.seenRow = look.Pad(4, 0, look.Row(8, look.Small("Seen in your game"), look.Sized(130, 0, s.seenBox()), look.Grow(1, s.judgement)))
	lines := s.Table(fights.LinesID)
	lines.Add(s.pair)
	lines.AddBelow(s.seenRow)

	s.figure = look.MenuLink("Pick the result to chart.", s.figureItems)
	s.variable = look.MenuLink("Pick the variable to chart it by.", s.variableItems)
	choices := look.Row(0, look.Spring(), s.figure, s.variable)
	s.byVariable = look.Grow(1, look.Column(2, look.Grow(1, s.Chart(fights.ByVariableID)), choices))
	charts := look.Panes(look.Gap, look.Grow(1, s.Chart(fights.ShotID)), s.byVariable)
	s.view = look.Column(look.Gap, s.Banner.View, look.Grow(1.25, lines.View), look.Grow(1, charts))
	return s
}

func (s *results) classMenu(help string, picked *string) *look.Button {
	return look.MenuLink(help, func() (items []*fyne.MenuItem) {
		for _, class := range s.page.roster().Classes {
			if class.Benched {
				continue
			}
			items = append(items, fyne.NewMenuItem(class.Name, func() {
				focus := &s.page.focus
				focus.Class, focus.Opponent = s.shown.Class.Identity(), s.shown.Opponent.Identity()
				*picked = class.Identity()
				s.page.refresh()
			}))
		}
		return items
	})
}

func (s *results) seenBox() *form.TextBox {
	box := form.NewTextBox("Seen in your game",
		"Type amounts of damage that this pair has shown in your game, to learn whether these rules allow them.", form.NewFault())
	box.PlaceHolder, box.OnEntered = "58, 71, 66", func(string) error { return nil }
	box.OnChanged = func(text string) {
		box.SetValue(text)
		s.seen = text
		s.judge()
	}
	return box
}

func (s *results) judge() {
	verdict := fights.JudgeSeen(s.shown.Shot, s.seen)
	s.judgement.SetPaint(look.TonePaint(verdict.Tone))
	s.judgement.SetText(verdict.Headline)
}

func (s *results) figureItems() (items []*fyne.MenuItem) {
	for i, figure := range fights.Figures {
		items = append(items, &fyne.MenuItem{Label: figure.Label, Checked: i == s.page.focus.Figure, Action: func() {
			s.page.focus.Figure = i
			s.page.refresh()
		}})
	}
	return items
}

func (s *results) variableItems() (items []*fyne.MenuItem) {
	for _, variable := range s.page.roster().Variables {
		items = append(items, fyne.NewMenuItem("by "+variable.Key, func() {
			s.page.focus.Variable = variable.Key
			s.page.refresh()
		}))
	}
	return items
}

func (s *results) show(p project.Project) {
	s.figure.SetText("Show " + fights.Figures[s.page.focus.Figure].Label)
	if len(p.Variables) > 0 {
		s.variable.SetText("by " + p.Variables[max(project.Index(p.Variables, s.page.focus.Variable), 0)].Key)
	}
	look.ShowIf(s.variable, len(p.Variables) > 1)
	if wanted := len(p.Variables) > 0; wanted != s.byVariable.Visible() {
		look.ShowIf(s.byVariable, wanted)
		s.view.Refresh()
	}
}

func (s *results) showReport(shown report.With[fights.Shown]) {
	s.shown = shown.Result
	hasPair := s.shown.Class != nil
	look.ShowIf(s.pair, hasPair)
	look.ShowIf(s.seenRow, hasPair)
	s.Banner.SetAction("", nil)
	if hasPair {
		s.class.SetText(look.ShortName(s.shown.Class.Name))
		s.opponent.SetText(look.ShortName(s.shown.Opponent.Name))
		s.pair.Refresh()
	}
	s.judge()
}

func (s *results) openStory() {
	focus, engine := s.page.focus, s.page.engine
	view.OpenStory(s.page.env, func(ctx context.Context, d project.Design, seed uint64) (report.Block, error) {
		arena, err := game.NewArena(d, engine)
		if err != nil {
			return report.Block{}, err
		}
		return focus.Fight(arena).Story(ctx, seed)
	})
}
