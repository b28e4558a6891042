package towers

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/tower"
)

// The blocks of a plan, and of the check of a level's own waves.
const (
	ScheduleID   = "wave-check"
	StrengthID   = "wave-strength"
	DifficultyID = "difficulty-curve"
	CoinsID      = "coins-by-wave"
	OwnedID      = "turrets-by-wave"
	MinutesID    = "minutes-played"
)

func scheduleTable(s Schedule, stored []project.Wave) report.Block {
	t := &report.Table{Columns: []report.Column{
		column("wave", "Wave"), column("creeps", "Creeps"), column("hp", "HP"), column("hp_limit", "Limit"), column("bounty", "Bounty"),
		column("purse", "Purse"), column("turrets", "Turrets"), column("leaks", "Leaks"), column("careless_leaks", "Careless"),
		column("gap", "Gap"), column("difficulty", "Difficulty"),
	}}
	for i, w := range s.Waves {
		creeps := WaveSummary(stored[i])
		if w.Pinned {
			creeps += ", pinned"
		}
		t.Add(report.Whole(i+1), report.Text(creeps), report.Whole(w.HP), report.Whole(w.Limit), report.Whole(w.Bounty),
			report.Whole(w.Purse), report.Whole(w.Turrets), leakCell(w.Leaks), leakCell(w.CarelessLeaks),
			report.Number(w.Gap, project.Seconds), difficultyCell(w))
	}
	return report.Block{
		ID: ScheduleID, Title: "Wave by wave", Table: t,
		Caption: "Limit is the most HP that the careful player stops, and purse all the coins received before the wave. Leaks are that player’s, and the next column the careless one’s",
	}
}

func difficultyCell(w ScheduledWave) report.Cell {
	if w.Limit == 0 {
		return report.Cell{}
	}
	return report.Number(math.Round(100*w.Difficulty)/100, project.Percent)
}

func strengthChart(s Schedule) report.Block {
	strength := report.Bars{
		Name: "The wave", Ink: report.OverInk,
		Points: byWave(s.Waves, func(w ScheduledWave) float64 { return float64(w.strength) }),
	}
	capacity := report.Line{
		Name: "Can be stopped", Ink: report.TextInk, Dots: true,
		Points: byWave(s.Waves, func(w ScheduledWave) float64 { return float64(w.capacity) }),
	}
	for i, w := range s.Waves {
		if w.Leaks == 0 {
			continue
		}
		if strength.Inks == nil {
			strength.Inks = slices.Repeat([]report.Ink{strength.Ink}, len(s.Waves))
		}
		strength.Inks[i] = report.UnderInk
	}
	chart := &report.Chart{
		X:     waveAxis(len(s.Waves)),
		Y:     countAxis("Hit points", strength.Points, capacity.Points),
		Bars:  []report.Bars{strength},
		Lines: []report.Line{capacity},
	}
	mark := func(wave int, label string, ink report.Ink) {
		if wave > 0 {
			chart.Guides = append(chart.Guides, report.Guide{At: float64(wave), Upright: true, Label: label, Ink: ink})
		}
	}
	mark(s.Careful.FirstLeak, "careful player first leaks", report.TextInk)
	if s.Careless.FirstLeak != s.Careful.FirstLeak {
		mark(s.Careless.FirstLeak, "careless player first leaks", carelessInk)
	}
	chart.Spots = underLimitSpots(s.Waves)
	caption := cmp.Or(underLimitCause(s.Waves),
		"Bars are each wave’s hit points, orange if it leaks; the line is the most that the careful player stops")
	return report.Block{ID: StrengthID, Title: "Wave strength against the defence", Caption: caption, Chart: chart}
}

// underLimitSpots marks the bars that leak under the line, and labels the first with the cause.
func underLimitSpots(waves []ScheduledWave) (spots []report.Spot) {
	for i, w := range waves {
		if !w.leaksUnderLimit() {
			continue
		}
		spot := report.Spot{Point: report.Point{X: float64(i + 1), Y: float64(w.strength)}, Ink: report.TextInk}
		if len(spots) == 0 && w.Shortfall > 0 {
			spot.Label = coins(w.Shortfall) + " short"
		}
		spots = append(spots, spot)
	}
	return spots
}

