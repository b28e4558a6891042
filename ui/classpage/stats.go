package classpage

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
)

// statsPanel edits the selected class.
type statsPanel struct {
	page *classPage
	view *fyne.Container
	body *fyne.Container
	rows [project.StatCount]*form.SliderRow
	// others spells out the folded stats that the class uses, and followed the limits that its stats have left.
	others, followed *look.Text
}

func newStatsPanel(c *classPage) *statsPanel {
	s := &statsPanel{page: c, followed: look.Small("").Wrapped()}
	s.others = look.NewText("", look.SmallSize, look.TextPaint).Wrapped()
	inputs := c.picker.Form
	plain := look.Column(4)
	more := look.Column(4, s.dice())
	for stat := range project.StatCount {
		s.rows[stat] = s.statRow(stat)
		if stat < project.PlainStats {
			plain.Add(s.rows[stat].View)
		} else {
			more.Add(s.rows[stat].View)
		}
	}
	more.Add(look.Column(6,
		inputs.Text("Attack type", "A word such as Pierce, for bonuses between types.", func(c *project.Class) *string { return &c.AttackType }),
		inputs.Text("Armour type", "A word such as Heavy, for bonuses between types.", func(c *project.Class) *string { return &c.ArmourType }),
		s.curve(),
		inputs.Text("Notes", "Anything that you want to remember about this class.", func(c *project.Class) *string { return &c.Notes }),
		inputs.Check("In play", "A class that is not in play stays in the project, but is in no matchup or target.",
			func(c *project.Class) bool { return !c.Benched }, func(c *project.Class, on bool) { c.Benched = !on }),
	))
	limits := look.Link("Limits", func() { openLimits(c) }).Helped("Set the values that Balance may try for each stat.")
	fold := look.NewFold("More stats: dice, armour, crits…", "Fewer stats", more, limits)
	s.body = look.Column(4, plain, s.followed, s.others, fold.View)
	s.view = look.Column(6, c.picker.Head, s.body)
	return s
}

func (s *statsPanel) statRow(stat project.Stat) *form.SliderRow {
	c, field := s.page, stat.Field()
	row := c.picker.Form.Slider(field)
	row.Span = func() project.Limits {
		roster := c.roster()
		class, _ := c.selected()
		return roster.SliderSpan(&class, stat)
	}
	if stat == project.Cost {
		row.Append(look.Sized(27, 0, look.Body(""))) // It has no lock, but lines up with the rest.
		return row
	}
	row.Slider.OnTouched = func() {
		if c.focus.Stat != stat {
			c.focus.Stat = stat
			c.refresh()
		}
	}
	row.Box.OnTouched = row.Slider.OnTouched
	name := strings.ToLower(field.Label)
	lock := look.IconButton(look.UnlockedIcon, "Lock "+name+", so that Balance leaves it alone.", func() {
		_ = c.picker.Form.Edit("lock or unlock "+name, func(class *project.Class) { class.Locked[stat] = !class.Locked[stat] }) // Either way is valid.
	})
	c.picker.Form.OnShow(func(class *project.Class) {
		if lock.Icon = look.UnlockedIcon; class.Locked[stat] {
			lock.Icon = look.LockedIcon
		}
		lock.SetSelected(class.Locked[stat])
	})
	row.Append(lock)
	return row
}

func (s *statsPanel) dice() fyne.CanvasObject {
	box := form.NewTextBox("Dice", "Type the whole roll, such as 2d6+3 or 8-12; its fixed part goes to Damage. Dice alone, such as 2d6, are added to Damage as it is.", form.NewFault())
	box.PlaceHolder = "2d6+3 or 8-12"
	box.OnEntered = func(text string) error {
		class, _ := s.page.selected()
		if err := class.SetRoll(text); err != nil {
			return err
		}
		return s.page.picker.Form.Edit("change dice", func(c *project.Class) { *c = class })
	}
	s.page.picker.Form.OnShow(func(c *project.Class) { box.SetValue(c.Dice) })
	return look.Column(2, form.Labelled("Dice", box), box.Fault.View)
}

func (s *statsPanel) curve() fyne.CanvasObject {
	names := func() []string { return project.Names(s.page.env.Doc.Project().Curves) }
	return s.page.picker.Form.Pick("Damage curve", "A curve from the Damage curve page takes the place of damage and dice. Accuracy is then each particle’s chance to land.",
		func(c *project.Class) ([]string, int) {
			return append([]string{"(none)"}, names()...), 1 + slices.Index(names(), c.Curve)
		},
		func(c *project.Class, i int) { c.Curve = append([]string{""}, names()...)[i] })
}

func (s *statsPanel) show(p project.Project) {
	look.ShowIf(s.body, len(p.Classes) > 0)
	if class, found := s.page.selected(); found {
		s.holdSpans(&p.Roster, &class)
		s.others.SetOrHide(classes.OtherStats(&class))
		s.followed.SetOrHide(classes.FollowedLimitsOf(&p.Roster, &class))
	}
	for stat, row := range s.rows {
		if project.Stat(stat) == s.page.focus.Stat {
			row.Label.SetPaint(look.AccentPaint)
		} else {
			row.Label.SetPaint(look.TextPaint)
		}
	}
}

// holdSpans has the charts cover what the sliders cover. A span depends on the stat's value, so
// during a drag it stays as it was, or the chart would slide under the thumb.
func (s *statsPanel) holdSpans(roster *project.Roster, class *project.Class) {
	if focus := &s.page.focus; !focus.Dragging {
		for stat := range project.StatCount {
			focus.Spans[stat] = roster.SliderSpan(class, stat)
		}
	}
}

func (s *statsPanel) showBreakpoints(result classes.Page) {
	for stat, marks := range result.Breakpoints {
		note := ""
		if len(marks) > 0 && len(marks) <= form.MaxMarks && project.Stat(stat) == s.page.focus.Stat {
			note = "ticks: hits to kill"
		}
		s.rows[stat].Slider.SetMarks(marks)
		s.rows[stat].SetNote(note)
	}
}
