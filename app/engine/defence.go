package engine

import (
	"context"
	"fmt"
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

// inUse joins a table's fields, and leaves out those of rules that the design does not use.
func inUse(d project.Design, table string, parts ...[]Field) []Field {
	fields, unused := slices.Concat(parts...), d.UnusedKeys(table)
	for i, f := range fields {
		fields[i] = f.onlyIf(!slices.Contains(unused, f.Key))
	}
	return fields
}

func waveFields(d project.Design) []Field {
	return inUse(d, project.WaveTable,
		[]Field{field(whole, "wave", "Wave, from 1"), reference("creep", "Creep", sheet.CreepKind)},
		numberFields(project.GroupFields),
		[]Field{field(whole, "path", "Road, from 1"), field(whole, "bonus", "The wave’s bonus"), reference("level", "Level", levelsKey)})
}

// fillWaves has a row for each group, with the health and the bounty that its creeps really have.
func fillWaves(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, level := range d.Levels {
		for i, wave := range level.Waves {
			if len(wave.Groups) == 0 && wave.Bonus > 0 {
				r.warn("Wave %d of %q has no creeps, and so no row: its bonus of %.0f is not in the file.", i+1, level.Name, wave.Bonus)
			}
			for k, g := range wave.Groups {
				r.names = append(r.names, fmt.Sprintf("%s_Wave_%d_%d", level.Name, i+1, k+1))
				r.add(numbers(i+1), texts(g.Creep), numbersOf(project.GroupFields, d.AsPlayed(g)),
					numbers(g.Path+1), numbers(wave.Bonus), texts(level.Name))
			}
		}
	}
	return nil
}

func turretFields(d project.Design) []Field {
	return inUse(d, project.TurretTable, []Field{field(text, nameKey, "Name")}, numberFields(project.TurretFields),
		[]Field{
			field(text, "hits", "Hits: ground, air or both"), field(text, "targeting", "Targeting"),
			field(text, "attack_type", "Attack type"), reference("upgrades_to", "Upgrades to", sheet.TurretKind),
		})
}

func fillTurrets(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, t := range d.Turrets {
		hits := strings.Join(t.Hits(), "")
		if t.Ground && t.Air {
			hits = "both"
		}
		r.add(texts(t.Name), numbersOf(project.TurretFields, t),
			texts(hits, project.Targetings[t.Targeting].Key, t.AttackType), nameList(t.UpgradesTo))
	}
	return nil
}

func creepFields(d project.Design) []Field {
	return inUse(d, project.CreepTable, []Field{field(text, nameKey, "Name")}, numberFields(project.CreepFields), []Field{
		reference("splits_into", "Splits into", sheet.CreepKind), field(text, "armour_type", "Armour type"), field(yesNo, "flying", "Flying"),
	})
}

func fillCreeps(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, c := range d.Creeps {
		r.add(texts(c.Name), numbersOf(project.CreepFields, c), nameList(c.SplitsInto), texts(c.ArmourType), flag(c.Flying))
	}
	return nil
}
