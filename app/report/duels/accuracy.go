package duels

import (
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

const (
	// lineSteps divides the time axis of a smooth line.
	lineSteps = 200
	// nudge is a step too short to see, to the other side of a jump.
	nudge = 1e-7
	// MostHandles is the most points that can be dragged on the chart.
	MostHandles = 60
)

func ink(side duel.Side) report.Ink { return report.Ink(side) }

func (s *solution) accuracyChart() report.Block {
	c := &report.Chart{X: timeAxis(), Y: report.ChanceAxis("Chance to hit")}
	for _, side := range project.Sides {
		// B's line is dashed, so that it does not hide A's where the two are alike.
		c.Lines = append(c.Lines, report.Line{Name: s.name(side), Ink: ink(side), Points: accuracyPoints(s.Sides[side]), Dashed: side == duel.B})
	}
	return report.Block{ID: AccuracyID, Title: "Accuracy", Caption: "The chance that a shot fired then hits", Chart: c}
}

func accuracyPoints(s project.Duellist) []report.Point {
	var times []float64
	for step := range lineSteps + 1 {
		times = append(times, float64(step)/lineSteps)
	}
	for _, p := range s.Points {
		times = append(times, max(0, p.Time-nudge), p.Time)
	}
	slices.Sort(times)
	accuracy, points := s.Accuracy(), make([]report.Point, len(times))
	for i, t := range times {
		points[i] = report.Point{X: t, Y: accuracy(t)}
	}
	return points
}

// addHandles puts a ring on each of a side's points, in their order, if it has any.
func (s *solution) addHandles(block *report.Block, side duel.Side) {
	own := s.Sides[side]
	if own.Shape != project.PointsShape || len(own.Points) > MostHandles {
		return
	}
	block.Caption = "Drag a ring; click to add one, right-click to remove it"
	for _, p := range own.Points {
		block.Chart.Spots = append(block.Chart.Spots, report.Spot{Point: report.Point{X: p.Time, Y: p.Accuracy}, Ink: ink(side), Handle: true})
	}
	if own.Scale != 1 {
		own.Scale = 1
		block.Chart.Lines = append(block.Chart.Lines, report.Line{Name: "Before the multiplier", Unlabelled: true, Ink: report.MutedInk, Points: accuracyPoints(own)})
	}
}

// accuracyTable saves an engine from building the same curves.
func (s *solution) accuracyTable() report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "tick", Heading: "Tick"}, {Key: "time", Heading: "Time"}}}
	for _, side := range project.Sides {
		t.Columns = append(t.Columns, report.Column{Key: "accuracy_" + project.SideKey(side), Heading: s.name(side)})
	}
	for tick := range s.clock.Ticks + 1 {
		at := s.clock.Time(tick)
		t.Add(report.Whole(tick), report.Number(at, project.Share), chanceCell(s.both[duel.A].Accuracy(at)), chanceCell(s.both[duel.B].Accuracy(at)))
	}
	return report.Block{ID: AccuracyTableID, Title: "Accuracy on each tick", Caption: "The chance that a shot fired on the tick hits.", Table: t}
}

func chanceCell(p float64) report.Cell { return report.Number(p, project.Chance) }
