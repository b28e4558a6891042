package sheets

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/ui/form"
	"ballast/ui/look"
)

// meaningBar says what one of the sheet's columns means, and lets the designer choose otherwise.
type meaningBar struct {
	view                      *fyne.Container
	columns, meanings, scales *form.DropDown
	scaleBox                  *fyne.Container
	second                    *form.Tick

	table   *sheet.Table
	chosen  sheet.Options
	heading int
	// keys goes with the options of meanings.
	keys []string
}

func newMeaningBar(d *preview) *meaningBar {
	b := &meaningBar{heading: -1}
	choose := func(edit func(*project.ColumnChoice)) {
		d.change(func(r *sheet.Request) {
			choice := r.Choice(b.table.Headings[b.heading].ID)
			edit(&choice)
			r.Reading = r.Choosing(choice)
		})
	}
	b.columns = form.NewDropDown("A column of the sheet. Clicking its heading or a cell picks it too.", b.pick)
	b.meanings = form.NewDropDown("The stat that the column holds.", func(i int) { choose(func(c *project.ColumnChoice) { c.Key = b.keys[i] }) })
	b.scales = form.NewDropDown("Which number without a unit stands for 100%, ×1 or one second.", func(i int) {
		choose(func(c *project.ColumnChoice) { c.Scale = project.Scale(i) })
	})
	b.second = form.NewTick("Second value", "Take 800, not 700, from this column's cells such as 700/800.", func(on bool) {
		choose(func(c *project.ColumnChoice) { c.Second = on })
	})
	b.scaleBox = look.Sized(186, 0, b.scales)
	b.view = look.Row(6, look.Body("Column"), look.Sized(150, 0, b.columns), look.Body("is"), look.Sized(160, 0, b.meanings), b.scaleBox, b.second)
	b.view.Hide()
	return b
}

func (b *meaningBar) show(r reading) {
	b.table, b.chosen = r.Table, r.request.Reading
	hasColumns := r.Table != nil && len(r.Table.Headings) > 0
	look.ShowIf(b.view, hasColumns)
	if !hasColumns {
		return
	}
	if b.heading < 0 || b.heading >= len(b.table.Headings) {
		b.heading = max(0, slices.IndexFunc(b.table.Headings, func(h sheet.Heading) bool { return h.Key == sheet.NameKey }))
	}
	b.pick(b.heading)
}

func (b *meaningBar) pick(heading int) {
	b.heading = heading
	h, taken := b.table.Headings[heading], map[string]bool{}
	headings := make([]string, len(b.table.Headings))
	for i, other := range b.table.Headings {
		if headings[i] = brief(other.ID); taken[headings[i]] {
			headings[i] = other.ID
		}
		taken[headings[i]] = true
	}
	b.columns.SetChoices(headings, heading)

	labels, unit := []string{"Not read", "A stat of my own"}, project.Plain
	b.keys = []string{project.Unused, project.Own}
	for _, c := range b.table.Meanings() {
		if !c.Rare || c.Key == h.Key {
			labels, b.keys = append(labels, project.FreeName(brief(c.Label), labels)), append(b.keys, c.Key)
		}
	}
	picked := slices.Index(b.keys, h.Key)
	if h.Column != nil {
		unit = h.Column.Unit
	}
	if picked < 0 {
		picked = slices.Index(b.keys, project.Own)
	}
	b.meanings.SetChoices(labels, picked)
	b.scales.SetChoices(guessed(project.Scales, int(b.chosen.Choice(h.ID).Scale), scaleWords[h.Scale]))
	b.second.SetValue(h.Second)
	look.ShowIf(b.scaleBox, unit != project.Plain)
	look.ShowIf(b.second, h.Paired && !b.chosen.Second)
	b.view.Refresh()
}
