// Package review compares two designs, across all four tools: what was changed,
// what that does, and how to tell the players.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/combat"
)

// Tool stands for the comparison among the sources of reports.
const Tool report.Tool = "review"

// State is a design under the name by which the designer knows it: that of a snapshot or a file.
type State struct {
	Name   string
	Design project.Design
	// Date is when a snapshot was taken. Other states have none.
	Date string
}

// StateOf returns the state that a snapshot keeps.
func StateOf(s project.Snapshot) State { return State{s.Name, s.Design(), s.Date} }

// Comparison is the result of [Pair.Compare].
type Comparison struct {
	Before  string   `json:"before"`
	After   string   `json:"after"`
	Same    bool     `json:"same"`
	Changes []Change `json:"changes"`
	// Breaks says in words what has gone wrong by accident, the worst first. AllBreaks has the intended ones too.
	Breaks    []string       `json:"breaks"`
	AllBreaks []Breakage     `json:"all_breaks"`
	Matchups  []Shift        `json:"matchups"`
	Targets   []TargetShift  `json:"targets"`
	Wishes    []TargetShift  `json:"if_possible_targets"`
	PickRates []PickShift    `json:"pick_rates"`
	Verdicts  []VerdictShift `json:"verdicts"`
	Notes     PatchNotes     `json:"patch_notes"`
}

// Pair is two states, ready to be compared. Any goroutine may use it.
type Pair struct {
	// Before has each row under the name that it has in After.
	Before, After State
	Changes       []Change
	// NotesOutOfPlay lets the patch notes tell of classes that are not in play.
	NotesOutOfPlay bool
	// Agenda has the breaks that are intended, and the designer's words for page one.
	Agenda project.Agenda
	// Options, if there are two or more, are what the deck sets side by side in place of After.
	Options []State

	unaligned project.Design // Before, under its own names
	memo      *combat.Engine
	// dragging leaves out the variety test, which cannot keep up with a slider.
	dragging bool
}

// NewPair finds what differs between two valid designs, for the designer's own eyes. memo may be nil.
func NewPair(before, after State, memo *combat.Engine) *Pair {
	p := &Pair{Before: before, After: after, unaligned: before.Design, memo: cmp.Or(memo, &combat.Engine{})}
	p.Before.Design, p.Changes = alignedChanges(before.Design, after.Design)
	return p
}

// NewDisclosedPair is [NewPair] for other people, who see only as much as is shown to them.
func NewDisclosedPair(before, after State, shown project.Disclosure, memo *combat.Engine) *Pair {
	before.Design, after.Design = before.Design.Disclosed(shown), after.Design.Disclosed(shown)
	p := NewPair(before, after, memo)
	p.NotesOutOfPlay = shown.OutOfPlay
	return p
}

// title names both states.
func (p *Pair) title() string { return p.Before.Name + " → " + p.After.Name }

// Compare reports what the changes do. It has the same blocks whatever has
// changed, though they may be empty, so that a slide stays while a slider moves.
func (p *Pair) Compare(ctx context.Context) (report.With[Comparison], error) {
	d := p.newDossier(classes.Focus{Dragging: p.dragging})
	c, err := d.comparison(ctx)
	if err != nil {
		return report.With[Comparison]{}, err
	}
	r, picks := d.knownRosters, d.knownPicks // The comparison is made from them.
	if c.Notes, err = p.patchNotes(ctx, r, c.Verdicts); err != nil {
		return report.With[Comparison]{}, err
	}
	heatMap, err := d.overviewMap(ctx)
	if err != nil {
		return report.With[Comparison]{}, err
	}
	words := report.Report{
		Title:    p.title(),
		Verdict:  c.verdict(r),
		Warnings: append(r.warnings(), p.viewpointWarnings()...),
		Blocks: []report.Block{
			changesTable(p.Changes),
			heatMap,
			r.shiftsTable(),
			targetsTable(slices.Concat(c.Targets, c.Wishes)),
			picks.chart,
			picks.table(),
			verdictsTable(c.Verdicts),
			breaksTable(c.AllBreaks),
			c.Notes.table(c.Before),
		},
	}
	return report.WithResult(words, *c), ctx.Err()
}

// viewpointWarnings tells of the sliders that have moved and are not counted as changes.
func (p *Pair) viewpointWarnings() (warnings []string) {
	_, moved := p.unaligned.SeenLike(p.After.Design)
	for _, was := range moved {
		now := p.After.Design.Variables[project.Index(p.After.Design.Variables, was.Key)]
		warnings = append(warnings, fmt.Sprintf("Both are compared at %s %s, though %s has it at %s. To count that as a change, tick “Balance may change it” on the Rules page.",
			now.Key, project.Decimal(now.Value), p.Before.Name, project.Decimal(was.Value)))
	}
	return warnings
}

func (s State) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in %s: %w", s.Name, err)
}
