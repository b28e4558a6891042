package sheet

import (
	"maps"
	"slices"

	"ballast/app/project"
)

// Merge is what a sheet would make of a roster.
type Merge struct {
	// Roster shares no memory with the one given. It is valid, and lacks what could not be read.
	Roster  project.Roster
	Changes []Change
}

// Change is one difference that a sheet makes, or that is written to it.
type Change struct {
	// Row names a class, or the two sides of a bonus or target.
	Row string
	// Added is set for a whole new row, which has no Before, and Removed for one that goes.
	Added, Removed bool
	// Key and Label say what changes. They are empty for a new class.
	Key, Label string
	// Before and After are ready to show.
	Before, After string
}

// ClassImport is a table of classes, merged into a roster.
type ClassImport struct {
	*Table
	Merge
	// Classes are those of Roster that the ticked rows gave, in the sheet's order.
	Classes []project.Class
}

// Classes reads classes and merges them into a design's roster, which may be
// empty. A row goes to the class with its id, or else with its name; others
// are added. Locks, limits, bonuses, targets, and the stats and classes that the
// sheet lacks, all stay.
func (s *Source) Classes(o Options, into project.Design) *ClassImport {
	into.Roster = cloneRoster(into.Roster)
	restoreKeys := underSheetKeys(&into.Roster)
	read := s.classReader(o, into, firstReading()).mergeInto(into)
	restoreKeys(&read.Roster)
	return read
}

func (r classReader) mergeInto(into project.Design) *ClassImport {
	result := &ClassImport{Table: r.Table, Merge: Merge{Roster: cloneRoster(into.Roster)}}
	added := r.addStats(&result.Roster)
	r.classModel = modelOf(&result.Roster)
	matches := r.match(into.Classes)
	r.noteGaps(func(row int) bool { return matches[row].class < 0 })
	m := merger{classReader: r, ClassImport: result, newStats: added, names: map[string]bool{}, identities: map[string]bool{}}
	m.quietReader = r
	m.quietReader.Table = r.quiet()
	m.Roster.Classes = slices.Grow(m.Roster.Classes, len(r.Rows))
	m.Classes = slices.Grow(m.Classes, len(r.Rows))
	for _, c := range into.Classes {
		m.names[c.Name], m.identities[c.Identity()] = true, true
	}
	for i := range r.Rows {
		switch row := &r.Rows[i]; {
		case !row.Ticked:
		case matches[i].class < 0:
			m.addClass(row)
		default:
			m.mergeClass(row, matches[i])
		}
	}
	r.setUpRules(&result.Roster, added)
	r.noteKept(&result.Roster, added)
	r.checkMerge(&result.Merge, into)
	r.finish()
	return result
}

func cloneRoster(r project.Roster) project.Roster { return project.Design{Roster: r}.Clone().Roster }

// checkMerge takes back a merge that a project could not hold.
func (f *Found) checkMerge(m *Merge, into project.Design) {
	if err := (project.Design{Roster: m.Roster, Curves: into.Curves}).Validate(); err != nil {
		f.add(failure(OutOfRange, "", SetRows, "the project cannot hold this table: %v", err))
		*m = Merge{Roster: cloneRoster(into.Roster)}
	}
}

// match is the class that a row stands for.
type match struct {
	class int // -1 for none
	byID  bool
}

// match pairs ticked rows with classes, the surest way first. A class that was
// renamed in Ballast has its old name as its identity, and so keeps its row.
func (r classReader) match(classes []project.Class) []match {
	id := func(row *Row) string { return r.value(row, idKey).Text }
	name := func(row *Row) string { return row.Name }
	baseline := r.compared.baseline
	formerName := func(c project.Class) string {
		if c.ID != "" && r.Has(idKey) {
			return "" // An id from a sheet may look like a name, as "12" does.
		}
		return c.Identity()
	}
	ways := []struct {
		ofRow   func(*Row) string
		ofClass func(project.Class) string
	}{
		{id, project.Class.Identity},
		{name, func(c project.Class) string { return baseline.Read[c.Identity()][NameKey] }},
		{name, func(c project.Class) string { return baseline.Copied[c.Identity()][NameKey] }},
		{name, formerName},
		{name, project.Class.RowName},
		{func(row *Row) string { return fold(row.Name) }, func(c project.Class) string { return fold(c.Name) }},
	}
	matches, taken := slices.Repeat([]match{{class: -1}}, len(r.Rows)), make([]bool, len(classes))
	for w, way := range ways {
		free := map[string]int{}
		for i, c := range slices.Backward(classes) {
			if !taken[i] {
				free[way.ofClass(c)] = i
			}
		}
		for i := range r.Rows {
			if class, found := free[way.ofRow(&r.Rows[i])]; found && r.Rows[i].Ticked && matches[i].class < 0 && !taken[class] {
				matches[i], taken[class] = match{class, w == 0}, true
			}
		}
	}
	return matches
}

