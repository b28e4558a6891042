package store

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

func readLevel(r *reader) project.Level {
	r.require("name")
	l := project.Level{Name: r.text("name")}
	readFields(r, project.LevelFields, &l)
	l.Entrance, l.Base = r.tile("entrance", hexsim.Tile{}), r.tile("base", l.Field().FarCorner())
	for _, wall := range r.list("walls", "a list of tiles, such as [[3, 0], [3, 1]]") {
		l.Walls = append(l.Walls, r.asTile("walls", wall))
	}
	l.Towers = readRows(r, "towers", func(t *reader) project.Tower {
		t.require("turret", "at")
		return project.Tower{Turret: t.text("turret"), At: t.tile("at", hexsim.Tile{})}
	})
	l.Waves = readRows(r, "wave", func(t *reader) project.Wave {
		return project.Wave{Groups: readRows(t, "groups", readGroup), Pinned: t.flag("pinned", false)}
	})
	r.table("plan", func(t *reader) { l.Plan = readPlan(t) })
	r.table("sums", func(t *reader) { readFields(t, project.SumFields, &l.Sums) })
	return l
}

func readGroup(r *reader) project.Group {
	r.require("creep")
	g, hasHP := project.Group{Creep: r.text("creep")}, r.has("hp")
	if readFields(r, project.GroupFields, &g); hasHP && g.HP == 0 {
		r.refuse("hp", errors.New("must be at least 1; leave it out for the creep's own"))
	}
	return g
}

func readPlan(r *reader) project.Plan {
	p := project.Plan{
		Creep: r.text("creep"), Order: r.texts("order"), Lever: tower.Lever(r.choice("adjust", project.Levers)),
		KeepGroups: r.flag("keep_groups", true), KeepTowers: r.flag("keep_towers", false),
	}
	readFields(r, project.PlanFields, &p)
	p.Difficulty = readRows(r, "difficulty", func(t *reader) (k project.Knot) {
		readFields(t, project.KnotFields, &k)
		return k
	})
	return p
}

func (r *reader) tile(key string, otherwise hexsim.Tile) hexsim.Tile {
	if value := r.take(key); value != nil {
		return r.asTile(key, value)
	}
	return otherwise
}

func (r *reader) asTile(key string, value any) hexsim.Tile {
	if pair, _ := value.([]any); len(pair) == 2 {
		column, row := r.asNumber(key, pair[0]), r.asNumber(key, pair[1])
		if column == math.Trunc(column) && row == math.Trunc(row) && max(math.Abs(column), math.Abs(row)) < 1e15 {
			return hexsim.Tile{Column: int(column), Row: int(row)}
		}
	}
	r.refuse(key, errors.New("must give a tile as two whole numbers, [column, row], such as [3, 0]"))
	return hexsim.Tile{}
}

func writeLevel(w writer, l project.Level) {
	w.text("name", l.Name)
	for _, f := range project.LevelFields {
		w.number(f.Key, f.Of(l))
	}
	w.line("entrance", tileText(l.Entrance))
	w.line("base", tileText(l.Base))
	writeItems(w, "walls", l.Walls, tileText)
	writeItems(w, "towers", l.Towers, func(t project.Tower) string {
		return fmt.Sprintf("{ turret = %s, at = %s }", quoted(t.Turret), tileText(t.At))
	})
	writePlan(w.table("plan"), l.Plan)
	writeFields(w.table("sums"), project.SumFields, l.Sums)
	for _, wave := range l.Waves {
		row := w.row("wave")
		row.flag("pinned", wave.Pinned, false)
		writeItems(row, "groups", wave.Groups, groupText)
	}
}

func writePlan(w writer, p project.Plan) {
	for _, f := range project.PlanFields {
		w.number(f.Key, f.Of(p))
	}
	if p.Lever != tower.Health {
		w.text("adjust", project.Levers[p.Lever].Key)
	}
	w.text("creep", p.Creep)
	w.line("keep_groups", strconv.FormatBool(p.KeepGroups)) // Always stated, as the first release took no word for false.
	w.flag("keep_towers", p.KeepTowers, false)
	w.texts("order", p.Order)
	writeItems(w, "difficulty", p.Difficulty, func(k project.Knot) string {
		return fmt.Sprintf("{ wave = %s, share = %s }", numberText(k.Wave), numberText(k.Share))
	})
}

func groupText(g project.Group) string {
	text := "{ creep = " + quoted(g.Creep)
	for _, f := range project.GroupFields {
		if v := f.Of(g); v != 0 || f.Default != 0 {
			text += fmt.Sprintf(", %s = %s", f.Key, numberText(v))
		}
	}
	return text + " }"
}

func tileText(t hexsim.Tile) string { return fmt.Sprintf("[%d, %d]", t.Column, t.Row) }

// writeItems writes a list with each item on a line of its own, or nothing if it is empty.
func writeItems[T any](w writer, key string, items []T, text func(T) string) {
	if len(items) == 0 {
		return
	}
	var lines strings.Builder
	for _, item := range items {
		fmt.Fprintf(&lines, "  %s,\n", text(item))
	}
	w.line(key, "[\n"+lines.String()+"]")
}
