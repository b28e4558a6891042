package store

import (
	"slices"

	"ballast/app/project"
)

// classLayout reads and writes classes, whose keys depend on the roster's own stats and formulas.
type classLayout struct {
	roster *project.Roster
	fields []project.Field[project.Class] // the roster's
}

func (l classLayout) builtIn() []project.Field[project.Class] {
	return l.fields[:len(project.ClassFields)]
}

func (l classLayout) read(r *reader) project.Class {
	r.require("name")
	if !r.has("dice") && !r.has("curve") && l.roster.ReadsDice() {
		r.require("damage")
	}
	c := l.roster.Completed(project.Class{
		Name: r.text("name"), ID: r.text("id"), Dice: r.text("dice"), Curve: r.text("curve"),
		AttackType: r.text("attack_type"), ArmourType: r.text("armour_type"), Notes: r.text("notes"),
		Tags: r.texts("tags"), Benched: !r.flag("in_play", true), Limits: readStatLimits(r, l.fields),
	})
	readFields(r, l.builtIn(), &c)
	r.table("stats", func(t *reader) {
		for i, stat := range l.roster.Stats {
			if own := &c.Own[i]; stat.Kind != project.TextStat {
				own.Number = t.number(stat.Key, own.Number)
			} else if text, given := takeAs[string](t, stat.Key, "text in quotes"); given {
				own.Text = text
			}
		}
	})
	c.Locked = readLocks(r, l.fields)
	return c
}

func (l classLayout) write(w writer, c project.Class) {
	w.text("name", c.Name)
	w.text("id", c.ID)
	plain := len(project.PlainStats)
	// The plain stats that fights read are written even at their defaults, to be found and edited.
	main := l.roster.MainStats()
	for _, f := range l.fields[:plain] {
		needed := f.Required || f.Key == string(project.Damage) && l.roster.ReadsDice()
		if v := *f.Ref(&c); needed || v != f.Default || slices.Contains(main, project.Stat(f.Key)) {
			w.number(f.Key, v)
		}
	}
	w.text("dice", c.Dice)
	w.text("curve", c.Curve)
	writeFields(w, l.builtIn()[plain:], c)
	w.text("attack_type", c.AttackType)
	w.text("armour_type", c.ArmourType)
	w.texts("tags", c.Tags)
	for i, stat := range l.roster.Stats {
		if own := c.Own[i]; own.Number != stat.Default {
			w.number("stats."+keyText(stat.Key), own.Number)
		} else if own.Text != stat.DefaultText {
			w.line("stats."+keyText(stat.Key), quoted(own.Text))
		}
	}
	w.flag("in_play", !c.Benched, true)
	w.texts("locked", l.roster.LockedKeys(&c))
	writeStatLimits(w, "limits.", l.fields, c.Limits)
	w.text("notes", c.Notes)
}
