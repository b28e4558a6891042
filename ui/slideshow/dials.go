package slideshow

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/look"
)

// dialRows is how many sliders fit beside a slide.
const dialRows = 5

// dials is the sliders beside a slide, for one unit at a time.
type dials struct {
	owner  *Show
	view   *fyne.Container
	before project.Design // with the later state's names
	units  []unit
	// offered indexes the units that bear on the slide, and picks those that the designer chose, the latest first.
	offered, picks []int
	unit, first    int // the unit on show, and its dial in the top row

	list  *form.DropDown
	rows  [dialRows]dialRow
	more  *look.Button
	fault *form.Fault
}

type dialRow struct {
	view       *fyne.Container
	label, was *look.Text
	slider     *form.Slider
	box        *form.NumberBox
}

func newDials(s *Show, pair *review.Pair) *dials {
	return &dials{owner: s, before: pair.Before.Design, units: unitsOf(pair), unit: -1, fault: form.NewFault()}
}

func (d *dials) build(z *zoom) fyne.CanvasObject {
	canvas := d.owner.env.Window.Canvas()
	d.list = form.NewDropDown("Whose sliders are on the slide.", func(i int) {
		d.pick(d.offered[i])
		canvas.Unfocus()
	})
	d.more = look.Link("", func() {
		if d.first += dialRows; d.first >= len(d.units[d.unit].dials) {
			d.first = 0
		}
		d.show()
	})
	d.view = look.Column(12, d.list)
	for i := range d.rows {
		row := &d.rows[i]
		row.label, row.was = z.text(11, look.TextPaint).Wrapped(), z.text(9.5, look.MutedPaint).Shortened()
		row.slider, row.box = form.NewSlider(project.Limits{Max: 1, Step: 1}, ""), form.NewNumberBox(project.Quantity{}, d.fault)
		row.slider.LeavesFocus, row.slider.OnReleased, row.box.OnDone = true, d.owner.trial.Commit, canvas.Unfocus
		row.slider.OnMoved = func(v float64) { d.fault.Show(row.label.Text, d.set(i, v)) }
		row.box.OnEntered = func(v float64) error {
			defer d.owner.trial.Commit()
			return d.set(i, v)
		}
		words := look.Column(-2, row.label, row.was)
		head := look.Row(3, look.Grow(1, words), z.sized(0, 28, look.Spring()), z.sized(58, 0, row.box))
		row.view = look.Column(0, head, row.slider)
		d.view.Add(row.view)
	}
	d.view.Add(z.follow(9, d.fault.View))
	d.view.Add(look.Row(0, d.more))
	return z.controls(d.view)
}

// set also turns the chart of one stat to the stat that is moved.
func (d *dials) set(row int, v float64) error {
	s, dial := d.owner, d.units[d.unit].dials[d.first+row]
	if stat := project.Stat(dial.Key); stat != project.Cost && d.units[d.unit].tool == report.Classes {
		s.focus.Stat = stat
	}
	s.flipped = false
	d.remember(d.unit)
	return s.trial.Adjust("change "+dial.Label, func(p *project.Project) { dial.set(&p.Design, v) })
}

func (d *dials) remember(unit int) {
	d.picks = slices.Insert(slices.DeleteFunc(d.picks, func(i int) bool { return i == unit }), 0, unit)
}

func (d *dials) pick(unit int) {
	d.remember(unit)
	d.owner.refresh()
}

// turnTo brings up the sliders of the class that a slide is about.
func (d *dials) turnTo(focus classes.Focus) {
	roster := d.owner.trial.Project().Classes
	for i, u := range d.units {
		if u.tool == report.Classes && roster[project.Index(roster, u.name)].Identity() == focus.Class {
			d.remember(i)
			d.owner.focus.Stat = focus.Stat
		}
	}
}

// choose prefers what the designer last turned to, then what the slide is about, then what was changed.
func (d *dials) choose() int {
	roster := d.owner.trial.Project().Classes
	for _, wanted := range []func(unit) bool{
		func(u unit) bool {
			return u.tool == report.Classes && roster[project.Index(roster, u.name)].Identity() == d.owner.focus.Class
		},
		func(u unit) bool { return u.changed },
		func(unit) bool { return true },
	} {
		for _, i := range slices.Concat(d.picks, d.offered) {
			if slices.Contains(d.offered, i) && (slices.Contains(d.picks, i) || wanted(d.units[i])) {
				return i
			}
		}
	}
	return -1
}

func (d *dials) show() {
	var labels []string
	d.offered = nil
	for i, u := range d.units {
		if d.owner.hasSliders() && u.bearsOn(d.owner.slides[d.owner.current]) {
			d.offered, labels = append(d.offered, i), append(labels, project.FreeName(u.name, labels))
		}
	}
	chosen := d.choose()
	turned := chosen != d.unit
	if turned {
		d.unit, d.first = chosen, 0
	}
	if look.ShowIf(d.view, d.unit >= 0); d.unit < 0 {
		return
	}
	u := d.units[d.unit]
	d.list.SetChoices(labels, slices.Index(d.offered, d.unit))
	for i := range d.rows {
		if look.ShowIf(d.rows[i].view, d.first+i < len(u.dials)); d.first+i < len(u.dials) {
			d.showRow(&d.rows[i], u.dials[d.first+i])
		}
	}
	d.more.SetText(fmt.Sprintf("More sliders (%d of %d)", d.first/dialRows+1, (len(u.dials)+dialRows-1)/dialRows))
	look.ShowIf(d.more, len(u.dials) > dialRows)
	if turned {
		d.view.Refresh() // The rows are higher with a note of the earlier value than without.
	}
	if u.tool == report.Classes {
		d.focusOn(u)
	}
}

// focusOn makes the slides about one class follow the class whose sliders are on show.
func (d *dials) focusOn(u unit) {
	focus, roster := &d.owner.focus, d.owner.trial.Project().Classes
	focus.Class = roster[project.Index(roster, u.name)].Identity()
	for _, dial := range u.dials {
		focus.Spans.Set(project.Stat(dial.Key), dial.Span)
	}
}

func (d *dials) showRow(row *dialRow, dial dial) {
	trial := d.owner.trial.Project().Design
	value, _ := dial.get(&trial)
	was, existed := dial.get(&d.before)
	var note string
	switch {
	case !existed || was == value:
	case d.owner.flipped:
		value, note = was, "becomes "+dial.Format(value)
	default:
		note = "was " + dial.Format(was)
	}
	row.label.SetText(dial.Label)
	row.was.SetOrHide(note)
	row.box.Quantity, row.box.Label, row.slider.Help = dial.Quantity, dial.Label, dial.Help
	row.box.SetValue(value)
	row.slider.Set(dial.Holding(dial.Span, value), value)
}
