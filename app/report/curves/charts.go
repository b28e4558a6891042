package curves

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	// unlikely is the share of the likeliest hit count's chance below which one gets no bar.
	unlikely = 1e-3
	// skillSteps divides the dodging chart's axis.
	skillSteps = 100
	// nearlyAll is the share of the particles past which an axis may as well show them all.
	nearlyAll = 0.75
)

// mostHits is where the axes of hits end: past all that is likely for any player of any curve
// on the charts, or at all of the particles.
func (s subject) mostHits() (most float64) {
	for _, shown := range append([]drawn{s.drawn}, s.overlays...) {
		_, likely := shown.LikelyHits(shown.Player(max(shown.NoviceHits, shown.ExpectedHits, shown.ExpertHits)))
		end := math.Ceil(report.Headroom(float64(max(likely, 2))))
		if s.AllHits || end > nearlyAll*shown.Particles {
			end = shown.Particles
		}
		most = max(most, end)
	}
	return most
}

// upTo returns the entries of a table by hits that lie on an axis.
func upTo(table []float64, mostHits float64) []report.Point {
	points := make([]report.Point, min(len(table), int(mostHits)+1))
	for hits := range points {
		points[hits] = report.Point{X: float64(hits), Y: table[hits]}
	}
	return points
}

func (s subject) damageChart() report.Block {
	end, chances := s.mostHits(), s.HitCounts(s.players[typical].Player)
	tallest := slices.Max(chances)
	likely := slices.DeleteFunc(upTo(chances, end), func(p report.Point) bool { return p.Y <= unlikely*tallest })
	c := &report.Chart{
		X:     report.Axis{Label: "Hits in one volley", Whole: true, Max: end},
		Bars:  []report.Bars{{Ink: s.ink, Backdrop: true, Points: likely}},
		Spots: []report.Spot{{Point: report.Point{X: s.ExpectedHits, Y: s.ExpectedDamage}, Label: "Expected hits", Ink: report.TextInk}},
	}
	for _, other := range s.overlays {
		c.Lines = append(c.Lines, report.Line{Name: other.Name, Ink: other.ink, Points: upTo(other.Damage, end)})
	}
	c.Lines = append(c.Lines, report.Line{Name: s.Name, Ink: s.ink, Points: upTo(s.Damage, end), Dots: true})
	if from, to, falls := s.Shape.Falling(); falls {
		c.Zones = []report.Zone{{From: from, To: min(to, end), Label: "the curve falls here", Ink: report.UnderInk}}
	}
	s.addLinear(c, "Damage")
	block := report.Block{
		ID: DamageID, Title: "Damage for each number of hits", Chart: c,
		Caption: "The bars show how often a typical player takes that many hits",
	}
	if end < s.Particles {
		block.Caption += ". More than " + figure(end) + " of the " + figure(s.Particles) + " is rare, even for a novice"
	}
	return block
}

func (s subject) skillChart(ctx context.Context) (report.Block, error) {
	end := s.mostHits()
	if end < s.Particles && len(s.overlays) == 0 { // Averages reach less far than single volleys.
		end = min(end, report.Headroom(1.25*max(s.NoviceHits, s.ExpectedHits, s.ExpertHits)))
	}
	c := &report.Chart{X: report.Axis{Label: "A player’s average hits in one volley", Max: end}}
	for _, p := range s.players {
		c.Spots = append(c.Spots, report.Spot{Point: report.Point{X: p.Hits, Y: p.Taken.Mean}, Ink: s.ink, Label: p.name})
	}
	for _, shown := range append(slices.Clone(s.overlays), s.drawn) {
		if err := ctx.Err(); err != nil {
			return report.Block{}, err
		}
		line := report.Line{Name: shown.Name, Ink: shown.ink}
		for step := range skillSteps + 1 {
			p := shown.Player(min(end, shown.Particles) * float64(step) / skillSteps)
			line.Points = append(line.Points, report.Point{X: p.Hits, Y: p.Taken.Mean})
		}
		c.Lines = append(c.Lines, line)
	}
	s.addLinear(c, "Average damage")
	return report.Block{
		ID: SkillID, Title: "How much dodging matters", Chart: c,
		Caption: "Good dodgers are on the left: the flatter the line, the less skill counts",
	}, nil
}

