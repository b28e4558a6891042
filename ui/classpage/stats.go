package classpage

import (
	"cmp"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
)

// statsPanel edits the selected class. Its inputs depend on the roster's stats and rules, and are built anew when those change.
type statsPanel struct {
	page       *classPage
	view, body *fyne.Container
	main, more *fyne.Container

	layout statsLayout
	inputs *form.Form[project.Class]
	rows   map[project.Stat]*form.SliderRow
	// others spells out the folded stats that the class uses, and followed the limits that its stats have left.
	others, followed *look.Text
	fold             *look.Fold
}

// statsLayout is all that decides which inputs the panel has.
type statsLayout struct {
	fields      []project.Quantity
	own         []project.OwnStat
	main, fight []project.Stat
	// readTexts are the keys of the texts that fights depend on.
	readTexts []string
	readsDice bool
}

func layoutOf(r *project.Roster) statsLayout {
	l := statsLayout{own: r.Stats, main: r.MainStats(), fight: r.FightStats(), readsDice: r.ReadsDice()}
	for _, field := range r.Fields() {
		l.fields = append(l.fields, field.Quantity)
	}
	for _, text := range slices.Concat(r.OwnTexts(), project.TypeFields) {
		if r.Reads(text.Key) {
			l.readTexts = append(l.readTexts, text.Key)
		}
	}
	return l
}

var typeHelp = map[string]string{
	"attack_type": "A word such as Pierce, for bonuses between types.",
	"armour_type": "A word such as Heavy, for bonuses between types.",
}

func newStatsPanel(c *classPage) *statsPanel {
	s := &statsPanel{page: c, main: look.Column(4), more: look.Column(4), followed: look.Small("").Wrapped()}
	s.others = look.NewText("", look.SmallSize, look.TextPaint).Wrapped()
	limits := look.Link("Limits", func() { openLimits(c) }).Helped("Set the values that Balance may try for each stat.")
	s.fold = look.NewFold("More stats: dice, armour, crits…", "Fewer stats", s.more, limits)
	s.body = look.Column(4, s.main, s.followed, s.others, s.fold.View)
	s.view = look.Column(6, c.picker.Head, s.body)
	return s
}

// build puts the main stats on show and folds the rest away. Built-in stats that the rules do not read get no input.
func (s *statsPanel) build(r *project.Roster) {
	s.inputs, s.rows = s.page.picker.Form.Fresh(), map[project.Stat]*form.SliderRow{}
	var main, more, details []fyne.CanvasObject
	s.fold.SetClosedText("More stats")
	if r.ReadsDice() {
		s.fold.SetClosedText("More stats: dice, armour, crits…")
		more = append(more, s.dice())
	}
	for _, stat := range r.NumberStats() {
		switch field := r.Field(stat); {
		case slices.Contains(s.layout.main, stat):
			main = append(main, s.statRow(field))
		case slices.Contains(s.layout.fight, stat), stat == project.Cost:
			more = append(more, s.statRow(field))
		case !stat.IsBuiltIn():
			details = append(details, s.inputs.Number(field))
		}
	}
	for _, text := range slices.Concat(r.OwnTexts(), project.TypeFields) {
		box := s.inputs.Text(text.Label, cmp.Or(typeHelp[text.Key], "A text of your own. Formulas read it as a."+text.Key+"."), text.Ref)
		if slices.Contains(s.layout.readTexts, text.Key) {
			main = append(main, box)
		} else {
			details = append(details, box)
		}
	}
	details = append(details, s.tags())
	if r.ReadsDice() {
		details = append(details, s.curve())
	}
	details = append(details,
		s.inputs.Text("Notes", "Anything that you want to remember about this class.", func(c *project.Class) *string { return &c.Notes }),
		s.inputs.Check("In play", "A class that is not in play stays in the project, but is in no matchup or target.",
			func(c *project.Class) bool { return !c.Benched }, func(c *project.Class, on bool) { c.Benched = !on }),
	)
	more = append(more, look.Column(6, details...))
	s.main.Objects, s.more.Objects = main, more
	s.main.Refresh()
	s.more.Refresh()
}

