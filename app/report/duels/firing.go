package duels

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

const (
	// leastSpike is the smallest spike that is marked.
	leastSpike = 5e-4
	// mostLabels is the most bullets that are all labelled. Past it, every third is.
	mostLabels = 5

	firedByCaption = "The chance that each bullet has left"
)

// firingCharts show when each side fires, by the best solution there is for a picture.
func (s *solution) firingCharts(cumulative bool) []report.Block {
	var blocks []report.Block
	for _, side := range project.Sides {
		var block report.Block
		switch missing := s.missingContinuous(); {
		case missing != nil:
			block = s.tickChart(side, cumulative, s.timeScale())
			if s.play != nil && s.play.Certified && !s.Noisy {
				block.Caption = s.whyTickByTick(missing)
			}
		case s.Noisy && cumulative:
			block = s.tickChart(side, cumulative, s.timeScale())
		case s.Noisy:
			block = s.dueChart(side)
		case cumulative:
			block = s.firedByChart(side)
		default:
			block = s.densityChart(side)
		}
		block.ID, block.Title = FiringIDs[side], "When "+s.name(side)+" fires"
		blocks = append(blocks, block)
	}
	shareHeight(blocks)
	return blocks
}

// missingContinuous says why the duel as it is has no solution without ticks, if it has none.
func (s *solution) missingContinuous() *duel.NoSmoothError {
	if s.Noisy {
		return s.noisy.Missing
	}
	return s.smooth.Missing
}

// shareHeight puts the two sides' charts on one scale.
func shareHeight(blocks []report.Block) {
	a, b := blocks[duel.A].Chart, blocks[duel.B].Chart
	a.Y.Max = max(a.Y.Max, b.Y.Max)
	b.Y.Max = a.Y.Max
}

// markTooEarly shades the time before the first shot. A cumulative chart has no
// room for the label, since its lines climb to the top.
func markTooEarly(c *report.Chart, until float64, cumulative bool) {
	if until <= c.X.Min || until >= c.X.Max {
		return
	}
	c.Zones = []report.Zone{{From: c.X.Min, To: until, Ink: report.MutedInk}}
	if !cumulative {
		c.Guides = []report.Guide{{At: until, Upright: true, Label: "never fire before here", Ink: report.MutedInk}}
	}
}

func (s *solution) densityChart(side duel.Side) report.Block {
	c := &report.Chart{X: s.timeAxis(), Y: report.Axis{Label: "Chance per tick", Unit: project.Percent}}
	markTooEarly(c, s.smooth.Solution.Earliest*s.Length(), false)
	var tallest float64
	for bullet, shot := range s.smooth.Solution.Shots[side] {
		times := s.window(side, shot)
		if len(times) == 0 {
			continue
		}
		line := report.Line{Name: ordinal(bullet) + " bullet", Unlabelled: true, Ink: Ink(side)}
		under := report.Band{Ink: Ink(side), Low: make([]float64, len(times))}
		for _, t := range times {
			point := s.at(t, shot.Density(t)/s.Ticks)
			line.Points = append(line.Points, point)
			under.X, under.High = append(under.X, point.X), append(under.High, point.Y)
		}
		tallest = max(tallest, slices.Max(under.High))
		c.Lines, c.Bands = append(c.Lines, line), append(c.Bands, under)
		if bullet%2 == 0 { // Every other window is shaded twice, to tell it from its neighbours.
			c.Bands = append(c.Bands, under)
		}
		if bullets := len(s.smooth.Solution.Shots[side]); bullets > 1 && (bullets <= mostLabels || bullet%3 == 0) {
			c.Spots = append(c.Spots, report.Spot{Point: line.Points[0], Label: ordinal(bullet), Ink: Ink(side)})
		}
	}
	// The room on top is for the labels.
	c.Y.Max, c.Spots = min(1, report.Headroom(1.15*tallest)), append(s.spikes(side), c.Spots...)
	return report.Block{Caption: "The higher the line, the likelier a shot just then", Chart: c}
}

