package store

import (
	"ballast/app/project"
	"ballast/solver/combat"
)

func readRoster(r *reader) (roster project.Roster) {
	r.table("rules", func(t *reader) {
		roster.Rules.Order = combat.Order(t.choice("order", project.Orders))
		readFields(t, project.RuleFields, &roster.Rules)
		roster.Rules.TrueCounters = t.flag("true_counters", false)
		roster.Rules.Change = project.Sizing(t.choice("change", project.Sizings))
		readTurnRules(t, &roster.Rules)
	})
	readOwnRules(r, &roster)
	readEffects(r, &roster)
	layout := classLayout{&roster, roster.Fields()}
	roster.Near = readNear(r, layout.fields)
	roster.Limits = readStatLimits(r, layout.fields)
	roster.Steering = readSteering(r)
	roster.Classes = readRows(r, "class", layout.read)
	roster.Bonuses = readRows(r, "bonus", readBonus)
	roster.Encounters = readRows(r, "encounter", readEncounter)
	roster.Targets = readRows(r, "target", func(t *reader) project.Target { return readTarget(t, roster.Variables) })
	matchLetterCase(&roster)
	return roster
}

// matchLetterCase lets "cruiser" refer to Cruiser.
func matchLetterCase(roster *project.Roster) {
	for i, t := range roster.Targets {
		if t.Encounter == "" {
			continue
		}
		if k, err := project.Find("encounter", roster.Encounters, t.Encounter); err == nil {
			roster.Targets[i].Encounter = roster.Encounters[k].Name
		}
	}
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
	if roster.Rules.Change != project.ByRange {
		rules.text("change", project.Sizings[roster.Rules.Change].Key)
	}
	writeTurnRules(rules, roster.Rules)
	writeOwnRules(w, roster)
	writeEffects(w, roster)
	layout := classLayout{&roster, roster.Fields()}
	if !roster.Limits.IsEmpty() || !roster.Near.IsEmpty() {
		limits := w.table("limits")
		writeStatLimits(limits, "", layout.fields, roster.Limits)
		writeNear(limits, roster)
	}
	writeSteering(w, roster.Steering)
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
