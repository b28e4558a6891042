package project

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// The kinds of table whose rows are known by a name that can change.
const (
	ClassTable  = "classes"
	TurretTable = "turrets"
	CreepTable  = "creeps"
	WaveTable   = "waves"
)

// NameKey is the key of a row's name among its [Values].
const NameKey = "name"

// maxBaselines is how many are kept: enough for a file of waves for each level, and the other tables.
const maxBaselines = MaxLevels + 20

// Baseline is what one table of a sheet held when it was last read. It tells a
// change that was made in Ballast from one that was made in the sheet.
//
// Clones of a project share its maps, which must be replaced rather than changed.
type Baseline struct {
	Kind string
	// File is the sheet's name, without its folder.
	File string
	// Level is the one whose waves the table held.
	Level string
	// Headings has what the sheet calls each built-in stat of a class, where that is not its key.
	Headings ByStat[string]
	// Read has each row under its identity in the project. A value that is left out
	// was the default, and a name that is left out was the identity.
	Read map[string]Values
	// Copied has the values that were since written to a copy. If the sheet holds
	// one of them, the copy has taken its place, and nobody else changed that cell.
	Copied map[string]Values
}

// Values holds one row's values by stat key, in a form that is only ever compared.
type Values map[string]string

// With returns a copy of v to which others are added.
func (v Values) With(others Values) Values {
	all := make(Values, len(v)+len(others))
	maps.Copy(all, v)
	maps.Copy(all, others)
	return all
}

// Clone returns a baseline whose rows can be added, replaced and deleted without changing b.
func (b Baseline) Clone() Baseline {
	read, copied := map[string]Values{}, map[string]Values{}
	maps.Copy(read, b.Read)
	maps.Copy(copied, b.Copied)
	b.Read, b.Copied = read, copied
	return b
}

// SheetName returns what the sheet called a row.
func (b Baseline) SheetName(identity string) string {
	if name, found := b.Read[identity][NameKey]; found {
		return name
	}
	return identity
}

// Baseline returns what was last read from a file, which is named without its folder.
func (s Sheets) Baseline(kind, file string) (b Baseline, found bool) {
	if i := s.baselineIndex(kind, file); i >= 0 {
		return s.Baselines[i], true
	}
	return Baseline{Kind: kind, File: file}, false
}

func (s Sheets) baselineIndex(kind, file string) int {
	return slices.IndexFunc(s.Baselines, func(b Baseline) bool { return b.Kind == kind && b.File == file })
}

// SetBaseline stores b in place of any other of its kind and file.
func (s *Sheets) SetBaseline(b Baseline) {
	if len(b.Read) == 0 {
		return
	}
	if len(b.Copied) == 0 {
		b.Copied = nil
	}
	if i := s.baselineIndex(b.Kind, b.File); i >= 0 {
		s.Baselines[i] = b
		return
	}
	s.Baselines = append(s.Baselines, b)
	s.Baselines = s.Baselines[max(0, len(s.Baselines)-maxBaselines):]
}

// ForgetBaselines drops those of one kind of table.
func (s *Sheets) ForgetBaselines(kind string) {
	s.Baselines = slices.DeleteFunc(s.Baselines, func(b Baseline) bool { return b.Kind == kind })
}

// RenameTurret is [Defence.RenameTurret] for a turret that keeps its row in the sheet.
func (p *Project) RenameTurret(i int, name string) {
	p.Sheets.renameRow(TurretTable, p.Turrets[i].Name, name)
	p.Defence.RenameTurret(i, name)
}

// RenameCreep is [Defence.RenameCreep] for a creep that keeps its row in the sheet.
func (p *Project) RenameCreep(i int, name string) {
	p.Sheets.renameRow(CreepTable, p.Creeps[i].Name, name)
	p.Defence.RenameCreep(i, name)
}

func (s *Sheets) renameRow(kind, from, to string) {
	for _, b := range s.Baselines {
		if _, has := b.Read[from]; b.Kind != kind || !has {
			continue
		}
		b = b.Clone()
		b.Read[from] = b.Read[from].With(Values{NameKey: b.SheetName(from)})
		b.moveRow(from, to)
		s.SetBaseline(b)
	}
}

func (b Baseline) moveRow(from, to string) {
	for _, rows := range []map[string]Values{b.Read, b.Copied} {
		row, has := rows[from]
		delete(rows, from)
		delete(rows, to)
		if has {
			rows[to] = row
		}
	}
}

// WaveRowPrefix starts the identity of each row of a level's waves. The wave's number follows it.
func WaveRowPrefix(level string) string { return level + ", wave " }

// RenameLevel renames level i, which keeps the sheet that its waves came from, and its picture.
func (p *Project) RenameLevel(i int, name string) {
	old := p.Levels[i].Name
	p.Levels[i].Name = name
	for k := range p.Sheets.Pictures {
		repoint([]*string{&p.Sheets.Pictures[k].Level}, old, name)
	}
	for k := range p.Sheets.Mappings {
		repoint([]*string{&p.Sheets.Mappings[k].Level}, old, name)
	}
	for _, b := range p.Sheets.Baselines {
		if b.Kind != WaveTable || b.Level != old {
			continue
		}
		renamed := b.Clone()
		renamed.Level = name
		for row := range b.Read {
			if wave, ok := strings.CutPrefix(row, WaveRowPrefix(old)); ok {
				renamed.moveRow(row, WaveRowPrefix(name)+wave)
			}
		}
		p.Sheets.SetBaseline(renamed)
	}
}

func (s *Sheets) validateBaselines() error {
	for i, b := range s.Baselines {
		if s.baselineIndex(b.Kind, b.File) != i {
			return row("baseline", i, "").fault("file", errors.New("is used twice for one kind of table"))
		}
	}
	return nil
}
