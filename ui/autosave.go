package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/page"
)

// autosave keeps a recovery copy of unsaved work, written in the background after
// each edit. It never writes the project's own file.
type autosave struct {
	window *Window
	folder string
	writer *task.Latest[struct{}]
	warned bool
	kept   bool // whether a copy has been asked for since the last clearing

	mu     sync.Mutex // guards what follows, against the writer
	copy   *store.Recovery
	closed bool
}

func newAutosave(w *Window) *autosave {
	a := &autosave{window: w, folder: filepath.Join(w.options.Folder, "recovery")}
	a.writer = task.NewLatest(w.runner, func(_ struct{}, err error) {
		if err != nil && !a.warned {
			a.warned = true
			w.env.Fail("There is no recovery copy", fmt.Errorf("%w. Save often: after a crash, unsaved edits could not be offered back", err))
		}
	})
	return a
}

func (a *autosave) follow(p project.Project, unsaved bool) {
	if !unsaved && !a.kept {
		return
	}
	a.kept = unsaved
	work := store.Work{Project: p, File: a.window.file, Time: time.Now()}
	a.writer.Submit(func(context.Context) (_ struct{}, err error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.copy == nil && !a.closed {
			a.copy, err = store.NewRecovery(a.folder)
		}
		switch {
		case err != nil || a.closed:
		case unsaved:
			err = a.copy.Keep(work)
		default:
			err = a.copy.Clear()
		}
		return struct{}{}, err
	})
}

// adopt discards this window's copy, and keeps later edits in next, which may be nil.
func (a *autosave) adopt(next *store.Recovery) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.copy != nil {
		discard(a.copy)
	}
	a.copy, a.closed = next, next == nil
}

// close removes the copy: the designer has saved the work, or given it up.
func (a *autosave) close() { a.adopt(nil) }

func discard(r *store.Recovery) {
	if err := errors.Join(r.Clear(), r.Release()); err != nil {
		fyne.LogError("cannot remove a recovery copy", err) // At worst it is offered once more.
	}
}

// offerAbandoned offers back work that was unsaved when its window died. Work
// that is neither restored nor discarded is offered again at the next start.
func (a *autosave) offerAbandoned() { a.offer(store.Abandoned(a.folder)) }

func (a *autosave) offer(copies []*store.Recovery) {
	if len(copies) == 0 {
		return
	}
	w, found := a.window, copies[0]
	drop := page.Answer{Text: "Discard", Do: func() {
		discard(found)
		a.offer(copies[1:])
	}}
	later := page.Answer{Text: "Not now"}
	work, err := found.Work()
	if err != nil {
		w.env.Ask("Unsaved work was found, but cannot be read", page.Sentence(err.Error()), drop, later)
		return
	}
	name := cmp.Or(work.Project.Name, fileStem(work.File.Path), "Untitled")
	w.env.Ask("Restore your unsaved work?",
		fmt.Sprintf("Ballast did not close properly. It kept “%s” as it was on %s.", name, work.Time.Format("2 January at 15:04")),
		drop, later, page.Answer{Text: "Restore", Do: func() {
			w.replace(work.Project, work.File)
			a.adopt(found)
			w.doc.MarkUnsaved()
		}})
}
