package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/ui/look"
	"ballast/ui/reviewpage"
	"ballast/ui/sheets"
)

// topBar names the project, and has the actions that belong to no one page.
type topBar struct {
	window      *Window
	view, title *fyne.Container
	name, state *look.Text
	undo, redo  *look.Button
	baseline    *reviewpage.BaselineChip
	variables   *variableBar
	sheet       *sheets.Link
}

func newTopBar(w *Window) *topBar {
	b := &topBar{
		window:    w,
		variables: newVariableBar(w.doc),
		sheet:     sheets.NewLink(w.unlessBusy),
		name:      look.NewText("", look.TitleSize, look.TextPaint).Bolded().Shortened(),
		state:     look.Small(""),
		undo:      look.NewButton(look.Flat, "Undo", w.undo),
		redo:      look.NewButton(look.Flat, "Redo", w.redo),
	}
	b.baseline = reviewpage.NewBaselineChip(func() { reviewpage.Unpin(w.env) })
	b.title = container.New(titleLayout{b}, b.name, b.state)
	b.view = container.NewStack(look.NewBox(look.CardPaint, nil, 0), look.Pad(look.Inset, 6, look.Row(4,
		look.Grow(1, look.Yielding(80, 200, b.title)), b.sheet.View, b.variables.view, b.baseline.View, b.undo, b.redo,
		look.NewButton(look.Flat, "Snapshot", w.unlessBusy(func() { reviewpage.TakeSnapshot(w.env) })).
			Helped("Keep the numbers as they are now, to compare with or go back to."),
		look.NewButton(look.Flat, "Import", w.unlessBusy(func() { sheets.Import(w.env) })).Helped("Read stats from your spreadsheet."),
		look.NewButton(look.Flat, "Export", w.unlessBusy(w.export)).Helped("Write a stat sheet, a chart or a hand-out."),
		look.NewButton(look.Outline, "Present", w.unlessBusy(w.present)).Helped("Show the results full screen, with live sliders."),
	)))
	return b
}

func (b *topBar) show(name string, unsaved bool) {
	state := ""
	if unsaved {
		state = "edited"
	}
	b.name.SetText(name)
	b.state.SetText(state)
	b.baseline.Show(b.window.doc.Project().Review.Pinned)
	b.sheet.Show(b.window.env)
	b.view.Refresh()
	b.title.Layout.Layout(nil, b.title.Size())
	undo, redo := b.window.doc.UndoLabel(), b.window.doc.RedoLabel()
	b.undo.Help, b.redo.Help = "Undo "+undo, "Redo "+redo
	b.undo.SetEnabled(undo != "")
	b.redo.SetEnabled(redo != "")
}

// titleLayout keeps "edited" right after the name, however long that is.
type titleLayout struct{ bar *topBar }

func (titleLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, look.Control+2) }

func (l titleLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	name, state := l.bar.name.MinSize(), l.bar.state.MinSize()
	width := min(l.bar.name.Width(), size.Width-state.Width-look.Inset)
	look.Place(l.bar.name, 0, (size.Height-name.Height)/2, width, name.Height)
	look.Place(l.bar.state, width+10, (size.Height-state.Height)/2+2, state.Width, state.Height)
}
