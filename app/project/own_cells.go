package project

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// OwnCells holds what a turret, a creep or a group has in the designer's own columns: a text under
// each heading. They go to and from her sheet, and the simulator does not read them.
//
// It is a value that can be compared, so a row can be copied without cloning it.
type OwnCells struct {
	// packed has each heading and then its text, in the order of the headings, with cellEnd after each.
	packed string
}

const cellEnd = "\x00"

// All yields each heading with its text.
func (c OwnCells) All() iter.Seq2[string, string] {
	return func(yield func(heading, text string) bool) {
		for rest := c.packed; rest != ""; {
			var heading, text string
			heading, rest, _ = strings.Cut(rest, cellEnd)
			text, rest, _ = strings.Cut(rest, cellEnd)
			if !yield(heading, text) {
				return
			}
		}
	}
}

// Of returns the text under a heading, which is empty if there is none.
func (c OwnCells) Of(heading string) string {
	for other, text := range c.All() {
		if other == heading {
			return text
		}
	}
	return ""
}

// Set puts a text under a heading. An empty one takes the cell away.
func (c *OwnCells) Set(heading, text string) {
	heading, text = strings.ReplaceAll(heading, cellEnd, ""), strings.ReplaceAll(text, cellEnd, "")
	start, end := 0, 0
	for other, old := range c.All() {
		if other > heading {
			break
		}
		end += len(other) + len(old) + 2*len(cellEnd)
		if other < heading {
			start = end
		}
	}
	cell := ""
	if text != "" {
		cell = heading + cellEnd + text + cellEnd
	}
	c.packed = c.packed[:start] + cell + c.packed[end:]
}

// OwnHeadings lists, in order, the headings under which any of some rows has a cell.
func OwnHeadings[T any](rows []T, cells func(*T) *OwnCells) []string {
	headings := map[string]bool{}
	for i := range rows {
		for heading := range cells(&rows[i]).All() {
			headings[heading] = true
		}
	}
	return slices.Sorted(maps.Keys(headings))
}

func (c OwnCells) check() error {
	count := 0
	for heading, text := range c.All() {
		if err := cmp.Or(checkLine(heading), checkOwnText(text)); err != nil {
			return fmt.Errorf("has a cell under %.40q that %w", heading, err)
		}
		count++
		if count > MaxOwnStats {
			return fmt.Errorf("must not have more than %d cells", MaxOwnStats)
		}
	}
	return nil
}
