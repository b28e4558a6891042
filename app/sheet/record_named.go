package sheet

import (
	"slices"

	"ballast/app/project"
)

// namedRecord is a record of which the tower-defence tool has a list, and which merges by name.
type namedRecord[T project.Named] struct {
	record[T]
	schema *Schema
	list   func(*project.Defence) *[]T
	fresh  func(name string) T
	remove func(*project.Defence, int)
	// onlyStandIn tells that the list has just the item that came with an empty level, which gives way to a sheet's.
	onlyStandIn func(*project.Defence) bool
	// asWritten, if set, puts a list into the table's terms, and finish brings it back once the table is merged into it.
	asWritten, finish func(*Table, []T)
	// complete, if set, gives an item that has been read what its row leaves unsaid.
	complete func(*Table, *Row, *T)
}

// apply is [record.apply], and completes the item.
func (n namedRecord[T]) apply(t *Table, row *Row, into *T) bool {
	ok := n.record.apply(t, row, into)
	if ok && n.complete != nil {
		n.complete(t, row, into)
	}
	return ok
}

// itemOf reads a row by itself, with the default for whatever it lacks.
func (n namedRecord[T]) itemOf(t *Table, row *Row) (item T, ok bool) {
	item = n.fresh(row.Name)
	setFills(t, n.fields, &item)
	ok = n.apply(t, row, &item)
	return item, ok
}

func (n namedRecord[T]) kind(label, one string) *Kind {
	return &Kind{Key: n.schema.Kind, Label: label, One: one, Many: n.schema.Kind, Schema: n.schema, merge: n.merge, plan: n.plan}
}

// compare starts the merge of a row's item, which has the row's name, with the project's.
func (n namedRecord[T]) compare(c *comparison, t *Table, inSheet, inProject T) *comparedRow {
	named := func(item T) project.Values { return n.values(item).With(project.Values{NameKey: item.RowName()}) }
	return c.add(inProject.RowName(), named(inSheet), named(inProject), n.values(n.fresh("")), t.Has)
}

// match gives the list's index for each ticked row that has one, and -1 for the others.
// An item that was renamed in Ballast keeps its row.
func (n namedRecord[T]) match(t *Table, list []T, baseline project.Baseline) []int {
	matches, taken := slices.Repeat([]int{-1}, len(t.Rows)), make([]bool, len(list))
	exact := func(name string) string { return name }
	for _, way := range []struct{ ofRow, ofItem func(string) string }{
		{exact, func(name string) string { return baseline.Read[name][NameKey] }},
		{exact, func(name string) string { return baseline.Copied[name][NameKey] }},
		{exact, exact},
		{fold, fold},
	} {
		free := map[string]int{}
		for i, item := range slices.Backward(list) {
			if !taken[i] {
				free[way.ofItem(item.RowName())] = i
			}
		}
		for r, row := range t.Rows {
			if i, found := free[way.ofRow(row.Name)]; found && row.Ticked && matches[r] < 0 && !taken[i] {
				matches[r], taken[i] = i, true
			}
		}
	}
	return matches
}

func (n namedRecord[T]) merge(s *Source, im *Import, r Request) {
	t, before := s.table(n.schema, r.Reading, nil), im.Design.Clone()
	im.Found, im.Table, n.record = &t.Found, t, n.in(t)
	list := n.list(&im.Design.Defence)
	if n.asWritten != nil {
		n.asWritten(t, *list)
	}
	matches, had := n.match(t, *list, im.compared.baseline), len(*list)
	t.noteGaps(func(row int) bool { return matches[row] < 0 })
	quiet := t.quiet()
	for i, at := range matches {
		if row := &t.Rows[i]; at >= 0 {
			n.mergeItem(im, quiet, row, &(*list)[at])
			im.Known++
		} else if row.Ticked {
			n.addItem(im, row, list)
		}
	}
	if n.finish != nil {
		n.finish(t, *list)
	}
	im.Lacking = had - im.Known
	prunes := r.Mode != Keep
	if n.onlyStandIn(&before.Defence) && len(*list) > had {
		im.Lacking, prunes = 0, true
	}
	for i := had - 1; i >= 0 && prunes; i-- {
		if !slices.Contains(matches, i) {
			im.Changes = append(im.Changes, Change{Row: (*list)[i].RowName(), Removed: true})
			n.remove(&im.Design.Defence, i)
		}
	}
	if n.schema.Kind == TurretKind {
		im.fundLevels()
	}
	im.settle(before)
}

// fundLevels gives each level that is still as it was made enough coins for the sheet's turrets.
func (im *Import) fundLevels() {
	for i := range im.Design.Levels {
		level := &im.Design.Levels[i]
		if coins := level.Coins; im.Design.FundLevel(level) {
			im.Changes = append(im.Changes, Change{Row: level.Name, Key: "coins", Label: "Starting coins", Before: project.Decimal(coins), After: project.Decimal(level.Coins)})
		}
	}
}

