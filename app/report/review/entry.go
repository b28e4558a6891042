package review

import (
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// kind is one sort of row that a design stores.
type kind struct {
	key, noun string
	heading   string // in the patch notes
	tool      report.Tool
	// backstage is for what players never meet, which the patch notes leave out.
	backstage bool
	entries   func(*project.Design) []entry
}

var (
	projectKind   = &kind{"project", "Project", "Project", "", true, projectEntries}
	classKind     = &kind{"class", "class", "Classes", report.Classes, false, classEntries}
	bonusKind     = &kind{"bonus", "bonus", "Bonuses", report.Classes, false, bonusEntries}
	rulesKind     = &kind{"rules", "Rules", "Rules", report.Classes, false, rulesEntries}
	tableKind     = &kind{"table", "table", "Tables", report.Classes, false, tableEntries}
	targetKind    = &kind{"target", "target", "Targets", report.Classes, true, targetEntries}
	encounterKind = &kind{"encounter", "encounter", "Encounters", report.Encounters, false, encounterEntries}
	curveKind     = &kind{"curve", "curve", "Damage curves", report.Curves, false, curveEntries}
	duelKind      = &kind{"duel", "duel", "Duels", report.Duels, false, duelEntries}
	turretKind    = &kind{"turret", "turret", "Turrets", report.Towers, false, turretEntries}
	creepKind     = &kind{"creep", "creep", "Creeps", report.Towers, false, creepEntries}
	levelKind     = &kind{"level", "level", "Levels", report.Towers, false, levelEntries}
	waveKind      = &kind{"wave", "wave", "Waves", report.Towers, false, waveEntries}

	kinds = []*kind{
		classKind, bonusKind, rulesKind, tableKind, encounterKind, curveKind, duelKind, turretKind, creepKind, levelKind,
		waveKind, targetKind, projectKind,
	}
)

// entry is one row of a design, spelt out as facts so that any two can be compared.
type entry struct {
	name    string
	id      string // if the name is not enough to find the row again
	summary string // for a row that is added or removed
	facts   []fact
}

// fact is one stored value.
type fact struct {
	key, label string
	value      report.Cell
	backstage  bool
	// named says that the label starts with a name, which keeps its capital in a sentence.
	named bool
	// gist, if set, is what the patch notes say in place of the two values.
	gist string
}

func (e *entry) add(facts ...fact) { e.facts = append(e.facts, facts...) }

func text(key, label, value string) fact {
	return fact{key: key, label: label, value: report.Text(value)}
}

func flag(key, label string, on bool) fact {
	if on {
		return text(key, label, "yes")
	}
	return text(key, label, "no")
}

func number(q project.Quantity, v float64) fact {
	return fact{key: q.Key, label: q.Label, value: report.Number(v, q.Unit)}
}

func numbers[T any](fields []project.Field[T], row *T) []fact {
	facts := make([]fact, len(fields))
	for i, f := range fields {
		facts[i] = number(f.Quantity, *f.Ref(row))
	}
	return facts
}

func limits(key string, q project.Quantity, l project.Limits) fact {
	f := fact{key: key, label: "Limits of " + lowered(q.Label), backstage: true}
	if l.IsSet() {
		f.value = report.Text(fmt.Sprintf("%s to %s by %s", q.Format(l.Min), q.Format(l.Max), q.Format(l.Step)))
	}
	return f
}

func backstage(facts ...fact) []fact {
	for i := range facts {
		facts[i].backstage = true
	}
	return facts
}

// within marks facts as those of one part of a row.
func within(key, label string, facts ...fact) []fact {
	for i, f := range facts {
		facts[i].key = key + "." + f.key
		if label != "" {
			facts[i].label = label + " " + lowered(f.label)
		}
	}
	return facts
}

// lowered makes one of Ballast's own labels fit inside a sentence.
func lowered(label string) string {
	if strings.HasPrefix(label, "HP") {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}

func entriesOf[T any](rows []T, describe func(*T) entry) []entry {
	entries := make([]entry, len(rows))
	for i := range rows {
		entries[i] = describe(&rows[i])
	}
	return entries
}

func projectEntries(d *project.Design) []entry {
	return []entry{{name: "Project", facts: []fact{text("name", "Name", d.Name), text("notes", "Notes", d.Notes)}}}
}
