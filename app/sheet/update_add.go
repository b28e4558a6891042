package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// An update may add a row for each item that the sheet lacks, and a column for each stat. Both go after
// the table's last, into cells that are empty, so that nothing moves and no formula needs changing.

// addedColumn is one that the copy gets, at a position along the table's lines.
type addedColumn struct {
	*Column
	position int
}

// refAt returns the cell at a position along the line with that index.
func (t *Table) refAt(line, position int) grid.Ref {
	if t.header.Sideways {
		return grid.Ref{Row: position, Col: line}
	}
	return grid.Ref{Row: line, Col: position}
}

// isVacant reports whether a cell is empty, and would be read as part of the table.
func (t *Table) isVacant(at grid.Ref) bool {
	area, err := grid.ParseArea(t.options.Range)
	cell := t.Grid().At(at)
	return cell.Blank() && !cell.Formula && (err != nil || area.Holding(at) == area)
}

func (u *updater) isAdded(key string) bool {
	return slices.ContainsFunc(u.added, func(column addedColumn) bool { return column.Key == key })
}

// offerToAdd tells of the rows or columns that [UpdateOptions.Add] would give the sheet.
func (u *updater) offerToAdd(what string, names []string) {
	if len(names) > 0 {
		u.CanAdd = true
		u.add(warning(NoCell, "", AddMissing, "the sheet has no %s for %s", what, quoteAll(names)))
	}
}

// addColumns writes the heading of each missing column that has room, if the table is to grow.
func (u *updater) addColumns(t *Table, missing []*Column) {
	if !u.grows {
		var labels []string
		for _, column := range missing {
			labels = append(labels, column.Label)
		}
		u.offerToAdd("column", labels)
		return
	}
	position := t.Headings[len(t.Headings)-1].position
	for _, column := range missing {
		position++
		heading := grid.Edit{Ref: t.refAt(t.header.Index, position), Text: column.Label}
		if t.Book.Format == grid.JSON {
			heading.Text = column.Key
		}
		if !t.isVacant(heading.Ref) || !t.Book.Writable(t.Sheet, heading.Ref) {
			return
		}
		u.added, u.edits = append(u.added, addedColumn{column, position}), append(u.edits, heading)
		change := Change{Row: "New column", Added: true, Key: column.Key, Label: column.Label, After: heading.Text}
		u.Written = append(u.Written, Written{change, u.onSheet(t.Book.Place(t.Sheet, heading.Ref))})
	}
}

// fillColumns writes an item's values into the added columns of its line. value gives the text, or the number, for a key.
func (u *updater) fillColumns(t *Table, line int, name string, value func(key string) Value) {
	for _, column := range u.added {
		v := value(column.Key)
		edit := grid.Edit{Ref: t.refAt(line, column.position), Text: v.Text}
		if column.numeric() {
			// A percentage shows its sign, and any other number has none, so that it reads back as it is.
			n := notation{column: column.Column, mark: t.Decimal, percentSigns: column.Unit == project.Percent}
			if column.inTiles {
				n.tile = t.options.Tile
			}
			edit, v.Text = speller{notation: n, book: t.Book}.replacing(figure{Cell: grid.Cell{Ref: edit.Ref}}).number(v.Number), column.Format(v.Number)
		}
		if v.Text != "" {
			u.write([]Change{{Row: name, Key: column.Key, Label: column.Label, After: v.Text}}, edit)
		}
	}
}

// addRows writes a line for each of some items, if the table is to grow, and returns the names of those that cannot have one.
// A line starts as a copy of the last row that can be read, and write makes it that of the item with an index.
func (u *updater) addRows(t *Table, names []string, write func(row *Row, item int)) (rowless []string) {
	model := -1
	for i, row := range t.Rows {
		if !row.bad() && !row.isAside {
			model = i
		}
	}
	line := t.body[len(t.body)-1].Index
	for i, name := range names {
		line++
		isTaken := func(h Heading) bool { return !t.isVacant(t.refAt(line, h.position)) }
		if model < 0 || slices.ContainsFunc(t.Headings, isTaken) || !t.Book.Writable(t.Sheet, t.refAt(line, t.Headings[0].position)) {
			return names[i:]
		}
		if !u.grows {
			u.offerToAdd("row", names)
			return nil
		}
		row, firstEdit, firstWritten := t.copyOf(&t.Rows[model], line), len(u.edits), len(u.Written)
		write(row, i)
		u.keepCopiedCells(t, row, u.edits[firstEdit:])
		place := grid.Area{From: row.Values[0].Cell.Ref, To: row.Values[len(row.Values)-1].Cell.Ref}.String()
		if t.Book.Format == grid.JSON {
			place = "item " + strconv.Itoa(line)
		}
		change := Change{Row: name, Added: true, Label: "New row", After: inOneLine(u.edits[firstEdit:])}
		u.Written = append(u.Written[:firstWritten], Written{change, u.onSheet(place)})
	}
	return nil
}

// inOneLine shows what the edits of one new row write, in the order of its cells.
func inOneLine(edits []grid.Edit) string {
	var texts []string
	for _, edit := range slices.SortedFunc(slices.Values(edits), func(a, b grid.Edit) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }) {
		if edit.Text != "" {
			texts = append(texts, edit.Text)
		}
	}
	return tidyLine(strings.Join(texts, ", "))
}

// copyOf returns a row on another line that has only what is read of a given one.
func (t *Table) copyOf(model *Row, line int) *Row {
	row := &Row{Name: model.Name, Values: slices.Clone(model.Values), line: model.line, creepHP: model.creepHP}
	row.line.Index = line
	for i, h := range t.Headings {
		cell := &row.Values[i].Cell
		switch {
		case h.Column == nil:
		case strings.HasPrefix(h.Key, ownCellPrefix):
			row.Values[i] = Value{}
		case h.Column.numeric():
			if f := h.notation.dissect(*cell); f.paired || f.remarked {
				cell.Text = f.core() + f.unit
			}
		case h.Column.Type == Tag:
			cell.Text = row.Values[i].Text
		}
		cell.Ref, cell.Formula = t.refAt(line, h.position), false
	}
	return row
}

// keepCopiedCells writes each cell of a new row that is right as it was copied, and so has had no edit.
func (u *updater) keepCopiedCells(t *Table, row *Row, edits []grid.Edit) {
	for i, h := range t.Headings {
		cell := row.Values[i].Cell
		isEdited := slices.ContainsFunc(edits, func(e grid.Edit) bool { return e.Ref == cell.Ref })
		isOfProject := h.Column != nil && h.Key != idKey && (!h.Column.Own || project.Index(t.roster.Stats, h.Key) >= 0)
		if isOfProject && !isEdited && !cell.Blank() && (cell.Kind == grid.Text || cell.Numeric()) && t.Book.Writable(t.Sheet, cell.Ref) {
			u.edits = append(u.edits, grid.Edit{Ref: cell.Ref, Text: cell.Text, Numeric: cell.Numeric() || t.Book.Format == grid.Delimited && h.Column.numeric()})
		}
	}
}
