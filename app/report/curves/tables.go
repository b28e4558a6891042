package curves

import (
	"ballast/app/project"
	"ballast/app/report"
)

// negligible stands in for a chance too small to compute, which must not show as 0%.
const negligible = 1e-30

func (s subject) lookupTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "hits", Heading: "Hits"}, {Key: "damage", Heading: "Damage"},
		{Key: "linear_damage", Heading: "If linear"}, {Key: "chance", Heading: "Typical player’s chance"},
		{Key: "extra_damage", Heading: "This hit adds"},
	}}
	unit, caption := project.Figure, "The damage to deal for each number of hits. Exports keep every decimal."
	if s.Whole {
		unit, caption = project.Plain, "The damage to deal for each number of hits, in whole numbers."
	}
	extra := s.Extra()
	for x, chance := range s.HitCounts(s.players[typical].Player) {
		if chance == 0 {
			chance = negligible
		}
		damage := report.Number(s.Damage[x], unit)
		if x > 0 && s.Damage[x] == 0 {
			damage.Tone = report.Bad
		} else if x > 0 && s.Damage[x] < s.Damage[x-1] {
			damage.Tone = report.Warning
		}
		t.Add(
			report.Number(float64(x), project.Plain),
			damage,
			report.Number(s.Shape.Linear(float64(x)), project.Figure),
			report.Number(chance, project.Chance),
			report.Number(extra[x], unit),
		)
	}
	return report.Block{ID: TableID, Title: "Lookup table", Caption: caption, Table: t}
}

func (s subject) playersTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "player", Heading: "Player"}, {Key: "mean_hits", Heading: "Hits"},
		{Key: "mean", Heading: "Average"}, {Key: "sd", Heading: "±"},
		{Key: "linear_mean", Heading: "If linear"}, {Key: "linear_sd", Heading: "±"},
	}}
	if s.hasHP() {
		t.Columns = append(t.Columns, report.Column{Key: "survives", Heading: "Survives"})
	}
	for _, p := range s.players {
		row := []report.Cell{report.Text(p.name)}
		for _, v := range []float64{p.Hits, p.Taken.Mean, p.Taken.SD, p.Linear.Mean, p.Linear.SD} {
			row = append(row, report.Number(v, project.Figure))
		}
		if s.hasHP() {
			row = append(row, report.Number(p.survives(), project.Chance))
		}
		t.Add(row...)
	}
	return report.Block{
		ID: PlayersID, Title: "What each kind of player takes", Table: t,
		Caption: "The damage of one volley, give or take (±) its standard deviation.",
	}
}