func (n namedRecord[T]) addItem(im *Import, row *Row, list *[]T) {
	item, ok := n.itemOf(im.Table, row)
	if !ok {
		return
	}
	values := n.compare(im.compared, im.Table, item, n.fresh(im.compared.identityOf(row.Name)))
	if im.compared.staysDeleted(im.Found, values, row.Name, row.line.Cells[0].Ref) {
		return
	}
	values.identify(row.Name, row.Name)
	*list, im.Changes = append(*list, item), append(im.Changes, Change{Row: row.Name, Added: true})
}

// mergeItem gives an item what has changed in its row. quiet is the table, for reading the row a second time.
func (n namedRecord[T]) mergeItem(im *Import, quiet *Table, row *Row, item *T) {
	before, after := *item, *item
	inSheet, ok := n.itemOf(quiet, row)
	if !n.apply(im.Table, row, &after) || !ok {
		return
	}
	values := n.compare(im.compared, im.Table, inSheet, before)
	*item = n.keepEdits(im, row, values, before.RowName(), versions[T]{before, inSheet, after})
	im.Changes = append(im.Changes, n.changes(before.RowName(), before, *item)...)
}

// settle takes back a merge that a project could not hold, and finishes the reading.
func (im *Import) settle(before project.Design) {
	im.Table.leaveOutBadRows()
	if err := im.Design.Validate(); err != nil {
		if im.Err() == nil { // Otherwise a row that could not be read is the likely cause.
			im.add(failure(OutOfRange, "", EditSheet, "the project cannot hold this table: %v", err))
		}
		im.Design, im.Changes = before, nil
	}
	im.finish()
}

func (n namedRecord[T]) plan(s *Source, u *updater, m project.Mapping, from project.Design) {
	t, list := s.table(n.schema, m.Reading, nil), slices.Clone(*n.list(&from.Defence))
	if n.record = n.in(t); !u.startTable(t) {
		return
	}
	if n.asWritten != nil {
		n.asWritten(t, list)
	}
	rowless, matches := project.Names(list), n.match(t, list, u.compared.baseline)
	u.addColumns(t, n.missingColumns(t, list, matches))
	for i, at := range matches {
		if at < 0 {
			continue
		}
		row := &t.Rows[i]
		if was, ok := n.itemOf(t.quiet(), row); ok {
			u.row = n.compare(u.compared, t, was, list[at])
			u.writeName(t, row, rowless[at])
			n.write(u, t, row, rowless[at], was, list[at])
		} else {
			u.leaveUnread(row)
		}
		rowless[at] = ""
	}
	n.addItems(u, t, slices.DeleteFunc(list, func(item T) bool { return !slices.Contains(rowless, item.RowName()) }))
}

// missingColumns lists those that the table would need in order to read as the list.
func (n namedRecord[T]) missingColumns(t *Table, list []T, matches []int) (missing []*Column) {
	quiet := t.quiet()
	for i, item := range list {
		row := &Row{Values: make([]Value, len(t.Headings))}
		if at := slices.Index(matches, i); at >= 0 {
			row = &t.Rows[at]
		}
		if was, ok := n.itemOf(quiet, row); ok {
			missing = n.lackedBy(t, missing, was, item)
		}
	}
	return missing
}

// addItems gives a row to each item that has none. One whose row is unticked is not to have a second.
func (n namedRecord[T]) addItems(u *updater, t *Table, items []T) {
	var unticked []string
	items = slices.DeleteFunc(items, func(item T) bool {
		staysOut := !t.Has(NameKey) || slices.ContainsFunc(t.Rows, func(row Row) bool { return fold(row.Name) == fold(item.RowName()) })
		if staysOut {
			unticked = append(unticked, item.RowName())
		}
		return staysOut
	})
	u.noRow(append(unticked, u.addRows(t, project.Names(items), func(row *Row, i int) {
		name := items[i].RowName()
		was, _ := n.itemOf(t.quiet(), row) // Its model can be read.
		u.row = n.compare(u.compared, t, items[i], items[i])
		u.write([]Change{{Row: name, Key: NameKey}}, t.speller(row, NameKey).text(name))
		n.writeNew(u, t, row, name, was, items[i])
	})...))
}

// writeName gives a row the name that its item has been given in Ballast.
func (u *updater) writeName(t *Table, row *Row, name string) {
	change := Change{Row: name, Key: NameKey, Label: t.column(NameKey).Label, Before: row.Name, After: name}
	if fold(row.Name) != fold(name) && t.Has(NameKey) && u.shouldWrite(differenceIn(t.value(row, NameKey).Cell, change)) {
		u.write([]Change{change}, t.speller(row, NameKey).text(name))
	}
}
