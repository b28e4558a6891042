package sheet

import (
	"maps"
	"path/filepath"
	"slices"

	"ballast/app/project"
)

// latestBaseline returns that of the file which a kind of table was last imported from.
func latestBaseline(remembered project.Sheets, kind string) (project.Baseline, bool) {
	last, _ := remembered.Mapping(kind)
	return remembered.Baseline(kind, filepath.Base(last.File))
}

// compareForImport chooses what the sheet is compared with. A file under a new name, such
// as "units (2).csv", goes by the last one if it holds the same table.
func (s *Source) compareForImport(r Request, into project.Design) *comparison {
	c := firstReading()
	c.choices, c.discardEdits = r.Choices, r.DiscardEdits
	if r.Mode == Replace && r.Kind == ClassKind {
		return c
	}
	own, recorded := r.Remembered.Baseline(r.Kind, s.Name)
	c.baseline = own
	last, _ := r.Remembered.Mapping(r.Kind)
	if filepath.Base(last.File) == s.Name {
		if !recorded && (r.Kind != WaveKind || levelFor(last, into) == levelFor(r.Mapping, into)) {
			c.unrecorded = Undecided
		}
		return c
	}
	if latest, found := latestBaseline(r.Remembered, r.Kind); found && (!recorded || covers(latest.Read, own.Read)) {
		rows := map[string]project.Values{}
		for _, row := range s.Import(Request{Mapping: r.Mapping, Mode: r.Mode}, into).compared.rows {
			rows[row.identity] = row.sheet
		}
		if covers(rows, latest.Read) {
			c.baseline = latest
		}
	}
	return c
}

// covers reports whether a table has most of the rows of another, with all their columns.
func covers(table, other map[string]project.Values) bool {
	alike := 0
	for identity, values := range other {
		row, whole := table[identity]
		for key := range values {
			_, has := row[key]
			whole = whole && (has || key == NameKey)
		}
		if whole {
			alike++
		}
	}
	return 2*alike > len(other)
}

// Remember records in a project that the sheet at path was imported: how it was read, and what it held.
func (im *Import) Remember(sheets *project.Sheets, path string) {
	m := im.request.Mapping
	m.File = path
	sheets.Remember(m)
	if path == "" {
		return
	}
	old := im.compared.baseline
	b := old.Clone()
	if im.request.Mode != Keep && im.Table != nil { // The rows that it removed were not deleted by hand.
		sheets.ForgetBaselines(m.Kind)
		clear(b.Read)
	}
	b.Kind, b.File, b.Level = m.Kind, im.File, m.Level
	if m.Kind == ClassKind {
		b.Headings = im.Table.builtInHeadings()
	}
	for _, identity := range im.compared.gone {
		delete(b.Read, identity)
		delete(b.Copied, identity)
	}
	for _, row := range im.compared.rows {
		b.Read[row.identity] = row.sheet
		forgetCopied(b, row.identity, func(key string) bool { return row.value(row.sheet, key) != row.value(old.Read[row.identity], key) })
	}
	sheets.SetBaseline(b)
}

// builtInHeadings returns what a table of classes calls each built-in stat that it has as it is, under another name.
func (t *Table) builtInHeadings() (headings project.ByStat[string]) {
	for _, f := range project.ClassFields {
		if t.Has(f.Key) && t.heading(f.Key).Key == f.Key && fold(t.heading(f.Key).Title) != f.Key {
			headings.Set(project.Stat(f.Key), t.heading(f.Key).Title)
		}
	}
	return headings
}

// forgetCopied drops some of what was written to a copy of a row.
func forgetCopied(b project.Baseline, identity string, outdated func(key string) bool) {
	copied := maps.Clone(b.Copied[identity])
	maps.DeleteFunc(copied, func(key, _ string) bool { return outdated(key) })
	b.Copied[identity] = copied
	if len(copied) == 0 {
		delete(b.Copied, identity)
	}
}

// compareForUpdate chooses what the sheet is compared with. A file that was never
// imported is taken for a version of the last one that was.
func (s *Source) compareForUpdate(remembered project.Sheets, kind string, choices Choices) *comparison {
	b, recorded := remembered.Baseline(kind, s.Name)
	if latest, found := latestBaseline(remembered, kind); found && !recorded {
		b, b.File = latest, s.Name
	}
	return &comparison{baseline: b, choices: choices}
}

// Remember records in a project that the update was written, over the sheet itself or else
// to a copy. It touches only what the update has shown to be out of date, so it may be applied
// to earlier states of the project too.
func (u *Updated) Remember(sheets *project.Sheets, inPlace bool) {
	for _, table := range u.tables {
		c := table.compared
		if m, _ := sheets.Mapping(c.baseline.Kind); table.pinned != nil && filepath.Base(m.File) == c.baseline.File {
			m.Reading = *table.pinned
			sheets.Remember(m)
		}
		b, recorded := sheets.Baseline(c.baseline.Kind, c.baseline.File)
		if !recorded {
			b = c.baseline
		}
		if len(b.Read) == 0 && !inPlace && len(c.conflicts) > 0 {
			continue // The sheet is as it was, and so is the doubt.
		}
		b = b.Clone()
		if !recorded {
			b.Level = table.level
		}
		earlier := &comparison{baseline: b}
		for _, row := range c.rows {
			identity := row.identity
			if _, has := b.Read[identity]; !has && len(c.baseline.Read[identity]) > 0 { // It was renamed since.
				identity = earlier.identityOf(c.baseline.SheetName(identity))
			}
			table.rememberRow(b, identity, row, inPlace)
		}
		sheets.SetBaseline(b)
	}
}

// rememberRow brings the row that b has under identity up to date.
func (u *updater) rememberRow(b project.Baseline, identity string, row *comparedRow, inPlace bool) {
	old, recorded := u.compared.baseline.Read[row.identity]
	if _, has := b.Read[identity]; recorded && !has || !recorded && !inPlace && row.inConflict {
		return
	}
	read, copied := project.Values{}, project.Values{}
	if !recorded {
		maps.Copy(read, row.sheet)
	}
	for key := range row.ballast {
		sheet, ballast := row.value(row.sheet, key), row.value(row.ballast, key)
		lastCopied, wasCopied := u.compared.baseline.Copied[row.identity][key]
		isOwn := wasCopied && sheet == lastCopied
		if isOwn || recorded && sheet == ballast && sheet != row.value(old, key) {
			read[key] = sheet
		}
		switch {
		case slices.Contains(row.written, key) && inPlace:
			read[key] = u.valueInCopy(row, key)
		case slices.Contains(row.written, key):
			copied[key] = u.valueInCopy(row, key)
		case slices.Contains(row.yielded, key) && inPlace:
			read[key] = ballast // From now on, the sheet alone has changed.
		}
	}
	if len(read) > 0 {
		b.Read[identity] = b.Read[identity].With(read)
	}
	forgetCopied(b, identity, func(key string) bool { _, outdated := read[key]; return outdated })
	if len(copied) > 0 {
		b.Copied[identity] = b.Copied[identity].With(copied)
	}
}

// valueInCopy is what a written value reads back as, which may be spelt otherwise than the project's.
func (u *updater) valueInCopy(row *comparedRow, key string) string {
	if values, found := u.copyValues[row.identity]; found {
		return row.value(values, key)
	}
	return row.value(row.ballast, key)
}
