package store

import (
	"errors"
	"fmt"

	"ballast/app/project"
	"ballast/solver/combat"
)

func readRoster(r *reader) (roster project.Roster) {
	r.table("rules", func(t *reader) {
		roster.Rules.Order = combat.Order(t.choice("order", project.Orders))
		readFields(t, project.RuleFields, &roster.Rules)
		roster.Rules.TrueCounters = t.flag("true_counters", false)
		readTurnRules(t, &roster.Rules)
	})
	readOwnRules(r, &roster)
	readEffects(r, &roster)
	layout := classLayout{&roster, roster.Fields()}
	roster.Limits = readStatLimits(r, layout.fields)
	roster.Classes = readRows(r, "class", layout.read)
	roster.Bonuses = readRows(r, "bonus", readBonus)
	roster.Encounters = readRows(r, "encounter", readEncounter)
	roster.Targets = readRows(r, "target", readTarget)
	matchLetterCase(&roster)
	return roster
}

// matchLetterCase lets "cruiser" refer to Cruiser.
func matchLetterCase(roster *project.Roster) {
	exact := make(map[string]bool, len(roster.Classes))
	for i := range roster.Classes {
		exact[roster.Classes[i].Name] = true
	}
	for _, name := range roster.ClassReferences() {
		if exact[*name] {
			continue
		}
		i, err := project.Find("class", roster.Classes, *name)
		if err != nil {
			return // Validation names it.
		}
		*name = roster.Classes[i].Name
	}
}

func writeRoster(w writer, roster project.Roster) {
	rules := w.table("rules")
	rules.text("order", project.Orders[roster.Rules.Order].Key)
	writeFields(rules, project.RuleFields, roster.Rules)
	rules.flag("true_counters", roster.Rules.TrueCounters, false)
	writeTurnRules(rules, roster.Rules)
	writeOwnRules(w, roster)
	writeEffects(w, roster)
	layout := classLayout{&roster, roster.Fields()}
	if !roster.Limits.IsEmpty() {
		writeStatLimits(w.table("limits"), "", layout.fields, roster.Limits)
	}
	for _, c := range roster.Classes {
		layout.write(w.row("class"), c)
	}
	for _, b := range roster.Bonuses {
		writeBonus(w.row("bonus"), b)
	}
	for _, e := range roster.Encounters {
		writeEncounter(w.row("encounter"), e)
	}
	for _, t := range roster.Targets {
		writeTarget(w.row("target"), t)
	}
}

func readBonus(r *reader) project.Bonus {
	multiplier := project.MultiplierField
	r.require(multiplier.Key)
	return project.Bonus{
		Attacker: r.text("attacker"), AttackType: r.text("attack_type"),
		Defender: r.text("defender"), ArmourType: r.text("armour_type"),
		Multiplier: r.number(multiplier.Key, 1), Limits: r.limits("limits", multiplier.Quantity),
	}
}

func writeBonus(w writer, b project.Bonus) {
	w.text("attacker", b.Attacker)
	w.text("attack_type", b.AttackType)
	w.text("defender", b.Defender)
	w.text("armour_type", b.ArmourType)
	w.number(project.MultiplierField.Key, b.Multiplier)
	w.limits("limits", b.Limits)
}

func readTarget(r *reader) project.Target {
	r.require("class")
	t := project.Target{Class: r.text("class"), Against: r.text("against"), Tolerance: r.number("tolerance", project.DefaultTolerance)}
	given := ""
	for measure, q := range project.Measures {
		if r.has(q.Key) {
			if given != "" {
				r.refuse(q.Key, fmt.Errorf("cannot stand beside %s; make it a target of its own", given))
			}
			t.Measure, given = project.Measure(measure), q.Key
		}
		t.Value = r.number(q.Key, t.Value)
	}
	if given == "" {
		r.miss("win", errors.New("is missing; a target needs win, hp_left or seconds"))
	}
	return t
}

func writeTarget(w writer, t project.Target) {
	w.text("class", t.Class)
	w.text("against", t.Against)
	w.number(project.Measures[t.Measure].Key, t.Value)
	w.number("tolerance", t.Tolerance)
}
