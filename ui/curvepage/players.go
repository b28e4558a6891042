package curvepage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
)

// playersPanel edits who faces the selected curve.
func (c *curvePage) playersPanel() fyne.CanvasObject {
	expert := c.playerSlider(project.ExpertHitsField, "half the expected")
	novice := c.playerSlider(project.NoviceHitsField, "1.5 × the expected")
	hp := c.playerSlider(project.PlayerHPField, "not set")
	expert.Span = func() project.Limits { return c.picker.Row().HitsSpan() }
	novice.Span = expert.Span
	hp.Span = func() project.Limits { return c.picker.Row().PlayerHPSpan() }
	return look.Section(look.Heading("Players"), nil, expert.View, novice.View, hp.View, c.playerSlider(project.VolleysField, "").View)
}

// playerSlider shows the field's usual value, with a note, until it is set.
func (c *curvePage) playerSlider(field project.Field[project.Curve], untilSet string) *form.SliderRow {
	inputs := c.picker.Form
	row := inputs.SliderOf(field.Quantity,
		func(curve *project.Curve) float64 { return field.Of(curve.WithUsualPlayers()) },
		func(curve *project.Curve, v float64) { *field.Ref(curve) = v })
	inputs.OnShow(func(curve *project.Curve) {
		if field.Of(*curve) == 0 {
			row.SetNote(untilSet)
		} else {
			row.SetNote("")
		}
	})
	return row
}
