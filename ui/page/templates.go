package page

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/ui/look"
)

// TemplateMenu is a link that offers the rule templates by genre.
func TemplateMenu(env *Env) *look.Button {
	link := look.MenuLink("Take the rules of a genre as a start, and change them into your own.", func() (items []*fyne.MenuItem) {
		for _, template := range store.Templates() {
			items = append(items, fyne.NewMenuItem(template.Name, func() { env.UseTemplate(template) }))
		}
		return items
	})
	link.SetText("Start from a template")
	return link
}

// UseTemplate gives the project a template's rules. Its classes come too only if the project has none, or the designer asks for them.
func (e *Env) UseTemplate(template project.Design) {
	whole := func() { e.Edit("start from a template", func(p *project.Project) { p.StartFrom(template.Roster) }) }
	if roster := e.Doc.Project().Roster; roster.IsBlank() {
		whole()
		return
	}
	e.Ask(template.Name, template.Notes+
		" These rules take the place of your formulas. Your classes can stay, and get any stat that they lack at its default. Undo brings back all that was.",
		Answer{Text: "Cancel"},
		Answer{Text: "Use its classes instead", Do: whole},
		Answer{Text: "Keep my classes", Do: func() {
			e.Edit("use a template’s rules", func(p *project.Project) { p.AdoptRules(template.Roster) })
		}})
}
