package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/solver/formula"
)

// statReader reads one stat of a fighter. One of number and text is set.
type statReader struct {
	key    string
	number func(*Fighter) float64
	text   func(*Fighter) string
}

var builtInStats = []statReader{
	{key: "hp", number: func(f *Fighter) float64 { return f.HP }},
	{key: "damage", number: func(f *Fighter) float64 { return f.Damage }},
	{key: "accuracy", number: func(f *Fighter) float64 { return f.Accuracy }},
	{key: "crit_chance", number: func(f *Fighter) float64 { return f.CritChance }},
	{key: "crit_multiplier", number: func(f *Fighter) float64 { return f.CritMultiplier }},
	{key: "armour", number: func(f *Fighter) float64 { return f.Armour }},
	{key: "evasion", number: func(f *Fighter) float64 { return f.Evasion }},
	{key: "interval", number: func(f *Fighter) float64 { return f.Interval }},
	{key: "delay", number: func(f *Fighter) float64 { return f.Delay }},
	{key: "shots", number: func(f *Fighter) float64 { return float64(f.Shots) }},
	{key: "cost", number: func(f *Fighter) float64 { return f.Cost }},
	{key: "name", text: func(f *Fighter) string { return f.Name }},
	{key: "attack_type", text: func(f *Fighter) string { return f.AttackType }},
	{key: "armour_type", text: func(f *Fighter) string { return f.ArmourType }},
	{key: "tags", text: func(f *Fighter) string { return strings.Join(f.Tags, formula.ListSeparator) + formula.ListSeparator }},
}

// allStats lists the built-in stats, and then the designer's own.
func (d *Definition) allStats() []statReader {
	stats := slices.Clone(builtInStats)
	for i, own := range d.Stats {
		stat := statReader{key: own.Key}
		if own.IsText {
			stat.text = func(f *Fighter) string { return at(f.Texts, i) }
		} else {
			stat.number = func(f *Fighter) float64 { return at(f.Numbers, i) }
		}
		stats = append(stats, stat)
	}
	return stats
}

// at returns the zero value past the end of a list.
func at[T any](list []T, i int) (value T) {
	if i < len(list) {
		return list[i]
	}
	return value
}

// The bare names that tell a formula about the fight so far.
const (
	shotName   = "shot"
	attackName = "attack"
	timeName   = "time"
	bonusName  = "bonus"
)

var (
	// FightNames are the bare names that every formula may read.
	FightNames = []string{shotName, attackName, timeName, bonusName}
	// reservedWords have a meaning of their own.
	reservedWords = []string{"a", "b", allyName, HPNow, "true", "false"}
)

// KeyUse is what a key is to name.
type KeyUse int

// The uses of a key.
const (
	StatKey KeyUse = iota
	VariableKey
	LineKey
	CounterKey
)

// CheckKey says why a key cannot be put to that use, as a phrase that follows the key. It does
// not know the other keys of a game; [Definition.Keys] lists those.
func CheckKey(key string, use KeyUse) error {
	folded := formula.Fold(key)
	isDriving := slices.ContainsFunc(DrivingLines, func(line DrivingLine) bool { return line.Name == folded })
	switch {
	case !formula.IsKey(key):
		return errors.New("must be a letter and then letters, digits or _, and not a die such as d6")
	case isDriving && use == LineKey:
		return nil
	case slices.ContainsFunc(builtInStats, func(stat statReader) bool { return stat.key == folded }):
		return errors.New("is a built-in stat")
	case isDriving:
		return errors.New("is one of the lines that drive a fight")
	case slices.Contains(reservedWords, folded), use != StatKey && (slices.Contains(FightNames, folded) || folded == dealtName):
		return errors.New("has a meaning of its own in formulas")
	}
	return nil
}

// Keys lists the keys of the designer's own stats, variables, counters and lines. No two may be the same but for letter case.
func (d *Definition) Keys() []string {
	var keys []string
	for _, stat := range d.Stats {
		keys = append(keys, stat.Key)
	}
	keys = append(keys, d.Variables...)
	for _, counter := range d.Counters {
		keys = append(keys, counter.Key)
	}
	for _, line := range d.Lines {
		keys = append(keys, line.Name)
	}
	return keys
}

// KeySet holds the keys of stats, variables, counters and lines, which share one set of names. They are folded.
type KeySet map[string]bool

// Check is [CheckKey], and also refuses a key that the set has.
func (s KeySet) Check(key string, use KeyUse) error {
	if err := CheckKey(key, use); err != nil {
		return err
	}
	if s[formula.Fold(key)] {
		return errors.New("is already the name of a stat, a variable, a counter or a line")
	}
	return nil
}

