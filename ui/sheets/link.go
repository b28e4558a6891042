package sheets

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/ui/look"
	"ballast/ui/page"
)

// watchEvery is how often the linked files are looked at.
const watchEvery = 2 * time.Second

// Link is the top bar's part that names the project's sheet, and offers its changes once the file has some.
type Link struct {
	View       *fyne.Container
	name, take *look.Button

	env *page.Env
	// seen has each linked file as it was when it was last compared with the project.
	seen map[string]fileState
	// isWatching is set while a look at the files is due or under way.
	isWatching bool
}

// fileState is what tells that a file was saved, and what that would change in the project.
type fileState struct {
	size     int64
	modified time.Time
	changes  int
	// needsLook is set if the changes cannot be taken without the preview.
	needsLook bool
}

func (s fileState) hasNews() bool { return s.changes > 0 || s.needsLook }

// NewLink returns one whose buttons act through guard, which holds them back while the window is busy.
func NewLink(guard func(func()) func()) *Link {
	l := &Link{}
	l.name = look.MenuLink("The sheet that this project is linked to. Write your changes into it, or read it again.", func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("Update my sheet…", guard(func() { Update(l.env) })),
			fyne.NewMenuItem("Read it again…", guard(func() { ImportFile(l.env, l.file()) })),
		}
	})
	l.take = look.NewButton(look.Primary, "", guard(l.takeChanges)).Helped("The file has been saved with other values. One Undo takes them back.")
	l.take.Shortens = true
	l.View = look.Row(4, l.name, l.take)
	l.View.Hide()
	return l
}

// Show follows the open project.
func (l *Link) Show(env *page.Env) {
	if env != l.env {
		l.env, l.seen, l.isWatching = env, map[string]fileState{}, false
	}
	for file, state := range l.seen {
		if state.hasNews() { // The edit may have been the import of this news.
			state.modified = time.Time{}
			l.seen[file] = state
		}
	}
	l.refresh()
	l.watch()
}

// files lists those that tables were imported from, the classes' first.
func (l *Link) files() (files []string) {
	for _, kind := range sheet.Kinds {
		if m, _ := l.env.Doc.Project().Sheets.Mapping(kind.Key); m.File != "" && !slices.Contains(files, m.File) {
			files = append(files, m.File)
		}
	}
	return files
}

// file is the first that has news, or else the first, or "".
func (l *Link) file() string {
	files := append(l.files(), "")
	return files[max(0, slices.IndexFunc(files, func(file string) bool { return l.seen[file].hasNews() }))]
}

func (l *Link) refresh() {
	const longestName = 24
	file := l.file()
	l.name.SetText(report.Cut(filepath.Base(file), longestName))
	if state := l.seen[file]; state.needsLook {
		l.take.SetText("See its changes")
	} else {
		l.take.SetText("Take " + report.Count(state.changes, "change", "changes"))
	}
	look.ShowIf(l.take, l.seen[file].hasNews())
	look.ShowIf(l.View, file != "")
}

// watch looks at the files in a while, and again and again for as long as there are any.
func (l *Link) watch() {
	if l.isWatching || l.file() == "" {
		return
	}
	l.isWatching = true
	env := l.env
	env.After(watchEvery, func() { env.Runner.Post(l.look) })
}

func (l *Link) look() {
	p, files := l.env.Doc.Project(), l.files()
	before := make([]fileState, len(files))
	for i, file := range files {
		before[i] = l.seen[file]
	}
	inBackground(l.env, func() (map[string]fileState, error) {
		now := map[string]fileState{}
		for i, file := range files {
			now[file] = stateOf(file, before[i], p)
		}
		return now, nil
	}, func(now map[string]fileState, _ error) {
		hadNews := l.seen[l.file()].hasNews()
		l.seen, l.isWatching = now, false
		if hadNews || l.seen[l.file()].hasNews() {
			l.refresh()
			l.env.Window.Content().Refresh()
		}
		l.watch()
	})
}

// stateOf compares a file with the project, if it has been saved since before. A file that is gone has no news.
func stateOf(file string, before fileState, p project.Project) fileState {
	info, err := os.Stat(file)
	if err != nil {
		return fileState{}
	}
	if info.Size() == before.size && info.ModTime().Equal(before.modified) {
		return before
	}
	state := fileState{size: info.Size(), modified: info.ModTime()}
	if source, err := sheet.Load(file); err == nil {
		_, state.changes, state.needsLook = withChanges(p, source, file)
	}
	return state
}

// withChanges returns the project with each table that it has from a file read again, and counts the changes.
// needsLook is set if something is to be settled, or a row would be left out that the project has.
func withChanges(p project.Project, source *sheet.Source, file string) (_ project.Project, changes int, needsLook bool) {
	p = p.Clone()
	for _, m := range slices.Clone(p.Sheets.Mappings) {
		if _, isRecorded := p.Sheets.Baseline(m.Kind, source.Name); m.File != file || !isRecorded {
			continue
		}
		r := read(context.Background(), source, sheet.Request{Mapping: m, Remembered: p.Sheets}, p.Design)
		changes += len(r.Changes)
		needsLook = needsLook || r.Err() != nil || r.LeftOut() > 0 && len(r.Changes) > 0
		r.apply(&p, source, file)
	}
	return p, changes, needsLook
}

// takeChanges reads the file as it is now, and merges it if that needs no choice.
func (l *Link) takeChanges() {
	env, file := l.env, l.file()
	inBackground(env, func() (*sheet.Source, error) { return sheet.Load(file) }, func(source *sheet.Source, err error) {
		if err != nil {
			env.Fail("Cannot read "+filepath.Base(file), err)
			return
		}
		merged, changes, needsLook := withChanges(env.Doc.Project(), source, file)
		if needsLook {
			openPreview(env, source, file)
			return
		}
		delete(l.seen, file)
		if env.Edit("take the changes of "+source.Name, func(p *project.Project) { *p = merged }) {
			env.Say("Took " + report.Count(changes, "change", "changes") + " from " + source.Name + ". Undo takes them back.")
		}
	})
}
