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
	l := project.Level{Name: r.text("name"), Grid: hexsim.Grid(r.choice("grid", project.Grids))}
	readFields(r, project.LevelFields, &l)
	l.Entrance, l.Base = r.tile("entrance", hexsim.Tile{}), r.tile("base", l.Field().FarCorner())
	l.Walls, l.Paths = r.tiles("walls"), r.paths()
	r.refuseEmpty("plots", "must list a tile at least; leave it out to build anywhere")
	l.Plots = r.tiles("plots")
	r.refuseEmpty("turrets", "must name a turret at least; leave it out to allow them all")
	l.Turrets = r.names("turrets")
	l.Easy, l.Hard = readMultipliers(r, project.Easy), readMultipliers(r, project.Hard)
	l.Towers = readRows(r, "towers", func(t *reader) project.Tower {
		t.require("turret", "at")
		return project.Tower{Turret: t.text("turret"), At: t.tile("at", hexsim.Tile{})}
	})
	l.Waves = readRows(r, "wave", func(t *reader) project.Wave {
		return project.Wave{Groups: readRows(t, "groups", readGroup), Pinned: t.flag("pinned", false), Bonus: t.number("bonus", 0)}
	})
	r.table("plan", func(t *reader) { l.Plan = readPlan(t) })
	r.table("sums", func(t *reader) { readFields(t, project.SumFields, &l.Sums) })
	return l
}

func readGroup(r *reader) project.Group {
	r.require("creep")
	g, hasHP := project.Group{Creep: r.text("creep"), Own: r.ownCells()}, r.has("hp")
	hasBounty := r.has("bounty")
	if readFields(r, project.GroupFields, &g); hasHP && g.HP == 0 {
		r.refuse("hp", errors.New("must be at least 1; leave it out for the creep's own"))
	}
	g.Unpaid = hasBounty && g.Bounty == 0
	path := r.number("path", 1)
	if path != math.Trunc(path) || math.Abs(path) > 1e15 {
		r.refuse("path", errors.New("must be a whole number: 1 for the level’s first path"))
	}
	g.Path = int(path) - 1
	return g
}

// readMultipliers reads the table of a difficulty. One that is there starts from ×1 throughout.
func readMultipliers(r *reader, d project.Difficulty) project.Multipliers {
	m, present := d.Usual(), r.has(d.Key())
	r.table(d.Key(), func(t *reader) {
		if present {
			readFields(t, project.MultipliersFields, &m)
		}
	})
	return m
}

// refuseEmpty refuses an empty list where leaving the key out would mean the opposite: no limit at all.
func (r *reader) refuseEmpty(key, cause string) {
	typed, _ := r.spelling(key)
	if items, isList := r.values[typed].([]any); isList && len(items) == 0 {
		r.refuse(key, errors.New(cause))
	}
}

func (r *reader) tiles(key string) []hexsim.Tile {
	var tiles []hexsim.Tile
	for _, item := range r.list(key, "a list of tiles, such as [[3, 0], [3, 1]]") {
		tiles = append(tiles, r.asTile(key, item))
	}
	return tiles
}

func (r *reader) paths() []hexsim.Road {
	const want = "a list of roads, each a list of tiles, such as [[[0, 1], [6, 1], [6, 4]]]"
	var roads []hexsim.Road
	for _, item := range r.list("paths", want) {
		waypoints, isList := item.([]any)
		var road hexsim.Road
		for _, waypoint := range waypoints {
			if _, isList = waypoint.([]any); !isList {
				break
			}
			road = append(road, r.asTile("paths", waypoint))
		}
		if !isList {
			r.refuse("paths", errors.New("must be "+want))
		}
		roads = append(roads, road)
	}
	return roads
}

func readPlan(r *reader) project.Plan {
	p := project.Plan{
		Creep: r.text("creep"), Order: r.texts("order"), Lever: tower.Lever(r.choice("adjust", project.Levers)),
		KeepGroups: r.flag("keep_groups", true), KeepTowers: r.flag("keep_towers", false),
		NoBudget: !r.flag("keep_budget", r.has("total")),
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
	if l.Grid != hexsim.Hex {
		w.text("grid", project.Grids[l.Grid].Key)
	}
	for _, f := range project.LevelFields {
		if v := f.Of(l); v != 0 || f.Default != 0 {
			w.number(f.Key, v)
		}
	}
	if len(l.Paths) == 0 || l.Entrance != (hexsim.Tile{}) || l.Base != l.Field().FarCorner() {
		w.line("entrance", tileText(l.Entrance))
		w.line("base", tileText(l.Base))
	}
	w.texts("turrets", l.Turrets)
	writeItems(w, "paths", l.Paths, roadText)
	writeItems(w, "plots", l.Plots, tileText)
	writeItems(w, "walls", l.Walls, tileText)
	writeItems(w, "towers", l.Towers, func(t project.Tower) string {
		return fmt.Sprintf("{ turret = %s, at = %s }", quoted(t.Turret), tileText(t.At))
	})
	for _, d := range []project.Difficulty{project.Easy, project.Hard} {
		if m := *l.MultipliersOf(d); m != d.Usual() {
			writeFields(w.table(d.Key()), project.MultipliersFields, m)
		}
	}
	writePlan(w.table("plan"), l.Plan)
	writeFields(w.table("sums"), project.SumFields, l.Sums)
	for _, wave := range l.Waves {
		row := w.row("wave")
		row.flag("pinned", wave.Pinned, false)
		writeFields(row, []project.Field[project.Wave]{project.BonusField}, wave)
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
	w.line("keep_groups", strconv.FormatBool(p.KeepGroups)) // Always stated: to the first release, leaving it out means false.
	w.flag("keep_towers", p.KeepTowers, false)
	w.flag("keep_budget", !p.NoBudget, true)
	w.texts("order", p.Order)
	writeItems(w, "difficulty", p.Difficulty, func(k project.Knot) string {
		return fmt.Sprintf("{ wave = %s, share = %s }", numberText(k.Wave), numberText(k.Share))
	})
}

func groupText(g project.Group) string {
	text := "{ creep = " + quoted(g.Creep)
	for _, f := range project.GroupFields {
		if v := f.Of(g); v != 0 || f.Default != 0 || f.Key == "bounty" && g.Unpaid {
			text += fmt.Sprintf(", %s = %s", f.Key, numberText(v))
		}
	}
	if g.Path > 0 {
		text += fmt.Sprintf(", path = %d", g.Path+1)
	}
	for heading, cell := range g.Own.All() {
		text += fmt.Sprintf(", stats.%s = %s", keyText(heading), numberOrQuoted(cell))
	}
	return text + " }"
}

func roadText(road hexsim.Road) string {
	waypoints := make([]string, len(road))
	for i, waypoint := range road {
		waypoints[i] = tileText(waypoint)
	}
	return "[" + strings.Join(waypoints, ", ") + "]"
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
