package project

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"ballast/solver/formula"
	"ballast/solver/rules"
)

// takenKeys returns the keys that the roster's stats, variables, counters and lines have.
func (r *Roster) takenKeys() rules.KeySet { return new(r.Definition()).KeySet() }

// CanName reports whether a new stat, variable, counter or line could have that key.
func (r *Roster) CanName(key string, use rules.KeyUse) bool {
	return r.takenKeys().Check(key, use) == nil
}

// FreeKey turns a heading such as "Magic Res." into a key that can be put to that use and
// that no stat, variable or line has yet: "magic_res".
func (r *Roster) FreeKey(heading string, use rules.KeyUse) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c)
	})
	letters := []rune(strings.Join(words, "_"))
	stem := string(letters[:min(len(letters), MaxName/2)])
	if !formula.IsKey(stem) {
		stem = strings.TrimSuffix("stat_"+stem, "_")
	}
	if !formula.IsKey(stem) {
		stem = "stat"
	}
	taken := r.takenKeys()
	for n, key := 2, stem; ; n++ {
		if taken.Check(key, use) == nil && (use != rules.StatKey || SheetKey(key) == key) {
			return key
		}
		key = fmt.Sprint(stem, "_", n)
	}
}

// AddNewStat adds a number stat under a free name.
func (r *Roster) AddNewStat() { r.AddStat(OwnStat{Key: r.FreeKey("new stat", rules.StatKey)}) }

// AddNewCounter adds a counter under a free name.
func (r *Roster) AddNewCounter() {
	r.Counters = append(r.Counters, Counter{Key: r.FreeKey("stacks", rules.CounterKey)})
}

// AddNewLine adds a line under a free name.
func (r *Roster) AddNewLine() { r.SetFormula(r.FreeKey("step", rules.LineKey), NewLineText) }

// AddStat adds a stat of the designer's own, which every class has at its default.
func (r *Roster) AddStat(stat OwnStat) {
	r.Stats = append(r.Stats, stat)
	r.completeClasses()
}

func (r *Roster) completeClasses() {
	for i := range r.Classes {
		r.Classes[i] = r.Completed(r.Classes[i])
	}
}

// RenameStat gives stat i another key. Formulas, values, locks and limits follow it.
func (r *Roster) RenameStat(i int, key string) {
	old := r.Stats[i].Key
	r.Stats[i].Key = key
	for k := range r.Classes {
		r.Classes[k].Own[i].Key = key
	}
	r.moveLocksAndLimits(Stat(old), Stat(key))
	r.renameInFormulas(old, key, rules.StatKey)
}

// NameStat is [Roster.RenameStat] for a name as it is typed. One that cannot
// be a key, such as "Magic resistance", becomes the label, and gives the key.
func (r *Roster) NameStat(i int, name string) {
	if name == "" || formula.IsKey(name) {
		r.RenameStat(i, name)
		return
	}
	r.Stats[i].Label = name
	others := Roster{
		Stats:     slices.Concat(r.Stats[:i], r.Stats[i+1:]),
		Variables: r.Variables,
		Formulas:  r.Formulas,
		Counters:  r.Counters,
	}
	r.RenameStat(i, others.FreeKey(name, rules.StatKey))
}

// CheckUnread says why a stat, variable or line cannot be deleted, if a formula reads it.
func (r *Roster) CheckUnread(key string, use rules.KeyUse) error {
	return stillRead(r.FormulasReading(key, use))
}

// CheckTableUnread is [Roster.CheckUnread] for a table.
func (r *Roster) CheckTableUnread(name string) error {
	return stillRead(r.formulasChangedBy(func(text string) string { return rules.RenameTable(text, name, name+"_") }))
}

func stillRead(lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return fmt.Errorf("cannot be deleted while a formula reads it: %s", strings.Join(lines, ", "))
}

// moveLocksAndLimits gives one stat's locks and limits to another, or drops them if that is "".
func (r *Roster) moveLocksAndLimits(from, to Stat) {
	r.Limits.move(from, to)
	r.Near.move(from, to)
	for i := range r.Classes {
		r.Classes[i].Locked.move(from, to)
		r.Classes[i].Limits.move(from, to)
	}
}

// formulaTexts points at every formula of the roster.
func (r *Roster) formulaTexts() []*string {
	texts := make([]*string, len(r.Formulas))
	for i := range r.Formulas {
		texts[i] = &r.Formulas[i].Text
	}
	for i := range r.Counters {
		texts = append(texts, &r.Counters[i].Start)
	}
	for i := range r.Effects {
		texts = append(texts, r.Effects[i].formulaTexts()...)
	}
	return texts
}

func (r *Roster) renameInFormulas(from, to string, use rules.KeyUse) {
	for _, text := range r.formulaTexts() {
		*text = rules.Rename(*text, from, to, use)
	}
}

