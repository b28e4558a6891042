package sheets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/ui/look"
	"ballast/ui/page"
)

// listedNotes is the most that a list builds rows for.
const listedNotes = 80

// noteList tells of all that was guessed or stands in the way.
type noteList struct {
	view    *fyne.Container
	heading *look.Text
	rows    *fyne.Container
	scroll  *container.Scroll
	// action gives the link that goes with a note, or nil.
	action func(sheet.Note) (label string, do func())
}

func newNoteList(action func(sheet.Note) (string, func())) *noteList {
	l := &noteList{heading: look.Small("").Bolded(), rows: look.Column(3), action: action}
	l.scroll = container.NewVScroll(look.Pad(look.Gap, 6, l.rows))
	l.view = look.Column(3, l.heading, look.Sized(0, 124, look.Card(look.Pad(1, 1, l.scroll))))
	l.view.Hide()
	return l
}

func (l *noteList) show(notes sheet.Notes) {
	var counts []string
	if n := len(notes.Errors()); n > 0 {
		counts = append(counts, report.Thousands(int64(n))+" to settle")
	}
	if n := len(notes.Warnings()); n > 0 {
		counts = append(counts, report.Count(n, "note", "notes")+" to look over")
	}
	l.heading.SetText(strings.Join(counts, ", and "))
	l.rows.Objects = nil
	for _, n := range notes[:min(len(notes), listedNotes)] {
		l.rows.Objects = append(l.rows.Objects, l.row(n))
	}
	if more := len(notes) - listedNotes; more > 0 {
		l.rows.Add(look.Small("and " + report.Thousands(int64(more)) + " more"))
	}
	look.ShowIf(l.view, len(notes) > 0)
	l.scroll.ScrollToTop()
	l.scroll.Refresh()
}

func (l *noteList) row(n sheet.Note) fyne.CanvasObject {
	text, paint := n.Text, look.TextPaint
	if n.IsError {
		paint = look.BadPaint
		if advice := n.Remedy.Advice(); advice != "" {
			text += "; " + advice
		}
	} else if n.LeavesOut {
		paint = look.BadPaint
	}
	if text = page.Sentence(text); n.Place != "" {
		text = n.Place + ": " + text
	}
	row := look.Row(8, look.Grow(1, look.NewText(text, look.BodySize-0.5, paint).Wrapped()))
	if label, do := l.action(n); do != nil {
		row.Add(look.Sized(64, 20, look.Link(label, do).Helped("Settle this, or go to its cell or to the choice that settles it.")))
	}
	return row
}