// merger keeps track of the names and identities in use while rows are merged.
type merger struct {
	// quietReader reads a row for a second time, without repeating its notes.
	classReader, quietReader classReader
	*ClassImport
	names, identities map[string]bool
	// newStats are the keys of the stats that this import adds. The project has no value of them to lose.
	newStats []string
}

func (m *merger) addClass(row *Row) {
	c, ok := m.classReader.classOf(row)
	if !ok {
		return
	}
	compared := m.classReader.compared
	values := compared.add(compared.identityOf(row.Name), m.classReader.values(c), nil, m.classReader.blank, m.classReader.holds)
	if !m.identities[values.identity] && compared.staysDeleted(&m.Found, values, row.Name, row.line.Cells[0].Ref) {
		return
	}
	m.classReader.applyOwnLimits(row, &c, &m.Roster)
	if m.names[c.Name] {
		c.Name = project.FreeName(c.Name, project.Names(m.Roster.Classes))
		m.add(warning(Renamed, NameKey, NoRemedy, "the project has another %s, so this one is called %s", quote(row.Name), quote(c.Name)), row.line.Cells[0].Ref)
	}
	if id := m.value(row, idKey); m.identities[id.Text] {
		m.add(warning(Renamed, idKey, NoRemedy, "the id %s is in use already, so %s goes by its name", quote(id.Text), quote(c.Name)), id.Cell.Ref)
	} else if id.Text != c.Name {
		c.ID = id.Text
	}
	if m.identities[c.Identity()] {
		m.Roster.AddClass(len(m.Roster.Classes), c)
		c = m.Roster.Classes[len(m.Roster.Classes)-1]
	} else {
		m.Roster.Classes = append(m.Roster.Classes, c)
	}
	values.identify(c.Identity(), row.Name)
	m.names[c.Name], m.identities[c.Identity()] = true, true
	m.Classes, m.Changes = append(m.Classes, c), append(m.Changes, Change{Row: c.Name, Added: true})
}

func (m *merger) mergeClass(row *Row, at match) {
	before := m.Roster.Classes[at.class]
	after := before.Clone()
	if !m.classReader.apply(row, &after) {
		return
	}
	name := m.value(row, NameKey)
	if at.byID && name.State == Given {
		after.Name = row.Name
	}
	after = m.keepEdits(row, before, after)
	renamed := after.Name != before.Name
	after.Name = before.Name
	m.Roster.Classes[at.class] = after
	if renamed {
		if m.names[row.Name] {
			m.add(warning(Renamed, NameKey, NoRemedy, "%s keeps its name, since the project has another %s", quote(before.Name), quote(row.Name)), name.Cell.Ref)
		} else {
			m.Roster.RenameClass(at.class, row.Name)
			m.names[before.Name], m.names[row.Name] = false, true
		}
	}
	after = m.Roster.Classes[at.class]
	m.Classes, m.Changes = append(m.Classes, after), append(m.Changes, m.classReader.changes(before, after)...)
}

// keepEdits takes back each change from before to after that would undo what was done in Ballast.
func (m *merger) keepEdits(row *Row, before, after project.Class) project.Class {
	r := m.classReader
	inSheet, _ := m.quietReader.classOf(row) // The row has been read once already.
	values := r.compare(inSheet, before)
	for _, key := range append(slices.Collect(maps.Keys(values.sheet)), inPlayKey) {
		needed := key == NameKey || key == damageKey || key == hpKey || key == inPlayKey && r.headingFor(row, key) < 0
		if !needed && r.compared.wasEmptied(values, key) {
			r.copyValue(&after, inSheet, key)
		}
	}
	for _, d := range r.differences(row, before, after) {
		if slices.Contains(m.newStats, d.Key) || r.compared.settle(&r.Found, values, d) == SheetSide {
			continue
		}
		for _, key := range d.keys {
			r.copyValue(&after, before, key)
		}
	}
	return after
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
