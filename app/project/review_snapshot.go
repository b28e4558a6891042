package project

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Snapshot is a design as it once was, under a name. Make one with [NewSnapshot].
type Snapshot struct {
	Name, Note string
	Date       string // when it was taken, as text
	kept       *keptDesign
}

// keptDesign never changes, so every copy of a project shares it, and a slider
// move neither copies it, compares it nor validates it again.
type keptDesign struct {
	design Design
	fault  error
}

// NewSnapshot keeps a copy of d.
func NewSnapshot(name, note, date string, d Design) Snapshot {
	return Snapshot{name, note, date, &keptDesign{d.Clone(), d.Validate()}}
}

// Today is the date for a new snapshot or decision.
func Today() string { return time.Now().Format(time.DateOnly) }

// RowName returns the snapshot's name.
func (s Snapshot) RowName() string { return s.Name }

// Design returns what the snapshot keeps. It must not be changed.
func (s Snapshot) Design() Design { return s.kept.design }

// keeps reports whether the snapshot has that design, from whatever viewpoint.
func (s Snapshot) keeps(d Design) bool {
	seen, _ := s.Design().SeenLike(d)
	return reflect.DeepEqual(seen, d)
}

func (s Snapshot) validate(at place) error {
	if inner, ok := errors.AsType[*Fault](s.kept.fault); ok {
		fault := *inner
		fault.Path = at.path() + ".design." + inner.Path
		fault.Place = strings.TrimSuffix(at.String()+", "+inner.Place, ", ")
		return &fault
	}
	return cmp.Or(at.fault("note", checkLength(s.Note, MaxNotes)), at.fault("date", checkLine(s.Date)))
}

// TakeSnapshot keeps the design as it is now, dated today.
func (p *Project) TakeSnapshot(name, note string) {
	p.Review.Snapshots = append(p.Review.Snapshots, NewSnapshot(name, note, Today(), p.Design))
}

// KeepAs takes a snapshot under a name like that one, unless the latest has the same design.
func (p *Project) KeepAs(name string) {
	if all := p.Review.Snapshots; len(all) == 0 || !all[len(all)-1].keeps(p.Design) {
		p.TakeSnapshot(p.Review.FreeName(name), "")
	}
}

// Restore puts a design's numbers in place of the project's, which keeps its own name and notes.
// A stat that has been renamed since keeps its column in the sheet and its field in engine files.
func (p *Project) Restore(d Design) {
	p.Sheets.followRenamedStats(&p.Roster, &d.Roster)
	d.Name, d.Notes = p.Name, p.Notes
	p.Design = d.Clone()
}

// FreeName returns wanted, or a name like it that no snapshot has.
func (r *Review) FreeName(wanted string) string { return FreeName(wanted, Names(r.Snapshots)) }

// RenameSnapshot renames snapshot i, which stays pinned, and an option, if it is.
func (r *Review) RenameSnapshot(i int, name string) {
	if r.Pinned == r.Snapshots[i].Name {
		r.Pinned = name
	}
	if option := slices.Index(r.Options, r.Snapshots[i].Name); option >= 0 {
		r.Options[option] = name
	}
	r.Snapshots[i].Name = name
}

// DeleteSnapshot removes snapshot i, unpins it and takes it off the options.
func (r *Review) DeleteSnapshot(i int) {
	if r.Pinned == r.Snapshots[i].Name {
		r.Pinned = ""
	}
	r.Options = slices.DeleteFunc(r.Options, func(name string) bool { return name == r.Snapshots[i].Name })
	r.Snapshots = slices.Delete(r.Snapshots, i, i+1)
}
