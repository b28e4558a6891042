package curves

import (
	"ballast/app/project"
	"ballast/app/report"
)

// negligible stands in for a chance too small to compute, which must not show as 0%.
const negligible = 1e-30

func (a attack) lookupTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "hits", Heading: "Hits"}, {Key: "damage", Heading: "Damage"},
		{Key: "linear_damage", Heading: "If linear"}, {Key: "chance", Heading: "Typical player’s chance"},
	}}
	unit, caption := project.Figure, "The damage to deal for each number of hits. Exports keep every decimal."
	if a.Whole {
		unit, caption = project.Plain, "The damage to deal for each number of hits, in whole numbers."
	}
	for x, chance := range a.hitCounts() {
		if chance == 0 {
			chance = negligible
		}
		damage := report.Number(a.table[x], unit)
		if x > 0 && a.table[x] == 0 {
			damage.Tone = report.Bad
		} else if x > 0 && a.table[x] < a.table[x-1] {
			damage.Tone = report.Warning
		}
		t.Add(report.Number(float64(x), project.Plain), damage,
			report.Number(a.solver.Linear(float64(x)), project.Figure), report.Number(chance, project.Chance))
	}
	return report.Block{ID: TableID, Title: "Lookup table", Caption: caption, Table: t}
}

func (a attack) playersTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "player", Heading: "Player"}, {Key: "mean_hits", Heading: "Hits"},
		{Key: "mean", Heading: "Average"}, {Key: "sd", Heading: "Spread"},
		{Key: "linear_mean", Heading: "If linear"}, {Key: "linear_sd", Heading: "Its spread"},
	}}
	for _, gap := range []float64{-0.5, -skillGap, 0, skillGap, 0.5} {
		if (1+gap)*a.solver.HitChance() > 1 {
			break
		}
		p, name := a.player(1+gap), "Hit "+moreOrLess(gap)
		if gap == 0 {
			name = "Typical"
		}
		row := []report.Cell{report.Text(name)}
		for _, v := range []float64{p.hitChance * a.Particles, p.curve.Mean, p.curve.SD, p.linear.Mean, p.linear.SD} {
			row = append(row, report.Number(v, project.Figure))
		}
		t.Add(row...)
	}
	return report.Block{
		ID: PlayersID, Title: "What each kind of player takes", Table: t,
		Caption: "Damage per attack. The spread is the standard deviation.",
	}
}
