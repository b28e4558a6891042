package store

import (
	"fmt"
	"strings"

	"ballast/app/project"
)

// nearWord stands in [limits] for default limits, around each class's present value.
const nearWord = "near"

// readNear takes from [limits] the stats that have a word there. It leaves the rest of that table to be read.
func readNear(r *reader, fields []project.Field[project.Class]) (near project.ByStat[bool]) {
	typed, _ := r.spelling("limits")
	values, _ := r.values[typed].(map[string]any)
	limits := &reader{values: values, path: "limits.", place: "limits", faults: r.faults}
	for _, f := range fields {
		typed, _ := limits.spelling(f.Key)
		if _, isWord := values[typed].(string); !isWord {
			continue
		}
		if !strings.EqualFold(limits.text(f.Key), nearWord) {
			limits.refuse(f.Key, fmt.Errorf("must be %q or a table, such as { min = 1, max = 9, step = 1 }", nearWord))
		}
		near.Set(project.Stat(f.Key), true)
	}
	return near
}

func writeNear(w writer, roster project.Roster) {
	for _, stat := range roster.NumberStats() {
		if roster.Near.Of(stat) && !roster.Limits.Of(stat).IsSet() {
			w.text(keyText(string(stat)), nearWord)
		}
	}
}

func readSteering(r *reader) (s project.Steering) {
	r.table("steer", func(t *reader) {
		listsClasses := t.has("only")
		s = project.Steering{
			Round: t.flag("round", false), Within: t.number(project.WithinField.Key, 0),
			Direction: project.Direction(t.choice("direction", project.Directions)),
			Only:      t.texts("only"), OnlyTag: t.text("only_tag"), KeepOrder: t.flag("keep_order", false),
		}
		s.NoClass = listsClasses && !s.IsSelective()
	})
	return s
}

func writeSteering(w writer, s project.Steering) {
	if s.IsZero() {
		return
	}
	w = w.table("steer")
	w.flag("round", s.Round, false)
	writeFields(w, []project.Field[project.Steering]{project.WithinField}, s)
	if s.Direction != project.BothWays {
		w.text("direction", project.Directions[s.Direction].Key)
	}
	if s.NoClass {
		w.line("only", "[]")
	}
	w.texts("only", s.Only)
	w.text("only_tag", s.OnlyTag)
	w.flag("keep_order", s.KeepOrder, false)
}
