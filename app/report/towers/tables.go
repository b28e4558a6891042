package towers

import (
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

func flag(on bool) report.Cell {
	if on {
		return report.Text("yes")
	}
	return report.Text("no")
}

func turretTable(d project.Defence) report.Block {
	t := fieldColumns([]report.Column{column("name", "Name")}, project.TurretFields,
		column("hits", "Hits"), column("targeting", "Targeting"), column("upgrades_to", "Upgrades to"))
	for _, turret := range d.Turrets {
		t.Add(fieldCells(project.TurretFields, turret, []report.Cell{report.Text(turret.Name)},
			report.Text(strings.Join(turret.Hits(), ", ")), report.Text(project.Targetings[turret.Targeting].Key), report.Text(turret.UpgradesTo))...)
	}
	return report.Block{ID: TurretsID, Title: "Turrets", Caption: "Range and splash are in tiles", Table: t}
}

func creepTable(d project.Defence) report.Block {
	t := fieldColumns([]report.Column{column("name", "Name")}, project.CreepFields, column("flying", "Flying"))
	for _, creep := range d.Creeps {
		t.Add(fieldCells(project.CreepFields, creep, []report.Cell{report.Text(creep.Name)}, flag(creep.Flying))...)
	}
	return report.Block{ID: creepsID, Title: "Creeps", Caption: "Speed is in tiles a second", Table: t}
}

func waveTable(l *defence.Level) report.Block {
	t := fieldColumns([]report.Column{column("wave", "Wave"), column("creep", "Creep")}, project.GroupFields, column("pinned", "Pinned"))
	const hpColumn = 3
	for i, wave := range l.Source.Waves {
		for _, g := range wave.Groups {
			cells := fieldCells(project.GroupFields, g, []report.Cell{report.Whole(i + 1), report.Text(g.Creep)}, flag(wave.Pinned))
			if g.HP == 0 {
				cells[hpColumn] = report.Cell{}
			}
			t.Add(cells...)
		}
	}
	return report.Block{ID: wavesID, Title: "Waves", Caption: "One row for each group; with no hit points, a group has its creep’s", Table: t}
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