// window returns the times at which to draw a shot, with both sides of each jump in its density.
func (s *solution) window(side duel.Side, shot duel.Shot) (times []float64) {
	edges := []float64{shot.Start}
	for _, theirs := range s.smooth.Solution.Shots[side.Other()] {
		if theirs.Start > shot.Start && theirs.Start < shot.End {
			edges = append(edges, theirs.Start)
		}
	}
	edges = append(edges, shot.End)
	for i := range len(edges) - 1 {
		from, to := edges[i]+nudge, edges[i+1]-nudge
		if from >= to {
			continue
		}
		steps := max(6, int(math.Ceil((to-from)*lineSteps)))
		for step := range steps + 1 {
			times = append(times, from+(to-from)*float64(step)/float64(steps))
		}
	}
	return times
}

// spikes marks the chances of firing on the very first and the very last instant.
func (s *solution) spikes(side duel.Side) (spots []report.Spot) {
	add := func(t, height float64, label string) {
		spots = append(spots, report.Spot{Point: s.at(t, height), Label: label, Ink: Ink(side), Stem: true})
	}
	shots := s.smooth.Solution.Shots[side]
	if opening := shots[0].OpeningSpike; opening > leastSpike {
		add(0, opening, chance(opening)+" at once")
	}
	// Every bullet after the first that has a closing spike is all spike.
	if first := slices.IndexFunc(shots, func(shot duel.Shot) bool { return shot.ClosingSpike > leastSpike }); first >= 0 {
		closing, held := shots[first].ClosingSpike, len(shots)-first-1
		switch {
		case shots[first].Start == 1:
			add(1, 1, report.Count(held+1, "bullet", "bullets")+" at the end")
		case held > 0:
			add(1, closing, fmt.Sprintf("%s + %s at the end", chance(closing), report.Count(held, "bullet", "bullets")))
		default:
			add(1, closing, chance(closing)+" at the end")
		}
	}
	return spots
}

func (s *solution) firedByChart(side duel.Side) report.Block {
	c := &report.Chart{X: s.timeAxis(), Y: report.ChanceAxis("Fired by then")}
	markTooEarly(c, s.smooth.Solution.Earliest*s.Length(), true)
	for bullet, shot := range s.smooth.Solution.Shots[side] {
		line := report.Line{Name: ordinal(bullet), Ink: Ink(side)}
		if shot.OpeningSpike > 0 {
			line.Points = []report.Point{{}, s.at(nudge, shot.OpeningSpike)}
		}
		for _, t := range append(s.window(side, shot), shot.End-nudge/2, shot.End) {
			if t > nudge {
				line.Points = append(line.Points, s.at(t, shot.Cumulative(t)))
			}
		}
		c.Lines = append(c.Lines, line)
	}
	return report.Block{Caption: firedByCaption, Chart: c}
}

func (s *solution) windowsTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "side", Heading: "Side"}, {Key: "bullet", Heading: "Bullet"}, {Key: "start", Heading: "From"}, {Key: "end", Heading: "Until"},
		{Key: "opening_spike", Heading: "At once"}, {Key: "closing_spike", Heading: "At the end"},
	}}
	for _, side := range project.Sides {
		for bullet, shot := range s.smooth.Solution.Shots[side] {
			t.Add(
				report.Text(s.SideName(side)),
				report.Whole(bullet+1),
				report.Number(shot.Start, project.Share),
				report.Number(shot.End, project.Share),
				chanceCell(shot.OpeningSpike),
				chanceCell(shot.ClosingSpike),
			)
		}
	}
	return report.Block{
		ID: windowsID, Title: "Each bullet’s window", Table: t,
		Caption: "If shots could leave at any instant. With each bullet’s chances of leaving on the very first and the very last instant.",
	}
}
