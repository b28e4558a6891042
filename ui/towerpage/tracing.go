package towerpage

import (
	"context"
	"image"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
)

// tracing puts a picture of the game's own map under the tiles.
type tracing struct {
	editor       *mapEditor
	view         *fyne.Container
	pick, remove *look.Button
	fault        *form.Fault
	reader       *task.Latest[image.Image]

	path  string      // of the picture that is shown or being read
	image image.Image // nil until it has been read
	// chosen is set while a picture that the designer has just picked is being read.
	chosen bool
}

func newTracing(m *mapEditor) *tracing {
	t := &tracing{editor: m, fault: form.NewFault()}
	env := m.page.env
	t.reader = task.NewLatest(env.Runner, t.showPicture)
	t.pick = look.Link("", func() { env.PickFile("Choose a picture of the map", store.PictureExtensions, t.choose) }).
		Helped("Show a picture of your map under the tiles, stretched to fit them. It stays out of exports and snapshots.")
	t.remove = look.Link("Remove picture", func() { t.set("remove the picture", "") }).Helped("Stop showing the picture. Its file is left as it is.")
	t.view = look.Column(2, look.Pad(-5, 0, look.Row(0, t.pick, look.Spring(), t.remove)), t.fault.View)
	return t
}

func (t *tracing) choose(path string) {
	t.path, t.chosen = "", true // The file may have changed since it was last read.
	t.set("choose a picture", path)
	t.editor.page.refresh()
}

func (t *tracing) set(label, path string) {
	level := t.editor.page.level().Name
	t.editor.page.env.Edit(label, func(p *project.Project) { p.Sheets.SetPicture(level, path) })
}

func (t *tracing) show(p project.Project) {
	path := p.Sheets.PictureOf(t.editor.page.level().Name)
	look.ShowIf(t.remove, path != "")
	if path == "" {
		t.pick.SetText("Trace over a picture…")
	} else {
		t.pick.SetText("Change picture…")
	}
	if path == t.path {
		return
	}
	t.path, t.image = path, nil
	t.fault.Show("", nil)
	// Reading from another computer would send it the designer's name unasked, whoever wrote the project.
	if volume := filepath.VolumeName(path); !t.chosen && strings.HasPrefix(volume,
		`\\`) && volume != filepath.VolumeName(t.editor.page.env.Folder()) {
		t.fault.View.SetOrHide("The picture is on " + volume + ". Choose it again to show it.")
		path = ""
	}
	t.reader.Submit(func(context.Context) (image.Image, error) {
		if path == "" {
			return nil, nil
		}
		return store.ReadPicture(path)
	})
}

func (t *tracing) showPicture(picture image.Image, err error) {
	if t.reader.Busy() {
		return // Another picture is on its way.
	}
	chosen := t.chosen
	t.image, t.chosen = picture, false
	if err != nil {
		t.fault.Show("The picture is not shown:", err)
	}
	if picture != nil && chosen {
		size := picture.Bounds().Size()
		t.editor.page.editLevel("fit the map to the picture", func(l *project.Level) { l.SuitPicture(size.X, size.Y) })
	}
	t.editor.draw()
}
