package ui

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/sheets"
)

var invitations = []struct {
	tool                  report.Tool
	title, pitch, example string
}{
	{report.Classes, "Balance classes", "See exact odds as you drag. Ask for a win chance and get the smallest change that gives it.", assets.FirstExample},
	{report.Curves, "Shape a damage curve", "Decide what x of an attack’s particles deal, so that a lucky dodge does not decide the fight.", assets.CurveExample},
	{report.Duels, "Solve a silent duel", "Learn when to fire as accuracy grows, make the duel fair, and give the enemy its best play.", assets.DuelExample},
	{report.Towers, "Plan tower-defence waves", "Draw a level, get waves whose economy works, and watch them play.", assets.TowerExample},
}

func (w *Window) newWelcomePage(*page.Env) page.Page {
	var cards []fyne.CanvasObject
	for i, invitation := range invitations {
		style := look.Outline
		if i == 0 {
			style = look.Primary
		}
		examples := []fyne.CanvasObject{w.exampleButton(style, invitation.example)}
		examples = append(examples, w.otherExamples(invitation.tool, invitation.example)...)
		content := look.Column(6,
			look.Heading(invitation.title),
			look.Grow(1, look.NewText(invitation.pitch, look.BodySize, look.MutedPaint).Wrapped()),
			look.Pad(0, 2, look.Row(8, examples...)),
		)
		cards = append(cards, look.Grow(1, look.Card(look.Pad(look.Inset+2, look.Inset, content))))
	}
	recent, none := form.NewList(5, false), look.Small("Projects that you open or save will be listed here.")
	recent.OnOpened = func(i int) {
		path := w.recent()[i]
		w.unlessUnsaved(func() { w.open(path) })
	}
	own := look.Card(look.Pad(look.Inset+2, look.Inset-4, look.Section(look.Heading("Your own work"), []fyne.CanvasObject{
		look.Link("New project", w.newProject), look.Link("Open…", w.pickAndOpen),
		look.Link("Import a spreadsheet…", func() {
			w.unlessUnsaved(func() {
				w.replace(project.Project{}, store.File{})
				sheets.Import(w.env)
			})
		}),
	}, look.Pad(-8, 0, recent), none)))
	head := look.Row(look.Inset, icon(56), look.Grow(1, look.Column(0,
		look.NewText("Welcome to Ballast", 22, look.TextPaint).Bolded(),
		look.NewText("Start from an example. Everything can be undone, and the line at the foot of the window explains whatever you point at.",
			look.BodySize, look.MutedPaint).Wrapped(),
	)), look.Link("Read the manual", w.openManual))
	column := look.Column(look.Gap,
		look.Pad(0, look.Gap, head),
		look.Panes(look.Gap, cards[:2]...),
		look.Panes(look.Gap, cards[2:]...),
		own,
		tips(),
	)
	centred := look.Panes(0, look.Spring(), look.Sized(850, 0, column), look.Spring())
	return page.Page{
		View: container.NewVScroll(look.Column(0, look.Spring(), centred, look.Grow(2, look.Spring()))),
		Show: func(project.Project) {
			var items []form.Item
			for _, path := range w.recent() {
				items = append(items, form.Item{Title: filepath.Base(path), Detail: filepath.Dir(path)})
			}
			recent.SetItems(items)
			look.ShowIf(none, len(items) == 0)
		},
	}
}

// tips tells of what every tool has and no page shows.
func tips() fyne.CanvasObject {
	tip := func(title, text string) fyne.CanvasObject {
		return look.Grow(1, look.Column(2, look.Body(title).Bolded(), look.Small(text).Wrapped()))
	}
	return look.Pad(look.Inset+2, 6, look.Panes(2*look.Gap,
		tip("Keep your spreadsheet", "Import it, balance it here, and File › Update My Sheet writes a copy with only the numbers changed."),
		tip("Take a snapshot first", "Review then shows what your changes did, writes the patch notes and presents them."),
		tip("Work by keyboard", "Tab moves to the next control and F6 to the next part of a page. The menus show the other keys."),
	))
}

func (w *Window) exampleButton(style look.Style, name string) *look.Button {
	p := example(name)
	return look.NewButton(style, p.Name, func() { w.openExample(name) }).Helped(p.Notes)
}

// otherExamples is a menu of the tool's examples but one, if there are any.
func (w *Window) otherExamples(tool report.Tool, but string) []fyne.CanvasObject {
	var items []*fyne.MenuItem
	for _, name := range assets.ExampleNames() {
		if p := example(name); name != but && mainTool(p.Design) == tool {
			items = append(items, fyne.NewMenuItem(p.Name, func() { w.openExample(name) }))
		}
	}
	if len(items) == 0 {
		return nil
	}
	more := look.Link("More examples", nil)
	more.OnTapped = func() { more.ShowMenu(items...) }
	return []fyne.CanvasObject{more}
}
