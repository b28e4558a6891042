package project

import (
	"slices"
	"strings"

	"ballast/solver/rules"
)

// StartFrom makes the roster the template's, classes and all. The type chart of the turrets and creeps stays.
func (d *Design) StartFrom(template Roster) {
	kept := d.TowerBonuses()
	d.Roster = template.clone()
	d.Bonuses = append(slices.DeleteFunc(d.Bonuses, d.DealsAndTakes), kept...)
}

// AdoptRules gives the roster a template's rules in place of its own formulas, and keeps its classes,
// and its effects with the lines that they read and what they do to the interval.
// A stat, variable or table of the designer's own that has the name of one of the template's is used
// as it is. The template's other stats are added, at their defaults.
func (r *Roster) AdoptRules(template Roster) {
	template = template.clone()
	slowing := r.slowing()
	withoutLines := Roster{Counters: r.Counters, Effects: r.Effects}
	for i, line := range slices.Backward(slices.Clone(r.Formulas)) {
		if _, isDriving := FindDrivingLine(line.Name); isDriving || withoutLines.CheckUnread(line.Name, rules.LineKey) == nil {
			r.DeleteFormula(i)
		}
	}
	template.avoidNamesOf(r)
	for _, stat := range template.Stats {
		if indexFold(r.Stats, stat.Key) < 0 {
			r.AddStat(stat)
		}
	}
	for _, variable := range template.Variables {
		if indexFold(r.Variables, variable.Key) < 0 {
			r.Variables = append(r.Variables, variable)
		}
	}
	for _, table := range template.Tables {
		if indexFold(r.Tables, table.Name) < 0 {
			r.Tables = append(r.Tables, table)
		}
	}
	template.Rules.TrueCounters = r.Rules.TrueCounters
	if r.HasLimits() {
		template.Rules.Change = r.Rules.Change // Her limits were set for that measure.
	}
	r.Rules, r.Formulas = template.Rules, append(template.Formulas, r.Formulas...)
	if slowing != "" && r.slowing() == "" {
		r.wrapLine(Formula{rules.Interval, new(Roster).FormulaText(rules.Interval) + slowing})
	}
}

// slowing returns the factor with which the gallery's Slow ends the interval, or "" if that line has none.
func (r *Roster) slowing() string {
	for _, counter := range r.Counters {
		if factor := " * (1 + a." + counter.Key + ")"; strings.HasSuffix(r.FormulaText(rules.Interval), factor) {
			return factor
		}
	}
	return ""
}

// avoidNamesOf renames whatever has a name that the other roster puts to another use.
func (r *Roster) avoidNamesOf(other *Roster) {
	freeKey := func(key string, use rules.KeyUse) string {
		both := Roster{Stats: slices.Concat(r.Stats, other.Stats), Variables: slices.Concat(r.Variables, other.Variables), Formulas: r.Formulas}
		return both.FreeKey(key, use)
	}
	for i, stat := range r.Stats {
		k := indexFold(other.Stats, stat.Key)
		ofAnotherKind := k >= 0 && (other.Stats[k].Kind == TextStat) != (stat.Kind == TextStat)
		if ofAnotherKind || indexFold(other.Variables, stat.Key) >= 0 {
			r.RenameStat(i, freeKey(stat.Key, rules.StatKey))
		}
	}
	for i, variable := range r.Variables {
		if indexFold(other.Stats, variable.Key) >= 0 {
			r.RenameVariable(i, freeKey(variable.Key, rules.VariableKey))
		}
	}
	for i, line := range r.Formulas {
		if indexFold(other.Stats, line.Name) >= 0 || indexFold(other.Variables, line.Name) >= 0 {
			r.RenameFormula(i, freeKey(line.Name, rules.LineKey))
		}
	}
}

// indexFold is [Index] in any letter case.
func indexFold[T Named](rows []T, name string) int {
	return slices.IndexFunc(rows, func(row T) bool { return strings.EqualFold(row.RowName(), name) })
}
