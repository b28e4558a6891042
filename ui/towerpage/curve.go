package towerpage

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

const curveEdit = "change the difficulty curve"

// curve edits the difficulty curve: by its handles or, one wave at a time, by a slider.
type curve struct {
	page     *towerPage
	inputs   *form.Form[project.Plan]
	view     *fyne.Container
	picture  *view.Chart
	schedule towers.Schedule // the last that was planned
	wave     float64         // that the slider is for
	held     bool            // its point is being dragged
}

func newCurve(t *towerPage, inputs *form.Form[project.Plan]) *curve {
	c := &curve{page: t, inputs: inputs, picture: view.NewChart(t.env), wave: 1}
	c.picture.Gestures = view.Gestures{
		Help:      "Drag a ring to bend the curve. Click elsewhere to add a point, and right-click a ring to remove it.",
		OnDragged: c.drag, OnDropped: c.drop, OnTappedSecondary: c.removeHandle,
		OnTapped: func(at chart.Probe) {
			c.grab(at)
			c.drop()
		},
	}
	waveField, shareField := project.KnotFields[0], project.KnotFields[1]
	fault := form.NewFault()
	wave := form.NewNumberBox(waveField.Quantity, fault)
	share := form.NewNumberBox(shareField.Quantity, fault)
	slider := form.NewSlider(shareField.Span, shareField.Help)
	wave.OnEntered = func(v float64) error {
		c.wave = v
		t.refresh()
		return nil
	}
	share.OnEntered = func(v float64) error { return inputs.Edit(curveEdit, c.setting(v)) }
	slider.OnMoved = func(v float64) { fault.Show(shareField.Label, inputs.Adjust(curveEdit, c.setting(v))) }
	slider.OnReleased = t.env.Doc.Commit
	remove := look.Link("Remove point", func() { c.remove(c.wave) }).Helped("Take the point on this wave off the curve.")
	reset := look.Link("Reset", func() {
		t.editLevel("reset the difficulty curve", func(l *project.Level) { l.Plan.Difficulty = nil })
	}).Helped("Go back to a straight rise from 70% to 95%.")
	inputs.OnShow(func(p *project.Plan) {
		wave.SetValue(c.wave)
		share.SetValue(p.ShareAt(c.wave))
		slider.Set(shareField.Holding(shareField.Span, p.ShareAt(c.wave)), p.ShareAt(c.wave))
		isOnWave := func(k project.Knot) bool { return k.Wave == c.wave }
		remove.SetEnabled(len(p.Curve()) > 1 && slices.ContainsFunc(p.Curve(), isOnWave))
		c.showOver(c.schedule)
	})
	point := look.Row(6, look.Body("Wave"), look.Sized(46, 0, wave), look.Grow(1, slider), look.Sized(form.BoxWidth, 0, share))
	c.view = look.Section(look.Heading("Difficulty"), []fyne.CanvasObject{remove, reset}, point, fault.View)
	return c
}

// showOver draws the curve as it is now, so that a handle never waits for a plan.
func (c *curve) showOver(schedule towers.Schedule) {
	if level := c.page.level(); level.Name != "" {
		c.schedule = schedule
		c.picture.SetBlock(towers.Difficulty(level.Plan, schedule))
	}
}

func (c *curve) setting(share float64) func(*project.Plan) {
	return func(p *project.Plan) { p.SetKnot(project.Knot{Wave: c.wave, Share: share}) }
}

// knotAt rounds a place on the chart to a wave and a whole percentage.
func (c *curve) knotAt(at chart.Probe, plan project.Plan) project.Knot {
	last := max(plan.Waves, float64(len(c.schedule.Waves)))
	return project.Knot{Wave: max(1, min(math.Round(at.At.X), last)), Share: max(1, math.Round(100*at.At.Y)) / 100}
}

// grab takes hold of the handle under the pointer, or makes a point there.
func (c *curve) grab(at chart.Probe) {
	plan := c.page.level().Plan
	if c.held = true; at.Handle >= 0 && at.Handle < len(plan.Curve()) {
		c.wave = plan.Curve()[at.Handle].Wave
		c.page.refresh()
		return
	}
	knot := c.knotAt(at, plan)
	c.wave = knot.Wave
	_ = c.inputs.Adjust(curveEdit, c.setting(knot.Share)) // The chart holds only legal points.
}

// drag moves the held point, sideways too as far as its neighbours allow.
func (c *curve) drag(from, now chart.Probe) {
	if !c.held && from.Handle < 0 && from.Text == "" {
		return // It began off the axes.
	}
	if !c.held {
		c.grab(from)
	}
	plan := c.page.level().Plan
	to, old := c.knotAt(now, plan), c.wave
	others := slices.DeleteFunc(plan.Curve(), func(k project.Knot) bool { return k.Wave == old })
	for _, k := range others {
		if k.Wave < old {
			to.Wave = max(to.Wave, k.Wave+1)
		} else {
			to.Wave = min(to.Wave, k.Wave-1)
		}
	}
	c.wave = to.Wave
	_ = c.inputs.Adjust(curveEdit, func(p *project.Plan) { // As in grab.
		p.Difficulty = slices.Concat(others, []project.Knot{to})
		p.Difficulty = p.Curve()
	})
}

func (c *curve) drop() {
	c.held = false
	c.page.env.Doc.Commit()
}

func (c *curve) removeHandle(at chart.Probe) {
	if knots := c.page.level().Plan.Curve(); at.Handle >= 0 && at.Handle < len(knots) && len(knots) > 1 {
		c.remove(knots[at.Handle].Wave)
	}
}

func (c *curve) remove(wave float64) {
	c.page.editLevel("remove a point of the curve", func(l *project.Level) {
		l.Plan.Difficulty = slices.DeleteFunc(l.Plan.Curve(), func(k project.Knot) bool { return k.Wave == wave })
	})
}
