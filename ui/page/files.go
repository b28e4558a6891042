package page

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"
)

const folderPreference = "folder"

// Folder is where a file dialog starts: the project's folder, else the last one used, else home.
func (e *Env) Folder() string {
	if path := e.Path(); path != "" {
		return filepath.Dir(path)
	}
	if last := e.App.Preferences().String(folderPreference); last != "" && Exists(last) {
		return last
	}
	home, _ := os.UserHomeDir() // Without one, the current folder will do.
	return cmp.Or(home, ".")
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// PickFile asks for a file to read, with one of the extensions.
func (e *Env) PickFile(title string, extensions []string, picked func(path string)) {
	e.showFileDialog(title, extensions, dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			e.Fail("Cannot open the file", err)
		} else if file != nil {
			_ = file.Close() // Nothing was read from it.
			picked(e.chosen(file.URI()))
		}
	}, e.Window))
}

// PickDestination asks where to write a file. The path that it hands on ends in
// one of the extensions, and the designer has agreed to replace what is there.
// The file itself has not been touched.
func (e *Env) PickDestination(title, name string, extensions []string, picked func(path string)) {
	restore := keepFilesClosed()
	save := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		restore()
		if err != nil {
			e.Fail("Cannot use that file", err)
			return
		}
		if file == nil {
			return
		}
		path := e.chosen(file.URI())
		if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			picked(path)
			return
		}
		path += extensions[0]
		e.ConfirmReplace(path, func() { picked(path) })
	}, e.Window)
	save.SetFileName(name)
	e.showFileDialog(title, extensions, save)
	if box, ok := e.Window.Canvas().Focused().(fyne.Shortcutable); ok {
		box.TypedShortcut(&fyne.ShortcutSelectAll{}) // Typing replaces the name.
	}
}

// ConfirmReplace calls write at once if nothing is at path, and otherwise asks first.
func (e *Env) ConfirmReplace(path string, write func()) {
	if !Exists(path) {
		write()
		return
	}
	e.Ask("Replace "+filepath.Base(path)+"?", "There is already a file of that name in "+filepath.Dir(path)+".",
		Answer{Text: "Cancel"}, Answer{Text: "Replace", Do: write})
}

func (e *Env) chosen(uri fyne.URI) string {
	path := filepath.FromSlash(uri.Path())
	e.App.Preferences().SetString(folderPreference, filepath.Dir(path))
	return path
}

func (e *Env) showFileDialog(title string, extensions []string, d *dialog.FileDialog) {
	d.SetTitleText(title)
	if extensions != nil {
		d.SetFilter(storage.NewExtensionFileFilter(extensions))
	}
	d.SetView(dialog.ListView)
	if folder, err := storage.ListerForURI(storage.NewFileURI(e.Folder())); err == nil {
		d.SetLocation(folder)
	}
	e.fileDialog = d
	d.SetOnClosed(func() { e.fileDialog = nil })
	d.Show()
	d.Resize(e.Window.Canvas().Size().SubtractWidthHeight(80, 80).Min(fyne.NewSize(860, 580)))
}

// fileSystem is what Fyne's file dialog uses of the "file" repository.
type fileSystem interface {
	repository.WritableRepository
	repository.ListableRepository
	repository.HierarchicalRepository
}

// keepFilesClosed stops Fyne's save dialog from emptying the chosen file, which
// it does before its callback runs. The swap is process-wide until it is restored.
func keepFilesClosed() (restore func()) {
	files, _ := repository.ForScheme("file") // Every driver registers it.
	repository.Register("file", closedFiles{files.(fileSystem)})
	return func() { repository.Register("file", files) }
}

type closedFiles struct{ fileSystem }

func (closedFiles) Writer(uri fyne.URI) (fyne.URIWriteCloser, error) { return closedFile{uri}, nil }

type closedFile struct{ uri fyne.URI }

func (f closedFile) URI() fyne.URI           { return f.uri }
func (closedFile) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }
func (closedFile) Close() error              { return nil }
