package classes

import (
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
)

// zoomIn narrows a sweep's X axis to where its main lines rise or fall, and to its spots, so that the
// chart is not mostly flat. The range ends on round numbers, and does not depend on the swept
// stat's own value while that is inside it, so it holds still under the slider.
func zoomIn(c *report.Chart, measure project.Measure) {
	if measure.IsToKill() {
		cutLongKills(c)
		return
	}
	if measure == project.Edge {
		cutExtremeValues(c)
		return
	}
	const (
		leastShare = 0.25 // of the whole span, so that enough of the points are left
		margin     = 0.1
	)
	low, high := math.Inf(1), math.Inf(-1)
	for _, line := range c.Lines {
		if from, to, moves := movingPart(line.Points); moves && !line.Faint {
			low, high = min(low, from), max(high, to)
		}
	}
	if low >= high {
		return
	}
	whole := c.X.Max - c.X.Min
	air := max(margin*(high-low), (leastShare*whole-(high-low))/2)
	low, high = low-air, high+air
	for _, spot := range c.Spots {
		low, high = min(low, spot.X-whole/100), max(high, spot.X+whole/100)
	}
	step := report.RoundUp(whole / 20)
	c.X.Min, c.X.Max = max(c.X.Min, step*math.Floor(low/step)), min(c.X.Max, step*math.Ceil(high/step))
}

// cutLongKills leaves out the steep end of a sweep of the length of a kill, which would press flat the part around
// the spots. The axis ends on a round number, so that it seldom moves under the slider.
func cutLongKills(c *report.Chart) {
	const room = 2.5 // times the highest spot
	highest := 0.0
	for _, spot := range c.Spots {
		highest = max(highest, spot.Y)
	}
	if highest == 0 || math.IsInf(highest, 0) || math.IsNaN(highest) {
		return
	}
	showOnly(c, 0, report.RoundUp(room*highest))
}

// cutExtremeValues does the same for value for cost, which never levels off. The axis reaches
// as far above even as below it, in whole doublings.
func cutExtremeValues(c *report.Chart) {
	const room = 0.25 // doublings beyond the furthest spot, at the least
	furthest := 0.0
	for _, spot := range c.Spots {
		furthest = max(furthest, math.Abs(spot.Y))
	}
	if math.IsInf(furthest, 0) || math.IsNaN(furthest) {
		return
	}
	reach := math.Ln2 * math.Ceil(furthest/math.Ln2+room)
	showOnly(c, -reach, reach)
}

// showOnly sets the Y axis, and narrows the X axis to where a main line is within it.
func showOnly(c *report.Chart, bottom, top float64) {
	c.Y.Min, c.Y.Max = bottom, top
	low, high := math.Inf(1), math.Inf(-1)
	for _, line := range c.Lines {
		for _, p := range line.Points {
			if bottom <= p.Y && p.Y <= top && !line.Faint {
				low, high = min(low, p.X), max(high, p.X)
			}
		}
	}
	if low < high {
		step := report.RoundUp((c.X.Max - c.X.Min) / 20)
		c.X.Min, c.X.Max = max(c.X.Min, step*math.Floor(low/step)), min(c.X.Max, step*math.Ceil(high/step))
	}
}

// movingPart returns the stretch of X outside which a line stays within 1% of its height of where it starts and ends.
func movingPart(points []report.Point) (from, to float64, moves bool) {
	isGap := func(p report.Point) bool { return math.IsNaN(p.Y) || math.IsInf(p.Y, 0) }
	if len(points) == 0 || slices.ContainsFunc(points, isGap) {
		return 0, 0, false
	}
	first, last := 0, len(points)-1
	start, end := points[first].Y, points[last].Y
	flat := math.Abs(end-start) / 100
	if flat < 1e-6 {
		return 0, 0, false
	}
	for math.Abs(points[first+1].Y-start) <= flat {
		first++
	}
	for math.Abs(points[last-1].Y-end) <= flat {
		last--
	}
	return points[first].X, points[last].X, true
}
