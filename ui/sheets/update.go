package sheets

import (
	"path/filepath"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/imports"
	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// updateDialog shows which cells of an imported sheet would change, and writes the copy.
type updateDialog struct {
	*page.Dialog
	env *page.Env
	// files are the imported ones, and original is where the chosen one is now.
	files     []string
	chosen    int
	original  string
	overwrite bool
	add       bool
	// source is the sheet as it was last loaded, and updated is nil unless its copy is ready.
	source  *sheet.Source
	updated *sheet.Updated
	cancel  func()

	sheets    *form.DropDown
	banner    *view.Banner
	changes   *view.Grid
	notes     *noteList
	conflicts *conflictList
	formulas  *form.Tick
	growing   *form.Tick
	copy      *destination
	confirm   *look.Button
}

// Update writes a copy of the imported sheet with the changed cells changed.
func Update(env *page.Env) {
	d := &updateDialog{env: env, cancel: func() {}}
	for _, m := range sheet.Updatable(env.Doc.Project().Sheets) {
		if !slices.Contains(d.files, m.File) {
			d.files = append(d.files, m.File)
		}
	}
	if len(d.files) == 0 {
		env.Ask("No sheet has been imported", "Import your spreadsheet from its file first. Ballast can then hand it back with only the balanced cells changed.",
			page.Answer{Text: "Cancel"}, page.Answer{Text: "Import a sheet…", Do: func() { Import(env) }})
		return
	}
	d.build()
	d.choose(0)
	env.Open(d.Dialog)
}

func (d *updateDialog) build() {
	d.sheets = form.NewDropDown("The imported sheet to make a copy of.", d.choose)
	d.banner, d.changes = view.NewBanner(d.env), view.NewGrid(look.BodySize)
	d.notes = newNoteList(d.settle)
	d.conflicts = newConflictList(d.plan)
	d.formulas = form.NewTick("Overwrite formulas with numbers", "Without this, a cell that holds a formula is left alone.", func(on bool) {
		d.overwrite = on
		d.plan()
	})
	d.growing = form.NewTick("Add rows and columns", "Give a row to each class, turret, creep or group that the sheet lacks, and a column to each stat. They are listed first.", func(on bool) {
		d.add = on
		d.plan()
	})
	d.formulas.Hide()
	d.growing.Hide()
	d.copy = newDestination(d.env, "Save as", "Where the copy goes. The original stays as it is, unless you name it here.", d.write)
	d.copy.ask = d.confirmPath
	d.confirm = look.NewButton(look.Primary, "Save the copy", d.copy.confirm)
	from := labelled("Sheet", d.sheets)
	look.ShowIf(from, len(d.files) > 1)
	changes := look.Column(3, look.Small("Cells that will change").Bolded(), look.Grow(1, look.Card(look.Pad(look.Gap, 4, d.changes))))
	d.Dialog = &page.Dialog{
		Title: "Update my sheet", Width: 860, Height: 700, Aside: look.Row(16, d.growing, d.formulas), Focus: d.copy.box,
		Content:  look.Column(10, from, d.banner.View, d.conflicts.view, look.Grow(1, changes), d.notes.view, d.copy.view),
		Show:     func(project.Project) { d.plan() },
		OnClosed: func() { d.cancel() },
	}
	d.Button(look.Outline, "Cancel", nil)
	d.Buttons = append(d.Buttons, d.confirm)
}

// settle returns the link that adds what a note says the sheet lacks, or nil.
func (d *updateDialog) settle(n sheet.Note) (label string, do func()) {
	if n.Remedy != sheet.AddMissing {
		return "", nil
	}
	return "Add", func() {
		d.add = true
		d.growing.SetValue(true)
		d.plan()
	}
}

func (d *updateDialog) choose(i int) {
	var labels []string
	for _, file := range d.files {
		labels = append(labels, project.FreeName(filepath.Base(file), labels))
	}
	d.chosen = i
	d.sheets.SetChoices(labels, i)
	d.useOriginal(d.files[i])
}

func (d *updateDialog) useOriginal(path string) {
	d.original = path
	d.conflicts.forget()
	d.copy.set(withoutExtension(path) + "-balanced" + filepath.Ext(path))
	d.plan()
}

func (d *updateDialog) plan() {
	p, original, last := d.env.Doc.Project(), d.original, d.source
	o := sheet.UpdateOptions{OverwriteFormulas: d.overwrite, Add: d.add, Choices: d.conflicts.choices}
	mappings := slices.DeleteFunc(sheet.Updatable(p.Sheets), func(m project.Mapping) bool { return m.File != d.files[d.chosen] })
	if len(mappings) == 0 { // The import has been undone.
		d.Close()
		return
	}
	d.cancel()
	d.updated = nil
	d.confirm.SetEnabled(false)
	d.cancel = inBackground(d.env, func() (plannedUpdate, error) {
		source, err := sheet.Load(original)
		if err != nil {
			return plannedUpdate{}, err
		}
		if last == nil || !source.Equal(last) {
			o.Choices = sheet.Choices{} // They were about other values.
		}
		return plannedUpdate{source, source.Update(p, o, mappings...), o.Choices}, nil
	}, d.show)
}

// plannedUpdate is a copy of a sheet, with what it was made from.
type plannedUpdate struct {
	source  *sheet.Source
	updated *sheet.Updated
	choices sheet.Choices
}

func (d *updateDialog) show(planned plannedUpdate, err error) {
	defer d.Content.Refresh()
	if err != nil {
		d.banner.SetVerdict(report.Verdict{Tone: report.Bad, Headline: "The sheet is not where it was", Detail: page.Sentence(err.Error())}, nil)
		d.banner.SetAction("Find it…", func() { d.env.PickFile("Find "+filepath.Base(d.original), sheet.Extensions, d.useOriginal) })
		d.changes.SetTable(&report.Table{})
		d.notes.show(nil)
		d.conflicts.show(nil)
		return
	}
	u := planned.updated
	d.source, d.conflicts.choices = planned.source, planned.choices
	d.conflicts.show(u.Conflicts)
	r := imports.Update(u)
	d.banner.SetVerdict(r.Verdict, nil)
	d.banner.SetAction("", nil)
	d.changes.SetTable(r.Blocks[0].Table)
	d.notes.show(withoutConflicts(u.Notes))
	look.ShowIf(d.formulas, d.overwrite || slices.ContainsFunc(u.Notes, func(n sheet.Note) bool { return n.Remedy == sheet.OverwriteFormulas }))
	look.ShowIf(d.growing, d.add || u.CanAdd)
	d.Aside.Refresh()
	if u.Err() == nil {
		d.updated = u
		d.confirm.SetEnabled(true)
	}
}

// confirmPath asks before a file is replaced. Of the sheets that the project reads from, only the one being updated may be.
func (d *updateDialog) confirmPath(path string, write func()) {
	switch {
	case d.updated == nil: // The banner says what is still to be settled.
	case store.SameFile(path, d.original):
		d.env.Ask("Change "+filepath.Base(path)+" itself?", "The listed cells are changed in your own sheet, and no copy is kept.",
			page.Answer{Text: "Change my sheet", Do: write}, page.Answer{Text: "Cancel"})
	default:
		d.env.ConfirmExport(path, write)
	}
}

func (d *updateDialog) write() {
	if d.updated == nil {
		return
	}
	if now, err := sheet.Load(d.original); err != nil || !now.Equal(d.source) {
		d.plan()
		d.env.Ask(filepath.Base(d.original)+" has just been changed", "Nothing was saved. Look over the cells again, as they are now.", page.Answer{Text: "OK"})
		return
	}
	if err := store.WriteFile(d.copy.path, d.updated.Data); err != nil {
		d.env.FailOrRetry("The sheet was not saved", err, d.write)
		return
	}
	d.Close()
	d.remember()
	d.env.Say("Wrote " + d.copy.path + " with " + report.Count(len(d.updated.Written), "value", "values") + " changed.")
}

// remember tells the project what has been written, in each of its states that has imported the sheet.
func (d *updateDialog) remember() {
	inPlace := store.SameFile(d.original, d.copy.path)
	imported := d.files[d.chosen]
	d.env.Doc.Amend(func(p *project.Project) {
		if slices.ContainsFunc(p.Sheets.Mappings, func(m project.Mapping) bool { return m.File == imported }) {
			d.updated.Remember(&p.Sheets, inPlace)
		}
	})
	if d.original != imported { // She has found it elsewhere, and is not to be asked again.
		d.env.Edit("find "+filepath.Base(imported), func(p *project.Project) { p.Sheets.FollowFile(imported, d.original) })
	}
}
