package project

import (
	"cmp"
	"errors"
	"fmt"

	"ballast/solver/rules"
)

func (r *Roster) validateOwnRules() error {
	if err := cmp.Or(
		checkCount("stat", len(r.Stats), MaxOwnStats),
		checkCount("variable", len(r.Variables), maxVariables),
		checkRows("table", r.Tables, maxTables, Table.RowName),
	); err != nil {
		return err
	}
	taken := rules.KeySet{}
	for i, s := range r.Stats {
		at := row("stat", i, s.Key)
		if err := cmp.Or(at.fault("key", claimKey(taken, s.Key, rules.StatKey)), s.validate(at)); err != nil {
			return err
		}
	}
	for i, v := range r.Variables {
		at := row("variable", i, v.Key)
		if err := cmp.Or(at.fault("key", claimKey(taken, v.Key, rules.VariableKey)), v.validate(at)); err != nil {
			return err
		}
	}
	for _, f := range r.Formulas {
		if err := claimKey(taken, f.Name, rules.LineKey); err != nil {
			return section("formulas").fault(f.Name, err)
		}
	}
	for i, t := range r.Tables {
		at := row("table", i, t.Name)
		if indexFold(r.Tables[:i], t.Name) >= 0 {
			return at.fault("name", errors.New("is used twice"))
		}
		if err := t.validate(at); err != nil {
			return err
		}
	}
	if err := r.validateEffects(taken); err != nil {
		return err
	}
	_, err := r.Game()
	if mistake, ok := errors.AsType[*rules.Error](err); ok {
		return r.faultOf(mistake)
	}
	return section("rules").fault("", err)
}

// FormulaError is the cause of a [Fault] in a formula.
type FormulaError struct{ Mistake *rules.Error }

// Error reads on from the line's name.
func (e FormulaError) Error() string {
	switch m := e.Mistake; {
	case m.Line == "":
		return m.Problem
	case m.Position == 0:
		return "cannot be used: " + m.Problem
	default:
		return fmt.Sprintf("has a mistake at character %d: %s", m.Position, m.Problem)
	}
}

func (e FormulaError) Unwrap() error { return e.Mistake }

// claimKey adds a key to those that are taken, or says why it cannot be used.
func claimKey(taken rules.KeySet, key string, use rules.KeyUse) error {
	return cmp.Or(checkLine(key), taken.Add(key, use))
}

func (s OwnStat) validate(at place) error {
	return cmp.Or(
		at.fault("label", checkLine(s.Label)),
		at.fault("heading", checkLine(s.Heading)),
		at.fault("default", s.Quantity().Check(s.Default)),
		at.fault("default", checkOwnText(s.DefaultText)),
	)
}

func checkOwnText(text string) error { return checkLength(text, MaxOwnText) }
