package curvepage

import (
	"errors"
	"math"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/curves"
	"ballast/solver/curve"
	"ballast/ui/form"
	"ballast/ui/look"
)

// Flatness is 1 − k, so that the slider moves the way that its name says.
var Flatness = project.Quantity{
	Key: "flatness", Label: "Flatness", Unit: project.Percent, Max: 1 - project.KField.Min, Span: project.Limits{Max: 0.9, Step: 0.01},
	Help: "How little one more hit matters near the expected number. Past the mark at 63%, one more hit can deal less.",
}

// shapePanel edits the selected curve.
type shapePanel struct {
	view  *fyne.Container
	page  *curvePage
	mean  *form.NumberBox
	users *look.Text
}

func newShapePanel(c *curvePage) *shapePanel {
	s := &shapePanel{page: c, users: look.Small("").Wrapped()}
	inputs := c.picker.Form
	s.view = look.Column(6, c.picker.Head, s.hitSliders(), inputs.Slider(project.ExpectedDamageField).View, s.flatnessSlider(), s.meanBox(),
		inputs.Check("Whole numbers in the lookup table", "Round each damage to the nearest whole number, for an engine that has no fractions.",
			func(c *project.Curve) bool { return c.Whole }, func(c *project.Curve, on bool) { c.Whole = on }),
		s.users)
	return s
}

// hitSliders cannot be dragged past each other. A typed number can, and is then marked.
func (s *shapePanel) hitSliders() fyne.CanvasObject {
	inputs, conflict := s.page.picker.Form, form.NewFault()
	particles, hits := inputs.Slider(project.ParticlesField), inputs.Slider(project.ExpectedHitsField)
	particles.Span = func() project.Limits {
		span := project.ParticlesField.Span
		span.Min = min(max(span.Min, math.Floor(s.page.selected().ExpectedHits)+1), project.ParticlesField.Max)
		span.Max = min(max(span.Max, 3*span.Min), project.ParticlesField.Max)
		return span
	}
	hits.Span = func() project.Limits {
		span := project.ExpectedHitsField.Span
		span.Max = s.page.selected().Particles - span.Step
		return span
	}
	inputs.OnShow(func(c *project.Curve) {
		_, err := c.Solver()
		if err != nil {
			err = errors.New("must be fewer than the particles")
		}
		conflict.Show(project.ExpectedHitsField.Label, err)
		hits.SetNote(project.Share.Format(c.ExpectedHits/c.Particles) + " of the particles")
	})
	return look.Column(6, particles.View, hits.View, conflict.View)
}

func (s *shapePanel) flatnessSlider() fyne.CanvasObject {
	inputs := s.page.picker.Form
	opposite := func(v float64) float64 { return project.Tidy(1 - v) }
	set := func(v float64) func(*project.Curve) { return func(c *project.Curve) { c.K = opposite(v) } }
	// No member holds the flatness, so the field only reads it, and the handlers below write k.
	row := inputs.Slider(project.Field[project.Curve]{Quantity: Flatness, Ref: func(c *project.Curve) *float64 { return new(opposite(c.K)) }})
	row.Slider.OnMoved = func(v float64) { row.Box.Fault.Show(Flatness.Label, inputs.Adjust("change flatness", set(v))) }
	row.Box.OnEntered = func(v float64) error { return inputs.Edit("change flatness", set(v)) }
	row.Slider.SetMarks([]float64{1 - curve.MonotoneK})
	inputs.OnShow(func(c *project.Curve) { row.SetNote("k = " + project.Decimal(c.K)) })
	return row.View
}

func (s *shapePanel) meanBox() fyne.CanvasObject {
	s.mean = form.NewNumberBox(curves.Mean, form.NewFault())
	s.mean.OnEntered = func(mean float64) error {
		damage, err := curves.ExpectedDamageFor(s.page.selected(), mean)
		if err != nil {
			return err
		}
		return s.page.picker.Form.Edit("change average damage", func(c *project.Curve) { c.ExpectedDamage = damage })
	}
	words := look.Column(0, look.Body(curves.Mean.Label), look.Small("Type the average that you want").Shortened())
	return look.Column(2, look.Row(8, look.Grow(1, words), look.Sized(form.BoxWidth, 0, s.mean)), s.mean.Fault.View)
}

func (s *shapePanel) showMean(mean float64) { s.mean.SetValue(math.Round(mean*100) / 100) }

func (s *shapePanel) showUsers(classes []string) {
	if len(classes) == 0 {
		s.users.SetOrHide("")
		return
	}
	s.users.SetOrHide("This curve gives the damage of " + report.List(classes) + ".")
}
