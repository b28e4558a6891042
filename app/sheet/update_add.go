package sheet

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// An update may add a row for each class that the sheet lacks, and a column for each stat. Both go after
// the table's last, into cells that are empty, so that nothing moves and no formula needs changing.

// addedColumn is one that the copy gets, at a position along the table's lines.
type addedColumn struct {
	key      string
	position int
}

// canGrow reports whether the file has places for new rows and columns.
func (t *Table) canGrow() bool {
	return t.Book.Format == grid.Workbook || t.Book.Format == grid.Delimited && !t.header.Sideways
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

// missingStats lists the stats that have no column: the designer's own, and each built-in one that a class has changed.
func (u classUpdater) missingStats(classes []project.Class) (keys []string) {
	r := u.reader
	usual := r.fresh.Clone()
	setFills(r.Table, project.ClassFields, &usual)
	for _, key := range r.statKeys() {
		isUsed := project.Index(r.stats, key) >= 0 || slices.ContainsFunc(classes, func(c project.Class) bool { return r.textOf(c, key) != r.textOf(usual, key) })
		if isUsed && r.headingFor(&r.Rows[0], key) < 0 {
			keys = append(keys, key)
		}
	}
	return keys
}

// statKeys lists the numbers and texts that fights may depend on.
func (m classModel) statKeys() (keys []string) {
	for _, f := range m.fields {
		keys = append(keys, f.Key)
	}
	for _, text := range m.texts {
		if text.key != notesKey && text.key != curveKey {
			keys = append(keys, text.key)
		}
	}
	return keys
}

// textOf shows one of a class's numbers or texts.
func (m classModel) textOf(c project.Class, key string) string {
	if i := slices.IndexFunc(m.texts, func(t classText) bool { return t.key == key }); i >= 0 {
		return m.texts[i].get(&c)
	}
	return m.field(key).Format(m.field(key).Of(c))
}

func (m classModel) labelOf(key string) string {
	if i := slices.IndexFunc(m.texts, func(t classText) bool { return t.key == key }); i >= 0 {
		return m.texts[i].label
	}
	return m.field(key).Label
}

// addColumns writes the heading of each stat that has room for a column.
func (u classUpdater) addColumns(keys []string) (added []addedColumn) {
	r := u.reader
	position := r.Headings[len(r.Headings)-1].position
	for _, key := range keys {
		position++
		heading := r.refAt(r.header.Index, position)
		if !r.isVacant(heading) {
			break
		}
		added = append(added, addedColumn{key, position})
		u.edits = append(u.edits, grid.Edit{Ref: heading, Text: r.labelOf(key)})
		change := Change{Row: "New column", Added: true, Key: key, Label: r.labelOf(key), After: r.labelOf(key)}
		u.Written = append(u.Written, Written{change, u.onSheet(heading.String())})
	}
	return added
}

// fillColumns writes a class's values into the added columns of its line.
func (u classUpdater) fillColumns(line int, c project.Class) {
	r := u.reader
	for _, column := range u.added {
		at, text := r.refAt(line, column.position), r.textOf(c, column.key)
		edit := grid.Edit{Ref: at, Text: text}
		if field := r.field(column.key); r.isNumber(column.key) {
			// A percentage shows its sign, and any other number has none, so that it reads back as it is.
			n := notation{column: &Column{Quantity: field.Quantity, Type: Number}, mark: r.Decimal, percentSigns: field.Unit == project.Percent}
			edit = speller{notation: n, book: r.Book}.replacing(figure{Cell: grid.Cell{Ref: at}}).number(field.Of(c))
		}
		if text != "" {
			u.write([]Change{{Row: c.Name, Key: column.key, Label: r.labelOf(column.key), After: text}}, edit)
		}
	}
}

// addRows writes a line for each class, in the manner of the last row that can be read. It returns those that have no room.
func (u classUpdater) addRows(classes []project.Class) (rowless []string) {
	r := u.reader
	model := -1
	for i, row := range r.Rows {
		if _, ok := r.classOf(&row); ok && !row.isAside {
			model = i
		}
	}
	line := r.body[len(r.body)-1].Index
	for i, c := range classes {
		line++
		isTaken := func(h Heading) bool { return !r.isVacant(r.refAt(line, h.position)) }
		if model < 0 || !r.Has(r.namingKey()) || slices.ContainsFunc(r.Headings, isTaken) {
			return project.Names(classes[i:])
		}
		u.addRow(r.copyOf(&r.Rows[model], line), c)
	}
	return nil
}

// copyOf returns a row on another line that has only what is read of a given one.
func (r classReader) copyOf(model *Row, line int) *Row {
	row := &Row{Name: model.Name, Values: slices.Clone(model.Values), line: model.line}
	for i, h := range r.Headings {
		cell := &row.Values[i].Cell
		if h.Column != nil && h.Column.numeric() {
			if f := h.notation.dissect(*cell); f.paired || f.remarked {
				cell.Text = f.core() + f.unit
			}
		} else if h.Column != nil && h.Column.Type == Tag {
			cell.Text = row.Values[i].Text
		}
		cell.Ref, cell.Formula = r.refAt(line, h.position), false
	}
	return row
}

// addRow writes a class over a copy of another's row, and then each cell of the copy that is right as it is.
func (u classUpdater) addRow(row *Row, c project.Class) {
	r := u.reader
	was, _ := r.classOf(row) // Its model can be read.
	firstEdit, firstWritten := len(u.edits), len(u.Written)
	u.row = r.compare(c, c)
	u.writeRow(row, was, c)
	if id := r.holder(row, idKey); id >= 0 && (!r.Has(NameKey) || c.ID != "") {
		u.edits = append(u.edits, r.spellerAt(row, id).text(cmp.Or(c.ID, c.Name)))
	}
	for i, h := range r.Headings {
		cell := row.Values[i].Cell
		isEdited := slices.ContainsFunc(u.edits[firstEdit:], func(e grid.Edit) bool { return e.Ref == cell.Ref })
		isOfProject := h.Column != nil && h.Key != idKey && (!h.Column.Own || project.Index(r.stats, h.Key) >= 0)
		if isOfProject && !isEdited && strings.TrimSpace(cell.Text) != "" && (cell.Kind == grid.Text || cell.Numeric()) {
			u.edits = append(u.edits, grid.Edit{Ref: cell.Ref, Text: cell.Text, Numeric: cell.Numeric() || r.Book.Format == grid.Delimited && h.Column.numeric()})
		}
	}
	first, last := row.Values[0].Cell.Ref, row.Values[len(row.Values)-1].Cell.Ref
	line := first.Row
	if r.header.Sideways {
		line = first.Col
	}
	u.fillColumns(line, c)
	change := Change{Row: c.Name, Added: true, Label: "New row", After: c.Name}
	u.Written = append(u.Written[:firstWritten], Written{change, u.onSheet(grid.Area{From: first, To: last}.String())})
}