// spreadChart shows how closely one volley's damage keeps to the average.
func (s subject) spreadChart() report.Block {
	chances := s.HitCounts(s.players[typical].Player)
	atMost := func(line report.Line, damage func(hits int) float64) report.Line {
		for hits, chance := range chances {
			line.Points = append(line.Points, report.Point{X: damage(hits), Y: chance})
		}
		slices.SortStableFunc(line.Points, func(p, q report.Point) int { return cmp.Compare(p.X, q.X) })
		for i := 1; i < len(line.Points); i++ {
			line.Points[i].Y += line.Points[i-1].Y
		}
		return line
	}
	byCurve := func(hits int) float64 { return s.Damage[hits] }
	linear := func(hits int) float64 { return s.Shape.Linear(float64(hits)) }

	least, most := s.LikelyHits(s.players[typical].Player)
	if s.AllHits {
		least, most = 0, len(chances)-1
	}
	most = max(most, 1)
	axis := report.Axis{
		Label: "Damage of one volley",
		Min:   min(slices.Min(s.Damage[least:most+1]), linear(least)),
		Max:   max(slices.Max(s.Damage[least:most+1]), linear(most)),
	}
	lines := []report.Line{
		atMost(report.Line{Name: "Linear", Ink: report.MutedInk, Steps: true, Dashed: true}, linear),
		atMost(report.Line{Name: s.Name, Ink: s.ink, Steps: true}, byCurve),
	}
	for i := range lines {
		lines[i].Points = stepsWithin(lines[i].Points, axis)
	}
	return report.Block{
		ID: SpreadID, Title: "How much luck matters",
		Caption: "How often a typical player takes this much or less: the steeper the line, the less luck counts",
		Chart:   &report.Chart{X: axis, Y: report.ChanceAxis("Share of volleys"), Lines: lines},
	}
}

// stepsWithin cuts a rising staircase to an axis, and carries it on to both ends.
func stepsWithin(steps []report.Point, axis report.Axis) []report.Point {
	kept := []report.Point{{X: axis.Min}}
	for _, p := range steps {
		if p.X <= axis.Min {
			kept[0].Y = p.Y
		} else if p.X <= axis.Max {
			kept = append(kept, p)
		}
	}
	return append(kept, report.Point{X: axis.Max, Y: kept[len(kept)-1].Y})
}

// extraChart is for games that deal damage as each particle lands.
func (s subject) extraChart() report.Block {
	bars := report.Bars{Ink: s.ink, Labelled: true}
	var lowest, highest float64
	for _, p := range upTo(s.Extra(), s.mostHits())[1:] {
		bars.Points = append(bars.Points, p)
		lowest, highest = min(lowest, p.Y), max(highest, p.Y)
	}
	c := &report.Chart{
		X:    report.Axis{Label: "Hit of the volley: 1st, 2nd…", Whole: true, Min: 0.5, Max: float64(len(bars.Points)) + 0.5},
		Y:    report.Axis{Label: "This hit adds", Unit: project.Figure, Max: report.Headroom(1.1 * highest)},
		Bars: []report.Bars{bars},
	}
	if lowest < 0 {
		c.Y.Min = -report.Headroom(-lowest)
	}
	return report.Block{ID: ExtraID, Title: "What each further hit adds", Caption: "For a game that deals damage as each particle lands", Chart: c}
}

func (s subject) survivalChart() report.Block {
	block := report.Block{ID: SurvivalID, Title: "Who survives", Chart: &report.Chart{Empty: "Set the player’s hit points to see who survives."}}
	if !s.hasHP() {
		return block
	}
	block.Caption = "With " + amount(s.PlayerHP) + " hit points and no healing. " + s.exactness()
	block.Chart = &report.Chart{X: report.Axis{Label: "Volleys", Whole: true, Max: s.Volleys}, Y: report.ChanceAxis("Still alive")}
	inks := [...]report.Ink{expert: report.OverInk, typical: report.TextInk, novice: report.UnderInk}
	for i, p := range s.players {
		line := report.Line{Name: p.name, Ink: inks[i], Points: upTo(p.survival.After, s.Volleys)}
		block.Chart.Lines = append(block.Chart.Lines, line)
	}
	return block
}

// addLinear gives a chart of damage by hits a Y axis that holds its lines, and the line for particles
// that all deal the same. That ends at the top, since it can be many times higher than the curves.
func (s subject) addLinear(c *report.Chart, label string) {
	most := s.ExpectedDamage
	for _, line := range c.Lines {
		for _, point := range line.Points {
			most = max(most, point.Y)
		}
	}
	end := min(c.X.Max, s.Particles)
	most = max(most, min(s.Shape.Linear(end), 1.3*most))
	c.Y = report.Axis{Label: label, Max: max(most, report.Headroom(0.95*most))} // A round top needs no room above it.
	end = min(end, c.Y.Max/s.Shape.Linear(1))
	ends := []report.Point{{X: 0, Y: 0}, {X: end, Y: s.Shape.Linear(end)}}
	linear := report.Line{Name: "Linear", Ink: report.MutedInk, Dashed: true, Points: ends}
	c.Lines = slices.Insert(c.Lines, 0, linear)
}
