package sheets

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/sheet"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// The preview's tabs.
const (
	tableTab = iota
	changesTab
	picksTab
)

// preview shows what a sheet would do to the project, and lets the designer
// settle how it is read. Nothing changes until Import is pressed.
type preview struct {
	*page.Dialog
	env    *page.Env
	source *sheet.Source
	path   string

	// request is what the designer has chosen, which shown may not have caught up with.
	request sheet.Request
	shown   reading
	cancel  func()

	banner    *view.Banner
	choices   *choices
	cells     *cells
	changes   *view.Grid
	picks     *view.Chart
	notes     *noteList
	conflicts *conflictList
	question  *questionCard
	tab       int
	tabs      []*look.Button
	panes     []fyne.CanvasObject
	body      *fyne.Container
	confirm   *look.Button
	// canImport is set once the latest request has been read, and has no errors.
	canImport bool
}

func openPreview(env *page.Env, source *sheet.Source, path string) {
	d := &preview{env: env, source: source, path: path, cancel: func() {}}
	d.banner, d.changes, d.picks = view.NewBanner(env), view.NewGrid(look.BodySize), view.NewChart(env)
	d.choices, d.cells, d.notes = newChoices(d), newCells(d), newNoteList(d.settle)
	d.conflicts = newConflictList(func() { d.ask(d.conflicts.choices) })
	d.question = newQuestionCard(d.answer)
	d.panes = []fyne.CanvasObject{d.cells.view, look.Card(look.Pad(look.Gap, 4, d.changes)), d.picks}
	bar := look.Row(4)
	for i, tab := range []struct{ title, help string }{
		{"As read", "The sheet's values, as Ballast understands them."},
		{"Changes", "What importing would change in the project."},
		{"Pick rates", "What players would pick, by this chart alone."},
	} {
		d.tabs = append(d.tabs, look.NewButton(look.Tab, tab.title, func() { d.showTab(i) }).Helped(tab.help))
		bar.Add(d.tabs[i])
	}
	bar.Add(look.Spring())
	bar.Add(d.cells.tickBar)
	d.body = look.Column(6, bar, look.Grow(1, container.NewStack(d.panes...)))
	d.Dialog = &page.Dialog{
		Title: "Import " + source.Name, Width: 1400, Height: 900, Focus: d.cells.grid.Cells(),
		Content: look.Panes(look.Inset, d.choices.view,
			look.Grow(1, look.Column(8, d.banner.View, d.question.view, d.conflicts.view, look.Grow(1, d.body), d.notes.view))),
		Aside:    look.Small("Nothing changes until you press Import, and one Undo takes it all back.").Shortened(),
		Show:     func(project.Project) { d.reread() },
		OnClosed: func() { d.cancel() },
	}
	d.Button(look.Outline, "Cancel", nil)
	d.confirm = look.NewButton(look.Primary, "Import", d.apply)
	d.Buttons = append(d.Buttons, d.confirm)
	d.showTab(tableTab)
	env.Open(d.Dialog)
}

// change reads the sheet again under a changed request.
func (d *preview) change(edit func(*sheet.Request)) {
	edit(&d.request)
	d.conflicts.forget()
	d.ask(sheet.Choices{})
}

// answer reads the sheet again with the answer to a question. Another range may hold another kind of table.
func (d *preview) answer(choice sheet.Options) {
	if choice.Range == "" {
		d.change(func(r *sheet.Request) { r.Reading = r.With(choice) })
		return
	}
	d.request.Range = choice.Range
	d.restart("")
}

// ask reads the sheet again with answers to its conflicts.
func (d *preview) ask(choices sheet.Choices) {
	d.request.Choices, d.request.Remembered = choices, d.remembered()
	request, design := d.request, d.env.Doc.Project().Design
	source := d.source
	d.start(func(ctx context.Context) reading { return read(ctx, source, request, design) })
}

// remembered is what the sheet is compared with. Pasted cells are meant as they are, like typed ones.
func (d *preview) remembered() project.Sheets {
	if d.path == "" {
		return project.Sheets{}
	}
	return d.env.Doc.Project().Sheets
}

// restart drops the choices that belong to one table, and reads another kind, or guesses it if that is empty.
func (d *preview) restart(kind string) {
	kept := sheet.Options{Encoding: d.request.Encoding, Separator: d.request.Separator, Sheet: d.request.Sheet, Range: d.request.Range}
	base := sheet.Request{Mapping: project.Mapping{Kind: kind, Reading: kept}, Remembered: d.remembered()}
	if d.env.Level != nil {
		base.Level = d.env.Level()
	}
	source, p := d.source, d.env.Doc.Project()
	d.conflicts.forget()
	d.start(func(ctx context.Context) reading { return readAfresh(ctx, source, base, p) })
}

// reload is for when the designer has corrected the sheet meanwhile.
func (d *preview) reload() {
	d.cancel()
	d.cancel = inBackground(d.env, func() (*sheet.Source, error) { return sheet.Load(d.path) }, func(source *sheet.Source, err error) {
		if err != nil {
			d.env.Fail("Cannot read the file again", err)
			return
		}
		d.source = source
		d.reread()
	})
}

