package sheet

import (
	"slices"
	"strings"

	"ballast/app/project"
)

// record describes a row that is no more than its cells: a turret, a creep or a group of a wave.
type record[T any] struct {
	fields []project.Field[T]
	traits []trait[T]
	own    func(*T) *project.OwnCells
}

// trait is a member of T that is not a number.
type trait[T any] struct {
	Column
	show func(T) string
	// set gets a value that is not blank, and says why it will not do, if so.
	set func(*T, Value) error
}

// columns lists those of the record. An amount is rounded if it must be whole, but a count is not.
func (r record[T]) columns() []Column {
	columns := numberColumns(r.fields)
	for i := range columns {
		columns[i].rounds = columns[i].Key != countKey
	}
	for _, trait := range r.traits {
		if trait.Type != YesNo {
			trait.weigh = trait.weighWords
		}
		columns = append(columns, trait.Column)
	}
	return columns
}

// weighWords rules out a column of which the trait takes no cell, such as "Avg. hits" for the layers that a turret hits.
func (t trait[T]) weighWords(s *sample) weight {
	cells := filledCells(s.figures)
	for _, cell := range cells {
		if (t.Key != upgradesKey || !isFigure(cell)) && t.set(new(T), Value{Text: strings.TrimSpace(cell.Text)}) == nil {
			return neutral
		}
	}
	return ruledOut * weight(oneIf(len(cells) > 0))
}

// apply gives into all that the row has. It fails if the row cannot be read.
func (r record[T]) apply(t *Table, row *Row, into *T) bool {
	if row.bad() {
		return false
	}
	setNumbers(t, row, r.fields, into)
	for _, trait := range r.traits {
		if v := t.value(row, trait.Key); v.State != Blank {
			if err := trait.set(into, v); err != nil {
				t.add(failure(Unreadable, trait.Key, EditSheet, "%s %v, not %s", fold(trait.Label), err, quote(v.Cell.Text)), v.Cell.Ref)
				return false
			}
		}
	}
	return true
}

func (r record[T]) changes(name string, before, after T) (changes []Change) {
	for _, f := range r.fields {
		if was, is := f.Of(before), f.Of(after); was != is {
			changes = append(changes, Change{Row: name, Key: f.Key, Label: f.Label, Before: f.Format(was), After: f.Format(is)})
		}
	}
	for _, trait := range r.traits {
		if was, is := trait.show(before), trait.show(after); was != is {
			changes = append(changes, Change{Row: name, Key: trait.Key, Label: trait.Label, Before: was, After: is})
		}
	}
	return changes
}

// values lists all that a sheet can hold of an item, but for its name.
func (r record[T]) values(item T) project.Values {
	values := numbersOf(r.fields, item)
	for _, trait := range r.traits {
		values[trait.Key] = trait.show(item)
	}
	return values
}

// copyValue gives one item what another has for a key.
func (r record[T]) copyValue(to *T, from T, key string) {
	for _, f := range r.fields {
		if f.Key == key {
			*f.Ref(to) = f.Of(from)
		}
	}
	for _, trait := range r.traits {
		if trait.Key == key {
			text := trait.show(from)
			_ = trait.set(to, Value{Text: text, Yes: yesNo[text]}) // It takes all that show gives.
		}
	}
}

// versions holds an item as the project has it, as its row alone gives it, and with the row laid over the project's.
type versions[T any] struct{ before, inSheet, after T }

// keepEdits returns the merged item, less each change that would undo what was done in Ballast.
func (r record[T]) keepEdits(im *Import, row *Row, values *comparedRow, name string, v versions[T]) T {
	t := im.Table
	for key := range values.sheet {
		if key != NameKey && !t.column(key).Required && im.compared.wasEmptied(values, key) {
			r.copyValue(&v.after, v.inSheet, key)
		}
	}
	for _, change := range r.changes(name, v.before, v.after) {
		if im.compared.settle(im.Found, values, differenceIn(t.value(row, change.Key).Cell, change)) != SheetSide {
			r.copyValue(&v.after, v.before, change.Key)
		}
	}
	return v.after
}

// write changes a row that reads as was, so that it has what was changed in Ballast to give is.
func (r record[T]) write(u *updater, t *Table, row *Row, name string, was, is T) {
	r.writeWhere(u, t, row, name, was, is, u.shouldWrite)
}

// writeNew makes a copy of a row, which reads as was, into the row of is.
func (r record[T]) writeNew(u *updater, t *Table, row *Row, name string, was, is T) {
	r.writeWhere(u, t, row, name, was, is, func(difference) bool { return true })
}

func (r record[T]) writeWhere(u *updater, t *Table, row *Row, name string, was, is T, isWanted func(difference) bool) {
	for _, c := range r.changes(name, was, is) {
		switch {
		case u.isAdded(c.Key):
		case strings.HasPrefix(c.Key, ownCellPrefix) && c.After == "": // A planned group has none, and nothing is removed from a sheet.
		case !t.Has(c.Key) || t.isWide() && (c.Key != countKey || fold(row.creepName()) != fold(r.values(is)[creepKey])):
			u.noCell(c)
		case !isWanted(differenceIn(t.value(row, c.Key).Cell, c)):
		case row.listed != nil:
			u.writeListedCount(c, row, r.valueOf(is, c.Key).Number)
		case t.column(c.Key).numeric():
			u.writeStat(c, t, row, r.valueOf(is, c.Key).Number)
		case t.column(c.Key).Own:
			u.write([]Change{c}, t.speller(row, c.Key).ownCell(c.After))
		case t.column(c.Key).Type == YesNo:
			u.write([]Change{c}, t.speller(row, c.Key).answer(yesNo[c.After]))
		default:
			u.write([]Change{c}, t.speller(row, c.Key).text(c.After))
		}
	}
	u.fillColumns(t, row.line.Index, name, func(key string) Value { return r.valueOf(is, key) })
}

// valueOf returns one of an item's numbers or traits.
func (r record[T]) valueOf(item T, key string) Value {
	if i := slices.IndexFunc(r.fields, func(f project.Field[T]) bool { return f.Key == key }); i >= 0 {
		return Value{Number: r.fields[i].Of(item)}
	}
	return Value{Text: r.values(item)[key]}
}

// lackedBy adds to missing each column that a table lacks for the changes from was to is.
func (r record[T]) lackedBy(t *Table, missing []*Column, was, is T) []*Column {
	for _, c := range r.changes("", was, is) {
		if !t.Has(c.Key) && !slices.Contains(missing, t.column(c.Key)) {
			missing = append(missing, t.column(c.Key))
		}
	}
	return missing
}
