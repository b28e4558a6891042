package page

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/system"
)

const chooserRows = 11

// chooser is the file dialog for a Linux desktop that has no portal. Fyne's own takes no typed
// path, can hardly be worked by keyboard, and empties a file as soon as it is chosen for saving.
type chooser struct {
	*Dialog
	request system.FileRequest
	// take gets the path that the designer settles on.
	take func(path string)

	folder string
	place  *look.Text
	list   *form.List
	name   *form.TextBox
}

func (e *Env) openChooser(request system.FileRequest, take func(path string)) *Dialog {
	c := &chooser{request: request, take: take, folder: request.Folder, place: look.Body("").Bolded().Shortened()}
	c.list = form.NewList(chooserRows, false)
	c.list.Help = "Double-click a folder to go into it. The two dots go up a folder."
	c.list.OnSelected = func(i int) { c.setName(c.list.Items()[i].Title) }
	c.list.OnOpened = func(i int) {
		c.list.OnSelected(i)
		c.confirm()
	}
	c.name = form.NewTextBox("", "Type a name or a whole path, or pick from the list with the up and down arrows.", form.NewFault())
	c.name.OnEntered = func(text string) error {
		c.name.SetValue(text)
		return nil
	}
	c.name.OnDone, c.name.List = c.confirm, c.list
	c.Dialog = &Dialog{Title: request.Title, Width: 680, Focus: c.name, Content: look.Column(8, c.place,
		look.Card(look.Pad(4, 4, look.Sized(0, chooserRows*form.RowHeight, look.Column(0, c.list)))),
		look.Row(8, look.Body("Name"), look.Grow(1, c.name)), c.name.Fault.View,
	)}
	verbs := map[system.Purpose]string{system.OpenFile: "Open", system.SaveFile: "Save", system.ChooseFolder: "Use this folder"}
	c.Button(look.Outline, "Cancel", nil)
	c.Buttons = append(c.Buttons, look.NewButton(look.Primary, verbs[request.Purpose], c.confirm))
	e.Open(c.Dialog)
	c.complain(c.enter(c.folder))
	return c.Dialog
}

func (c *chooser) setName(text string) {
	c.name.SetValue(text)
	c.name.Revert()
	c.name.SelectAll()
}

// enter lists another folder: the folders in it, and then the files that are wanted. Hidden ones are left out.
func (c *chooser) enter(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	folders := []form.Item{{Title: "../", Detail: "Up a folder", Dot: look.AccentPaint}}
	var files []form.Item
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case isFolder(filepath.Join(folder, name)):
			folders = append(folders, form.Item{Title: name + "/", Detail: "Folder", Dot: look.AccentPaint})
		case HasExtension(name, c.request.Extensions):
			files = append(files, form.Item{Title: name, Dot: look.BorderPaint})
		}
	}
	c.folder = folder
	c.place.SetText(folder)
	c.list.SetItems(append(folders, files...))
	c.list.Deselect()
	look.TakeFocus(c.name)
	c.setName(c.request.Name)
	return nil
}

func (c *chooser) complain(err error) {
	text := ""
	if err != nil {
		text = Sentence(err.Error())
	}
	c.name.Fault.View.SetOrHide(text)
	c.Content.Refresh()
}

// confirm goes into the folder that the box names, or else hands the path over.
func (c *chooser) confirm() {
	typed := strings.Trim(c.name.Text, `" `)
	path := resolve(c.folder, typed)
	switch purpose := c.request.Purpose; {
	case typed == "" && purpose != system.ChooseFolder:
		c.complain(errors.New("type a name, or pick a file from the list"))
	case typed != "" && isFolder(path):
		c.complain(c.enter(path))
	case typed != "" && purpose == system.ChooseFolder:
		c.complain(errors.New("there is no folder " + path))
	case !isFolder(filepath.Dir(path)):
		c.complain(errors.New("there is no folder " + filepath.Dir(path)))
	case purpose == system.OpenFile && !Exists(path):
		c.complain(errors.New("there is no file " + path))
	default:
		c.take(path)
	}
}

// resolve returns the path that typed stands for in folder. ~ is the home folder.
func resolve(folder, typed string) string {
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
