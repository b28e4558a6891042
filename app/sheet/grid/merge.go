package grid

import (
	"maps"
	"slices"
)

// merge is a block of cells that a spreadsheet shows as one. Its value is stored in its first cell.
type merge struct {
	Area
	// readers are the cells that read that value.
	readers []Ref
}

// spreadMerges gives the value of each merged block to all its cells, as a designer sees it.
//
// Merging that is only layout adds no cells: a title or a section's name that is
// alone in its line stays one cell, and a line with nothing of its own stays blank.
func (w *workbook) spreadMerges(s *worksheet) error {
	if len(s.merges) == 0 {
		return nil
	}
	s.dropCovered()
	inRow, inColumn := map[int]int{}, map[int]int{}
	for _, c := range s.Cells {
		if !c.Blank() {
			inRow[c.Row]++
			inColumn[c.Col]++
		}
	}
	rows, columns := slices.Sorted(maps.Keys(inRow)), slices.Sorted(maps.Keys(inColumn))

	var added []Cell
	for i := range s.merges {
		m := &s.merges[i]
		first, reach := s.At(m.From), m.To
		if !first.Blank() && inRow[m.From.Row] == 1 {
			reach.Col = m.From.Col
		}
		if !first.Blank() && inColumn[m.From.Col] == 1 {
			reach.Row = m.From.Row
		}
		for _, row := range between(rows, m.From.Row, reach.Row) {
			for _, col := range between(columns, m.From.Col, reach.Col) {
				m.readers = append(m.readers, Ref{row, col})
			}
		}
		if w.cells += len(m.readers); w.cells > maxCells {
			return errTooManyCells
		}
		for _, at := range m.readers {
			if at != m.From && (first.Formula || !first.Blank()) {
				copied := first
				copied.Ref = at
				added = append(added, copied)
				s.covered[at] = true
			}
		}
	}
	s.Cells = append(s.Cells, added...)
	slices.SortStableFunc(s.Cells, readingOrder)
	return nil
}

// dropCovered drops the values that a merge hides, which LibreOffice keeps in the file.
func (s *worksheet) dropCovered() {
	s.covered = map[Ref]bool{}
	for _, m := range s.merges {
		for c := range s.within(m.Area) {
			if c.Ref != m.From {
				s.covered[c.Ref] = true
			}
		}
	}
	s.Cells = slices.DeleteFunc(s.Cells, func(c Cell) bool { return s.covered[c.Ref] })
}

// between returns the sorted numbers from low to high, both included.
func between(sorted []int, low, high int) []int {
	from, _ := slices.BinarySearch(sorted, low)
	to, _ := slices.BinarySearch(sorted, high+1)
	return sorted[from:to]
}

// mergeAt returns the merged block that holds a cell, or else the cell as a block of its own.
func (s *worksheet) mergeAt(r Ref) merge {
	for _, m := range s.merges {
		if m.holds(r) {
			return m
		}
	}
	return merge{Area{r, r}, []Ref{r}}
}
