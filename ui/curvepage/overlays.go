package curvepage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/form"
	"ballast/ui/look"
)

// overlayPanel chooses which other curves are drawn beside the selected one.
type overlayPanel struct {
	view *fyne.Container
	page *curvePage
	list *form.List
	none *look.Text
	rows []int // the curve behind each item
}

func newOverlayPanel(c *curvePage) *overlayPanel {
	o := &overlayPanel{page: c, list: form.NewList(5, false), none: look.Small("Duplicate this curve to try a change beside it.").Wrapped()}
	o.list.Help, o.list.OnOpened = "Click a curve to draw it on the charts, or to take it off.", o.toggle
	o.view = look.Section(look.Heading("Compare with"), nil, look.Pad(-8, 0, o.list), o.none)
	return o
}

func (o *overlayPanel) toggle(item int) {
	o.page.env.Edit("change the comparison", func(p *project.Project) {
		c := &p.Curves[o.rows[item]]
		c.Overlaid = !c.Overlaid
	})
}

func (o *overlayPanel) show(p project.Project) {
	var items []form.Item
	o.rows = nil
	for i, c := range p.Curves {
		if i == o.page.picker.Selected() {
			continue
		}
		item := form.Item{Dot: look.BorderPaint, Title: c.Name, Detail: "click to show"}
		if c.Overlaid {
			item.Dot, item.Detail = look.InkPaint(report.Ink(i)), "on the charts"
		}
		items, o.rows = append(items, item), append(o.rows, i)
	}
	o.list.SetItems(items)
	look.ShowIf(o.list, len(items) > 0)
	look.ShowIf(o.none, len(items) == 0)
}
