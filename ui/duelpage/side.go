package duelpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/duels"
	"ballast/solver/duel"
	"ballast/ui/form"
	"ballast/ui/look"
)

// sidePanel lists the duel's two sides, and edits the selected one.
type sidePanel struct {
	view   *fyne.Container
	page   *duelPage
	list   *form.List
	inputs *form.Form[project.Duellist]
}

func newSidePanel(d *duelPage) *sidePanel {
	s := &sidePanel{page: d, list: form.NewList(len(project.Sides), false)}
	s.list.Help = "Click a side to edit it."
	s.list.OnSelected = func(side int) {
		d.focus.Side = duel.Side(side)
		d.refresh()
	}
	s.inputs = form.New(d.env.Doc, func(p *project.Project) *project.Duellist {
		if i := d.picker.Selected(); i < len(p.Duels) {
			return &p.Duels[i].Sides[d.focus.Side]
		}
		return nil
	})
	s.view = look.Column(4, look.Pad(-8, 0, s.list),
		s.inputs.Text("Side’s name", "What this side is called on the charts.", func(side *project.Duellist) *string { return &side.Name }),
		s.inputs.Slider(project.BulletsField).View, s.reloadSlider(),
		s.inputs.Choice("Accuracy", "How this side’s chance to hit changes over the duel.", project.Shapes,
			func(side *project.Duellist) int { return int(side.Shape) },
			func(side *project.Duellist, i int) { side.Reshape(project.Shape(i)) }),
		s.only(project.FormulaShape, s.formulaBox()), s.only(project.PointsShape, s.pointControls()),
	)
	for _, field := range project.AccuracyFields {
		row := s.inputs.Slider(field).View
		s.inputs.OnShow(func(side *project.Duellist) { look.ShowIf(row, side.Uses(field)) })
		s.view.Add(row)
	}
	return s
}

// reloadSlider belongs to the duel's form, since a reload time can give the duel its length.
func (s *sidePanel) reloadSlider() fyne.CanvasObject {
	inputs, focus := s.page.picker.Form, &s.page.focus
	row := inputs.SliderOf(project.ReloadField.Quantity,
		func(one *project.Duel) float64 { return one.Sides[focus.Side].Reload },
		func(one *project.Duel, seconds float64) { one.SetReload(focus.Side, seconds) })
	inputs.OnShow(func(one *project.Duel) { look.ShowIf(row.View, one.Sides[focus.Side].Bullets > 1) })
	return row.View
}

// only shows controls while the side has that shape.
func (s *sidePanel) only(shape project.Shape, controls fyne.CanvasObject) fyne.CanvasObject {
	s.inputs.OnShow(func(side *project.Duellist) { look.ShowIf(controls, side.Shape == shape) })
	return controls
}

func (s *sidePanel) formulaBox() fyne.CanvasObject {
	box := form.NewTextBox("The formula", "The chance to hit, from 0 to 1, at the time t. Press Enter to use it.", form.NewFault())
	box.OnEntered = func(text string) error {
		return s.inputs.Edit("change the formula", func(side *project.Duellist) { side.Formula = text })
	}
	s.inputs.OnShow(func(side *project.Duellist) { box.SetValue(side.Formula) })
	return look.Column(2, box, box.Fault.View, look.Small("t runs from 0 to 1. Use + - * / ^ ( ) exp sqrt min max and step, as in min(1, 0.1 + t^2).").Wrapped())
}

func (s *sidePanel) pointControls() fyne.CanvasObject {
	return look.Column(2,
		s.inputs.Choice("Joined by", "How the accuracy gets from one point to the next.", project.Joins,
			func(side *project.Duellist) int { return int(side.Join) },
			func(side *project.Duellist, i int) { side.Join = duel.Join(i) }),
		look.Row(4, look.Grow(1, look.Small("Drag them on the Accuracy chart").Shortened()),
			look.Link("Type them…", s.openPoints).Helped("Edit the points as a table.")))
}

func (s *sidePanel) selected() project.Duellist { return s.page.picker.Row().Sides[s.page.focus.Side] }

func (s *sidePanel) show(p project.Project) {
	one := s.page.picker.Row()
	var items []form.Item
	for _, side := range project.Sides {
		items = append(items, form.Item{
			Dot: look.InkPaint(duels.Ink(side)), Title: one.SideName(side),
			Detail: report.Count(int(one.Sides[side].Bullets), "bullet", "bullets"),
		})
	}
	s.list.SetItems(items)
	s.list.Select(int(s.page.focus.Side))
	s.inputs.Show(p)
}
