package project

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// MaxOptions is the most proposals that are set side by side.
	MaxOptions = 3
	// Now is the name of the project as it stands, beside those of its snapshots.
	Now = "Now"

	// maxAgendaText keeps the designer's own words short enough for page one of a deck.
	maxAgendaText = 300
	maxIntended   = 10_000
)

// Agenda is what the designer brings to a meeting besides the numbers. All of it is for the audience.
type Agenda struct {
	// Goal and Ask are her own words for what was wanted and for the decision that she asks for.
	// Where they are empty, Ballast words them.
	Goal, Ask string
	// Options names the proposals to set side by side as A, B and C: snapshots, or [Now].
	// A single one is kept but has no effect.
	Options  []string
	Intended []IntendedBreak
}

// IntendedBreak marks a break as made on purpose.
type IntendedBreak struct {
	// Break is its name in a comparison: "Scout beats Guard".
	Break string
	// Result, if set, is the outcome that was accepted: "71.1%". The mark does not cover another one.
	Result string
	Reason string
}

// HasOptions reports whether there is a choice between proposals.
func (a Agenda) HasOptions() bool { return len(a.Options) > 1 }

// Intend adds a mark, in place of any on the same break.
func (a *Agenda) Intend(mark IntendedBreak) {
	a.Unintend(mark.Break)
	a.Intended = append(a.Intended, mark)
}

// Unintend takes the mark off a break.
func (a *Agenda) Unintend(name string) {
	a.Intended = slices.DeleteFunc(a.Intended, func(mark IntendedBreak) bool { return mark.Break == name })
}

func (a Agenda) clone() Agenda {
	a.Options, a.Intended = slices.Clone(a.Options), slices.Clone(a.Intended)
	return a
}

func (a Agenda) validate(snapshots []Snapshot) error {
	at := section("review")
	err := cmp.Or(
		at.fault("goal", checkLength(a.Goal, maxAgendaText)),
		at.fault("ask", checkLength(a.Ask, maxAgendaText)),
		at.fault("options", a.checkOptions(snapshots)),
		checkCount("intended", len(a.Intended), maxIntended),
	)
	for i, mark := range a.Intended {
		at := row("intended", i, "")
		err = cmp.Or(err,
			at.fault("break", cmp.Or(checkSaid(mark.Break), checkLength(mark.Break, MaxNotes))),
			at.fault("result", checkLength(mark.Result, MaxNotes)),
			at.fault("reason", cmp.Or(checkSaid(mark.Reason), checkLength(mark.Reason, maxAgendaText))),
		)
	}
	return err
}

func (a Agenda) checkOptions(snapshots []Snapshot) error {
	if len(a.Options) > MaxOptions {
		return fmt.Errorf("must not be more than %d", MaxOptions)
	}
	for i, name := range a.Options {
		if slices.Contains(a.Options[:i], name) {
			return fmt.Errorf("must not have %q twice", name)
		}
		if err := checkRefers("snapshot", snapshots, name); err != nil && name != Now {
			return err
		}
	}
	return nil
}