func (s *statsPanel) statRow(field project.Field[project.Class]) fyne.CanvasObject {
	c, stat := s.page, project.Stat(field.Key)
	row := s.inputs.Slider(field)
	s.rows[stat] = row
	row.Span = func() project.Limits {
		roster := c.roster()
		class, _ := c.selected()
		return roster.SliderSpan(&class, stat)
	}
	if stat == project.Cost {
		row.Append(look.Sized(27, 0, look.Body(""))) // It has no lock, but lines up with the rest.
		return row.View
	}
	row.Slider.OnTouched = func() {
		if c.touched = stat; c.focus.Stat != stat {
			c.refresh()
		}
	}
	row.Box.OnTouched = row.Slider.OnTouched
	row.Append(s.inputs.Lock("Balance", field.Quantity, func(class *project.Class) *project.ByStat[bool] { return &class.Locked }))
	return row.View
}

func (s *statsPanel) dice() fyne.CanvasObject {
	box := form.NewTextBox("Dice", "Type the whole roll, such as 2d6+3 or 8-12; its fixed part goes to Damage. Dice alone, such as 2d6, are added to Damage as it is.", form.NewFault())
	box.PlaceHolder = "2d6+3 or 8-12"
	box.OnEntered = func(text string) error {
		class, _ := s.page.selected()
		if err := class.SetRoll(text); err != nil {
			return err
		}
		return s.inputs.Edit("change dice", func(c *project.Class) { *c = class })
	}
	s.inputs.OnShow(func(c *project.Class) { box.SetValue(c.Dice) })
	return look.Column(2, form.Labelled("Dice", box), box.Fault.View)
}

func (s *statsPanel) tags() fyne.CanvasObject {
	box := form.NewTextBox("Tags", "Groups that this class is in, parted by commas. Targets and formulas can name them.", form.NewFault())
	box.PlaceHolder = "Heroes, Melee"
	box.OnEntered = func(text string) error {
		return s.inputs.Edit("change tags", func(c *project.Class) { c.SetTagList(text) })
	}
	rename := look.Row(0, look.Spring(), look.Link("Rename tags", func() { openTags(s.page.env) }).Helped("Give a tag another name wherever it is used."))
	s.inputs.OnShow(func(c *project.Class) {
		box.SetValue(c.TagList())
		look.ShowIf(rename, len(c.Tags) > 0)
	})
	return look.Column(2, form.Labelled("Tags", box), box.Fault.View, rename)
}

func (s *statsPanel) curve() fyne.CanvasObject {
	names := func() []string { return project.Names(s.page.env.Doc.Project().Curves) }
	return s.inputs.Pick("Damage curve", "A curve from the Damage curve page takes the place of damage and dice. Accuracy is then each particle’s chance to land.",
		func(c *project.Class) ([]string, int) {
			return append([]string{"(none)"}, names()...), 1 + slices.Index(names(), c.Curve)
		},
		func(c *project.Class, i int) { c.Curve = append([]string{""}, names()...)[i] })
}

func (s *statsPanel) show(p project.Project) {
	if layout := layoutOf(&p.Roster); !reflect.DeepEqual(layout, s.layout) {
		s.layout = layout
		s.build(&p.Roster)
	}
	s.inputs.Show(p)
	look.ShowIf(s.body, len(p.Classes) > 0)
	if class, found := s.page.selected(); found {
		s.holdSpans(&p.Roster, &class)
		s.others.SetOrHide(classes.OtherStats(&p.Roster, &class))
		s.followed.SetOrHide(classes.FollowedLimitsOf(&p.Roster, &class))
	}
	for stat, row := range s.rows {
		if stat == s.page.focus.Stat {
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
		for stat := range s.rows {
			focus.Spans.Set(stat, roster.SliderSpan(class, stat))
		}
	}
}

func (s *statsPanel) showBreakpoints(result classes.Page) {
	for stat, row := range s.rows {
		marks, note := result.Breakpoints[stat], ""
		if len(marks) > 0 && len(marks) <= form.MaxMarks && stat == s.page.focus.Stat {
			note = "ticks: hits to kill"
		}
		row.Slider.SetMarks(marks)
		row.SetNote(note)
	}
}
