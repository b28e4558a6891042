package engine

import (
	"context"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/solver"
)

func hasWaves(d project.Design) bool {
	return slices.ContainsFunc(d.Levels, func(l project.Level) bool {
		return slices.ContainsFunc(l.Waves, func(w project.Wave) bool { return len(w.Groups) > 0 })
	})
}

func waveFields(project.Design) []Field {
	return slices.Concat([]Field{field(whole, "wave", "Wave, from 1"), reference("creep", "Creep", sheet.CreepKind)}, numberFields(project.GroupFields), []Field{field(text, "level", "Level")})
}

// fillWaves has a row for each group, with the health that its creeps really have.
func fillWaves(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, level := range d.Levels {
		for i, wave := range level.Waves {
			for _, g := range wave.Groups {
				g.HP = d.HPOf(g)
				r.add([]any{float64(i + 1), g.Creep}, numbers(project.GroupFields, g), []any{level.Name})
			}
		}
	}
	return nil
}

func turretFields(project.Design) []Field {
	return slices.Concat([]Field{field(text, nameKey, "Name")}, numberFields(project.TurretFields),
		[]Field{field(text, "hits", "Hits: ground, air or both"), field(text, "targeting", "Targeting"), reference("upgrades_to", "Upgrades to", sheet.TurretKind)})
}

func fillTurrets(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, t := range d.Turrets {
		hits := strings.Join(t.Hits(), "")
		if t.Ground && t.Air {
			hits = "both"
		}
		r.add([]any{t.Name}, numbers(project.TurretFields, t), []any{hits, project.Targetings[t.Targeting].Key, t.UpgradesTo})
	}
	return nil
}

func creepFields(project.Design) []Field {
	return slices.Concat([]Field{field(text, nameKey, "Name")}, numberFields(project.CreepFields), []Field{field(yesNo, "flying", "Flying")})
}

func fillCreeps(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, c := range d.Creeps {
		r.add([]any{c.Name}, numbers(project.CreepFields, c), []any{c.Flying})
	}
	return nil
}
