// Package document is the open project: the one door for edits, with undo and
// redo. A Document belongs to one goroutine. The projects that it hands out are
// never changed afterwards, so any goroutine may read them.
package document

import (
	"reflect"
	"slices"

	"ballast/app/project"
)

// maxSteps is how many edits can be undone.
const maxSteps = 200

// Document is a project with its history.
type Document struct {
	steps  []step // steps[0] is the oldest state that undo reaches
	cursor int
	// draft holds the adjustments since the last commit, if there are any.
	draft    *step
	saved    *project.Project // nil if what is on disk is not known
	watchers []func(project.Project)
	// gathering is set while [Document.Together] makes one step of several edits.
	gathering bool
}

type step struct {
	label   string // the edit that led to the project
	project project.Project
}

// New returns a document that holds p, with nothing to save.
func New(p project.Project) *Document {
	d := &Document{}
	d.Reset(p)
	return d
}

// Reset starts again from p, with no history and nothing to save.
func (d *Document) Reset(p project.Project) {
	d.steps, d.cursor, d.draft, d.saved = []step{{project: p}}, 0, nil, &p
	d.notify()
}

// Project returns the current state. It must not be changed.
func (d *Document) Project() project.Project {
	if d.draft != nil {
		return d.draft.project
	}
	return d.steps[d.cursor].project
}

// Watch calls watcher now, and after every edit, whether or not it was refused.
func (d *Document) Watch(watcher func(project.Project)) {
	d.watchers = append(d.watchers, watcher)
	watcher(d.Project())
}

func (d *Document) notify() {
	for _, watcher := range d.watchers {
		watcher(d.Project())
	}
}

// Edit makes one change that can be undone. label names it for the Undo menu:
// "delete Cruiser". A change that leaves the project invalid is refused whole.
func (d *Document) Edit(label string, change func(*project.Project)) error {
	if d.gathering {
		return d.adjust(label, change)
	}
	return d.Together(label, func() error { return d.adjust(label, change) })
}

// Together makes one step of the edits that a function makes. If it fails, none is kept. Watchers hear only of the outcome.
func (d *Document) Together(label string, edit func() error) error {
	defer d.notify()
	d.commit()
	d.gathering = true
	err := edit()
	d.gathering = false
	if err != nil || d.draft == nil {
		d.draft = nil
		return err
	}
	d.draft.label = label
	d.commit()
	return nil
}

// Adjust is one move of a drag. All moves with the same label up to the next
// [Document.Commit] are undone together.
func (d *Document) Adjust(label string, change func(*project.Project)) error {
	defer d.notify()
	if d.draft != nil && d.draft.label != label {
		d.commit()
	}
	return d.adjust(label, change)
}

func (d *Document) adjust(label string, change func(*project.Project)) error {
	changed := d.Project().Clone()
	change(&changed)
	if err := changed.Validate(); err != nil {
		return err
	}
	d.draft = &step{label, changed}
	return nil
}

// Amend records something that has happened outside the project, such as the writing of a
// file. Undo cannot take that back, so every step of the history gets it. The change must leave each valid.
func (d *Document) Amend(change func(*project.Project)) {
	d.commit()
	for i := range d.steps {
		amended := d.steps[i].project.Clone()
		change(&amended)
		d.steps[i].project = amended
	}
	d.notify()
}

// Adjusting reports whether a drag is under way.
func (d *Document) Adjusting() bool { return d.draft != nil }

// Commit ends a drag. One that ends where it began adds no step.
func (d *Document) Commit() {
	if d.Adjusting() {
		d.commit()
		d.notify()
	}
}

func (d *Document) commit() {
	draft := d.draft
	d.draft = nil
	if draft != nil && !same(draft.project, d.Project()) {
		d.steps = append(d.steps[max(0, d.cursor+1-maxSteps):d.cursor+1], *draft)
		d.cursor = len(d.steps) - 1
	}
}

// UndoLabel names what Undo would take back, or is empty.
func (d *Document) UndoLabel() string {
	switch {
	case d.draft != nil:
		return d.draft.label
	case d.cursor > 0:
		return d.steps[d.cursor].label
	}
	return ""
}

// RedoLabel names what Redo would bring back, or is empty.
func (d *Document) RedoLabel() string {
	if d.draft != nil || d.cursor+1 == len(d.steps) {
		return ""
	}
	return d.steps[d.cursor+1].label
}

// Undo takes back the last edit, if there is one.
func (d *Document) Undo() { d.move(-1) }

// Redo brings back the last edit that was undone, if there is one.
func (d *Document) Redo() { d.move(+1) }

func (d *Document) move(by int) {
	d.commit()
	d.cursor = max(0, min(len(d.steps)-1, d.cursor+by))
	d.notify()
}

// Checkpoint is a state of the project, with the history that led to it.
type Checkpoint struct{ steps []step }

// Checkpoint returns the current state, to go back to with [Document.Rollback].
func (d *Document) Checkpoint() Checkpoint {
	d.Commit()
	return Checkpoint{slices.Clone(d.steps[:d.cursor+1])}
}

// Rollback takes back all that was done since the checkpoint, and reports whether that changed
// the project. Redo then brings it all back in one step, which label names.
func (d *Document) Rollback(to Checkpoint, label string) bool {
	d.Commit()
	now, cursor := d.Project(), len(to.steps)-1
	if same(now, to.steps[cursor].project) {
		return false
	}
	d.steps, d.cursor = append(slices.Clone(to.steps), step{label, now}), cursor
	d.notify()
	return true
}

// Unsaved reports whether the project differs from what was last opened or saved.
func (d *Document) Unsaved() bool { return d.saved == nil || !same(*d.saved, d.Project()) }

// MarkSaved records that the current state is on disk.
func (d *Document) MarkSaved() {
	d.commit()
	saved := d.Project()
	d.saved = &saved
	d.notify()
}

// MarkUnsaved records that the project is on no disk, as after a recovery.
func (d *Document) MarkUnsaved() {
	d.saved = nil
	d.notify()
}

func same(a, b project.Project) bool { return reflect.DeepEqual(a, b) }
