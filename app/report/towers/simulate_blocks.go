package towers

import (
	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
)

func leakCell(leaks int) report.Cell {
	if leaks > 0 {
		return report.Whole(leaks).Toned(report.Bad)
	}
	return report.Whole(leaks)
}

func outcomeTable(l *defence.Level, s Simulation) report.Block {
	t := &report.Table{Columns: []report.Column{
		column("wave", "Wave"), column("creeps", "Creeps"), column("leaks", "Leaks"), column("lives", "Lives left"), column("coins", "Coins earned"), column("seconds", "Length"),
	}}
	for i, w := range s.Waves {
		t.Add(report.Whole(i+1), report.Text(WaveSummary(l.Source.Waves[i])), leakCell(w.Leaks),
			report.Whole(w.Lives), report.Whole(w.Coins), report.Number(w.Seconds, project.Duration))
	}
	return report.Block{ID: outcomesID, Title: "Each wave against the layout", Caption: "Simulated, with every turret on the map standing from the start", Table: t}
}

func (s Simulation) shareTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		column("turret", "Turret"), column("towers", "Built"), column("damage", "Damage"), column("share", "Share"), column("kills", "Kills"),
	}}
	for _, share := range s.Turrets {
		if share.Towers > 0 {
			t.Add(
				report.Text(share.Name),
				report.Whole(share.Towers),
				report.Whole(share.Damage),
				report.Number(share.Share, project.Chance),
				report.Whole(share.Kills),
			)
		}
	}
	return report.Block{ID: sharesID, Title: "Each turret’s share of the damage", Caption: "Hit points really taken, over all the waves", Table: t}
}

func (s Simulation) damageChart(inks []report.Ink) report.Block {
	chart := &report.Chart{Y: report.Axis{Label: "Share of the damage", Unit: project.Chance}}
	bars := report.Bars{Name: "Share of the damage", Labelled: true}
	for i, share := range s.Turrets {
		if share.Towers > 0 || share.Damage > 0 {
			bars.Points = append(bars.Points, report.Point{X: float64(len(chart.X.Names)), Y: share.Share})
			bars.Inks = append(bars.Inks, inks[i])
			chart.X.Names = append(chart.X.Names, share.Name)
			chart.Y.Max = max(chart.Y.Max, min(1, report.Headroom(share.Share)))
		}
	}
	chart.Bars = []report.Bars{bars}
	if len(bars.Points) == 0 || len(s.Waves) == 0 {
		chart = &report.Chart{Empty: "No turret has met a wave yet."}
	}
	return report.Block{ID: DamageID, Title: "Who does the damage", Caption: "Each turret’s share, over all the waves", Chart: chart}
}

func (s Simulation) leakChart() report.Block {
	leaks := report.Bars{
		Name: "Leaks", Ink: report.UnderInk,
		Points: byWave(s.Waves, func(w WaveOutcome) float64 { return float64(w.Leaks) }),
	}
	lives := report.Line{
		Name: "Lives left", Ink: report.OverInk, Dots: true,
		Points: byWave(s.Waves, func(w WaveOutcome) float64 { return float64(w.Lives) }),
	}
	chart := &report.Chart{
		X: waveAxis(len(s.Waves)), Y: countAxis("Creeps or lives", leaks.Points, lives.Points),
		Bars: []report.Bars{leaks}, Lines: []report.Line{lives},
	}
	if len(s.Waves) == 0 {
		chart = &report.Chart{Empty: "There are no waves yet."}
	}
	return report.Block{ID: LeaksID, Title: "Leaks and lives", Caption: "Creeps that get through, and lives left after", Chart: chart}
}

func byWave[T any](waves []T, value func(T) float64) []report.Point {
	points := make([]report.Point, len(waves))
	for i, w := range waves {
		points[i] = report.Point{X: float64(i + 1), Y: value(w)}
	}
	return points
}

func waveAxis(waves int) report.Axis {
	return report.Axis{Label: "Wave", Whole: true, Min: 0.5, Max: float64(waves) + 0.5}
}

// countAxis runs from 0 to a little past the highest point.
func countAxis(label string, series ...[]report.Point) report.Axis {
	most := 1.0
	for _, points := range series {
		for _, p := range points {
			most = max(most, p.Y)
		}
	}
	return report.Axis{Label: label, Whole: true, Max: report.Headroom(most)}
}
