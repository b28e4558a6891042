package slideshow

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
	"ballast/app/paging"
	"ballast/app/report"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// heatSide is the most rows and columns of a heat map that can be read from across a room.
const heatSide = 14

// body is the chart or the table of a slide. One that is too large comes in parts.
type body struct {
	widget.BaseWidget
	zoom        *zoom
	block       report.Block
	part, parts int
	onPart      func(part, parts int)
	onCell      func(row, column string)

	chart *view.Chart
	table *tableSheet
}

func newBody(env *page.Env, z *zoom, onPart func(part, parts int)) *body {
	table := &tableSheet{view: container.NewWithoutLayout(), zoom: z}
	b := &body{zoom: z, onPart: onPart, chart: view.NewChart(env), table: table}
	b.chart.Bare = true
	b.chart.OnTapped = func(probe chart.Probe) {
		heat, at := b.chart.Block().Chart.Heat, probe.Cell
		if heat != nil && at != nil && at.Row < len(heat.Rows) && at.Column < len(heat.Columns) {
			b.onCell(heat.Rows[at.Row], heat.Columns[at.Column])
		}
	}
	b.ExtendBaseWidget(b)
	return b
}

func (b *body) show(block report.Block) {
	b.block = block
	b.Refresh()
}

// turn goes to the next part or the one before, and reports whether there is one.
func (b *body) turn(by int) bool {
	if b.part+by < 0 || b.part+by >= b.parts {
		return false
	}
	b.part += by
	b.Refresh()
	return true
}

func (b *body) CreateRenderer() fyne.WidgetRenderer {
	return &look.Renderer{
		Widget: b,
		Parts:  []fyne.CanvasObject{b.chart, b.table.view},
		Min:    func() fyne.Size { return fyne.NewSquareSize(100) },
		Update: b.update,
	}
}

func (b *body) update(size fyne.Size) {
	look.ShowIf(b.chart, b.block.Chart != nil)
	look.ShowIf(b.table.view, b.block.Chart == nil)
	switch factor := b.zoom.factor; {
	case b.block.Chart != nil:
		parts := paging.Chart(b.block, heatSide)
		b.parts, b.part = len(parts), min(b.part, len(parts)-1)
		b.chart.Zoom = paging.Zoom(parts[b.part].Chart, float64(size.Width), float64(size.Height), float64(factor))
		bleed := 16 * float32(b.chart.Zoom) // The picture's own margin, which may lie in the slide's.
		look.Place(b.chart, -bleed, 0, size.Width+bleed, size.Height)
		b.chart.SetBlock(parts[b.part])
	case b.block.Table != nil:
		height := lettering.Length(size.Height/factor) - 2
		room := paging.Room{Width: lettering.Length(size.Width / factor), FirstHeight: height, Height: height}
		pages := paging.Table(b.block.Table, room, 11, 12, 13, 14, 16)
		b.parts, b.part = len(pages), min(b.part, len(pages)-1)
		b.table.view.Resize(size)
		b.table.show(&pages[b.part])
	case b.block.Summary != nil:
		b.parts, b.part = 1, 0
		b.table.view.Resize(size)
		b.table.show(paging.Summary(b.block.Summary, lettering.Length(size.Width/factor),
			lettering.Length(size.Height/factor)-2, 9, 10, 11, 12, 13, 14))
	default:
		return
	}
	b.onPart(b.part, b.parts)
}

// tableSheet is a [paging.Surface] of texts and rectangles.
type tableSheet struct {
	view  *fyne.Container
	zoom  *zoom
	parts []fyne.CanvasObject
}

// drawable is a page of a table, or a summary.
type drawable interface {
	Draw(paging.Surface, *chart.Palette)
}

func (t *tableSheet) show(page drawable) {
	t.parts = nil
	page.Draw(t, look.Palette())
	t.view.Objects = t.parts
	t.view.Refresh()
}

func (t *tableSheet) place(o fyne.CanvasObject, left, top, width, height lettering.Length) {
	f := t.zoom.factor
	look.Place(o, float32(left)*f, float32(top)*f, float32(width)*f, float32(height)*f)
	t.parts = append(t.parts, o)
}

func (t *tableSheet) Write(line string, style lettering.Style, colour color.NRGBA, left, top lettering.Length) {
	text := &canvas.Text{
		Text:      look.LeftToRight(line),
		Color:     colour,
		TextSize:  t.zoom.typeSize(float32(style.Size)),
		TextStyle: fyne.TextStyle{Bold: style.Bold},
	}
	t.place(text, left, top, style.Width(line), style.Height())
}

func (t *tableSheet) Fill(colour color.NRGBA, left, top, width, height lettering.Length) {
	t.place(canvas.NewRectangle(colour), left, top, width, height)
}
