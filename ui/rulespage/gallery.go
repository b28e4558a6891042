package rulespage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// galleryDialog offers the ready-made effects, and asks which classes have the one that is picked.
type galleryDialog struct {
	effects []project.GalleryEffect
	usualHP float64

	picked int
	amount float64
	ticked []bool // by class

	title, about *look.Text
	amountRow    *fyne.Container
}

// openGallery calls added with the name of the first effect that it has added.
func openGallery(r *rulesPage, added func(name string)) {
	design := r.env.Doc.Project().Design
	g := &galleryDialog{
		effects: store.Gallery(), usualHP: game.UsualHP(design), amountRow: look.Column(2),
		title: look.Heading(""), about: look.NewText("", look.BodySize, look.MutedPaint).Wrapped(),
	}
	list := form.NewList(len(g.effects), false)
	items := make([]form.Item, len(g.effects))
	for i, effect := range g.effects {
		items[i].Title = effect.Name
		if effect.IsIn(&design.Roster) {
			items[i].Detail = "added"
		}
	}
	list.SetItems(items)
	list.Help, list.OnSelected = "Pick an effect to read what it does.", g.pick
	list.Select(0)
	g.pick(0)

	details := look.Column(8, g.title, look.Sized(0, 58, g.about), g.amountRow,
		look.Body("Who has it?").Bolded(), look.Grow(1, g.classes(design.Classes)),
		look.Small("Each class gets a slider for it on the Classes page.").Wrapped())
	d := &page.Dialog{
		Title: "Add an effect", Width: 700, Height: 520, Focus: list,
		Content: look.Panes(look.Inset, look.Sized(250, 0, look.Column(0, list)), look.Grow(1, details)),
	}
	d.Button(look.Outline, "Cancel", nil)
	d.Button(look.Primary, "Add", func() {
		effect := g.effects[g.picked]
		if r.env.Edit("add the effect "+effect.Name, func(p *project.Project) { p.AddGalleryEffect(effect, g.tickedRows(), g.amount) }) {
			if rows := g.tickedRows(); len(rows) > 0 {
				r.focus.Class, r.focus.Opponent = design.Classes[rows[0]].Identity(), "" // The effect then shows in the fight on the right.
			}
			added(effect.Effects[0].Name)
			r.refresh()
		}
	})
	r.env.Open(d)
}

// classes has a tick for each. The first is ticked, so that the effect shows at once.
func (g *galleryDialog) classes(all []project.Class) fyne.CanvasObject {
	if len(all) == 0 {
		return look.Small("There are no classes yet.")
	}
	column := look.Column(0)
	g.ticked = make([]bool, len(all))
	g.ticked[0] = true
	for i := range all {
		tick := form.NewTick(look.ShortName(all[i].Name), "Give this class the effect.", func(on bool) { g.ticked[i] = on })
		tick.SetValue(g.ticked[i])
		column.Add(tick)
	}
	return container.NewVScroll(column)
}

func (g *galleryDialog) tickedRows() (rows []int) {
	for i, ticked := range g.ticked {
		if ticked {
			rows = append(rows, i)
		}
	}
	return rows
}

func (g *galleryDialog) pick(i int) {
	effect := g.effects[i]
	g.picked, g.amount = i, effect.UsualAmount(g.usualHP)
	g.title.SetText(effect.Name)
	g.about.SetText(effect.Notes)
	q := effect.Stat().Quantity()
	q.Min, q.Help = 0, "How much of it the ticked classes have."
	box := form.NewNumberBox(q, form.NewFault())
	box.SetValue(g.amount)
	box.OnEntered = func(amount float64) error {
		g.amount = amount
		box.SetValue(amount)
		return nil
	}
	g.amountRow.Objects = []fyne.CanvasObject{look.Row(8, look.Body(q.Label), look.Sized(form.BoxWidth, 0, box)), box.Fault.View}
	g.amountRow.Refresh()
}
