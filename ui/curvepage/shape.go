package curvepage

import (
	"errors"
	"math"

	"fyne.io/fyne/v2"

	"ballast/app/game/volley"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/curve"
	"ballast/ui/form"
	"ballast/ui/look"
)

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
	s.view = look.Column(6,
		c.picker.Head,
		s.hitSliders(),
		inputs.Slider(project.ExpectedDamageField).View,
		s.flatnessSlider(),
		s.meanBox(),
		inputs.Check("Whole numbers in the lookup table", "Round each damage to the nearest whole number, for an engine that has no fractions.",
			func(c *project.Curve) bool { return c.Whole }, func(c *project.Curve, on bool) { c.Whole = on }),
		s.users)
	return s
}

// hitSliders cannot be dragged past each other. A typed number can, and is then marked.
func (s *shapePanel) hitSliders() fyne.CanvasObject {
	inputs, conflict := s.page.picker.Form, form.NewFault()
	particles, hits := inputs.Slider(project.ParticlesField), inputs.Slider(project.ExpectedHitsField)
	particles.Span = func() project.Limits { return s.page.picker.Row().ParticlesSpan() }
	hits.Span = func() project.Limits { return s.page.picker.Row().HitsSpan() }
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
	row := s.page.picker.Form.SliderOf(project.Flatness, (*project.Curve).Flatness, (*project.Curve).SetFlatness)
	row.Slider.SetMarks([]float64{1 - curve.MonotoneK})
	return row.View
}

func (s *shapePanel) meanBox() fyne.CanvasObject {
	s.mean = form.NewNumberBox(project.AverageDamage, form.NewFault())
	s.mean.OnEntered = func(mean float64) error {
		damage, err := volley.ExpectedDamageFor(s.page.picker.Row(), mean)
		if err != nil {
			return err
		}
		return s.page.picker.Form.Edit("change average damage", func(c *project.Curve) { c.ExpectedDamage = damage })
	}
	words := look.Column(0, look.Body(project.AverageDamage.Label), look.Small("Type the average that you want").Shortened())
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
