package towerpage

import (
	"cmp"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// openLimits edits the locks and limits that Fix it keeps to, starting with the turret of that name.
func openLimits(t *towerPage, first string) {
	if len(t.defence().Turrets) == 0 {
		return
	}
	picked := max(0, project.Index(t.defence().Turrets, first))
	inputs := form.New(t.env.Doc, func(p *project.Project) *project.Turret {
		if picked < len(p.Turrets) {
			return &p.Turrets[picked]
		}
		return nil
	})
	d := &page.Dialog{Title: "Locks and limits: what Fix it may try", Width: 600}
	chooser := form.NewDropDown("The turret whose locks and limits are shown.", func(i int) {
		form.DropRefused(t.env.Window.Canvas())
		picked = i
		d.Show(t.env.Doc.Project())
	})
	fault := form.NewFault()
	table := look.Column(3, look.Row(6, look.Grow(1, form.LimitsHead()), look.Sized(lockWidth, 0, look.Body(""))))
	for _, field := range project.TurretFields {
		stat := project.Stat(field.Key)
		suggest := func() project.Limits {
			design := t.defence()
			return cmp.Or(design.UsualLimits(picked, field), field.Span)
		}
		row := inputs.LimitsRow("Give this limits of its own.", field.Quantity, fault, suggest,
			func(turret *project.Turret) project.Limits { return turret.Limits.Of(stat) },
			func(turret *project.Turret, l project.Limits) { turret.Limits.Set(stat, l) })
		lock := inputs.Lock("Fix it", field.Quantity, func(turret *project.Turret) *project.ByStat[bool] { return &turret.Locked })
		table.Add(look.Row(6, look.Grow(1, row), look.Sized(lockWidth, 0, lock)))
	}
	lockAll := func(text string, locked bool) *look.Button {
		return look.Link(text, func() {
			_ = inputs.Edit("lock or unlock a turret", func(turret *project.Turret) { turret.LockAll(locked) }) // Either way is valid.
		}).Helped(text + " of this turret’s stats.")
	}
	d.Content = look.Column(6,
		look.Row(6, look.Sized(220, look.Control, chooser), look.Spring(), lockAll("Lock all", true), lockAll("Unlock all", false)),
		look.Small("A stat that is not ticked may move from half to double. A locked one never moves.").Wrapped(), table, fault.View)
	d.Show = func(p project.Project) {
		chooser.SetChoices(project.Names(p.Turrets), picked)
		inputs.Show(p)
	}
	d.CancelOrDone(t.env.Doc.Checkpoint())
	t.env.Open(d)
}

const lockWidth = 28
