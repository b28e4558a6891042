package sheets

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// destination asks where a file is to go: a box for its path, and Browse.
type destination struct {
	view *fyne.Container
	env  *page.Env
	box  *form.TextBox
	// path keeps the extension that set gave it.
	path  string
	write func()
	// ask is put before a file is replaced.
	ask page.Confirm
}

// newDestination returns one that calls write once the designer has agreed to the path.
func newDestination(env *page.Env, label, help string, write func()) *destination {
	d := &destination{env: env, box: form.NewTextBox("The file", help, form.NewFault()), write: write, ask: env.ConfirmReplace}
	d.box.OnDone, d.box.OnEntered = d.confirm, func(path string) error {
		if path == "" {
			return errors.New("needs a name")
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(d.path), path)
		}
		if extension := filepath.Ext(d.path); !strings.EqualFold(filepath.Ext(path), extension) {
			path += extension
		}
		d.set(path)
		return nil
	}
	browse := look.NewButton(look.Outline, "Browse…", func() {
		env.PickDestinationWith(d.ask, label, filepath.Base(d.path), []string{strings.ToLower(filepath.Ext(d.path))}, func(path string) {
			d.set(path)
			write()
		})
	})
	d.view = look.Column(2, labelled(label, look.Row(8, look.Grow(1, d.box), browse)), d.box.Fault.View)
	return d
}

func (d *destination) set(path string) {
	d.path = path
	d.box.SetValue(path)
}

func (d *destination) confirm() {
	if d.env.FinishTyping() {
		d.ask(d.path, d.write)
	}
}

func labelled(label string, control fyne.CanvasObject) *fyne.Container {
	return look.Row(8, look.Sized(70, 0, look.Body(label)), look.Grow(1, control))
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
