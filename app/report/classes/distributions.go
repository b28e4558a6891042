package classes

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// The charts of one pair's fight in detail.
const (
	HitsID     = "hits-to-kill"
	SecondsID  = "time-to-kill"
	WinnerHPID = "winner-hp"
)

const (
	// seenChance is the least chance that an axis makes room for.
	seenChance = 1e-3
	// mostBars is how many bars stay apart; more are drawn as a line.
	mostBars = 30
	hpBins   = 10
)

func (a *Arena) distributions(ctx context.Context, i, j int) ([]report.Block, error) {
	p := a.Pair(i, j)
	hitsChart := &report.Chart{X: report.Axis{Label: "Hits that it must land", Whole: true}, Y: report.Axis{Label: "Chance", Unit: project.Chance}}
	secondsChart := &report.Chart{X: report.Axis{Label: "Seconds", Unit: project.Figure}, Y: report.ChanceAxis("Has made the kill")}
	hpChart := &report.Chart{
		X: report.Axis{Label: "Hit points left", Unit: project.Percent, Max: 1},
		Y: report.Axis{Label: "Share of its wins", Unit: project.Chance},
	}
	clock := a.Roster().Rules.Clock
	if clock == project.InTurns {
		secondsChart.X = report.Axis{Label: "Turns", Unit: project.TurnCount, Whole: true}
	}
	var hitsMeans, secondsMeans, hpMeans, tooLarge []string

	winnerHP, err := p.WinnerHP(ctx)
	if err != nil {
		hpChart.Empty = "This fight is too long to work out the winner’s hit points."
	}
	for _, side := range []struct {
		class int
		pair  game.Pair
		left  combat.Distribution
	}{{i, p, winnerHP[0]}, {j, p.Swapped(), winnerHP[1]}} {
		name, ink := a.Name(side.class), a.ink(side.class)
		seconds, err := side.pair.SecondsDistribution(ctx)
		if errors.Is(err, combat.ErrTooLarge) {
			tooLarge = append(tooLarge, name)
			continue
		}
		if err != nil {
			return nil, err
		}
		needed, err := side.pair.HitsDistribution(ctx)
		if errors.Is(err, combat.ErrVaries) {
			hitsChart.Empty = "Under these rules one shot differs from the next, so a kill has no number of hits."
		}
		if err == nil && len(needed.Points) > 0 {
			hitsChart.Bars = append(hitsChart.Bars, report.Bars{Name: name, Ink: ink, Points: likely(needed)})
			hitsMeans = append(hitsMeans, name+" kills in "+hitsText(game.Hits{Mean: needed.Mean(), Fixed: needed.Fixed()})+" hits")
		}
		if len(seconds.Points) > 0 {
			line := killedBy(seconds)
			secondsChart.X.Max = max(secondsChart.X.Max, report.Headroom(line[len(line)-1].X))
			secondsChart.Lines = append(secondsChart.Lines, report.Line{Name: name, Ink: ink, Points: line, Steps: true})
			meanTime := clock.Unit(project.Duration).Format(seconds.Mean())
			secondsMeans = append(secondsMeans, name+" kills in "+meanTime+simulatedMark(seconds))
		}
		if hp, err := side.pair.FullHP(); err == nil && len(side.left.Points) > 0 {
			hpChart.Bars = append(hpChart.Bars, report.Bars{Name: name, Ink: ink, Points: binned(side.left, hp)})
			hpMeans = append(hpMeans, fmt.Sprintf("%s keeps %s HP",
				name, project.Decimal(math.Round(side.left.Mean()*10)/10))+simulatedMark(side.left))
		}
	}
	for k := range secondsChart.Lines {
		line := &secondsChart.Lines[k]
		line.Points = append(line.Points, report.Point{X: secondsChart.X.Max, Y: line.Points[len(line.Points)-1].Y})
	}
	if len(hitsChart.Bars) > 0 {
		hitsChart.Empty = ""
	}
	barsToLines(hitsChart)
	certainHits(hitsChart)
	if len(tooLarge) > 0 {
		hitsMeans = append(hitsMeans, "too many to work out for "+report.List(tooLarge))
		secondsMeans = append(secondsMeans, "too long to work out for "+report.List(tooLarge))
		if len(secondsChart.Lines) == 0 {
			hitsChart.Empty, secondsChart.Empty = "This fight is too large to work out.", "This fight is too large to work out."
		}
	}
	return []report.Block{
		averaged(HitsID, "Hits to kill", "How many hits each must land to kill the other", hitsChart, hitsMeans),
		averaged(SecondsID, "Time to kill", "Chance of a kill by then, if the other does not fight back", secondsChart, secondsMeans),
		averaged(WinnerHPID, "The winner’s hit points", "How much health each has left in the fights that it wins", hpChart, hpMeans),
	}, nil
}

func simulatedMark(d combat.Distribution) string {
	if d.Sampling.Simulated() {
		return " (simulated)"
	}
	return ""
}

func averaged(id, title, caption string, c *report.Chart, means []string) report.Block {
	if len(means) > 0 {
		caption += ". On average, " + report.List(means)
	} else if c.Empty == "" {
		c.Empty = "Neither wins this fight."
	}
	return report.Block{ID: id, Title: title, Caption: caption, Chart: c}
}

// likely leaves out the tails that would not show.
func likely(d combat.Distribution) (points []report.Point) {
	var below float64
	for _, p := range d.Points {
		if below+p.Chance > seenChance && below < 1-seenChance {
			points = append(points, report.Point{X: p.Value, Y: p.Chance})
		}
		below += p.Chance
	}
	return points
}

func killedBy(seconds combat.Distribution) []report.Point {
	points := []report.Point{{}}
	var sum float64
	for _, p := range seconds.Points {
		sum = min(sum+p.Chance, 1)
		if points = append(points, report.Point{X: p.Value, Y: sum}); sum > 1-seenChance {
			break
		}
	}
	return points
}

func binned(left combat.Distribution, hp float64) []report.Point {
	bins := make([]report.Point, hpBins)
	for k := range bins {
		bins[k].X = (float64(k) + 0.5) / hpBins
	}
	for _, p := range left.Points {
		bins[max(0, min(int(math.Ceil(p.Value/hp*hpBins-1e-9))-1, hpBins-1))].Y += p.Chance
	}
	return bins
}

// certainHits redraws a chart in which each side needs a fixed number of hits. Its bars would
// all be 100% high, so they show the number instead.
func certainHits(c *report.Chart) {
	if len(c.Bars) == 0 || slices.ContainsFunc(c.Bars, func(side report.Bars) bool { return len(side.Points) != 1 }) {
		return
	}
	needed := report.Bars{Labelled: true}
	c.X, c.Y = report.Axis{}, report.Axis{Label: c.X.Label, Whole: true}
	for i, side := range c.Bars {
		c.X.Names, needed.Inks = append(c.X.Names, side.Name), append(needed.Inks, side.Ink)
		needed.Points = append(needed.Points, report.Point{X: float64(i), Y: side.Points[0].X})
	}
	c.Bars = []report.Bars{needed}
}

func barsToLines(c *report.Chart) {
	count := 0
	for _, bars := range c.Bars {
		count = max(count, len(bars.Points))
	}
	if count <= mostBars {
		return
	}
	for _, bars := range c.Bars {
		c.Lines = append(c.Lines, report.Line{Name: bars.Name, Ink: bars.Ink, Points: bars.Points, Dots: true})
	}
	c.Bars = nil
}
