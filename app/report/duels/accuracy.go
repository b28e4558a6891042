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

// Ink returns the colour of a side.
func Ink(side duel.Side) report.Ink { return [...]report.Ink{duel.A: 0, duel.B: 1}[side] }

func (s *solution) accuracyChart() report.Block {
	c := &report.Chart{X: s.timeAxis(), Y: report.ChanceAxis("Chance to hit")}
	for _, side := range project.Sides {
		c.Lines = append(c.Lines, report.Line{
			Name:   s.name(side),
			Ink:    Ink(side),
			Points: s.accuracyPoints(s.Sides[side]),
			Dashed: side == duel.B, // so that it does not hide A's line where the two are alike
		})
	}
	return report.Block{ID: AccuracyID, Title: "Accuracy", Caption: "The chance that a shot fired then hits", Chart: c}
}

func (s *solution) accuracyPoints(side project.Duellist) []report.Point {
	var times []float64
	for step := range lineSteps + 1 {
		times = append(times, float64(step)/lineSteps)
	}
	for _, p := range side.Points {
		times = append(times, max(0, p.Time-nudge), p.Time)
	}
	slices.Sort(times)
	accuracy, points := side.Accuracy(), make([]report.Point, len(times))
	for i, t := range times {
		points[i] = s.at(t, accuracy(t))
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
		block.Chart.Spots = append(block.Chart.Spots, report.Spot{Point: s.at(p.Time, p.Accuracy), Ink: Ink(side), Handle: true})
	}
	if own.Scale != 1 {
		own.Scale = 1
		block.Chart.Lines = append(block.Chart.Lines,
			report.Line{Name: "Before the multiplier", Unlabelled: true, Ink: report.MutedInk, Points: s.accuracyPoints(own)})
	}
}
