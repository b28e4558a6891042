package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/solver"
)

// towersKey stands for every table of tower defence at once. Its fields are those
// of its parts, each under the part's key: "turrets_price".
const towersKey = "towers"

// UsualTable returns the index, among a design's [Tables], of the one to offer first.
// For a design of tower defence alone, that is the whole of it.
func UsualTable(all []*Table) int {
	other := func(t *Table) bool { return t.Key != towersKey && !slices.Contains(towerPartKeys, t.Key) }
	if slices.ContainsFunc(all, other) {
		return 0
	}
	return max(0, slices.IndexFunc(all, func(t *Table) bool { return t.Key == towersKey }))
}

var towerPartKeys = []string{levelsKey, tilesKey, sheet.TurretKind, sheet.CreepKind, sheet.WaveKind, sheet.BonusKind}

// towerParts lists the tables that the design has rows for, the levels first.
func towerParts(d project.Design) (parts []*Table) {
	for _, key := range towerPartKeys {
		part := tables[slices.IndexFunc(tables, func(t *Table) bool { return t.Key == key })]
		if part.has(forTowers(d)) {
			parts = append(parts, part)
		}
	}
	return parts
}

// forTowers returns the design with only the bonuses that its turrets deal to its creeps.
func forTowers(d project.Design) project.Design {
	d.Bonuses = d.TowerBonuses()
	return d
}

// partOf returns the export of one table of them all.
func partOf(all project.EngineExport, part *Table) project.EngineExport {
	e := project.EngineExport{Engine: all.Engine, Table: part.Key}
	for _, f := range all.Fields {
		if key, isOfPart := strings.CutPrefix(f.Key, part.Key+"_"); isOfPart {
			e.Fields = append(e.Fields, project.FieldName{Key: key, Name: f.Name})
		}
	}
	return e
}

// towerFields is [Table.Fields] for all the tables at once.
func towerFields(d project.Design, all project.EngineExport) (fields []Field) {
	for _, part := range towerParts(d) {
		for _, f := range part.Fields(d, partOf(all, part)) {
			f.Key, f.Label = part.Key+"_"+f.Key, part.Label+": "+f.Label
			fields = append(fields, f)
		}
	}
	return fields
}

// checkTowerNames is [Table.CheckNames] for all the tables at once. It lets a name
// stand for a table that has no rows just now, as it may have had some.
func checkTowerNames(all project.EngineExport, fields []Field) error {
	known := 0
	for _, part := range tables {
		var own []Field
		for _, f := range fields {
			if key, isOfPart := strings.CutPrefix(f.Key, part.Key+"_"); isOfPart {
				f.Key = key
				own = append(own, f)
			}
		}
		e := partOf(all, part)
		known += len(e.Fields)
		if len(own) == 0 {
			continue
		}
		if err := part.CheckNames(e, own); err != nil {
			return err
		}
	}
	if known < len(all.Fields) {
		return fmt.Errorf("the key of a field of the %s starts with that of its table, as in turrets_price", towersKey)
	}
	return nil
}

// renderTowers makes a file for each table. The levels go to path, and the rest
// beside it: game.json comes with game_turrets.json.
func renderTowers(
	ctx context.Context, d project.Design, all project.EngineExport, path string, progress solver.Progress,
) (Output, error) {
	var out Output
	parts := towerParts(d)
	for _, part := range parts {
		rendered, err := Render(ctx, forTowers(d), partOf(all, part), partFile(path, part.Key), progress)
		if err != nil {
			return Output{}, err
		}
		out.Files, out.Warnings = append(out.Files, rendered.Files...), append(out.Warnings, rendered.Warnings...)
	}
	for _, key := range towerPartKeys {
		isWritten := slices.ContainsFunc(parts, func(t *Table) bool { return t.Key == key })
		if _, err := os.Stat(partFile(path, key)); err == nil && !isWritten {
			out.Warnings = append(out.Warnings,
				fmt.Sprintf("The levels have no %s now, so %s is out of date. Delete it if your game reads it.", key, partFile(path, key)))
		}
	}
	return out, nil
}

// partFile returns where one table of them all goes, if the levels go to path.
func partFile(path, key string) string {
	if key == levelsKey {
		return path
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "_" + key + extension
}
