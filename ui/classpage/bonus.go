package classpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

func addBonus(c *classPage) {
	class, _ := c.selected()
	bonus := project.SuggestBonus(class.Name, c.results.shown.Opponent)
	before := c.env.Doc.Checkpoint()
	if project.Index(c.roster().Classes, bonus.Defender) < 0 {
		c.env.Ask("A bonus takes two classes", "Add another class first.", page.Answer{Text: "OK"})
	} else if c.env.Edit("add a bonus", func(p *project.Project) { p.Bonuses = append(p.Bonuses, bonus) }) {
		openBonus(c, len(c.roster().Bonuses)-1, before)
	}
}

// bonusSide is the attacker or the defender of a bonus, which is either one class or any class of a type.
type bonusSide struct {
	label, help string
	types       func(*project.Roster) []string
	ref         func(*project.Bonus) (class, kind *string)
}

var (
	bonusAttacker = bonusSide{
		label: "Attacker",
		help:  "Who deals the extra damage.",
		types: (*project.Roster).AttackTypes,
		ref:   func(b *project.Bonus) (class, kind *string) { return &b.Attacker, &b.AttackType },
	}
	bonusDefender = bonusSide{
		label: "Defender",
		help:  "Who takes it.",
		types: (*project.Roster).ArmourTypes,
		ref:   func(b *project.Bonus) (class, kind *string) { return &b.Defender, &b.ArmourType },
	}
)

// picker offers each class, then each type.
func (s bonusSide) picker(c *classPage, inputs *form.Form[project.Bonus]) fyne.CanvasObject {
	lists := func() (names, kinds []string) {
		roster := c.roster()
		return project.Names(roster.Classes), s.types(&roster)
	}
	get := func(b *project.Bonus) (options []string, picked int) {
		class, kind := s.ref(b)
		options, kinds := lists()
		picked = slices.Index(options, *class)
		if picked < 0 {
			picked = len(options) + slices.Index(kinds, *kind)
		}
		for _, k := range kinds {
			options = append(options, "(any of type "+k+")")
		}
		return options, picked
	}
	set := func(b *project.Bonus, picked int) {
		class, kind := s.ref(b)
		if names, kinds := lists(); picked < len(names) {
			*class, *kind = names[picked], ""
		} else {
			*class, *kind = "", kinds[picked-len(names)]
		}
	}
	return inputs.Pick(s.label, s.help, get, set)
}

// openBonus edits bonus i. Cancel goes back to before.
func openBonus(c *classPage, i int, before document.Checkpoint) {
	inputs := form.New(c.env.Doc, func(p *project.Project) *project.Bonus {
		if i < len(p.Bonuses) {
			return &p.Bonuses[i]
		}
		return nil
	})
	free, fault := project.MultiplierField.Quantity, form.NewFault()
	free.Label = "Balance may choose it"
	d := &page.Dialog{Title: "Bonus", Width: 520, Content: look.Column(8,
		bonusAttacker.picker(c, inputs),
		bonusDefender.picker(c, inputs),
		inputs.Slider(project.MultiplierField).View,
		look.Column(2, form.LimitsHead(), inputs.LimitsRow("Let Balance change this.", free, fault,
			func() project.Limits { return free.Span },
			func(b *project.Bonus) project.Limits { return b.Limits },
			func(b *project.Bonus, l project.Limits) { b.Limits = l })),
		fault.View,
	)}
	d.CancelOrDone(before)
	openRowDialog(c.env, d, "bonus", inputs, func(p *project.Project) { p.Bonuses = slices.Delete(p.Bonuses, i, i+1) })
}

// openRowDialog opens a dialog that edits one row as the designer works. It has
// a link to delete the row, and closes if an undo takes the row away.
func openRowDialog[T any](env *page.Env, d *page.Dialog, noun string, inputs *form.Form[T], remove func(*project.Project)) {
	d.Show = func(p project.Project) {
		if inputs.Has(p) {
			inputs.Show(p)
		} else {
			d.Close()
		}
	}
	d.Aside = look.Row(0, look.Link("Delete this "+noun, func() {
		d.Close()
		env.Edit("delete a "+noun, remove)
	}))
	env.Open(d)
}
