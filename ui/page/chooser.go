package page

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/ui/form"
	"ballast/ui/look"
)

const chooserRows = 11

// chooser is the file dialog. Fyne's own takes no typed path, can hardly be
// worked by keyboard, and empties a file as soon as it is chosen for saving.
type chooser struct {
	*Dialog
	// extensions are those of the files to list. With none, only folders are listed.
	extensions []string
	// saving is whether the box names something that need not exist.
	saving bool
	// suggested is the name that the box starts with.
	suggested string
	// take gets the path that the designer settles on. It closes the dialog, or says why not.
	take func(path string) error

	folder          string
	entries, listed []entry
	// marked is the folder that is selected in the list, which Enter goes into.
	marked string

	place, within, empty *look.Text
	list                 *form.List
	name                 *form.TextBox
	accept               *look.Button
	verb                 string
}

// choose opens c on the usual folder, with verb on its button.
func (e *Env) choose(c *chooser, title, verb string) {
	c.verb, c.place, c.empty = verb, look.Body("").Bolded().Shortened(), look.Small("").Wrapped()
	c.within = look.Small("").Shortened()
	c.list = form.NewList(chooserRows, false)
	c.list.Help = "Double-click a folder to go into it."
	c.list.OnSelected = c.mark
	c.list.OnOpened = func(i int) {
		c.mark(i)
		c.confirm()
	}
	c.name = form.NewTextBox("", "Type a name or a whole path, or pick from the list with the up and down arrows. Two dots go up a folder.", form.NewFault())
	c.name.OnEntered = func(text string) error {
		c.name.SetValue(text)
		return nil
	}
	c.name.OnDone, c.name.List = c.confirm, c.list
	c.name.PlaceHolder = "Type a name or a path, or pick one with the arrow keys"

	places := look.MenuLink("Go to one of the usual folders, or to another drive.", c.placeItems)
	places.SetText("Places")
	up := look.IconButton(theme.MoveUpIcon(), "Go up to the folder that holds this one.", func() { c.enter(filepath.Dir(c.folder)) })
	head := look.Row(6, up, look.Grow(1, look.Column(0, c.place, c.within)), places)
	if c.saving {
		head.Add(look.Link("New folder", c.askForFolder).Helped("Make a folder in this one."))
	}
	c.Dialog = &Dialog{Title: title, Width: 680, Focus: c.name, Content: look.Column(8, head,
		look.Card(look.Pad(4, 4, look.Sized(0, chooserRows*form.RowHeight, look.Column(0, c.list, look.Pad(8, 6, c.empty))))),
		look.Row(8, look.Body("Name"), look.Grow(1, c.name)), c.name.Fault.View,
	)}
	c.Button(look.Outline, "Cancel", nil)
	c.accept = look.NewButton(look.Primary, verb, c.confirm)
	c.Buttons = append(c.Buttons, c.accept)
	c.folder = e.Folder()
	c.setName(c.suggested)
	e.Open(c.Dialog)
	c.enter(c.folder)
}

// setName puts text in the box without narrowing the list.
func (c *chooser) setName(text string) {
	c.name.OnChanged = nil
	c.name.SetValue(text)
	c.name.Revert()
	c.name.SelectAll()
	c.name.OnChanged = c.narrow
}

// enter lists another folder, or stays and says why not.
func (c *chooser) enter(folder string) {
	entries, err := readFolder(folder, c.extensions)
	if err == nil {
		c.folder, c.entries = folder, entries
	}
	c.place.SetText(filepath.Base(c.folder))
	c.within.SetText(c.folder)
	if !c.saving {
		c.setName("")
	}
	c.narrow("")
	c.complain(err)
	look.TakeFocus(c.name)
	c.name.SelectAll()
}

// narrow lists what has the typed text in its name. A name to save under narrows nothing.
func (c *chooser) narrow(typed string) {
	c.listed = slices.DeleteFunc(slices.Clone(c.entries), func(e entry) bool {
		return !c.saving && !strings.Contains(strings.ToLower(e.name), strings.ToLower(typed))
	})
	items := make([]form.Item, len(c.listed))
	for i, e := range c.listed {
		items[i] = e.item()
	}
	c.list.SetItems(items)
	c.list.Deselect()
	c.setMarked("")
	c.empty.SetOrHide(c.whyEmpty())
	c.complain(nil)
}

func (c *chooser) whyEmpty() string {
	switch {
	case len(c.listed) > 0:
		return ""
	case len(c.entries) > 0:
		return "No name here has that in it. If it is a path, press Enter."
	case len(c.extensions) == 0:
		return "There are no folders here."
	}
	return "There are no folders here, and no files that end in " + strings.Join(c.extensions, ", ") + "."
}

func (c *chooser) complain(err error) {
	text := ""
	if err != nil {
		text = Sentence(err.Error())
	}
	c.name.Fault.View.SetOrHide(text)
	c.Content.Refresh()
}

func (c *chooser) mark(i int) {
	if e := c.listed[i]; e.isFolder {
		c.setMarked(e.name)
	} else {
		c.setMarked("")
		c.setName(e.name)
	}
}

func (c *chooser) setMarked(folder string) {
	if c.marked = folder; folder != "" {
		c.accept.SetText("Open")
	} else {
		c.accept.SetText(c.verb)
	}
}

// confirm goes into the folder that is marked or typed, or else hands the path over.
func (c *chooser) confirm() {
	typed := strings.Trim(c.name.Text, `" `) // Windows copies a path in quotes.
	path := resolve(c.folder, typed)
	if !c.saving && typed != "" && len(c.listed) == 1 && !Exists(path) {
		path = filepath.Join(c.folder, c.listed[0].name)
	}
	switch {
	case c.marked != "":
		c.enter(filepath.Join(c.folder, c.marked))
	case typed != "" && isFolder(path):
		c.setName(c.suggested)
		c.enter(path)
	case typed == "" && len(c.extensions) > 0:
		c.complain(errors.New("type a name, or pick a file from the list"))
	case !isFolder(filepath.Dir(path)):
		c.complain(errors.New("there is no folder " + filepath.Dir(path)))
	default:
		c.complain(c.take(path))
	}
}

func (c *chooser) placeItems() (items []*fyne.MenuItem) {
	for _, folder := range usualFolders() {
		items = append(items, fyne.NewMenuItem(folder, func() { c.enter(folder) }))
	}
	return items
}

func (c *chooser) askForFolder() {
	box := form.NewTextBox("The name", "What to call the folder.", form.NewFault())
	box.OnEntered = func(name string) error {
		box.SetValue(name)
		return nil
	}
	d := &Dialog{Title: "New folder", Content: box, Focus: box}
	d.Button(look.Outline, "Cancel", nil)
	create := d.Button(look.Primary, "Create", func() {
		folder := filepath.Join(c.folder, box.Text)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			c.complain(err)
			return
		}
		c.enter(folder)
	})
	box.OnDone = create.OnTapped
	c.env.Open(d)
}