// MoveStat puts stat i at another place in the list.
func (r *Roster) MoveStat(i, to int) {
	stat := r.Stats[i]
	r.Stats = slices.Insert(slices.Delete(r.Stats, i, i+1), to, stat)
	r.completeClasses()
}

// DeleteStat removes stat i with its values, locks and limits. The roster is not valid if a formula reads it.
func (r *Roster) DeleteStat(i int) {
	r.moveLocksAndLimits(Stat(r.Stats[i].Key), "")
	r.Stats = slices.Delete(r.Stats, i, i+1)
	r.completeClasses()
}

// SetStatKind changes the kind of stat i, and keeps each value as well as the new kind can.
// A number stays what formulas read, so 0.25 becomes 25%.
func (r *Roster) SetStatKind(i int, kind StatKind) {
	stat := &r.Stats[i]
	convert := func(number *float64, text *string) {
		switch {
		case kind == TextStat && stat.Kind != TextStat:
			*number, *text = 0, Decimal(*number)
		case kind != TextStat && stat.Kind == TextStat:
			*number, _ = ParseNumeral(strings.TrimSpace(*text), DecimalPoint) // A word becomes 0.
			*text = ""
		}
		if kind == WholeStat {
			*number = math.Round(*number)
		}
	}
	convert(&stat.Default, &stat.DefaultText)
	for k := range r.Classes {
		value := &r.Classes[k].Own[i]
		convert(&value.Number, &value.Text)
	}
	stat.Kind = kind
	if kind == TextStat {
		r.moveLocksAndLimits(Stat(stat.Key), "")
	} else {
		r.dropIllegalLimits(Stat(stat.Key))
	}
}

// dropIllegalLimits removes those of a stat's limits that it cannot take, such as half steps for a whole number.
func (r *Roster) dropIllegalLimits(s Stat) {
	field := r.Field(s)
	drop := func(limits *ByStat[Limits]) {
		if field.CheckLimits(limits.Of(s)) != nil {
			limits.Set(s, Limits{})
		}
	}
	drop(&r.Limits)
	for i := range r.Classes {
		drop(&r.Classes[i].Limits)
	}
}

// SetFormula types a line, which is added if it is new. A driving line that is left empty, or at its default, is removed.
func (r *Roster) SetFormula(name, text string) {
	text = strings.TrimSpace(text)
	isDefault := slices.ContainsFunc(rules.DrivingLines, func(line rules.DrivingLine) bool {
		return strings.EqualFold(line.Name, name) && (text == "" || text == line.Default)
	})
	switch i := r.FormulaIndex(name); {
	case isDefault && i >= 0:
		r.DeleteFormula(i)
	case isDefault:
	case i >= 0:
		r.Formulas[i].Text = text
	default:
		r.Formulas = append(r.Formulas, Formula{name, text})
	}
}

// DeleteFormula removes line i. The roster is not valid if it was a line of the designer's own that another reads.
func (r *Roster) DeleteFormula(i int) {
	r.Formulas = slices.Delete(r.Formulas, i, i+1)
	hp := r.Field(HP)
	for k := range r.Classes {
		if c := &r.Classes[k]; c.HP < hp.Min {
			c.HP = hp.Default // Only a max_hp line let it go without.
		}
	}
}

// RenameFormula gives line i another name. The lines that read it follow.
func (r *Roster) RenameFormula(i int, name string) {
	old := r.Formulas[i].Name
	r.Formulas[i].Name = name
	r.renameInFormulas(old, name, rules.LineKey)
}

// RenameVariable gives variable i another key. The formulas and targets that name it follow.
func (r *Roster) RenameVariable(i int, key string) {
	old := r.Variables[i].Key
	r.Variables[i].Key = key
	r.renameInFormulas(old, key, rules.VariableKey)
	for k := range r.Targets {
		r.Targets[k].At = r.Targets[k].At.renamed(old, key)
	}
}

// DeleteVariable removes variable i, and the values that targets list for it. The roster is not valid if a formula reads it.
func (r *Roster) DeleteVariable(i int) {
	for k := range r.Targets {
		r.Targets[k].At = r.Targets[k].At.With(r.Variables[i].Key, nil)
	}
	r.Variables = slices.Delete(r.Variables, i, i+1)
}

// RenameTable gives table i another name. The formulas that look in it follow.
func (r *Roster) RenameTable(i int, name string) {
	old := r.Tables[i].Name
	r.Tables[i].Name = name
	for _, text := range r.formulaTexts() {
		*text = rules.RenameTable(*text, old, name)
	}
}

// SuggestVariable returns a variable to add: the level, if the roster has none yet.
func (r *Roster) SuggestVariable() Variable {
	return Variable{Key: r.FreeKey("level", rules.VariableKey), Value: 1, Range: usualRange}
}

// usualRange is that of a variable which has just been added.
var usualRange = Limits{1, 50, 1}
