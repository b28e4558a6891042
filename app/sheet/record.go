package sheet

import (
	"slices"

	"ballast/app/project"
)

// record describes a row that is no more than its cells: a turret, a creep or a group of a wave.
type record[T any] struct {
	fields []project.Field[T]
	traits []trait[T]
}

// trait is a member of T that is not a number.
type trait[T any] struct {
	Column
	show func(T) string
	// set gets a value that is not blank, and says why it will not do, if so.
	set func(*T, Value) error
}

// columns lists those of the record, with the usual headings of its numbers.
func (r record[T]) columns(headings map[string][]string) []Column {
	columns := numberColumns(r.fields, headings)
	for _, trait := range r.traits {
		columns = append(columns, trait.Column)
	}
	return columns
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

// write changes a row that reads as was, so that it reads as is.
func (r record[T]) write(u *updater, t *Table, row *Row, name string, was, is T) {
	for _, c := range r.changes(name, was, is) {
		field := slices.IndexFunc(r.fields, func(f project.Field[T]) bool { return f.Key == c.Key })
		switch {
		case !t.Has(c.Key):
			u.noCell(c)
		case field >= 0:
			u.write([]Change{c}, t.speller(row, c.Key).number(r.fields[field].Of(is)))
		case t.column(c.Key).Type == YesNo:
			u.write([]Change{c}, t.speller(row, c.Key).answer(yesNo[c.After]))
		default:
			u.write([]Change{c}, t.speller(row, c.Key).text(c.After))
		}
	}
}

// namedRecord is a record of which the tower-defence tool has a list, and which merges by name.
type namedRecord[T project.Named] struct {
	record[T]
	schema *Schema
	list   func(*project.Defence) *[]T
	fresh  func(name string) T
	remove func(*project.Defence, int)
}

func (n namedRecord[T]) kind(label, one string) *Kind {
	return &Kind{Key: n.schema.Kind, Label: label, One: one, Many: n.schema.Kind, Schema: n.schema, merge: n.merge, plan: n.plan}
}

// match gives the list's index for each ticked row that has one, and -1 for the others.
func (n namedRecord[T]) match(t *Table, list []T) []int {
	matches, taken := slices.Repeat([]int{-1}, len(t.Rows)), make([]bool, len(list))
	for _, spell := range []func(string) string{func(name string) string { return name }, fold} {
		free := map[string]int{}
		for i, item := range slices.Backward(list) {
			if !taken[i] {
				free[spell(item.RowName())] = i
			}
		}
		for r, row := range t.Rows {
			if i, found := free[spell(row.Name)]; found && row.Ticked && matches[r] < 0 && !taken[i] {
				matches[r], taken[i] = i, true
			}
		}
	}
	return matches
}

func (n namedRecord[T]) merge(s *Source, im *Import, r Request) {
	t, before := s.table(n.schema, r.Reading), im.Design.Clone()
	im.Found, im.Table = &t.Found, t
	list := n.list(&im.Design.Defence)
	matches, had := n.match(t, *list), len(*list)
	t.noteGaps(func(row int) bool { return matches[row] < 0 })
	for i, at := range matches {
		row := &t.Rows[i]
		if item := n.fresh(row.Name); at < 0 && row.Ticked && n.apply(t, row, &item) {
			*list, im.Changes = append(*list, item), append(im.Changes, Change{Row: row.Name, Added: true})
		} else if at >= 0 {
			if item = (*list)[at]; n.apply(t, row, &item) {
				im.Changes = append(im.Changes, n.changes(item.RowName(), (*list)[at], item)...)
				(*list)[at] = item
			}
			im.Known++
		}
	}
	im.Lacking = had - im.Known
	for i := had - 1; i >= 0 && r.Mode != Keep; i-- {
		if !slices.Contains(matches, i) {
			im.Changes = append(im.Changes, Change{Row: (*list)[i].RowName(), Removed: true})
			n.remove(&im.Design.Defence, i)
		}
	}
	im.settle(before)
}

// settle takes back a merge that a project could not hold, and finishes the reading.
func (im *Import) settle(before project.Design) {
	if err := im.Design.Validate(); err != nil {
		if im.Err() == nil { // Otherwise a row that could not be read is the likely cause.
			im.add(failure(OutOfRange, "", EditSheet, "the project cannot hold this table: %v", err))
		}
		im.Design, im.Changes = before, nil
	}
	im.finish()
}

func (n namedRecord[T]) plan(s *Source, u *updater, m project.Mapping, from project.Design) {
	t, list := s.table(n.schema, m.Reading), *n.list(&from.Defence)
	if !u.start(t.Found) {
		return
	}
	rowless := project.Names(list)
	for i, at := range n.match(t, list) {
		if at < 0 {
			continue
		}
		if row, was := &t.Rows[i], n.fresh(rowless[at]); n.apply(t, row, &was) {
			n.write(u, t, row, rowless[at], was, list[at])
		} else {
			u.leaveUnread(row)
		}
		rowless[at] = ""
	}
	u.noRow(rowless)
}
