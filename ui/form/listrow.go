package form

import (
	"image/color"

	"fyne.io/fyne/v2"

	"ballast/app/chart"
	"ballast/app/report"
	"ballast/ui/look"
)

// Item is one entry of a [List].
type Item struct {
	Dot           look.Paint // nil for none
	Title, Detail string     // at the left and at the right
	// Under and UnderDetail are the second line, in a list that has one.
	Under, UnderDetail string
	Tone               report.Tone // of UnderDetail
	Faint              bool
}

type rowState struct{ selected, hovered, focused bool }

// listRow is the parts that show one item. They are reused as the list scrolls.
type listRow struct {
	back, dot                         *look.Box
	title, detail, under, underDetail *look.Text
	parts                             []fyne.CanvasObject
}

func newListRow() *listRow {
	r := &listRow{
		back: look.NewBox(nil, nil, 6), dot: look.NewBox(nil, nil, 5),
		title: look.Body("").Shortened(), detail: look.Small("").Shortened(),
		under: look.Small("").Shortened(), underDetail: look.Small(""),
	}
	r.detail.Align, r.underDetail.Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	r.parts = []fyne.CanvasObject{r.back, r.dot, r.title, r.detail, r.under, r.underDetail}
	return r
}

func (r *listRow) show(item Item, state rowState) {
	var fill, edge look.Paint
	switch {
	case state.selected:
		fill = func(p *chart.Palette) color.NRGBA { return p.AccentSoft }
	case state.hovered:
		fill = look.FieldPaint
	}
	if state.focused {
		edge = func(p *chart.Palette) color.NRGBA { return look.Fade(p.Accent, 0.6) }
	}
	r.back.SetPaints(fill, edge)
	r.dot.SetPaints(item.Dot, nil)
	ink, tone := look.TextPaint, look.MutedPaint
	if item.Faint {
		ink = look.MutedPaint
	}
	if item.Tone != report.Neutral {
		tone = look.TonePaint(item.Tone)
	}
	if twoLines := item.Under != ""; twoLines != r.detail.Bold {
		r.detail.Bold, r.detail.TypeSize, r.detail.Paint = false, look.SmallSize, look.MutedPaint
		if twoLines {
			r.detail.Bold, r.detail.TypeSize, r.detail.Paint = true, look.BodySize, look.TextPaint
		}
	}
	r.title.Text, r.title.Paint, r.underDetail.Paint = item.Title, ink, tone
	r.detail.Text, r.under.Text, r.underDetail.Text = item.Detail, item.Under, item.UnderDetail
}

func (r *listRow) place(y float32, size fyne.Size) {
	const margin = 8
	look.Place(r.back, 0, y, size.Width, size.Height)
	left, right := float32(margin), size.Width-margin
	titleHeight, underHeight := r.title.MinSize().Height, float32(0)
	if r.under.Text != "" {
		underHeight = r.under.MinSize().Height
	}
	y += (size.Height - titleHeight - underHeight) / 2
	look.Place(r.dot, left+2, y+titleHeight/2-5, 10, 10)
	if r.dot.Fill != nil {
		left += 20
	}
	// A long name shortens the detail, but never to less than two fifths of the row.
	detailWidth := min(r.detail.Width(), max((right-left)*0.4, right-left-r.title.Width()-margin))
	detailHeight := r.detail.MinSize().Height
	look.Place(r.title, left, y, right-left-detailWidth-margin, titleHeight)
	look.Place(r.detail, right-detailWidth, y+(titleHeight-detailHeight)/2, detailWidth, detailHeight)
	underWidth := r.underDetail.Width()
	look.Place(r.under, left, y+titleHeight, right-left-underWidth-margin, underHeight)
	look.Place(r.underDetail, right-underWidth, y+titleHeight, underWidth, underHeight)
	for _, part := range r.parts {
		part.Refresh()
	}
}
