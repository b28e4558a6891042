package store

import (
	"maps"
	"slices"

	"ballast/app/project"
	"ballast/solver/hexsim"
)

func readDefence(r *reader) project.Defence {
	d := project.Defence{
		Turrets: readRows(r, "turret", readTurret),
		Creeps:  readRows(r, "creep", readCreep),
		Levels:  readRows(r, "level", readLevel),
	}
	spellAsNamed(d.TurretReferences(), d.Turrets)
	spellAsNamed(d.CreepReferences(), d.Creeps)
	return d
}

// spellAsNamed lets "grunt" refer to Grunt.
func spellAsNamed[T project.Named](references []*string, rows []T) {
	if len(rows) > project.MaxCreepKinds {
		return // Validation refuses so many.
	}
	for _, name := range references {
		i, err := project.Find("row", rows, *name)
		if err != nil {
			return // Validation names it.
		}
		*name = rows[i].RowName()
	}
}

func writeDefence(w writer, d project.Defence) {
	for _, t := range d.Turrets {
		writeTurret(w.row("turret"), t)
	}
	for _, c := range d.Creeps {
		row := w.row("creep")
		row.text("name", c.Name)
		writeFields(row, project.CreepFields, c)
		row.flag("flying", c.Flying, false)
		row.text("armour_type", c.ArmourType)
		row.names("splits_into", c.SplitsInto)
		row.ownCells(c.Own)
	}
	for _, l := range d.Levels {
		writeLevel(w.row("level"), l)
	}
}

func readTurret(r *reader) project.Turret {
	r.require("name")
	everything := !r.has("hits")
	t := project.Turret{
		Name: r.text("name"), Ground: everything, Air: everything,
		Targeting:  hexsim.Targeting(r.choice("targeting", project.Targetings)),
		AttackType: r.text("attack_type"), UpgradesTo: r.names("upgrades_to"), Own: r.ownCells(),
	}
	readFields(r, project.TurretFields, &t)
	for _, layer := range r.texts("hits") {
		if r.oneOf("hits", layer, []string{project.GroundLayer, project.AirLayer}) == 0 {
			t.Ground = true
		} else {
			t.Air = true
		}
	}
	t.Locked, t.Limits = readLocks(r, project.TurretFields), readStatLimits(r, project.TurretFields)
	return t
}

func writeTurret(w writer, t project.Turret) {
	w.text("name", t.Name)
	writeFields(w, project.TurretFields, t)
	w.texts("hits", t.Hits())
	w.text("targeting", project.Targetings[t.Targeting].Key)
	w.text("attack_type", t.AttackType)
	w.names("upgrades_to", t.UpgradesTo)
	w.ownCells(t.Own)
	w.texts("locked", t.LockedKeys())
	writeStatLimits(w, "limits.", project.TurretFields, t.Limits)
}

func readCreep(r *reader) project.Creep {
	r.require("name")
	c := project.Creep{
		Name: r.text("name"), Flying: r.flag("flying", false),
		ArmourType: r.text("armour_type"), SplitsInto: r.names("splits_into"), Own: r.ownCells(),
	}
	readFields(r, project.CreepFields, &c)
	return c
}

// ownCells reads the table "stats", whose values are texts or numbers.
func (r *reader) ownCells() (cells project.OwnCells) {
	r.table("stats", func(t *reader) {
		for _, heading := range slices.Sorted(maps.Keys(t.values)) {
			if texts, ok := valueTexts([]any{t.values[heading]}); ok {
				cells.Set(heading, texts[0])
				t.take(heading)
			} else {
				t.text(heading) // It is refused.
			}
		}
	})
	return cells
}

func (w writer) ownCells(cells project.OwnCells) {
	for heading, text := range cells.All() {
		w.line("stats."+keyText(heading), numberOrQuoted(text))
	}
}

// names reads one name in quotes, or a list of them.
func (r *reader) names(key string) []string {
	typed, _ := r.spelling(key)
	if _, isList := r.values[typed].([]any); isList {
		return r.texts(key)
	}
	if name := r.text(key); name != "" {
		return []string{name}
	}
	return nil
}

// names writes a single name without the brackets of a list.
func (w writer) names(key string, names []string) {
	if len(names) == 1 {
		w.text(key, names[0])
	} else {
		w.texts(key, names)
	}
}
