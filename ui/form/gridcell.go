package form

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"ballast/app/report"
	"ballast/ui/look"
)

const iconWidth = 14

type cellIcons struct{ ticked, unticked, lock, rising, falling fyne.Resource }

// icons waits for its first use, since Fyne's icons need a running application.
var icons = sync.OnceValue(func() cellIcons {
	return cellIcons{
		ticked:   theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon()),
		unticked: theme.NewDisabledResource(theme.CheckButtonIcon()),
		lock:     theme.NewDisabledResource(look.LockedIcon),
		rising:   theme.NewPrimaryThemedResource(theme.MenuDropUpIcon()),
		falling:  theme.NewPrimaryThemedResource(theme.MenuDropDownIcon()),
	}
})

// gridCell is the parts that show one cell. They are reused as the grid scrolls.
type gridCell struct {
	back *canvas.Rectangle
	text *look.Text
	icon *canvas.Image
}

func newGridCell() *gridCell {
	return &gridCell{&canvas.Rectangle{}, look.Body("").Shortened(), &canvas.Image{}}
}

func (c *gridCell) show(cells *gridCells, at report.GridPlace, position fyne.Position, size fyne.Size) []fyne.CanvasObject {
	g, p := cells.grid, look.Palette()
	column := g.columns[at.Column]
	c.back.FillColor, c.back.StrokeColor, c.back.StrokeWidth = p.Card, p.Grid, 0.5
	switch {
	case at.Row < 0:
		c.back.FillColor = p.Field
	case g.selected(at):
		c.back.FillColor = p.AccentSoft
	}
	if at == g.cursor && cells.focused {
		c.back.StrokeColor, c.back.StrokeWidth = p.Accent, 1.5
	}
	look.Place(c.back, position.X, position.Y, size.Width, size.Height)
	c.back.Refresh()

	icon := c.fill(column, at.Row)
	left, width := position.X+cellMargin, size.Width-2*cellMargin
	parts := []fyne.CanvasObject{c.back, c.text}
	if icon != nil {
		side, x := float32(iconWidth), left+width-iconWidth
		switch {
		case at.Row >= 0 && column.Ticked != nil:
			side, x = 18, left
		case column.Numeric:
			x, left = left-2, left+iconWidth
		}
		width -= iconWidth
		look.Place(c.icon, x, position.Y+(size.Height-side)/2, side, side)
		if c.icon.Resource != icon {
			c.icon.Resource = icon
			c.icon.Refresh()
		}
		parts = append(parts, c.icon)
	}
	height := c.text.MinSize().Height
	look.Place(c.text, left, position.Y+(size.Height-height)/2, width, height)
	c.text.Refresh()
	return parts
}

// fill sets the cell's text, and returns its icon, if it has one.
func (c *gridCell) fill(column GridColumn, row int) fyne.Resource {
	t := c.text
	t.Text, t.TypeSize, t.Bold, t.Paint, t.Align = "", look.BodySize, false, look.TextPaint, fyne.TextAlignLeading
	if column.Numeric {
		t.Align = fyne.TextAlignTrailing
	}
	switch {
	case row < 0:
		t.Text, t.TypeSize, t.Bold, t.Paint = column.Heading, look.SmallSize, true, look.MutedPaint
		if column.Sorted && column.Descending {
			return icons().falling
		} else if column.Sorted {
			return icons().rising
		}
	case column.Ticked != nil && column.Ticked(row):
		return icons().ticked
	case column.Ticked != nil:
		return icons().unticked
	default:
		if t.Text = column.Text(row); column.Tone != nil && column.Tone(row) != report.Neutral {
			t.Paint = look.TonePaint(column.Tone(row))
		}
		if column.Locked != nil && column.Locked(row) {
			return icons().lock
		}
	}
	return nil
}
