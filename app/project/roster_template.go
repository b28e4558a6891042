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
	r.keepOnlyLinesForEffects()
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

// keepOnlyLinesForEffects deletes the driving lines, and every other that no effect or counter reads, directly or through lines.
func (r *Roster) keepOnlyLinesForEffects() {
	isSpare := func(line Formula) bool {
		_, isDriving := FindDrivingLine(line.Name)
		return isDriving || r.CheckUnread(line.Name, rules.LineKey) == nil
	}
	for i := slices.IndexFunc(r.Formulas, isSpare); i >= 0; i = slices.IndexFunc(r.Formulas, isSpare) {
		r.DeleteFormula(i)
	}
}

// avoidNamesOf renames whatever has a name that the other roster puts to another use.
func (r *Roster) avoidNamesOf(other *Roster) {
	freeKey := func(key string, use rules.KeyUse) string {
		both := Roster{
			Stats: slices.Concat(r.Stats, other.Stats), Variables: slices.Concat(r.Variables, other.Variables),
			Formulas: slices.Concat(r.Formulas, other.Formulas), Counters: other.Counters,
		}
		return both.FreeKey(key, use)
	}
	for i, stat := range r.Stats {
		k := indexFold(other.Stats, stat.Key)
		isShared := k >= 0 && (other.Stats[k].Kind == TextStat) == (stat.Kind == TextStat)
		if !isShared && !other.CanName(stat.Key, rules.StatKey) {
			r.RenameStat(i, freeKey(stat.Key, rules.StatKey))
		}
	}
	for i, variable := range r.Variables {
		if indexFold(other.Variables, variable.Key) < 0 && !other.CanName(variable.Key, rules.VariableKey) {
			r.RenameVariable(i, freeKey(variable.Key, rules.VariableKey))
		}
	}
	for _, name := range r.OwnLines() {
		if !other.CanName(name, rules.LineKey) {
			r.RenameFormula(r.FormulaIndex(name), freeKey(name, rules.LineKey))
		}
	}
}

// indexFold is [Index] in any letter case.
func indexFold[T Named](rows []T, name string) int {
	return slices.IndexFunc(rows, func(row T) bool { return strings.EqualFold(row.RowName(), name) })
}
