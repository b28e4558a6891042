package reviewpage

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/export"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// shownNotes is the most lines that the page lays out. Copy and Save take them all.
const shownNotes = 200

// notesPanel shows the patch notes, to copy or save.
type notesPanel struct {
	env         *page.Env
	view, lines *fyne.Container
	since       *look.Text
	outOfPlay   *form.Tick

	// tellsOutOfPlay lets the notes tell of classes that are not in play.
	tellsOutOfPlay bool
	game, baseline string
	notes          review.PatchNotes
}

func newNotesPanel(env *page.Env, refresh func()) *notesPanel {
	n := &notesPanel{env: env, lines: look.Column(6), since: look.Small("").Shortened()}
	n.outOfPlay = form.NewTick(outOfPlayLabel, outOfPlayHelp, func(on bool) {
		n.tellsOutOfPlay = on
		refresh()
	})
	head := look.Row(8,
		look.Grow(1, look.Column(0, look.Heading("Patch notes"), n.since)),
		n.outOfPlay,
		look.NewButton(look.Outline, "Copy", n.copy).Helped("Copy the patch notes as Markdown."),
		look.NewButton(look.Outline, "Save…", n.save).Helped("Save the patch notes as a Markdown file."),
	)
	content := look.Column(look.Gap, head, look.Rule(), look.Grow(1, container.NewVScroll(n.lines)))
	n.view = look.Card(look.Pad(look.Inset, look.Gap, content))
	return n
}

func (n *notesPanel) show(notes review.PatchNotes, baseline string) {
	n.baseline = baseline
	n.since.SetText(review.Since(baseline) + " that players will notice")
	if slices.Equal(notes, n.notes) && len(n.lines.Objects) > 0 {
		return
	}
	var lines []fyne.CanvasObject
	for i, note := range notes[:min(len(notes), shownNotes)] {
		if i == 0 || note.Group != notes[i-1].Group {
			lines = append(lines, look.Pad(0, 2, look.Heading(note.Group)))
		}
		lines = append(lines, look.Body(note.String()).Wrapped())
	}
	switch more := len(notes) - shownNotes; {
	case more > 0:
		lines = append(lines, look.Small("Copy or save the notes for "+report.Count(more, "more line.", "more lines.")))
	case len(notes) == 0:
		lines = append(lines, look.Small(review.NoNotes))
	}
	n.notes, n.lines.Objects = notes, lines
	n.view.Refresh()
}

func (n *notesPanel) copy() {
	n.env.App.Clipboard().SetContent(n.notes.Markdown(n.game, n.baseline))
	n.env.Say("Copied the patch notes.")
}

func (n *notesPanel) save() {
	text := n.notes.Markdown(n.game, n.baseline)
	n.env.PickDestination("Save the patch notes", export.FileName(strings.TrimSpace(n.game+" patch notes"))+".md", []string{".md"}, func(path string) {
		n.write(store.Content{Path: path, Data: []byte(text)})
	})
}

func (n *notesPanel) write(file store.Content) {
	guard := export.Guard(n.env.Doc.Project().Sheets, store.Agreed)
	if err := guard.Write(context.Background(), file); err != nil {
		n.env.FailOrRetry("Nothing was saved", err, func() { n.write(file) })
		return
	}
	n.env.Say("Saved " + filepath.Base(file.Path) + " in " + filepath.Dir(file.Path))
}
