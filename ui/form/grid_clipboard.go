package form

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	cellfile "ballast/app/sheet/grid"
)

// maxPasted is the most cells that one paste may change. Each is an edit of its own, which an import is not.
const maxPasted = 5000

// CopyFrom puts the selection of the grid that has the keyboard, if one has, on the clipboard.
func CopyFrom(focused fyne.Focusable, clipboard fyne.Clipboard) {
	if cells, isGrid := focused.(*gridCells); isGrid && !cells.grid.empty() {
		clipboard.SetContent(cells.grid.copied())
	}
}

// copied writes the rows and columns that have a selected cell, as a spreadsheet does.
func (g *Grid) copied() string {
	var columns []int
	for _, at := range g.Selection() {
		columns = append(columns, at.Column)
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = '\t'
	for _, row := range g.SelectedRows() {
		record := make([]string, len(columns))
		for i, column := range columns {
			record[i] = g.columns[column].forSpreadsheet(row)
		}
		_ = w.Write(record) // A Builder takes anything.
	}
	w.Flush()
	return text.String()
}

// forSpreadsheet gives a cell's text, with a number as a spreadsheet takes it: 1.5 for "1.5 s" and "×1.5".
func (c GridColumn) forSpreadsheet(row int) string {
	switch {
	case c.Ticked != nil && c.Ticked(row):
		return "TRUE"
	case c.Ticked != nil:
		return "FALSE"
	case c.Value != nil && strings.HasSuffix(c.Text(row), " s"):
		return project.Decimal(c.Value(row))
	case c.Numeric:
		text := strings.TrimPrefix(c.Text(row), "×")
		if number, _, _ := strings.Cut(text, " "); strings.Trim(number, "-.0123456789%") == "" {
			return number
		}
	}
	return cellfile.GuardText(c.Text(row))
}

// PasteInto gives the clipboard's text to the grid that has the keyboard, and reports whether there is one that
// takes it. A block of cells is one edit of doc, made whole or not at all. A table with its headings is not taken.
func PasteInto(focused fyne.Focusable, text string, doc *document.Document) bool {
	cells, isGrid := focused.(*gridCells)
	if !isGrid {
		return false
	}
	g := cells.grid
	if g.OnPaste != nil {
		g.OnPaste()
		return true
	}
	block := blockOf(text)
	isEditable := slices.ContainsFunc(g.columns, func(c GridColumn) bool { return c.Enter != nil })
	if g.empty() || !isEditable || len(block) == 0 || hasHeadings(block) {
		return false
	}
	g.Fault.Show("Nothing was pasted:", doc.Together("paste", func() error { return g.paste(block) }))
	return true
}

// blockOf splits what a spreadsheet has copied into rows of equal length.
func blockOf(text string) (block [][]string) {
	book, err := cellfile.Open([]byte(text), "", "\t")
	if err != nil || book.Format != cellfile.Delimited {
		return nil
	}
	for row := 0; book.Width(row) > 0; row++ {
		texts := make([]string, book.Width(0))
		for column := range texts {
			texts[column] = strings.TrimSpace(book.Grids[0].At(cellfile.Ref{Row: row, Col: column}).Text)
		}
		block = append(block, texts)
	}
	return block
}

// hasHeadings reports whether a block has a row of words over one with numbers.
func hasHeadings(block [][]string) bool {
	hasNumber := func(row []string) bool {
		return slices.ContainsFunc(row, func(text string) bool { return text != "" && unicode.IsDigit(rune(text[0])) })
	}
	return len(block) > 1 && len(block[0]) > 1 && !hasNumber(block[0]) && hasNumber(block[1])
}

// paste enters a block from the selection's first cell on. A single cell fills the whole selection.
func (g *Grid) paste(block [][]string) error {
	places := g.Selection()
	first, height, width := places[0], len(block), len(block[0])
	if height*width > 1 {
		if first.Row+height > g.rows || first.Column+width > len(g.columns) {
			return fmt.Errorf("the block of %d by %d cells does not fit from here; to add rows, copy them with their headings", height, width)
		}
		places = places[:0]
		for i := range height * width {
			places = append(places, report.GridPlace{Row: first.Row + i/width, Column: first.Column + i%width})
		}
	}
	if len(places) > maxPasted {
		return fmt.Errorf("at most %d cells can be; copy more with their headings, and they are imported", maxPasted)
	}
	for i, at := range places {
		column := g.columns[at.Column]
		if err := column.take(at.Row, block[i/width%height][i%width]); err != nil {
			return fmt.Errorf("%s in row %d %s", strings.ToLower(column.Heading), at.Row+1, causeOf(err))
		}
	}
	g.anchor, g.cursor = first, places[len(places)-1]
	return nil
}

// take enters one pasted cell. A blank leaves a number alone, and so does any text a cell that cannot be edited.
func (c GridColumn) take(row int, text string) error {
	switch {
	case c.Tick != nil && text != "":
		on := slices.Contains([]string{"true", "yes", "1", "x"}, strings.ToLower(text))
		if !on && !slices.Contains([]string{"false", "no", "0", "-"}, strings.ToLower(text)) {
			return fmt.Errorf("must be TRUE or FALSE, not “%.20s”", text)
		}
		c.Tick([]int{row}, on)
	case c.Enter != nil && (text != "" || !c.Numeric) && text != c.Text(row) && text != c.forSpreadsheet(row):
		return c.Enter(row, text)
	}
	return nil
}