// reread keeps the designer's choices, if a table has been found to make them about.
func (d *preview) reread() {
	if d.shown.Import == nil || d.shown.Book == nil {
		d.restart("")
	} else {
		d.change(func(*sheet.Request) {})
	}
}

func (d *preview) start(work func(context.Context) reading) {
	d.cancel()
	d.allowImport(false)
	d.cancel = task.Job[reading]{
		Work: func(ctx context.Context, _ func(float64)) (reading, error) { return work(ctx), nil },
		Done: func(r reading, err error) {
			if err != nil {
				d.banner.SetVerdict(report.Verdict{Tone: report.Bad, Headline: "The sheet cannot be read", Detail: page.Sentence(err.Error())}, nil)
				return
			}
			d.show(r)
		},
	}.Start(d.env.Runner)
}

func (d *preview) show(r reading) {
	first := d.shown.Import == nil || d.shown.Kind != r.Kind
	d.shown, d.request = r, r.request
	d.choices.show(r)
	d.cells.show(r)
	d.changes.SetTable(r.report.Blocks[0].Table)
	d.tabs[changesTab].SetText("Changes (" + report.Thousands(int64(len(r.Changes))) + ")")
	look.ShowIf(d.tabs[picksTab], r.picks != nil)
	d.notes.show(listed(r.Notes))
	d.question.show(r.Notes.Questions())
	d.conflicts.show(r.Conflicts)
	d.allowImport(r.Err() == nil)
	d.banner.SetAction("", nil)
	if slices.ContainsFunc(listed(r.Notes), needsCorrecting) && d.path != "" && r.picks == nil {
		d.banner.SetAction("Read the file again", d.reload)
	}
	if r.picks != nil {
		block, _ := r.picks.Block(classes.PickRatesID)
		d.picks.SetBlock(block)
	}
	switch {
	case first && r.picks != nil && r.Err() != nil:
		d.tab = picksTab
	case first && len(r.Conflicts) > 0,
		first && r.Err() == nil && slices.ContainsFunc(r.Changes, func(c sheet.Change) bool { return !c.Added && !c.Removed }):
		d.tab = changesTab
	case first || d.tab == picksTab && r.picks == nil:
		d.tab = tableTab
	}
	d.showTab(d.tab)
}

func needsCorrecting(n sheet.Note) bool { return n.IsError || n.LeavesOut }

func (d *preview) showTab(tab int) {
	d.tab = tab
	for i, pane := range d.panes {
		d.tabs[i].SetSelected(i == tab)
		look.ShowIf(pane, i == tab)
	}
	look.ShowIf(d.cells.tickBar, tab == tableTab && len(d.cells.names) > 0)
	if tab == picksTab {
		d.banner.SetVerdict(d.shown.picks.Verdict, nil)
	} else if d.shown.Import != nil {
		verdict := d.shown.report.Verdict
		if len(listed(d.shown.Notes).Errors()) > 0 {
			verdict.Detail = strings.TrimSpace(verdict.Detail + " The notes in red, at the foot, say what to do.")
		}
		d.banner.SetVerdict(verdict, nil)
	}
	d.Content.Refresh()
}

// settle returns what takes the designer to a note's cell, or to the control that settles it. It is nil if there is neither.
func (d *preview) settle(n sheet.Note) (label string, do func()) {
	if n.Remedy == sheet.UseTemplate {
		return "Use it", func() { d.change(func(r *sheet.Request) { r.Template = n.Key }) }
	}
	control := d.choices.controlFor(n.Remedy)
	if column := d.cells.controlFor(n.Remedy); column != nil {
		control = column
	}
	if label = "Change"; control == nil {
		if label = "Show"; !d.cells.has(n) {
			return "", nil
		}
	}
	return label, func() {
		d.showTab(tableTab)
		d.cells.reveal(n)
		d.env.Window.Canvas().Focus(d.cells.grid.Cells())
		if control != nil {
			d.env.Window.Canvas().Focus(control)
		}
		if list, isList := control.(*form.DropDown); isList && (len(n.Cells) > 0 || n.Remedy != sheet.SetColumn) {
			list.Tapped(nil)
		}
	}
}

func (d *preview) allowImport(allowed bool) {
	d.canImport = allowed
	d.confirm.SetEnabled(allowed)
}

func (d *preview) apply() {
	if !d.env.FinishTyping() || !d.canImport { // What was being typed is still to be read.
		return
	}
	d.Close()
	r := d.shown
	if !d.env.Edit("import "+d.source.Name, func(p *project.Project) { r.apply(p, d.source, d.path) }) {
		return
	}
	if slices.Contains([]string{sheet.TurretKind, sheet.CreepKind, sheet.WaveKind}, r.Kind.Key) {
		d.env.GoTo(report.Towers)
		if r.Kind.Key == sheet.WaveKind {
			d.env.ShowLevel(r.request.Level)
		}
	} else {
		d.env.GoTo(report.Classes)
	}
	d.env.Say("Imported " + d.source.Name + " with " + report.Count(len(r.Changes), "change", "changes") + ". Undo takes it back.")
}
