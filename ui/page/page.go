// Package page is what the window offers to its pages: the document, background
// work, dialogs, and the common shape of inputs on the left and results on the right.
package page

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/system"
)

// Page is one entry of the window's side bar. The window builds it when it is
// first wanted, and anew for each project.
type Page struct {
	View fyne.CanvasObject
	// Show is called with the project when the page comes to the front, and
	// after each edit while it stays there.
	Show func(project.Project)
	// Leave, if set, is called when another page comes to the front.
	Leave func()
	// Subject, if set, returns the report that Export offers first.
	Subject func() (tool report.Tool, name string)
}

// Env is a page's view of the window.
type Env struct {
	App    fyne.App
	Window fyne.Window
	Doc    *document.Document
	// Runner is stopped when another project is opened.
	Runner *task.Runner
	// After is time.AfterFunc, or the clock of a test.
	After func(time.Duration, func()) *time.Timer
	// AskForPath shows the system's file dialog, as [system.AskForPath] does.
	AskForPath func(context.Context, system.FileRequest) (string, error)
	// Path returns the project's file, or "" if it has never been saved.
	Path func() string
	// Say puts a line of good news in the status bar for a few seconds.
	Say func(news string)
	// GoTo brings a tool's page to the front.
	GoTo func(report.Tool)
	// InFront returns the tool whose page is in front, or "" for the Welcome page.
	InFront func() report.Tool
	// Level names the level that the Towers page is on, and ShowLevel turns it to another.
	// The page sets both when it is built.
	Level     func() string
	ShowLevel func(name string)
	// OpenTarget edits a target in a dialog, whose Cancel goes back to before. The Classes page sets it when it is built.
	OpenTarget func(index int, before document.Checkpoint)

	dialogs []*Dialog
	// agreedToReplace is the path that the system's dialog has just given. That dialog has asked about replacing it.
	agreedToReplace string
}

// Edit makes one undoable change, and tells the designer if it is refused.
func (e *Env) Edit(label string, change func(*project.Project)) bool {
	err := e.Doc.Edit(label, change)
	if err != nil {
		e.Fail("Cannot "+label, err)
	}
	return err == nil
}

// FinishTyping enters what is typed, as before a search. It reports false if a box holds
// text that is refused, in which case that box has the keyboard and the status bar says why.
func (e *Env) FinishTyping() bool { return form.FinishTyping(e.Window.Canvas()) == nil }

// AfterTyping runs action once all that is typed has been entered. If some of it is
// refused, the designer chooses between correcting it and going on without it.
func (e *Env) AfterTyping(action func()) {
	refused := form.FinishTyping(e.Window.Canvas())
	if refused == nil {
		action()
		return
	}
	look.DropWarning() // The question says it.
	e.Ask("What you typed has not been entered", refused.Refusal(),
		Answer{Text: "Go on without it", Do: func() {
			refused.Revert()
			e.AfterTyping(action)
		}},
		Answer{Text: "Correct it"})
}

// Split lays a page out: a card of inputs that scroll, with a rule between them
// and foot, if there is one, always in sight below; and the results to its right.
func Split(inputs []fyne.CanvasObject, foot, results fyne.CanvasObject) *fyne.Container {
	return split{share: 0.3, least: 316, most: 400}.of(inputs, foot, results)
}

// WideSplit is [Split] for inputs that need more room, such as formulas.
func WideSplit(inputs []fyne.CanvasObject, results fyne.CanvasObject) *fyne.Container {
	return split{share: 0.4, least: 370, most: 620}.of(inputs, nil, results)
}

func (s split) of(inputs []fyne.CanvasObject, foot, results fyne.CanvasObject) *fyne.Container {
	column := look.Column(10)
	for i, section := range inputs {
		if i > 0 {
			column.Add(look.Rule())
		}
		column.Add(section)
	}
	// The outer column keeps the inner at its least height. Stretched, it would keep its
	// size when a section shrinks, and Fyne would not always lay it out again.
	panel := look.Column(0, look.Grow(1, look.Pane(container.NewVScroll(look.Pad(look.Inset, 10, look.Column(0, column))))))
	if foot != nil {
		panel.Add(look.Rule())
		panel.Add(look.Pad(look.Inset, 8, look.Pane(foot)))
	}
	// The results scroll only if long names have made them taller than the window, which would otherwise grow.
	return container.New(s, look.Card(look.Pad(0, 1, panel)), look.Pane(container.NewVScroll(results)))
}

// split gives the inputs a share of the page's width, within bounds.
type split struct{ share, least, most float32 }

func (s split) MinSize(objects []fyne.CanvasObject) fyne.Size {
	results := objects[1].MinSize()
	return fyne.NewSize(s.least+look.Gap+results.Width, max(results.Height, objects[0].MinSize().Height))
}

func (s split) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := float32(int(min(max(size.Width*s.share, s.least), s.most)))
	look.Place(objects[0], 0, 0, width, size.Height)
	look.Place(objects[1], width+look.Gap, 0, size.Width-width-look.Gap, size.Height)
}
