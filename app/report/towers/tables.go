package towers

import (
	"slices"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
)

// The tables of what the project stores. Their column keys are those of the
// project file, so that an exported sheet can be imported again.
const (
	TurretsID = "turrets"
	creepsID  = "creeps"
	wavesID   = "waves"
)

func fieldColumns[T any](first []report.Column, fields []project.Field[T], last ...report.Column) *report.Table {
	for _, f := range fields {
		first = append(first, column(f.Key, f.Label))
	}
	return &report.Table{Columns: append(first, last...)}
}

func fieldCells[T any](fields []project.Field[T], row T, first []report.Cell, last ...report.Cell) []report.Cell {
	for _, f := range fields {
		first = append(first, report.Number(f.Of(row), f.Unit))
	}
	return append(first, last...)
}

// dropColumns takes the columns with these keys out of a table.
func dropColumns(t *report.Table, keys []string) {
	for i := len(t.Columns) - 1; i >= 0; i-- {
		if !slices.Contains(keys, t.Columns[i].Key) {
			continue
		}
		t.Columns = slices.Delete(t.Columns, i, i+1)
		for k := range t.Rows {
			t.Rows[k] = slices.Delete(t.Rows[k], i, i+1)
		}
	}
}

func flag(on bool) report.Cell {
	if on {
		return report.Text("yes")
	}
	return report.Text("no")
}

func turretTable(d project.Defence) report.Block {
	t := fieldColumns([]report.Column{column("name", "Name")}, project.TurretFields,
		column("hits", "Hits"), column("targeting", "Targeting"), column("attack_type", "Attack type"), column("upgrades_to", "Upgrades to"))
	for _, turret := range d.Turrets {
		t.Add(fieldCells(project.TurretFields, turret, []report.Cell{report.Text(turret.Name)},
			report.Text(strings.Join(turret.Hits(), ", ")), report.Text(project.Targetings[turret.Targeting].Key),
			report.Text(turret.AttackType), report.Text(project.JoinNames(turret.UpgradesTo)))...)
	}
	dropColumns(t, d.UnusedKeys(project.TurretTable))
	return report.Block{ID: TurretsID, Title: "Turrets", Caption: "Range and splash are in tiles", Table: t}
}

func creepTable(d project.Defence) report.Block {
	t := fieldColumns([]report.Column{column("name", "Name")}, project.CreepFields,
		column("splits_into", "Splits into"), column("armour_type", "Armour type"), column("flying", "Flying"))
	for _, creep := range d.Creeps {
		t.Add(fieldCells(project.CreepFields, creep, []report.Cell{report.Text(creep.Name)},
			report.Text(project.JoinNames(creep.SplitsInto)), report.Text(creep.ArmourType), flag(creep.Flying))...)
	}
	dropColumns(t, d.UnusedKeys(project.CreepTable))
	return report.Block{ID: creepsID, Title: "Creeps", Caption: "Speed is in tiles a second", Table: t}
}

func waveTable(l *defence.Level) report.Block {
	t := fieldColumns([]report.Column{column("wave", "Wave"), column("creep", "Creep")}, project.GroupFields,
		column("path", "Road"), column(project.BonusField.Key, project.BonusField.Label), column("pinned", "Pinned"))
	const hpColumn, bountyColumn = 3, 4
	for i, wave := range l.Source.Waves {
		for _, g := range wave.Groups {
			cells := fieldCells(project.GroupFields, g, []report.Cell{report.Whole(i + 1), report.Text(g.Creep)},
				report.Whole(g.Path+1), report.Number(wave.Bonus, project.Plain), flag(wave.Pinned))
			if g.HP == 0 {
				cells[hpColumn] = report.Cell{}
			}
			if l.Design.BountyOf(g) != g.Bounty {
				cells[bountyColumn] = report.Cell{}
			}
			t.Add(cells...)
		}
	}
	dropColumns(t, l.Design.UnusedKeys(project.WaveTable))
	return report.Block{
		ID: wavesID, Title: "Waves",
		Caption: "One row for each group; with no hit points or bounty, a group has its creep’s", Table: t,
	}
}

// WaveSummary writes a wave's groups as "7 × Grunt + 2 × Boss".
func WaveSummary(wave project.Wave) string {
	if len(wave.Groups) == 0 {
		return "no creeps"
	}
	groups := make([]string, len(wave.Groups))
	for i, g := range wave.Groups {
		groups[i] = project.Decimal(g.Count) + " × " + g.Creep
	}
	return strings.Join(groups, " + ")
}
