package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/solver/rules"
)

// Counter is a number that each unit carries through a fight, such as a shield or stacks of poison.
type Counter rules.Counter

// RowName returns the counter's key.
func (c Counter) RowName() string { return c.Key }

// Effect changes counters at some moment of a fight.
type Effect rules.Effect

// RowName returns the effect's name.
func (e Effect) RowName() string { return e.Name }

// Triggers describes each rules.Trigger. A file gives rules.Periodic as a period, and not by its key.
var Triggers = []Choice{
	rules.OnAttack: {"attack", "As an attack begins"},
	rules.OnHit:    {"hit", "On a hit, before damage"},
	rules.OnDealt:  {"dealt", "After damage is dealt"},
	rules.OnMiss:   {"miss", "On a miss"},
	rules.Periodic: {"every", "Every so often"},
}

// PeriodField describes how often a periodic effect runs, in seconds.
var PeriodField = Field[Effect]{Quantity{
	Key: "every", Label: "Once every", Help: "It runs for each living unit each time that this much time has passed.",
	Unit: Seconds, Min: rules.MinPeriod, Max: 1e6, Span: Limits{0.5, 10, 0.5}, Default: 1,
}, func(e *Effect) *float64 { return &e.Every }}

// AddNewEffect adds an effect under a free name.
func (r *Roster) AddNewEffect() {
	r.Effects = append(r.Effects, NewEffect(FreeName("New effect", Names(r.Effects))))
}

// NewEffect returns an effect that changes nothing yet.
func NewEffect(name string) Effect {
	return Effect{Name: name, When: rules.OnHit, Set: []string{"damage = damage"}}
}

// Moment says when the effect runs: "on a miss", or "every 2 turns".
func (e Effect) Moment(clock Clock) string {
	if e.When != rules.Periodic {
		return strings.ToLower(Triggers[e.When].Label)
	}
	if e.Every == 1 {
		return "every " + [...]string{InSeconds: "second", InTurns: "turn"}[clock]
	}
	return "every " + clock.Unit(Seconds).Format(e.Every)
}

// Text spells the effect out on one line.
func (e Effect) Text(clock Clock) string {
	text := e.Moment(clock)
	if e.If != "" {
		text += ", if " + e.If
	}
	return text + ": " + strings.Join(e.Set, "; ")
}

// SetTrigger changes when the effect runs.
func (e *Effect) SetTrigger(when rules.Trigger) {
	if slices.Equal(e.Set, NewEffect("").Set) && when != rules.OnHit {
		e.Set[0] = idleStatement // Damage can be set only on a hit.
	}
	e.When = when
	if when != rules.Periodic {
		e.Every = 0
	} else if e.Every == 0 {
		e.Every = PeriodField.Default
	}
}

const idleStatement = "a.hp_now = a.hp_now"

// SetStatement types statement i, which is added if it is one past the last, and removed if it is left empty.
func (e *Effect) SetStatement(i int, text string) {
	switch text = strings.TrimSpace(text); {
	case i < len(e.Set) && text == "":
		e.Set = slices.Delete(e.Set, i, i+1)
	case i < len(e.Set):
		e.Set[i] = text
	case text != "":
		e.Set = append(e.Set, text)
	}
}

func (e Effect) clone() Effect {
	e.Set = slices.Clone(e.Set)
	return e
}

func (e Effect) equal(other Effect) bool {
	sameMoment := e.When == other.When && e.Every == other.Every
	return e.Name == other.Name && sameMoment && e.If == other.If && slices.Equal(e.Set, other.Set)
}

// formulaTexts points at the effect's condition and statements.
func (e *Effect) formulaTexts() []*string {
	texts := []*string{&e.If}
	for i := range e.Set {
		texts = append(texts, &e.Set[i])
	}
	return texts
}

// RenameCounter gives counter i another key. The formulas that read or set it follow.
func (r *Roster) RenameCounter(i int, key string) {
	old := r.Counters[i].Key
	r.Counters[i].Key = key
	r.renameInFormulas(old, key, rules.CounterKey)
}

// MoveEffect puts effect i at another place in the order.
func (r *Roster) MoveEffect(i, to int) {
	effect := r.Effects[i]
	r.Effects = slices.Insert(slices.Delete(r.Effects, i, i+1), to, effect)
}

// TryRules says what would be wrong with the rules after a change to them. The error is a [*rules.Error].
func (r *Roster) TryRules(change func(*Roster)) error {
	trial := r.withoutClasses()
	change(&trial)
	_, err := trial.Game()
	return err
}

func (r *Roster) validateEffects(taken rules.KeySet) error {
	if err := checkCount("counter", len(r.Counters), rules.MaxCounters); err != nil {
		return err
	}
	if err := checkCount("effect", len(r.Effects), rules.MaxEffects); err != nil {
		return err
	}
	for i, c := range r.Counters {
		if err := claimKey(taken, c.Key, rules.CounterKey); err != nil {
			return row("counter", i, c.Key).fault("key", err)
		}
	}
	for i, e := range r.Effects {
		at := row("effect", i, e.Name)
		switch {
		case strings.TrimSpace(e.Name) == "":
			return at.fault("name", errors.New("must not be empty"))
		case checkLine(e.Name) != nil:
			return at.fault("name", checkLine(e.Name))
		case len(e.Set) > rules.MaxStatements:
			return at.fault("set", fmt.Errorf("may have at most %d statements", rules.MaxStatements))
		case e.When == rules.Periodic && PeriodField.Check(e.Every) != nil:
			return at.fault(PeriodField.Key, PeriodField.Check(e.Every))
		}
	}
	return nil
}

// faultOf places a mistake in the rules at the key of the file that holds it.
func (r *Roster) faultOf(mistake *rules.Error) error {
	cause := FormulaError{mistake}
	for i, c := range r.Counters {
		if mistake.Line == rules.Counter(c).Part() {
			return row("counter", i, c.Key).fault("start", cause)
		}
	}
	for i, e := range r.Effects {
		at := row("effect", i, e.Name)
		if mistake.Line == rules.Effect(e).IfPart() {
			return at.fault("if", cause)
		}
		for k := range e.Set {
			if mistake.Line == rules.Effect(e).SetPart(k) {
				return &Fault{Path: fmt.Sprint(at.path(), ".set.", k), Place: at.String(), Key: fmt.Sprint("statement ", k+1), Cause: cause}
			}
		}
	}
	return section("formulas").fault(mistake.Line, cause)
}
