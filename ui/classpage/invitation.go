package classpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/sheets"
)

// newInvitation offers the ways to a first roster.
func newInvitation(env *page.Env) *fyne.Container {
	typeOne := func() { env.Edit("add a class", func(p *project.Project) { p.AddClass(0, p.SuggestClass()) }) }
	addExample := func() {
		example, _, _ := store.OpenExample(assets.FirstExample) // A test opens every example.
		env.UseTemplate(example.Design)
	}
	return page.Invitation("Who fights in your game?",
		"A class is a unit, a hero, a weapon or a monster. With two of them you see exact odds, and can ask for the smallest change that balances them.",
		look.Column(look.Gap,
			look.Row(8,
				look.NewButton(look.Primary, "Add a class", typeOne).Helped("Type your classes in, one at a time."),
				look.NewButton(look.Outline, "Import a spreadsheet…", func() { sheets.Import(env) }).
					Helped("Read your classes from a workbook or a CSV file."),
			),
			look.Pad(-5, 0, look.Row(4, page.TemplateMenu(env), look.Link("Start from three ships", addExample).
				Helped("Put the example’s three classes in this project."))),
		))
}
