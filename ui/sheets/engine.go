package sheets

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/engine"
	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// engineDialog asks for an engine, a table, its fields' names and a file.
type engineDialog struct {
	*page.Dialog
	env    *page.Env
	design project.Design
	tables []*engine.Table

	format, table int
	export        project.EngineExport
	fields        []engine.Field

	formats, content *form.DropDown
	use              *look.Text
	grid             *form.Grid
	file             *destination
	job              *page.JobButton

	// include holds the ticks for what stays out of the game unless it is asked for.
	include          *fyne.Container
	notes, outOfPlay *form.Tick
}

// pageTables names the table that is offered first from each page.
var pageTables = map[report.Tool]string{report.Curves: "curves", report.Duels: "duels", report.Towers: "towers"}

// tableCalled returns the index of a table, or -1 if the design has nothing for it.
func (d *engineDialog) tableCalled(name string) int {
	return slices.IndexFunc(d.tables, func(t *engine.Table) bool { return t.IsCalled(name) })
}

// ExportForEngine asks for an engine and writes its files.
func ExportForEngine(env *page.Env) {
	p := env.Doc.Project()
	d := &engineDialog{env: env, design: p.Design, tables: engine.Tables(p.Design)}
	if len(d.tables) == 0 {
		env.Fail("There is nothing to export", errors.New("add some classes, a curve, a duel or waves first"))
		return
	}
	d.build()
	format, table := 0, engine.UsualTable(d.tables)
	if own := d.tableCalled(pageTables[env.InFront()]); own >= 0 {
		table = own
	}
	if last, exported := lastExport(p); exported {
		format, _ = engine.FormatOf(last.Engine, last.File) // A file edited by hand gets the first.
		table = d.tableCalled(last.Table)
	}
	d.choose(max(0, format), max(0, table))
	env.Open(d.Dialog)
}

func (d *engineDialog) build() {
	d.formats = form.NewDropDown("The engine, and the kind of file that it is to import.", func(i int) { d.choose(i, d.table) })
	d.content = form.NewDropDown("The table to write.", func(i int) { d.choose(d.format, i) })
	d.use, d.grid = look.Small("").Wrapped(), form.NewGrid()
	d.file = newDestination(d.env, "File", "Where the export goes: usually a folder of your game.", d.write)
	d.file.ask = d.env.ConfirmExport
	d.job = d.env.NewJobButton(look.NewButton(look.Primary, "Export", d.file.confirm), "Exporting…")
	d.notes = form.NewTick("My notes", "Write each class’s notes. The file ships with your game, so players can read them.", d.tickNotes)
	d.outOfPlay = form.NewTick("Classes that are not in play", "Write these too, with their bonuses and curves.", func(on bool) {
		d.export.OutOfPlay = on
		d.showFields()
	})
	d.include = labelled("Include", look.Row(16, d.notes, d.outOfPlay))
	d.Dialog = &page.Dialog{
		Title: "Export for an engine", Width: 680, Height: 660, Focus: d.job.Button, OnClosed: d.job.Cancel,
		Aside: look.Small("Export Again, in the File menu, repeats this.").Shortened(),
		Content: look.Column(8,
			labelled("Engine", d.formats), labelled("", d.use), labelled("Table", d.content), d.include,
			look.Small("Type over a name to match your game’s code. The project remembers the names.").Wrapped(),
			look.Grow(1, look.Card(look.Pad(2, 2, d.grid.View))), d.file.view,
		),
	}
	d.Button(look.Outline, "Close", nil)
	d.Last = look.Sized(170, 0, d.job.View)
}

func (d *engineDialog) choose(format, table int) {
	d.format, d.table = format, table
	var formats, tables []string
	for _, f := range engine.Formats {
		formats = append(formats, f.Label)
	}
	for _, t := range d.tables {
		tables = append(tables, t.Label)
	}
	d.formats.SetChoices(formats, format)
	d.content.SetChoices(tables, table)
	f, key := engine.Formats[format], d.tables[table].Key
	d.use.SetText(f.Use)
	if d.export.Engine != f.Engine || d.export.Table != key {
		d.export = d.tables[table].Remembered(d.env.Doc.Project().Sheets, f.Engine)
	}
	folder := d.env.Folder()
	if last, exported := lastExport(d.env.Doc.Project()); exported && last.Engine == f.Engine {
		folder = filepath.Dir(last.File)
	}
	usual := filepath.Join(folder, export.FileName(strings.ToLower(strings.Join(strings.Fields(d.design.Name+" "+key), "_"))))
	d.file.set(d.env.Offer(cmp.Or(withoutExtension(d.export.File), usual) + f.Extension))
	d.showFields()
	d.Content.Refresh()
}

func (d *engineDialog) showFields() {
	d.fields = d.tables[d.table].Fields(d.design, d.export)
	d.showIncluded()
	if !slices.ContainsFunc(d.fields, func(f engine.Field) bool { return !f.Fixed }) {
		d.grid.SetContent([]form.GridColumn{{Heading: "A CurveTable has no fields to name: each curve is a row, with its damage for each number of hits."}}, 0)
		return
	}
	d.grid.SetContent([]form.GridColumn{
		{Heading: "Field", Width: 210, Text: func(row int) string { return d.fields[row].Label }},
		{Heading: "Write", Ticked: func(row int) bool { return d.fields[row].Written }, Tick: d.tick},
		{
			Heading: "Name in your game", Width: 230, Enter: d.rename,
			Text: func(row int) string { return d.fields[row].Name }, Locked: func(row int) bool { return d.fields[row].Fixed },
		},
	}, len(d.fields))
}

func (d *engineDialog) showIncluded() {
	row, hasNotes := engine.Notes(d.fields)
	hasBenched := d.tables[d.table].DependsOnPlay(d.design)
	d.notes.SetValue(hasNotes && d.fields[row].Written)
	d.outOfPlay.SetValue(d.export.OutOfPlay)
	look.ShowIf(d.notes, hasNotes)
	look.ShowIf(d.outOfPlay, hasBenched)
	look.ShowIf(d.include, hasNotes || hasBenched)
}

func (d *engineDialog) tickNotes(on bool) {
	if row, found := engine.Notes(d.fields); found {
		d.tick([]int{row}, on)
		d.showIncluded()
	}
}

func (d *engineDialog) tick(rows []int, on bool) {
	for _, row := range rows {
		name := d.fields[row].Name
		if !on {
			name = ""
		}
		d.grid.Fault.Show("That field", d.rename(row, name))
	}
}

func (d *engineDialog) rename(row int, name string) error {
	if d.fields[row].Fixed {
		return errors.New("is fixed: Unreal knows each row by its Name")
	}
	renamed := d.export.Naming(project.FieldName{Key: d.fields[row].Key, Name: name})
	if err := d.tables[d.table].CheckNames(renamed, d.tables[d.table].Fields(d.design, renamed)); err != nil {
		return errors.New("cannot be so: " + err.Error())
	}
	d.export = renamed
	d.showFields()
	return nil
}

func (d *engineDialog) write() {
	// A field that has been written stays, even once no class uses it, since the game's code expects it.
	for _, f := range d.fields {
		if f.Written && !f.Fixed {
			d.export = d.export.Naming(project.FieldName{Key: f.Key, Name: f.Name})
		}
	}
	d.export.File = d.file.path
	e := d.export
	page.Run(d.job, notExported, exportWork(d.env, e, store.Agreed), func(done exported) {
		d.Close()
		d.env.Edit("export for "+project.Engines[e.Engine].Label, func(p *project.Project) { p.Sheets.RememberExport(e) })
		done.tell(d.env)
	})
}