// Add adds a key, unless [KeySet.Check] refuses it.
func (s KeySet) Add(key string, use KeyUse) error {
	err := s.Check(key, use)
	if err == nil {
		s[formula.Fold(key)] = true
	}
	return err
}

// KeySet returns the set of [Definition.Keys].
func (d *Definition) KeySet() KeySet {
	taken := KeySet{}
	for _, key := range d.Keys() {
		taken[formula.Fold(key)] = true
	}
	return taken
}

func (d *Definition) checkKeys() error {
	taken := KeySet{}
	for i, key := range d.Keys() {
		use, line := StatKey, ""
		switch {
		case i >= len(d.Stats)+len(d.Variables)+len(d.Counters):
			use, line = LineKey, key
		case i >= len(d.Stats)+len(d.Variables):
			use = CounterKey
		case i >= len(d.Stats):
			use = VariableKey
		}
		if err := taken.Add(key, use); err != nil {
			return &Error{Line: line, Problem: fmt.Sprintf("%q %v", key, err)}
		}
	}
	return nil
}

// SplitName parts "a.damage" into "a" and "damage". The owner of a bare name is empty.
func SplitName(name string) (owner, key string) {
	if owner, key, dotted := strings.Cut(name, "."); dotted {
		return formula.Fold(owner), key
	}
	return "", name
}

// Rename returns a formula in which every mention of one key is changed to another. use is what the
// key names: a stat or a counter is only ever read through a, b or ally, and a variable only bare. The rest of the
// formula stays as it was typed, even if it cannot be read.
func Rename(text, from, to string, use KeyUse) string {
	tokens := formula.Tokens(text)
	return replaceTokens(text, tokens, func(i int) (string, bool) {
		owner, key := SplitName(tokens[i].Text)
		fits := use == LineKey || (use != VariableKey) == (owner != "")
		return strings.TrimSuffix(tokens[i].Text, key) + to, isName(tokens, i) && fits && formula.Fold(key) == formula.Fold(from)
	})
}

// RenameTable is [Rename] for the name of a table.
func RenameTable(text, from, to string) string {
	tokens := formula.Tokens(text)
	return replaceTokens(text, tokens, func(i int) (string, bool) {
		named := i >= 2 && strings.EqualFold(tokens[i-2].Text, "TABLE") && strings.EqualFold(tokens[i].Text, quoted(from))
		return quoted(to), named
	})
}

// RenameFighters changes each text that a formula compares with a fighter's name, as in a.name = "Knight".
// The new names are given under the old ones, as [formula.Fold] gives those.
func RenameFighters(text string, newNames map[string]string) string {
	tokens := formula.Tokens(text)
	comparesName := func(sign, operand int) bool {
		if operand < 0 || operand >= len(tokens) {
			return false
		}
		owner, key := SplitName(tokens[operand].Text)
		return (tokens[sign].Text == "=" || tokens[sign].Text == "<>") && owner != "" && strings.EqualFold(key, "name")
	}
	return replaceTokens(text, tokens, func(i int) (string, bool) {
		if tokens[i].Kind != formula.TextToken || !comparesName(i-1, i-2) && !comparesName(i+1, i+2) {
			return "", false
		}
		old := strings.ReplaceAll(strings.TrimSuffix(tokens[i].Text[1:], `"`), `""`, `"`)
		name, found := newNames[formula.Fold(old)]
		return quoted(name), found
	})
}

// RenameTag changes each text that a formula looks for among a fighter's tags, as in HAS(b.tags, "Cavalry").
func RenameTag(text, from, to string) string {
	tokens := formula.Tokens(text)
	return replaceTokens(text, tokens, func(i int) (string, bool) {
		if i < 2 || tokens[i].Kind != formula.TextToken {
			return "", false
		}
		owner, key := SplitName(tokens[i-2].Text)
		return quoted(to), owner != "" && strings.EqualFold(key, "tags") && formula.Fold(tokens[i].Text) == formula.Fold(quoted(from))
	})
}

func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// isName reports whether tokens[i] is a name, and not that of a function that is being called.
func isName(tokens []formula.Token, i int) bool {
	return tokens[i].Kind == formula.NameToken && (i+1 == len(tokens) || tokens[i+1].Text != "(")
}

func replaceTokens(text string, tokens []formula.Token, replacement func(i int) (string, bool)) string {
	runes := []rune(text)
	var replaced strings.Builder
	done := 0
	for i, token := range tokens {
		if with, ok := replacement(i); ok {
			replaced.WriteString(string(runes[done:token.From-1]) + with)
			done = token.To - 1
		}
	}
	return replaced.String() + string(runes[done:])
}
