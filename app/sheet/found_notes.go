package sheet

import (
	"fmt"
	"slices"
	"strings"

	"ballast/app/sheet/grid"
)

// topic is what notes that are much alike have in common.
type topic struct {
	isError bool
	cause   Cause
	key     string
	variant string
}

// mostAlike is how many notes on one topic are spelt out.
const mostAlike = 20

// add records a note about some cells. Past mostAlike, the rest share one note.
func (f *Found) add(n Note, cells ...grid.Ref) {
	about := topic{n.IsError, n.Cause, n.Key, ""}
	if f.counts[about]++; f.counts[about] > mostAlike {
		n.Text = "more of the same, starting with: " + n.Text
		f.gather("more", n, cells...)
		return
	}
	n.Cells = cells
	f.Notes = append(f.Notes, n)
}

// gather adds cells to the note of the same cause, key and variant, which n starts if there is none.
func (f *Found) gather(variant string, n Note, cells ...grid.Ref) {
	about := topic{n.IsError, n.Cause, n.Key, variant}
	i, started := f.gathered[about]
	if !started {
		i, f.gathered[about] = len(f.Notes), len(f.Notes)
		f.Notes = append(f.Notes, n)
	}
	f.Notes[i].Cells = append(f.Notes[i].Cells, cells...)
}

// finish names the notes' places and puts the most urgent first. No note may be added afterwards.
func (f *Found) finish() {
	const named = 3
	for i, n := range f.Notes {
		if len(n.Cells) == 0 {
			continue
		}
		var places []string
		for _, cell := range n.Cells[:min(len(n.Cells), named)] {
			places = append(places, f.Book.Place(f.Sheet, cell))
		}
		place := strings.Join(places, ", ")
		if len(n.Cells) > named {
			place += fmt.Sprintf(" and %d more (%d cells)", len(n.Cells)-named, len(n.Cells))
		}
		f.Notes[i].Place = f.onSheet(place)
	}
	slices.SortStableFunc(f.Notes, func(a, b Note) int { return b.urgency() - a.urgency() })
}

// urgency is higher for a note that the designer should see sooner: what blocks, then what changes the fights, then single cells.
func (n Note) urgency() int {
	isAboutFights := n.Cause == RuleSetUp || n.Cause == GuessedColumn || n.Cause == NoColumn || n.Cause == Kept && (n.Cells != nil || n.Key != "")
	switch {
	case n.IsError:
		return 3
	case n.LeavesOut:
		return 2
	}
	return oneIf(isAboutFights)
}

// onSheet puts the sheet's name before a place, if the workbook has several.
func (f *Found) onSheet(place string) string {
	if f.Book.Format == grid.Workbook && len(f.Book.Grids) > 1 {
		return f.Grid().Name + "!" + place
	}
	return place
}
