package store

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/assets"
	"ballast/solver/rules"
)

func readEffects(r *reader, roster *project.Roster) {
	roster.Counters = readRows(r, "counter", func(r *reader) project.Counter {
		r.require("key")
		return project.Counter{Key: r.text("key"), Start: readLine(r, "start")}
	})
	roster.Effects = readRows(r, "effect", readEffect)
	for i := range roster.Effects {
		roster.Effects[i].Name = cmp.Or(roster.Effects[i].Name, fmt.Sprint("Effect ", i+1))
	}
}

func readEffect(r *reader) project.Effect {
	period := project.PeriodField.Key
	switch {
	case r.has("when") && r.has(period):
		r.refuse(period, errors.New("cannot stand beside when; make it an effect of its own"))
	case !r.has("when") && !r.has(period):
		r.miss("when", errors.New("is missing; an effect needs when or every"))
	}
	r.require("set")
	e := project.Effect{Name: r.text("name"), When: readWhen(r), If: readLine(r, "if")}
	if r.has(period) {
		e.When = rules.Periodic
	}
	e.Every = r.number(period, 0)
	if typed, _ := r.spelling("set"); isText(r.values[typed]) {
		e.Set = []string{r.text("set")} // One statement needs no brackets.
	} else {
		e.Set = r.texts("set")
	}
	return e
}

// readWhen reads the key when. It may name any trigger but rules.Periodic, which a file gives as a period.
func readWhen(r *reader) rules.Trigger {
	var triggers []rules.Trigger
	var choices []project.Choice
	for i, choice := range project.Triggers {
		if trigger := rules.Trigger(i); trigger != rules.Periodic {
			triggers = append(triggers, trigger)
			choices = append(choices, choice)
		}
	}
	return triggers[r.choice("when", choices)]
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

func writeEffects(w writer, roster project.Roster) {
	for _, c := range roster.Counters {
		row := w.row("counter")
		row.text("key", c.Key)
		if c.Start != "" {
			row.line("start", formulaText(c.Start))
		}
	}
	for _, e := range roster.Effects {
		row := w.row("effect")
		row.text("name", e.Name)
		if e.When == rules.Periodic {
			row.number(project.PeriodField.Key, e.Every)
		} else {
			row.text("when", project.Triggers[e.When].Key)
		}
		if e.If != "" {
			row.line("if", formulaText(e.If))
		}
		row.line("set", statementsText(e.Set))
	}
}

// statementsText gives each of several statements a line of its own.
func statementsText(statements []string) string {
	if len(statements) == 1 {
		return "[" + formulaText(statements[0]) + "]"
	}
	var text strings.Builder
	for _, statement := range statements {
		text.WriteString("  " + formulaText(statement) + ",\n")
	}
	return "[\n" + text.String() + "]"
}

func readEncounter(r *reader) project.Encounter {
	r.require("name", project.SideKeys[project.Party], project.SideKeys[project.Enemies])
	e := project.Encounter{Name: r.text("name"), Targeting: rules.Targeting(r.choice("targeting", project.EnemyPicks))}
	for side, key := range project.SideKeys {
		if typed, _ := r.spelling(key); r.has(key) && !isListOfTables(r.values[typed]) {
			r.refuse(key, errors.New(`must be a list such as [{ class = "Wolf", count = 3 }]`))
		}
		e.Sides[side] = readRows(r, key, func(r *reader) project.Troop {
			r.require("class")
			return project.Troop{Class: r.text("class"), Count: r.number(project.CountField.Key, project.CountField.Default)}
		})
	}
	return e
}

func isListOfTables(value any) bool {
	items, ok := value.([]any)
	for _, item := range items {
		if _, isTable := item.(map[string]any); !isTable {
			return false
		}
	}
	return ok
}

func writeEncounter(w writer, e project.Encounter) {
	w.text("name", e.Name)
	for side, key := range project.SideKeys {
		items := make([]string, len(e.Sides[side]))
		for i, troop := range e.Sides[side] {
			items[i] = "{ class = " + quoted(troop.Class)
			if troop.Count != 1 {
				items[i] += ", count = " + strconv.Itoa(int(troop.Count))
			}
			items[i] += " }"
		}
		w.line(key, "["+strings.Join(items, ", ")+"]")
	}
	if e.Targeting != rules.FirstListed {
		w.text("targeting", project.EnemyPicks[e.Targeting].Key)
	}
}

// Gallery returns the ready-made effects, in the order in which they are offered.
func Gallery() (gallery []project.GalleryEffect) {
	for _, file := range assets.Effects() {
		p, _ := Decode("", file) // A test opens every one of them.
		gallery = append(gallery, project.GalleryEffect{Design: p.Design})
	}
	return gallery
}
