// Package project holds what a designer edits and saves: the inputs of the four
// tools, with a table of fields for each kind of row. It holds no results.
package project

import (
	"cmp"
	"slices"
)

// Project is the content of one project file.
type Project struct {
	Design
	Review Review
	Sheets Sheets
}

// Design is one state of the game's numbers: all that a snapshot keeps.
type Design struct {
	Name  string
	Notes string
	Roster
	Curves []Curve
	Duels  []Duel
	Defence
}

// Clone returns a project that can be changed without changing p.
func (p Project) Clone() Project {
	return Project{Design: p.Design.Clone(), Review: p.Review.clone(), Sheets: p.Sheets.clone()}
}

// Clone returns a design that shares no memory with d.
func (d Design) Clone() Design {
	d.Roster = d.Roster.clone()
	d.Curves = slices.Clone(d.Curves)
	d.Duels = cloneEach(d.Duels, Duel.Clone)
	d.Defence = d.Defence.clone()
	return d
}

// Validate returns a [*Fault] for the first thing that is wrong. It refuses only
// what is wrong in itself. A conflict between two legal values is for a report
// to explain, so that nobody is trapped half-way through a change.
func (p Project) Validate() error {
	return cmp.Or(p.Design.Validate(), p.Review.validate(), p.Sheets.validate())
}

// Validate is [Project.Validate] for a design alone.
func (d Design) Validate() error {
	return cmp.Or(
		section("").fault("name", checkLine(d.Name)),
		section("").fault("notes", checkLength(d.Notes, MaxNotes)),
		validateCurves(d.Curves),
		d.Roster.validate(d.Curves),
		validateDuels(d.Duels),
		d.Defence.validate(),
	)
}
