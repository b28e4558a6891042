package store

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"ballast/app/project"
)

func readTarget(r *reader, variables []project.Variable) project.Target {
	if !r.has("group") && !r.has("encounter") {
		r.require("class")
	}
	t := project.Target{
		Class: r.text("class"), Group: r.text("group"), Against: r.text("against"), AgainstGroup: r.text("against_group"),
		Encounter: r.text("encounter"), Each: r.flag("each", false), IfPossible: r.flag("if_possible", false),
	}
	r.table("at", func(at *reader) { t.At = readSettings(at, variables) })
	given := ""
	for measure, q := range project.Measures {
		if !r.has(q.Key) {
			r.take(q.Key) // So that a misspelling of it is offered the right key.
			continue
		}
		if given != "" {
			r.refuse(q.Key, fmt.Errorf("cannot stand beside %s; make it a target of its own", given))
		}
		t.Measure, given = project.Measure(measure), q.Key
		readAim(r, q.Key, &t)
	}
	if given == "" {
		r.miss("win", errors.New("is missing; a target needs win, hp_left, seconds, attacks or edge"))
	}
	if !t.HasBand {
		t.Tolerance = r.number("tolerance", project.DefaultTolerance)
	} else if r.number("tolerance", 0) != 0 {
		r.refuse("tolerance", errors.New("cannot stand beside a band; move its min and max instead"))
	}
	return t
}

// readAim reads a value, or a band such as { min = 0.4, max = 0.6 }.
func readAim(r *reader, key string, t *project.Target) {
	typed, _ := r.spelling(key)
	if _, isBand := r.values[typed].(map[string]any); !isBand {
		t.Value = r.number(key, 0)
		return
	}
	r.table(key, func(band *reader) {
		t.SetBand(project.Band{Min: band.number("min", math.Inf(-1)), Max: band.number("max", math.Inf(1))})
	})
}

// readSettings reads { level = [1, 10, 30] }. One value needs no brackets.
func readSettings(r *reader, variables []project.Variable) project.Settings {
	var settings []project.Setting
	for _, variable := range variables {
		value := r.take(variable.Key)
		if value == nil {
			continue
		}
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		if len(items) == 0 {
			r.refuse(variable.Key, errors.New("must list at least one value"))
		}
		setting := project.Setting{Variable: variable.Key}
		for _, item := range items {
			setting.Values = append(setting.Values, r.asNumber(variable.Key, item))
		}
		settings = append(settings, setting)
	}
	return project.NewSettings(settings...)
}

func writeTarget(w writer, t project.Target) {
	w.text("encounter", t.Encounter)
	w.text("class", t.Class)
	w.text("group", t.Group)
	w.text("against", t.Against)
	w.text("against_group", t.AgainstGroup)
	w.flag("each", t.Each, false)
	key := project.Measures[t.Measure].Key
	if t.HasBand {
		var ends []string
		if t.Form() != project.AtMost {
			ends = append(ends, "min = "+numberText(t.Band.Min))
		}
		if t.Form() != project.AtLeast {
			ends = append(ends, "max = "+numberText(t.Band.Max))
		}
		w.line(key, "{ "+strings.Join(ends, ", ")+" }")
	} else {
		w.number(key, t.Value)
		w.number("tolerance", t.Tolerance)
	}
	writeSettings(w, t.At)
	w.flag("if_possible", t.IfPossible, false)
}

func writeSettings(w writer, at project.Settings) {
	var settings []string
	for _, s := range at.All() {
		values := make([]string, len(s.Values))
		for i, v := range s.Values {
			values[i] = numberText(v)
		}
		settings = append(settings, keyText(s.Variable)+" = ["+strings.Join(values, ", ")+"]")
	}
	if len(settings) > 0 {
		w.line("at", "{ "+strings.Join(settings, ", ")+" }")
	}
}
