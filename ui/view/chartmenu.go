package view

import (
	"fyne.io/fyne/v2"

	"ballast/ui/look"
	"ballast/ui/page"
)

func (c *Chart) menuItems() []*fyne.MenuItem {
	save := func(extension string) func() {
		return func() { saveBlock(c.env, c.block, "Save the chart", extension) }
	}
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Enlarge", c.enlarge),
		fyne.NewMenuItem("Save as PNG…", save(".png")),
		fyne.NewMenuItem("Save as SVG…", save(".svg")),
	}
}

// enlarge shows the same chart, as live as before, over the whole window.
func (c *Chart) enlarge() {
	c.enlarged = NewChart(c.env)
	c.enlarged.Gestures, c.enlarged.Bare = c.Gestures, true
	c.enlarged.SetBlock(c.block)
	d := &page.Dialog{
		Title: c.block.Title, Content: c.enlarged, Width: 4000, Height: 4000,
		Aside: look.Small(c.block.Caption).Wrapped(), OnClosed: func() { c.enlarged = nil },
	}
	d.Button(look.Primary, "Close", nil)
	c.env.Open(d)
}
