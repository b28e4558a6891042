package sheet

import (
	"cmp"
	"slices"

	"ballast/app/project"
)

// missingStats describes the stats that have no column: the designer's own, and each built-in one that a class has changed.
func (u classUpdater) missingStats(classes []project.Class) (missing []*Column) {
	r := u.reader
	usual := r.fresh.Clone()
	setFills(r.Table, project.ClassFields, &usual)
	var columns []Column
	for _, f := range r.fields {
		columns = append(columns, Column{Quantity: f.Quantity, Type: Number})
	}
	for _, text := range r.texts {
		if text.key != notesKey && text.key != curveKey {
			columns = append(columns, newColumn(Text, text.key, text.label))
		}
	}
	for _, column := range columns {
		was := r.valueOf(usual, column.Key)
		isUsed := project.Index(r.stats, column.Key) >= 0 || slices.ContainsFunc(classes, func(c project.Class) bool {
			is := r.valueOf(c, column.Key)
			return is.Number != was.Number || is.Text != was.Text
		})
		if isUsed && r.headingFor(&r.Rows[0], column.Key) < 0 {
			missing = append(missing, &column)
		}
	}
	return missing
}

// valueOf returns one of a class's numbers or texts.
func (m classModel) valueOf(c project.Class, key string) Value {
	if i := slices.IndexFunc(m.texts, func(t classText) bool { return t.key == key }); i >= 0 {
		return Value{Text: m.texts[i].get(&c)}
	}
	return Value{Number: m.field(key).Of(c)}
}

func (u classUpdater) fillAddedColumns(row *Row, c project.Class) {
	u.fillColumns(u.reader.Table, row.line.Index, c.Name, func(key string) Value { return u.reader.valueOf(c, key) })
}

// addClasses gives a row to each class, and returns the names of those that get none.
func (u classUpdater) addClasses(classes []project.Class) (rowless []string) {
	r := u.reader
	if !r.Has(r.namingKey()) {
		return project.Names(classes)
	}
	return u.addRows(r.Table, project.Names(classes), func(row *Row, i int) {
		c := classes[i]
		was, _ := r.classOf(row) // Its model can be read.
		u.row = r.compare(c, c)
		u.writeRow(row, was, c)
		if id := r.holder(row, idKey); id >= 0 && (!r.Has(NameKey) || c.ID != "") {
			u.edits = append(u.edits, r.spellerAt(row, id).text(cmp.Or(c.ID, c.Name)))
		}
		u.fillAddedColumns(row, c)
	})
}
