package sheet

import (
	"slices"
	"strconv"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// formulaStat is a formula whose result is read as a stat.
type formulaStat struct {
	grid.Cell
	row, key, label string
}

// watchFormulas records the formulas that a table's ticked rows are read from.
func (u *updater) watchFormulas(t *Table) {
	for _, row := range t.Rows {
		for i, v := range row.Values {
			if column := t.Headings[i].Column; row.Ticked && v.Cell.Formula && t.matters(column) {
				u.formulas = append(u.formulas, formulaStat{v.Cell, row.Name, column.stat().Key, column.Label})
			}
		}
	}
}

// followerNotes lists the followers in every table. A formula in one may use a cell of another.
func (u *Updated) followerNotes() (notes Notes) {
	hasFormulas := slices.ContainsFunc(u.tables, func(table *updater) bool { return len(table.formulas) > 0 })
	if !hasFormulas || len(u.Written) == 0 || u.Data == nil {
		return nil
	}
	copied, err := grid.Open(u.Data, "", "")
	if err != nil {
		return Notes{fileNote(err)}
	}
	for _, table := range u.tables {
		notes = append(notes, table.followers(copied)...)
	}
	return notes
}

// followers tells of the table's stats that nobody wrote, but whose formulas give another result in the copy.
func (u *updater) followers(copied *grid.Book) Notes {
	found := Found{Book: u.Book, Sheet: u.Sheet, counts: map[topic]int{}, gathered: map[topic]int{}}
	for _, stat := range u.formulas {
		now := copied.Grids[u.Sheet].At(stat.Ref)
		switch {
		case !now.Formula || now == stat.Cell:
		case now.Kind == grid.Uncomputed:
			found.add(warning(Follows, stat.key, NoRemedy,
				"%s of %s is a formula that may move from %s with the changed cells; "+
					"open the copy in a spreadsheet program to see, and save it there before you import it",
				fold(stat.label), quote(stat.row), result(stat.Cell)), stat.Ref)
		default:
			found.add(warning(Follows, stat.key, NoRemedy,
				"%s of %s is a formula that moves with the changed cells, from %s to %s",
				fold(stat.label), quote(stat.row), result(stat.Cell), result(now)), stat.Ref)
		}
	}
	found.finish()
	return found.Notes
}

// result shows what a formula gives.
func result(c grid.Cell) string {
	number, err := strconv.ParseFloat(c.Text, 64)
	switch {
	case err != nil:
		return quote(c.Text)
	case c.Kind == grid.Percentage:
		return project.Decimal(project.Tidy(100*number)) + "%"
	}
	return project.Decimal(project.Tidy(number))
}

// workingCopy is the copy as the rest of the update reads it. Its formulas keep their old results, so
// that one which follows a written cell is not taken for somebody's edit, or for a cell that cannot be read.
func (u *updater) workingCopy(name string, o Options) *Source {
	s := NewSource(name, u.Data)
	book, err := s.open(o)
	if err != nil || book.Format != grid.Workbook {
		return s
	}
	view := *book
	view.Grids = slices.Clone(book.Grids)
	for i := range view.Grids {
		cells := slices.Clone(view.Grids[i].Cells)
		for j, c := range cells {
			if c.Formula {
				cells[j] = u.Book.Grids[i].At(c.Ref)
			}
		}
		view.Grids[i].Cells = cells
	}
	s.book = &view
	return s
}
