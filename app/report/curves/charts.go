package curves

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	// unlikely is the share of the likeliest hit count's chance below which one gets no bar.
	unlikely = 1e-3
	// skillSteps divides the dodging chart's axis.
	skillSteps = 100
)

func (a attack) damageChart(others []attack) report.Block {
	likely := report.Bars{Ink: a.ink, Backdrop: true}
	chances := a.hitCounts()
	tallest := slices.Max(chances)
	for x, chance := range chances {
		if chance > unlikely*tallest {
			likely.Points = append(likely.Points, report.Point{X: float64(x), Y: chance})
		}
	}
	c := &report.Chart{
		X:     report.Axis{Label: "Hits", Whole: true, Max: a.Particles},
		Bars:  []report.Bars{likely},
		Lines: []report.Line{a.linearLine(a.Particles)},
		Spots: []report.Spot{{Point: report.Point{X: a.ExpectedHits, Y: a.ExpectedDamage}, Label: "Expected", Ink: report.TextInk}},
	}
	for _, other := range others {
		c.X.Max = max(c.X.Max, other.Particles)
		c.Lines = append(c.Lines, other.damageLine())
	}
	own := a.damageLine()
	own.Dots = true
	c.Lines = append(c.Lines, own)
	if from, to, falls := a.solver.Falling(); falls {
		c.Zones = []report.Zone{{From: from, To: to, Label: "the curve falls here", Ink: report.UnderInk}}
	}
	fitDamage(c, "Damage")
	return report.Block{
		ID: DamageID, Title: "Damage for each number of hits", Chart: c,
		Caption: "The bars show how often a typical player takes that many hits",
	}
}

func (a attack) damageLine() report.Line {
	line := report.Line{Name: a.Name, Ink: a.ink, Points: make([]report.Point, len(a.table))}
	for x, damage := range a.table {
		line.Points[x] = report.Point{X: float64(x), Y: damage}
	}
	return line
}

// linearLine reaches the damage of every particle at the end of an axis.
func (a attack) linearLine(end float64) report.Line {
	return report.Line{Name: "Linear", Ink: report.MutedInk, Dashed: true, Points: []report.Point{{}, {X: end, Y: a.solver.Linear(a.Particles)}}}
}

func (a attack) skillChart(ctx context.Context, others []attack) (report.Block, error) {
	typical := a.player(1)
	rival, gap := a.rival()
	c := &report.Chart{
		X:      report.Axis{Label: "Share of the particles that hit", Unit: project.Percent, Max: 1},
		Lines:  []report.Line{a.linearLine(1)},
		Guides: []report.Guide{{At: typical.hitChance, Upright: true, Label: "Typical player", Ink: report.MutedInk}},
		Spots: []report.Spot{
			{Point: report.Point{X: typical.hitChance, Y: typical.curve.Mean}, Ink: a.ink},
			{Point: report.Point{X: rival.hitChance, Y: rival.curve.Mean}, Ink: a.ink, Label: "Hit " + moreOrLess(gap) + " often"},
		},
	}
	for _, shown := range append(slices.Clone(others), a) {
		if err := ctx.Err(); err != nil {
			return report.Block{}, err
		}
		c.Lines = append(c.Lines, shown.skillLine())
	}
	fitDamage(c, "Average")
	return report.Block{
		ID: SkillID, Title: "How much dodging matters", Chart: c,
		Caption: "Average damage, with good dodgers on the left: the flatter, the less skill counts",
	}, nil
}

func (a attack) skillLine() report.Line {
	line := report.Line{Name: a.Name, Ink: a.ink, Points: make([]report.Point, skillSteps+1)}
	for step := range line.Points {
		hitChance := float64(step) / skillSteps
		spread, _ := a.solver.Spread(hitChance)
		line.Points[step] = report.Point{X: hitChance, Y: spread.Mean}
	}
	return line
}

// spreadChart shows how closely one attack's damage keeps to the average.
func (a attack) spreadChart() report.Block {
	chances := a.hitCounts()
	atMost := func(line report.Line, damage func(hits int) float64) report.Line {
		for x, chance := range chances {
			line.Points = append(line.Points, report.Point{X: damage(x), Y: chance})
		}
		slices.SortStableFunc(line.Points, func(p, q report.Point) int { return cmp.Compare(p.X, q.X) })
		for i := 1; i < len(line.Points); i++ {
			line.Points[i].Y += line.Points[i-1].Y
		}
		return line
	}
	own := atMost(report.Line{Name: a.Name, Ink: a.ink, Steps: true}, func(x int) float64 { return a.table[x] })
	linear := atMost(report.Line{Name: "Linear", Ink: report.MutedInk, Steps: true, Dashed: true}, func(x int) float64 { return a.solver.Linear(float64(x)) })
	return report.Block{
		ID: SpreadID, Title: "How much luck matters", Caption: "A typical player’s chance to take at most this much: the steeper, the less luck counts",
		Chart: &report.Chart{
			X: report.Axis{Label: "Damage of one attack", Min: own.Points[0].X, Max: slices.Max(a.table)}, Y: report.ChanceAxis("Chance of no more"),
			Lines: []report.Line{linear, own},
		},
	}
}

// fitDamage gives the chart a Y axis that holds zero and all of its lines.
func fitDamage(c *report.Chart, label string) {
	var most float64
	for _, line := range c.Lines {
		for _, point := range line.Points {
			most = max(most, point.Y)
		}
	}
	c.Y = report.Axis{Label: label, Max: max(most, report.Headroom(0.95*most))} // A round top needs no room above it.
}
