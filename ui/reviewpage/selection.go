package reviewpage

import (
	"path/filepath"
	"slices"

	"ballast/app/project"
	"ballast/app/report/catalogue"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/page"
)

// Selection remembers which two states of the open project are being compared. The
// Review page, the presentation and the exports all ask it.
type Selection struct {
	// OnSlides is what the designer has ticked into the presentation. It is not saved,
	// so that the next audience sees nothing private unless she ticks it again.
	OnSlides project.Disclosure

	env           *page.Env
	opened        project.Design
	files         []review.State
	before, after choice
	pinned        string // as Follow last saw it
}

// choice picks a state. The zero value leaves it to the selection.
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

// NewSelection returns the selection for a project that has just been opened.
func NewSelection(env *page.Env, opened project.Design) *Selection {
	return &Selection{env: env, opened: opened}
}

// Options lists the states, with the project as it stands first.
func (s *Selection) Options() []Option {
	p := s.env.Doc.Project()
	options := []Option{{review.State{Name: project.Now, Design: p.Design}, present}}
	for _, kept := range p.Review.Snapshots {
		options = append(options, Option{review.StateOf(kept), snapshot})
	}
	options = append(options, Option{review.State{Name: asOpened, Design: s.opened}, opening})
	for _, state := range s.files {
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
func (s *Selection) Pinned() (Option, bool) {
	options := s.Options()
	i := choice{snapshot, s.env.Doc.Project().Review.Pinned}.in(options)
	return options[max(i, 0)], i >= 0
}

// Sides returns the two states. Until the designer chooses, the project as it
// stands is compared with [project.Review.DefaultBaseline] or, if it has no
// snapshot, with itself as it was opened.
func (s *Selection) Sides() (before, after Option) {
	options := s.Options()
	after = options[max(s.after.in(options), 0)]
	if i := s.before.in(options); i >= 0 {
		return options[i], after
	}
	kept := s.env.Doc.Project().Review
	baseline := choice{opening, asOpened}
	if usual, ok := kept.DefaultBaseline(after.Design); ok {
		baseline = choice{snapshot, usual.Name}
	}
	return options[baseline.in(options)], after
}

// Follow must see each state of the project. A newly pinned baseline takes the place of an older choice.
func (s *Selection) Follow(p project.Project) {
	if p.Review.Pinned != s.pinned && p.Review.Pinned != "" {
		s.before = choice{}
	}
	s.pinned = p.Review.Pinned
}

// DeckSides is [Selection.Sides] for a deck. A project that was empty when it was opened has
// no patch to argue for, so its deck has no baseline and tells of the game as it stands.
func (s *Selection) DeckSides() (before, after Option) {
	if before, after = s.Sides(); before.from == opening && len(catalogue.Sources(before.Design)) == 0 {
		return after, after
	}
	return before, after
}

// Hold is [Selection.DeckSides], and keeps to the snapshot that it compares with, whatever a meeting then changes.
func (s *Selection) Hold() (before, after Option) {
	if before, after = s.DeckSides(); before.from == snapshot {
		s.before = before.choice()
	}
	return before, after
}

func (s *Selection) followRename(from, to string) {
	for _, side := range []*choice{&s.before, &s.after} {
		if *side == (choice{snapshot, from}) {
			side.name = to
		}
	}
}

// sideList is the drop-down list that picks one side.
type sideList struct {
	*form.DropDown
	selection *Selection
}

const anotherFile = "Another project file…"

func (s *Selection) newSideList(side *choice, help string, picked func()) sideList {
	return sideList{form.NewDropDown(help, func(i int) {
		if options := s.Options(); i < len(options) {
			*side = options[i].choice()
		} else {
			s.pickFile(func(c choice) {
				*side = c
				picked()
			})
		}
		picked()
	}), s}
}

func (l sideList) show(picked Option) {
	options := l.selection.Options()
	labels := Labels(options)
	l.SetChoices(append(labels, project.FreeName(anotherFile, labels)), IndexOf(options, picked))
}

func (s *Selection) pickFile(picked func(choice)) {
	s.env.PickFile("Compare with", []string{store.Extension, ".toml"}, func(path string) {
		p, _, err := store.Open(path)
		if err != nil {
			s.env.Fail("Cannot compare with that file", err)
			return
		}
		name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		if filepath.Dir(path) == s.env.Folder() {
			name = filepath.Base(path)
		}
		s.files = append(slices.DeleteFunc(s.files, func(old review.State) bool { return old.Name == name }),
			review.State{Name: name, Design: p.Design})
		picked(choice{file, name})
	})
}
