package project

import (
	"cmp"
	"slices"
)

// OwnFieldPrefix starts the key of an engine's field for one of the designer's own stats, which may be called "id" or "notes".
const OwnFieldPrefix = "stats."

// NameStat is [Roster.NameStat] for a stat that keeps its column in the sheet and its field in engine files.
func (p *Project) NameStat(i int, name string) {
	old := p.Stats[i]
	p.Roster.NameStat(i, name)
	stat := &p.Stats[i]
	if p.Sheets.hasReadStat(old.Key) && stat.Title() != old.Title() {
		stat.Heading = cmp.Or(old.Heading, old.Title())
	}
	if stat.Key != old.Key {
		p.Sheets.moveBaselineValues(old.Key, stat.Key)
		p.Sheets.moveChoices(old.Key, stat.Key)
	}
}

// DeleteStat is [Roster.DeleteStat] that also forgets what was chosen for the stat in sheets and engine files.
func (p *Project) DeleteStat(i int) {
	p.Sheets.moveChoices(p.Stats[i].Key, Unused)
	p.Roster.DeleteStat(i)
}

// followRenamedStats moves what was read and chosen for each stat of one roster that has another key in the next.
func (s *Sheets) followRenamedStats(last, next *Roster) {
	gone := slices.DeleteFunc(slices.Clone(last.Stats), func(stat OwnStat) bool { return Index(next.Stats, stat.Key) >= 0 })
	for _, stat := range next.Stats {
		i := slices.IndexFunc(gone, func(old OwnStat) bool { return IsSameStat(last, next, old, stat) })
		if i >= 0 && Index(last.Stats, stat.Key) < 0 {
			s.moveBaselineValues(gone[i].Key, stat.Key)
			s.moveChoices(gone[i].Key, stat.Key)
			gone = slices.Delete(gone, i, i+1)
		}
	}
}

func (s *Sheets) hasReadStat(key string) bool {
	for _, b := range s.Baselines {
		for _, values := range b.Read {
			if _, has := values[key]; has && b.Kind == ClassTable {
				return true
			}
		}
	}
	return false
}

func (s *Sheets) moveBaselineValues(from, to string) {
	for _, b := range s.Baselines {
		if b.Kind != ClassTable {
			continue
		}
		b = b.Clone()
		for _, rows := range []map[string]Values{b.Read, b.Copied} {
			for row, values := range rows {
				if value, has := values[from]; has {
					rows[row] = values.With(Values{to: value})
					delete(rows[row], from)
				}
			}
		}
		s.SetBaseline(b)
	}
}

// moveChoices gives one stat's columns, fills and fields to another, or drops them if that is [Unused].
func (s *Sheets) moveChoices(from, to string) {
	if i := s.mappingIndex(ClassTable); i >= 0 {
		m := &s.Mappings[i]
		for k := range m.Columns {
			repoint([]*string{&m.Columns[k].Key}, from, to)
		}
		for k := range m.Fills {
			repoint([]*string{&m.Fills[k].Key}, from, to)
		}
		m.Fills = slices.DeleteFunc(m.Fills, func(f Fill) bool { return f.Key == Unused })
	}
	for i, e := range s.Exports {
		k := slices.IndexFunc(e.Fields, func(f FieldName) bool { return f.Key == OwnFieldPrefix+from })
		if k < 0 {
			continue
		}
		name := e.Fields[k].Name
		if e.Fields = slices.Delete(e.Fields, k, k+1); to != Unused {
			e = e.Naming(FieldName{OwnFieldPrefix + to, name})
		}
		s.Exports[i] = e
	}
}
