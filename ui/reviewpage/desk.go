package reviewpage

import (
	"path/filepath"
	"slices"

	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/page"
)

// Desk remembers which two states of the open project are being compared. The
// Review page, the presentation and the exports all ask it.
type Desk struct {
	// OnSlides is what the designer has ticked into the presentation. It is not saved,
	// so that the next audience sees nothing private unless she ticks it again.
	OnSlides project.Disclosure

	env           *page.Env
	opened        project.Design
	files         []review.State
	before, after choice
	pinned        string // as last seen: a newly pinned baseline takes the place of an older choice
}

// choice picks a state. The zero value leaves it to the desk.
type choice struct {
	from origin
	name string
}

type origin int

const (
	present origin = iota + 1
	snapshot
	opening
	file
)

const asOpened = "As opened"

// Option is a state that can be compared.
type Option struct {
	review.State
	from origin
}

// IsNow reports whether the state is the project as it stands.
func (o Option) IsNow() bool { return o.from == present }

func (o Option) choice() choice { return choice{o.from, o.Name} }

// NewDesk returns the desk of a project that has just been opened.
func NewDesk(env *page.Env, opened project.Design) *Desk { return &Desk{env: env, opened: opened} }

// Options lists the states, with the project as it stands first.
func (d *Desk) Options() []Option {
	p := d.env.Doc.Project()
	options := []Option{{review.State{Name: "Now", Design: p.Design}, present}}
	for _, s := range p.Review.Snapshots {
		options = append(options, Option{review.State{Name: s.Name, Design: s.Design()}, snapshot})
	}
	options = append(options, Option{review.State{Name: asOpened, Design: d.opened}, opening})
	for _, state := range d.files {
		options = append(options, Option{state, file})
	}
	return options
}

// Labels names the options for a drop-down list, in which no two may read alike.
func Labels(options []Option) (labels []string) {
	for _, o := range options {
		labels = append(labels, project.FreeName(o.Name, labels))
	}
	return labels
}

// IndexOf returns the place of an option among options, or -1.
func IndexOf(options []Option, o Option) int { return o.choice().in(options) }

func (c choice) in(options []Option) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.choice() == c })
}

// Pinned returns the pinned baseline, if there is one.
func (d *Desk) Pinned() (Option, bool) {
	options := d.Options()
	i := choice{snapshot, d.env.Doc.Project().Review.Pinned}.in(options)
	return options[max(i, 0)], i >= 0
}

// Sides returns the two states. Until the designer chooses, the project as it
// stands is compared with [project.Review.DefaultBaseline] or, if it has no
// snapshot, with itself as it was opened.
func (d *Desk) Sides() (before, after Option) {
	options := d.Options()
	after = options[max(d.after.in(options), 0)]
	if pinned := d.env.Doc.Project().Review.Pinned; pinned != d.pinned {
		if d.pinned = pinned; pinned != "" {
			d.before = choice{}
		}
	}
	if i := d.before.in(options); i >= 0 {
		return options[i], after
	}
	kept := d.env.Doc.Project().Review
	baseline := choice{opening, asOpened}
	if s, ok := kept.DefaultBaseline(after.Design); ok {
		baseline = choice{snapshot, s.Name}
	}
	return options[baseline.in(options)], after
}

// Hold is [Desk.Sides], and keeps to the snapshot that it compares with, whatever a meeting then changes.
func (d *Desk) Hold() (before, after Option) {
	if before, after = d.Sides(); before.from == snapshot {
		d.before = before.choice()
	}
	return before, after
}

func (d *Desk) followRename(from, to string) {
	for _, side := range []*choice{&d.before, &d.after} {
		if *side == (choice{snapshot, from}) {
			side.name = to
		}
	}
}

// sideList is the drop-down list that picks one side.
type sideList struct {
	*form.DropDown
	desk *Desk
}

const anotherFile = "Another project file…"

func (d *Desk) newSideList(side *choice, help string, picked func()) sideList {
	return sideList{form.NewDropDown(help, func(i int) {
		if options := d.Options(); i < len(options) {
			*side = options[i].choice()
		} else {
			d.pickFile(func(c choice) {
				*side = c
				picked()
			})
		}
		picked()
	}), d}
}

func (l sideList) show(picked Option) {
	options := l.desk.Options()
	labels := Labels(options)
	l.SetChoices(append(labels, project.FreeName(anotherFile, labels)), IndexOf(options, picked))
}

func (d *Desk) pickFile(picked func(choice)) {
	d.env.PickFile("Compare with", []string{store.Extension, ".toml"}, func(path string) {
		p, _, err := store.Open(path)
		if err != nil {
			d.env.Fail("Cannot compare with that file", err)
			return
		}
		name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		if filepath.Dir(path) == d.env.Folder() {
			name = filepath.Base(path)
		}
		d.files = append(slices.DeleteFunc(d.files, func(s review.State) bool { return s.Name == name }), review.State{Name: name, Design: p.Design})
		picked(choice{file, name})
	})
}
