package engine

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/solver"
	"ballast/solver/hexsim"
)

// The tables of a level's own numbers and of its map.
const (
	levelsKey = "levels"
	tilesKey  = "tiles"
)

func hasLevels(d project.Design) bool { return len(d.Levels) > 0 }

var otherDifficulties = []project.Difficulty{project.Easy, project.Hard}

func levelFields(project.Design) []Field {
	fields := slices.Concat(
		[]Field{field(text, nameKey, "Name"), field(text, "grid", "Tiles: hex or square")},
		numberFields(project.LevelFields),
		[]Field{reference("turrets", "Turrets allowed", sheet.TurretKind)},
	)
	for _, difficulty := range otherDifficulties {
		for _, f := range project.MultipliersFields {
			fields = append(fields, field(number, difficulty.Key()+"_"+f.Key, f.Label+" on "+difficulty.Key()))
		}
	}
	return fields
}

// fillLevels spells out the turrets of a level that allows them all.
func fillLevels(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, l := range d.Levels {
		allowed := slices.DeleteFunc(project.Names(d.Turrets), func(name string) bool { return !l.Allows(name) })
		row := slices.Concat(texts(l.Name, project.Grids[l.Grid].Key), numbersOf(project.LevelFields, l), nameList(allowed))
		for _, difficulty := range otherDifficulties {
			row = append(row, numbersOf(project.MultipliersFields, *l.MultipliersOf(difficulty))...)
		}
		r.add(row)
	}
	return nil
}

func tileFields(project.Design) []Field {
	return []Field{
		reference("level", "Level", levelsKey), field(text, "piece", "Piece"), field(whole, "column", "Column, from 0"), field(whole, "row", "Row, from 0"),
		field(whole, "path", "Road, from 1"), field(whole, "step", "Step along the road, from 0"), reference("turret", "Turret", sheet.TurretKind),
	}
}

// fillTiles has a row for each piece of each map. A road has one for every tile that it
// crosses, so that a game need not trace it. Towers are there only if the player starts with them.
func fillTiles(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, l := range d.Levels {
		add := func(piece string, at hexsim.Tile, path, step int, turret string) {
			r.add(texts(l.Name, piece), numbers(at.Column, at.Row, path, step), texts(turret))
		}
		if len(l.Paths) == 0 {
			add("entrance", l.Entrance, 0, 0, "")
			add("base", l.Base, 0, 0, "")
		}
		for i, road := range l.Paths {
			tiles, err := l.Field().Trace(road)
			if err != nil {
				return err
			}
			for step, at := range tiles {
				add("road", at, i+1, step, "")
			}
		}
		for _, at := range l.Plots {
			add("plot", at, 0, 0, "")
		}
		for _, at := range l.Walls {
			add("wall", at, 0, 0, "")
		}
		for _, tower := range l.Towers {
			if l.Plan.KeepTowers {
				add("tower", tower.At, 0, 0, tower.Turret)
			}
		}
	}
	return nil
}
