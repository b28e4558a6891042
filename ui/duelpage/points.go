package duelpage

import (
	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/duels"
	"ballast/solver/duel"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// gestures edit the selected side's points on the accuracy chart. Every edit
// that they make is valid, short of the limit on points, where it does nothing.
func (s *sidePanel) gestures() view.Gestures {
	return view.Gestures{
		OnTapped: func(at chart.Probe) {
			if side := s.selected(); side.Shape == project.PointsShape && at.Handle < 0 && len(side.Points) < duels.MostHandles {
				_ = s.inputs.Edit("add a point", func(side *project.Duellist) { side.AddPoint(s.snapped(at.At)) })
			}
		},
		OnTappedSecondary: func(at chart.Probe) {
			if s.isPoint(at) {
				s.removePoints(at.Handle)
			}
		},
		OnDragged: func(from, now chart.Probe) {
			if s.isPoint(from) {
				_ = s.inputs.Adjust("move a point", func(side *project.Duellist) { side.DragPoint(from.Handle, s.snapped(now.At)) })
			}
		},
		OnDropped: s.page.env.Doc.Commit,
	}
}

// isPoint allows for a picture that is a step behind the project.
func (s *sidePanel) isPoint(at chart.Probe) bool {
	return at.Handle >= 0 && at.Handle < len(s.selected().Points)
}

func (s *sidePanel) snapped(at report.Point) duel.Point {
	return s.page.picker.Row().SnapPoint(at.X, at.Y)
}

// removePoints takes the rows in rising order.
func (s *sidePanel) removePoints(rows ...int) {
	if len(rows) >= len(s.selected().Points) {
		s.page.env.Say("An accuracy needs at least one point.")
		return
	}
	_ = s.inputs.Edit("remove a point", func(side *project.Duellist) { side.RemovePoints(rows...) }) // What is left is valid.
}

// openPoints is the way to the points by keyboard, and to exact ones.
func (s *sidePanel) openPoints() {
	grid := form.NewGrid()
	columns := []form.GridColumn{
		s.pointColumn(project.PointTime, func(p *duel.Point) *float64 { return &p.Time }),
		s.pointColumn(project.PointAccuracy, func(p *duel.Point) *float64 { return &p.Accuracy }),
	}
	d := &page.Dialog{
		Title: duels.Name(s.page.picker.Row(), s.page.focus.Side) + "’s accuracy, point by point", Width: 480, Height: 440, Focus: grid.Cells(),
		Content: grid.View,
		Aside: look.Row(8,
			look.NewButton(look.Outline, "Add a point", func() {
				grid.Fault.Show("The points", s.inputs.Edit("add a point", (*project.Duellist).SplitWidestGap))
			}).Helped("Add a point in the middle of the widest gap."),
			look.NewButton(look.Outline, "Remove", func() { s.removePoints(grid.SelectedRows()...) }).Helped("Remove the selected points.")),
	}
	d.Show = func(project.Project) {
		if side := s.selected(); side.Shape == project.PointsShape {
			grid.SetContent(columns, len(side.Points))
		} else {
			d.Close() // Undo has taken the points away.
		}
	}
	d.CancelOrDone(s.page.env.Doc.Checkpoint())
	s.page.env.Open(d)
}

func (s *sidePanel) pointColumn(q project.Quantity, ref func(*duel.Point) *float64) form.GridColumn {
	return form.GridColumn{
		Heading: q.Label, Width: 150, Numeric: true,
		Text: func(row int) string {
			if points := s.selected().Points; row < len(points) {
				return q.Format(*ref(&points[row]))
			}
			return ""
		},
		Enter: func(row int, text string) error {
			v, err := q.Parse(text)
			if err != nil {
				return err
			}
			return s.inputs.Edit("change a point", func(side *project.Duellist) {
				*ref(&side.Points[row]) = v
				side.SortPoints()
			})
		},
	}
}