// Difficulty draws a plan's curve, with a handle for each of [project.Plan.Curve]
// in order, over the difficulty that the waves of s have.
func Difficulty(plan project.Plan, s Schedule) report.Block {
	const top = 1.25 // Room to drag a wave past what can be stopped.
	knots := plan.Curve()
	last := int(max(plan.Waves, float64(len(s.Waves)), knots[len(knots)-1].Wave))
	chart := &report.Chart{
		X: waveAxis(last), Y: report.Axis{Label: "Difficulty", Unit: project.Percent, Max: top},
		Guides: []report.Guide{{At: 1, Label: "limit", Ink: report.UnderInk}},
	}
	curve := report.Line{Name: "Wanted", Ink: report.OverInk}
	for wave, percent := 1, plan.Percentages(); wave <= last; wave++ {
		curve.Points = append(curve.Points, report.Point{X: float64(wave), Y: float64(percent.At(wave)) / 100})
	}
	difficulty := func(w ScheduledWave) float64 {
		if w.Limit == 0 {
			return math.NaN()
		}
		return math.Round(100*w.Difficulty) / 100
	}
	waves := report.Line{Name: "The waves", Ink: report.MutedInk, Dashed: true, Dots: true, Points: byWave(s.Waves, difficulty)}
	chart.Lines = []report.Line{waves, curve}
	for _, k := range knots {
		handle := report.Spot{Point: report.Point{X: k.Wave, Y: k.Share}, Ink: report.OverInk, Handle: true}
		chart.Spots = append(chart.Spots, handle)
		chart.Y.Max = max(chart.Y.Max, k.Share)
	}
	for i, w := range s.Waves {
		switch {
		case !w.Pinned:
		case i > 0 && s.Waves[i-1].Pinned:
			run := &chart.Zones[len(chart.Zones)-1]
			run.To, run.Label = run.To+1, "pinned"
		default:
			pin := report.Zone{From: float64(i) + 0.6, To: float64(i) + 1.4, Label: "pin", Ink: report.MutedInk}
			chart.Zones = append(chart.Zones, pin)
		}
	}
	return report.Block{ID: DifficultyID, Title: "Difficulty curve", Caption: "Health as a share of the most that can be stopped", Chart: chart}
}

// chart draws one line for each player.
func (g games) chart(label string, value func(rounds []tower.Round, i int) float64) *report.Chart {
	line := func(name string, ink report.Ink, game tower.Game) report.Line {
		l := report.Line{Name: name, Ink: ink, Dots: true}
		for i := range game.Rounds {
			l.Points = append(l.Points, report.Point{X: float64(i + 1), Y: value(game.Rounds, i)})
		}
		return l
	}
	careful, careless := line("Careful player", carefulInk, g.Careful), line("Careless player", carelessInk, g.Careless)
	careless.Dashed, careless.Dots = true, false
	if lost := g.Careless.LostIn; lost > 0 {
		careless.Points, careless.Name = careless.Points[:lost], "Careless player loses"
	}
	return &report.Chart{
		X:     waveAxis(len(careful.Points)),
		Y:     countAxis(label, careful.Points, careless.Points),
		Lines: []report.Line{careless, careful},
	}
}

func (g games) coinChart() report.Block {
	return report.Block{
		ID: CoinsID, Title: "Coins by wave", Caption: "All that is received before each wave, spent or not",
		Chart: g.chart("Coins", func(rounds []tower.Round, i int) float64 { return float64(rounds[i].Purse) }),
	}
}

func (g games) turretChart() report.Block {
	return report.Block{
		ID: OwnedID, Title: "Turrets by wave", Caption: "How many stand when each wave begins",
		Chart: g.chart("Turrets", func(rounds []tower.Round, i int) float64 { return float64(len(rounds[i].Towers)) }),
	}
}

func (g games) minuteChart() report.Block {
	chart := g.chart("Minutes", func(rounds []tower.Round, i int) (minutes float64) {
		for _, r := range rounds[:i+1] {
			minutes += r.Seconds / 60
		}
		return minutes
	})
	chart.Y.Unit, chart.Y.Whole = project.Figure, false
	return report.Block{
		ID: MinutesID, Title: "Minutes played", Chart: chart,
		Caption: fmt.Sprintf("By the end of each wave; %.1f minutes in all, not counting the time spent building", g.Careful.Seconds/60),
	}
}
