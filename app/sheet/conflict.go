package sheet

import (
	"maps"
	"slices"
	"strings"
)

// Side is one of the two places that hold a value.
type Side int

// The sides.
const (
	Undecided Side = iota
	BallastSide
	SheetSide
)

// Conflict is a value that differs, where nothing tells which side is right.
type Conflict struct {
	// Place names its cell.
	Place string
	// Row, Key and Label are as in a [Change].
	Row, Key, Label string
	// InSheet and InBallast are ready to show.
	InSheet, InBallast string
	// BothChanged is not set if the project has no record of what the sheet held.
	BothChanged bool
	// Kept is the side that the designer has chosen.
	Kept Side
}

// Choices holds the designer's answers to conflicts.
type Choices struct {
	// Cells goes by a conflict's Place, in which the sheet's name may be left out. Others is for the rest.
	Cells  map[string]Side
	Others Side
}

// Names reports whether a place, as a designer may type it, is the conflict's.
func (c Conflict) Names(place string) bool {
	cell := c.Place[strings.LastIndex(c.Place, "!")+1:]
	return strings.EqualFold(place, c.Place) || strings.EqualFold(place, cell)
}

func (c Choices) sideFor(conflict Conflict) Side {
	if side, chosen := c.Cells[conflict.Place]; chosen {
		return side
	}
	for _, place := range slices.Sorted(maps.Keys(c.Cells)) {
		if conflict.Names(place) {
			return c.Cells[place]
		}
	}
	return c.Others
}

// Unsettled counts the conflicts that are still to be chosen.
func Unsettled(conflicts []Conflict) (count int) {
	for _, c := range conflicts {
		if c.Kept == Undecided {
			count++
		}
	}
	return count
}

// conflictNotes gives an error for each conflict that is still to be chosen, or for the first few of many.
func conflictNotes(conflicts []Conflict) (notes Notes) {
	const most = 50
	for _, c := range conflicts {
		if c.Kept != Undecided {
			continue
		}
		if len(notes) == most {
			return append(notes, failure(InConflict, "", NoRemedy, "%d more values differ in this way", Unsettled(conflicts)-most))
		}
		why := "the project has no record of which was changed"
		if c.BothChanged {
			why = "both were changed since the sheet was read"
		}
		n := failure(InConflict, c.Key, NoRemedy, "%s of %s is %s in the sheet and %s in Ballast, and %s",
			fold(c.Label), quote(c.Row), shown(c.InSheet), shown(c.InBallast), why)
		n.Place = c.Place
		notes = append(notes, n)
	}
	return notes
}

// shown fits a value into a sentence.
func shown(value string) string {
	const longest = 60
	switch {
	case value == "":
		return "empty"
	case len(value) > longest || strings.Contains(value, "\n"):
		return quote(value)
	}
	return value
}
