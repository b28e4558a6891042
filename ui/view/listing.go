package view

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/report"
	"ballast/ui/look"
)

// listedRows is the most rows that a listing builds.
const listedRows = 60

// Listing shows a short table whole, under its title, for a panel that scrolls by itself.
func Listing(block report.Block) *fyne.Container {
	t := block.Table
	rows := t.Rows[:min(len(t.Rows), listedRows)]
	layout := &listingLayout{widths: make([]float32, len(t.Columns))}
	cells := container.New(layout)
	add := func(column int, text *look.Text) {
		if t.IsNumeric(column) {
			text.Align = fyne.TextAlignTrailing
		}
		layout.widths[column] = max(layout.widths[column], text.Width())
		cells.Objects = append(cells.Objects, text.Shortened())
	}
	for c, column := range t.Columns {
		add(c, look.Small(column.Heading))
	}
	for _, row := range rows {
		for c, cell := range row {
			text := look.Body(cell.String())
			if text.Bold = t.Columns[c].Heading == "After"; cell.Tone != report.Neutral {
				text.Paint = look.TonePaint(cell.Tone)
			}
			add(c, text)
		}
	}
	caption, rest := look.Small("").Wrapped(), look.Small("")
	caption.SetOrHide(block.Caption)
	if rest.Hide(); len(t.Rows) > len(rows) {
		rest.SetOrHide("and " + report.Count(len(t.Rows)-len(rows), "more row", "more rows"))
	}
	return look.Column(3, look.Heading(block.Title), caption, cells, rest)
}

type listingLayout struct{ widths []float32 }

const listingRowHeight, listingGap = 22, 14

func (l *listingLayout) MinSize(cells []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(200, listingRowHeight*float32(len(cells)/len(l.widths)))
}

func (l *listingLayout) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	widths := fitWidths(l.widths, size.Width-listingGap*float32(len(l.widths)-1), 90)
	var x float32
	for i, cell := range cells {
		column, height := i%len(widths), cell.MinSize().Height
		if column == 0 {
			x = 0
		}
		look.Place(cell, x, listingRowHeight*float32(i/len(widths))+(listingRowHeight-height)/2, widths[column], height)
		x += widths[column] + listingGap
	}
}

// fitWidths shares spare room out, or takes what is lacking from the widest
// columns, so that one long note cuts no name short. None is cut below short.
func fitWidths(natural []float32, room, short float32) []float32 {
	most, left := room, room
	for i, width := range slices.Sorted(slices.Values(natural)) {
		if share := left / float32(len(natural)-i); width > share {
			most, left = share, 0
			break
		}
		left -= width
	}
	widths := make([]float32, len(natural))
	for i, width := range natural {
		widths[i] = min(width, max(most, short)) + left/float32(len(natural))
	}
	return widths
}
