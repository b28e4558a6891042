package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/solver/duel"
)

func readDuels(r *reader) []project.Duel {
	return readRows(r, "duel", func(row *reader) project.Duel {
		row.require("name", "a", "b")
		d := project.Duel{
			Name: row.text("name"), Ticks: row.number(project.TicksField.Key, project.TicksField.Default),
			Volley: row.flag("volley", true), Noisy: row.flag("noisy", false),
		}
		for _, side := range project.Sides {
			row.table(project.SideKey(side), func(t *reader) { d.Sides[side] = readDuellist(t) })
		}
		readIfSet(row, []project.Field[project.Duel]{project.SecondsField}, &d)
		readEnemies(row, &d)
		return d
	})
}

func readEnemies(r *reader, d *project.Duel) {
	hasPlayer := r.has("player")
	r.table("player", func(t *reader) {
		if hasPlayer {
			d.Player.Side = duel.Side(t.choice("side", []project.Choice{duel.A: {Key: "a"}, duel.B: {Key: "b"}}))
			readFields(t, project.PlayerFields, &d.Player)
		}
	})
	d.Enemies = readRows(r, "enemy", func(row *reader) project.Enemy {
		row.require("name", project.PlayerWinsField.Key)
		return project.Enemy{Name: row.text("name"), PlayerWins: row.number(project.PlayerWinsField.Key, 0)}
	})
	if len(d.Enemies) > 0 && !hasPlayer {
		r.miss("player", errors.New("is missing; enemies need one to face, such as player = { aim = 2.5 }"))
	}
}

func readDuellist(r *reader) project.Duellist {
	s := project.Duellist{Name: r.text("name"), Shape: readShape(r)}
	// A key that the shape has no use for would be ignored without a word.
	used := shapeKeys(s.Shape)
	for other := range project.Shapes {
		for _, key := range shapeKeys(project.Shape(other)) {
			if r.has(key) && !slices.Contains(used, key) && r.faults.missing == nil {
				r.refuse(key, fmt.Errorf("has no bearing on the shape %q, which takes %s", project.Shapes[s.Shape].Key, strings.Join(used, ", ")))
			}
		}
	}
	if s.Shape == project.PointsShape || s.Shape == project.FormulaShape {
		r.require(used[0])
	}
	readFields(r, project.DuellistFields, &s)
	s.Formula, s.Points, s.Join = readFormula(r), readPoints(r), duel.Join(r.choice("join", project.Joins))
	s.SortPoints()
	return s
}

// readShape lets a formula or points stand without the key that names their shape.
func readShape(r *reader) project.Shape {
	named := r.has("shape")
	shape := project.Shape(r.choice("shape", project.Shapes))
	switch {
	case named:
	case r.has("accuracy"):
		return project.FormulaShape
	case r.has("points"):
		return project.PointsShape
	default:
		r.miss("accuracy", errors.New(`is missing; a side needs a formula such as accuracy = "t", a shape or points`))
	}
	return shape
}

func shapeKeys(shape project.Shape) (keys []string) {
	switch shape {
	case project.PointsShape:
		return []string{"points", "join"}
	case project.FormulaShape:
		return []string{"accuracy"}
	}
	for _, f := range shape.Fields() {
		keys = append(keys, f.Key)
	}
	return keys
}

// readFormula takes a bare number as an accuracy that never changes.
func readFormula(r *reader) string {
	switch value := r.take("accuracy").(type) {
	case nil:
	case string:
		return value
	case int64, float64:
		return numberText(r.asNumber("accuracy", value))
	default:
		r.refuse("accuracy", errors.New(`must be a formula in quotes, such as "t^2"`))
	}
	return ""
}

func readPoints(r *reader) (points []duel.Point) {
	const want = "a list of [time, accuracy] pairs, such as [[0, 0.1], [1, 0.9]]"
	for _, item := range r.list("points", want) {
		pair, _ := item.([]any)
		if len(pair) != 2 {
			r.refuse("points", errors.New("must be "+want))
			return nil
		}
		points = append(points, duel.Point{Time: r.asNumber("points", pair[0]), Accuracy: r.asNumber("points", pair[1])})
	}
	return points
}

func writeDuels(w writer, duels []project.Duel) {
	for _, d := range duels {
		row := w.row("duel")
		row.text("name", d.Name)
		writeFields(row, []project.Field[project.Duel]{project.SecondsField}, d)
		row.number(project.TicksField.Key, d.Ticks)
		row.flag("volley", d.Volley, true)
		row.flag("noisy", d.Noisy, false)
		for _, side := range project.Sides {
			row.line(project.SideKey(side), duellistText(d.Sides[side]))
		}
		writeEnemies(row, d)
	}
}

func writeEnemies(w writer, d project.Duel) {
	if d.HasPlayer() {
		members := []string{"side = " + quoted(project.SideKey(d.Player.Side))}
		for _, f := range project.PlayerFields {
			members = append(members, f.Key+" = "+numberText(f.Of(d.Player)))
		}
		w.line("player", "{ "+strings.Join(members, ", ")+" }")
	}
	for _, enemy := range d.Enemies {
		row := w.row("enemy")
		row.text("name", enemy.Name)
		row.number(project.PlayerWinsField.Key, enemy.PlayerWins)
	}
}

// duellistText puts a side on one line, so that even a new shape changes only one.
func duellistText(s project.Duellist) string {
	var members []string
	add := func(key, value string) { members = append(members, key+" = "+value) }
	if s.Name != "" {
		add("name", quoted(s.Name))
	}
	switch s.Shape {
	case project.FormulaShape:
		add("accuracy", quoted(s.Formula))
	case project.PointsShape:
		pairs := make([]string, len(s.Points))
		for i, p := range s.Points {
			pairs[i] = "[" + numberText(p.Time) + ", " + numberText(p.Accuracy) + "]"
		}
		add("points", "["+strings.Join(pairs, ", ")+"]")
		add("join", quoted(project.Joins[s.Join].Key))
	default:
		add("shape", quoted(project.Shapes[s.Shape].Key))
	}
	for _, f := range append(s.Shape.Fields(), project.BulletsField) {
		add(f.Key, numberText(f.Of(s)))
	}
	for _, f := range []project.Field[project.Duellist]{project.ReloadField, project.ScaleField} {
		if f.Of(s) != f.Default {
			add(f.Key, numberText(f.Of(s)))
		}
	}
	return "{ " + strings.Join(members, ", ") + " }"
}
