package project

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxCombinations is the most combinations of values at which one target may be asked to hold.
const maxCombinations = 100

// Setting lists some values of one variable.
type Setting struct {
	Variable string
	Values   []float64
}

// Settings is a list of [Setting] that can be compared and is never changed in place. The zero value is empty.
type Settings struct {
	text string // a line for each variable: its key, a tab, and its values with spaces between
}

// NewSettings returns the settings in that order, less those that have no values.
func NewSettings(settings ...Setting) Settings {
	var text strings.Builder
	for _, s := range settings {
		if len(s.Values) > 0 {
			fmt.Fprintf(&text, "%s\t%s\n", strconv.Quote(s.Variable), strings.Trim(fmt.Sprint(s.Values), "[]"))
		}
	}
	return Settings{text.String()}
}

// IsEmpty reports whether no variable is set.
func (s Settings) IsEmpty() bool { return s.text == "" }

// All lists the settings.
func (s Settings) All() (settings []Setting) {
	for line := range strings.Lines(s.text) {
		quoted, values, _ := strings.Cut(line, "\t")
		var setting Setting
		setting.Variable, _ = strconv.Unquote(quoted) // NewSettings wrote this, and the values.
		for _, word := range strings.Fields(values) {
			value, _ := strconv.ParseFloat(word, 64)
			setting.Values = append(setting.Values, value)
		}
		settings = append(settings, setting)
	}
	return settings
}

// Combinations lists every way to give each variable one of its values. Empty settings have one, which is empty too.
func (s Settings) Combinations() []Settings {
	all := []Settings{{}}
	for _, setting := range s.All() {
		var longer []Settings
		for _, start := range all {
			for _, v := range setting.Values {
				longer = append(longer, Settings{start.text + NewSettings(Setting{setting.Variable, []float64{v}}).text})
			}
		}
		all = longer
	}
	return all
}

// Of returns the values of one variable, or nil.
func (s Settings) Of(variable string) []float64 {
	for _, setting := range s.All() {
		if setting.Variable == variable {
			return setting.Values
		}
	}
	return nil
}

// With returns the settings with other values for one variable. With no values, it is no longer set.
func (s Settings) With(variable string, values []float64) Settings {
	all := s.All()
	if i := slices.IndexFunc(all, func(s Setting) bool { return s.Variable == variable }); i >= 0 {
		all[i].Values = values
		return NewSettings(all...)
	}
	return NewSettings(append(all, Setting{variable, values})...)
}

func (s Settings) renamed(from, to string) Settings {
	all := s.All()
	for i := range all {
		if all[i].Variable == from {
			all[i].Variable = to
		}
	}
	return NewSettings(all...)
}

// ParseValues reads values of a variable as they are typed in one box: "1, 10, 30".
func (v Variable) ParseValues(text string) (values []float64, err error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",; 、，", r) }) {
		value, err := v.Quantity().Parse(word)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}

func (r *Roster) checkSettings(settings Settings) error {
	combinations := 1
	for _, s := range settings.All() {
		if err := checkRefers("variable", r.Variables, s.Variable); err != nil {
			return err
		}
		for _, value := range s.Values {
			if err := (Variable{Key: s.Variable}).Quantity().Check(value); err != nil {
				return fmt.Errorf("%s %w", s.Variable, err)
			}
		}
		if combinations *= len(s.Values); combinations > maxCombinations {
			return fmt.Errorf("must not give more than %d combinations of values", maxCombinations)
		}
	}
	return nil
}
