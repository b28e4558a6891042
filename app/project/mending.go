package project

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ballast/solver/rules"
)

// Mend is one way to give an unknown name in a formula a meaning.
type Mend struct {
	Label string // "Use b.def"
	// Text is the formula afterwards.
	Text string
	// Define, if set, adds the stat, variable or line that the name is to stand for.
	Define func(*Roster)
}

// Mends lists the ways to mend a mistake in the text that was typed for a line. There are some only for an unknown name.
func (r *Roster) Mends(line, text string, mistake *rules.Error) (mends []Mend) {
	if mistake.Unknown == "" || mistake.Line != line || mistake.Position < 1 || mistake.End > utf8.RuneCountInString(text)+1 {
		return nil
	}
	if mistake.Suggestion != "" {
		mends = append(mends, Mend{Label: "Use " + mistake.Suggestion, Text: withName(text, mistake, mistake.Suggestion)})
	}
	owner, key := rules.SplitName(mistake.Unknown)
	if r.CanName(key, rules.StatKey) && slices.Contains([]string{"", "a", "b", "ally"}, owner) {
		asStat := text
		if owner == "" {
			asStat = rules.Rename(text, key, "a."+key, rules.VariableKey)
		}
		stat := OwnStat{Key: key, Kind: r.kindThatFits(key, line, asStat)}
		mends = append(mends, Mend{"Make " + key + " a stat", asStat, func(r *Roster) { r.AddStat(stat) }})
	}
	if len(r.Effects) > 0 && owner != "" && r.CanName(key, rules.CounterKey) {
		mends = append(mends, Mend{"A counter", text, func(r *Roster) { r.Counters = append(r.Counters, Counter{Key: key}) }})
	}
	if owner == "" && r.CanName(key, rules.VariableKey) {
		variable := Variable{Key: key, Value: 1, Range: usualRange}
		mends = append(mends,
			Mend{"A variable", text, func(r *Roster) { r.Variables = append(r.Variables, variable) }},
			Mend{"A line", text, func(r *Roster) { r.SetFormula(key, NewLineText) }})
	}
	return mends
}

// Mends is [Roster.Mends], unless the name is what the designer's sheet calls a built-in stat.
// That stat is then the one way, as a new one would lack the column's values.
func (p *Project) Mends(line, text string, mistake *rules.Error) []Mend {
	mends := p.Roster.Mends(line, text, mistake)
	if len(mends) == 0 {
		return nil
	}
	owner, key := rules.SplitName(mistake.Unknown)
	joined := strings.NewReplacer(" ", "", "_", "").Replace
	for _, b := range p.Sheets.Baselines {
		for stat, heading := range b.Headings.All() {
			if name := cmp.Or(owner, "a") + "." + string(stat); strings.EqualFold(joined(heading), joined(key)) {
				return []Mend{{Label: "Use " + name + ", your sheet’s " + heading, Text: withName(text, mistake, name)}}
			}
		}
	}
	return mends
}

// withName puts a name in the place of a mistake.
func withName(text string, mistake *rules.Error, name string) string {
	letters := []rune(text)
	return string(letters[:mistake.Position-1]) + name + string(letters[mistake.End-1:])
}

// NewLineText is the formula of a line that has just been added.
const NewLineText = "1"

// kindThatFits is a text if the formula reads with a new text stat and not with a number, and otherwise a number.
func (r *Roster) kindThatFits(key, line, text string) StatKind {
	compiles := func(kind StatKind) bool {
		trial := r.withoutClasses()
		trial.AddStat(OwnStat{Key: key, Kind: kind})
		trial.SetFormula(line, text)
		_, err := rules.Compile(trial.Definition())
		return err == nil
	}
	if !compiles(NumberStat) && compiles(TextStat) {
		return TextStat
	}
	return NumberStat
}
