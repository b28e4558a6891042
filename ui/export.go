package ui

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/reviewpage"
)

const formatPreference = "export-format"

// exportDialog asks for a format, what to put in it and where, all on one card.
type exportDialog struct {
	*page.Dialog
	env     *page.Env
	design  project.Design
	meeting export.Meeting
	// states are the baselines on offer. The first is the design itself, which stands for none.
	states []reviewpage.Option
	// usualBaseline is the state that patch notes compare with if no other is chosen.
	usualBaseline int
	// decksCompare says that decks take it too: the project has a snapshot, and the designer has not chosen otherwise.
	decksCompare bool
	// tool and name say what the page in front is about.
	tool report.Tool
	name string
	// subject is the report of the page in front, whose blocks can be exported one by one.
	subject report.Source
	blocks  []report.Block
	listing *task.Latest[report.Report]

	format  export.Format
	choices []exportChoice
	chosen  int
	path    string

	formats, baselines, what *form.DropDown
	file                     *form.TextBox
	job                      *page.JobButton
	// private has the tick boxes of a hand-out, and whole stands in its place for the other formats.
	private, whole *fyne.Container
}

type exportChoice struct {
	label   string
	request export.Request
}

func (w *Window) export() {
	p := w.doc.Project()
	d := &exportDialog{env: w.env, states: w.selection.Options()}
	d.path = filepath.Join(w.env.Folder(), export.FileName(w.projectName()))
	d.meeting = export.Meeting{
		Decisions: p.Review.Decisions,
		Slides:    p.Review.Slides,
		Agenda:    p.Review.Agenda,
		Options:   review.OptionsOf(p),
	}
	d.tool, d.name = w.pages.subject()
	baseline, _ := w.selection.Pinned()
	format := max(0, formatIndex(w.app.Preferences().String(formatPreference)))
	if d.tool == review.Tool {
		var after reviewpage.Option
		baseline, after = w.selection.DeckSides()
		i := reviewpage.IndexOf(d.states, after)
		d.states[0], d.states[i] = d.states[i], d.states[0]
		if f := export.Formats[format]; !f.Many || !f.Charts {
			format = formatIndex(".pdf")
		}
	}
	if d.design, d.meeting.After = d.states[0].Design, d.states[0].Name; len(catalogue.Sources(d.design)) == 0 {
		w.env.Fail("There is nothing to export", errors.New("add some classes, a curve, a duel or a level first"))
		return
	}
	d.listing = task.NewLatest(w.env.Runner, func(r report.Report, _ error) { // The export itself will tell of a fault.
		d.blocks = r.Blocks
		d.showChoices()
	})
	before, _ := w.selection.Sides()
	d.usualBaseline, d.decksCompare = reviewpage.IndexOf(d.states, before), len(p.Review.Snapshots) > 0
	d.build()
	d.setBaseline(reviewpage.IndexOf(d.states, baseline))
	d.setFormat(format)
	d.OnClosed = func() {
		d.listing.Cancel()
		d.job.Cancel()
	}
	w.env.Open(d.Dialog)
}

// setBaseline compares with one of the states, and lists the blocks anew.
func (d *exportDialog) setBaseline(i int) {
	if d.meeting.Baseline = nil; i > 0 {
		d.meeting.Baseline = &d.states[i].State
	}
	labels := reviewpage.Labels(d.states)
	labels[0] = project.FreeName("Nothing", labels[1:])
	d.baselines.SetChoices(labels, i)
	sources := d.meeting.Sources(d.design)
	if narrowed, err := catalogue.Narrow(sources, d.tool, d.name); err == nil && d.tool != review.Tool {
		sources = narrowed
	}
	d.subject, d.blocks, d.chosen = sources[0], nil, 0
	d.listing.Submit(d.subject.Build)
	d.showChoices()
}

func (d *exportDialog) build() {
	d.formats = form.NewDropDown("The kind of file.", d.setFormat)
	d.baselines = form.NewDropDown("An earlier state. The export then says what has changed, and charts show it as a dotted ghost.", func(i int) {
		d.decksCompare = false
		d.setBaseline(i)
	})
	d.what = form.NewDropDown("What goes into the file.", func(i int) { d.chosen = i })
	d.private = look.Row(8, look.Sized(90, 0, look.Body("Also show")), reviewpage.DisclosureTicks(&d.meeting.Shown, func() {}))
	d.whole = look.Row(8, look.Sized(90, 0, look.Spring()),
		look.Grow(1, look.Small("A working copy: it has your notes and the classes out of play.").Shortened()))
	d.file = form.NewTextBox("The file", "Where the export goes.", form.NewFault())
	d.file.OnEntered = func(path string) error {
		if path == "" {
			return errors.New("needs a name")
		}
		d.setPath(path)
		return nil
	}
	d.file.OnDone = d.confirm
	browse := look.NewButton(look.Outline, "Browse…", d.browse)
	d.job = d.env.NewJobButton(look.NewButton(look.Primary, "Export", d.confirm), "Exporting…")
	row := func(label string, control *fyne.Container) *fyne.Container {
		return look.Row(8, look.Sized(90, 0, look.Body(label)), control)
	}
	d.Dialog = &page.Dialog{Title: "Export", Width: 600, Focus: d.job.Button, Content: look.Column(10,
		row("Format", look.Grow(1, d.formats)),
		row("Compare with", look.Grow(1, d.baselines)),
		row("Content", look.Grow(1, d.what)),
		look.Sized(0, 28, container.NewStack(d.private, d.whole)),
		row("File", look.Grow(1, look.Row(8, look.Grow(1, d.file), browse))), d.file.Fault.View,
	)}
	d.Button(look.Outline, "Close", nil)
	d.Last = look.Sized(170, 0, d.job.View)
}

func (d *exportDialog) browse() {
	if d.format.Extension == export.Folder {
		d.env.PickFolder("Put the folder of pictures in", func(parent string) { d.setPath(filepath.Join(parent, filepath.Base(d.path)) + export.Folder) })
		return
	}
	d.env.PickDestination("Export to", filepath.Base(d.path), []string{d.format.Extension}, func(path string) {
		d.setPath(path)
		d.write()
	})
}

func (d *exportDialog) setFormat(i int) {
	d.format, d.chosen = export.Formats[i], 0
	labels := make([]string, len(export.Formats))
	for k, f := range export.Formats {
		if labels[k] = f.Label; f.Extension != export.Folder {
			labels[k] += " (" + f.Extension + ")"
		}
	}
	d.formats.SetChoices(labels, i)
	look.ShowIf(d.private, d.format.IsHandOut())
	look.ShowIf(d.whole, !d.format.IsHandOut())
	if (d.format.Notes || d.format.IsDeck() && d.decksCompare) && d.meeting.Baseline == nil {
		d.setBaseline(d.usualBaseline)
	}
	d.showChoices()
	if formatIndex(d.path) >= 0 {
		d.path = d.path[:len(d.path)-len(export.Extension(d.path))]
	}
	d.path = d.env.Offer(d.path + d.format.Extension)
	d.file.SetValue(d.path)
}

func formatIndex(path string) int {
	return slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Extension == export.Extension(path) })
}

// setPath follows a typed extension with the format, and adds one that is missing.
func (d *exportDialog) setPath(path string) {
	if !filepath.IsAbs(path) {
		path = d.env.Folder() + export.Folder + path // Not Join, which would drop a final slash.
	}
	switch i := formatIndex(path); {
	case i < 0:
		path += d.format.Extension
	case export.Formats[i].Extension != d.format.Extension:
		d.setFormat(i)
	}
	d.path = path
	d.file.SetValue(path)
}

func (d *exportDialog) showChoices() {
	one := export.Request{Tool: d.subject.Tool, Name: d.subject.Name}
	d.choices = nil
	if d.format.Many {
		everything := exportChoice{"Everything in the project", export.Request{Meeting: export.Meeting{Everything: true}}}
		slides := exportChoice{"The slides of the presentation", export.Request{Meeting: export.Meeting{OnlySlides: true}}}
		if len(d.meeting.Slides) == 0 {
			slides.label = "A summary and its evidence"
		}
		switch {
		case d.format.IsDeck():
			d.choices = []exportChoice{slides, everything}
		case d.format.Charts:
			d.choices = []exportChoice{everything, slides}
		default:
			d.choices = []exportChoice{everything}
		}
		if len(d.meeting.Sources(d.design)) > 1 {
			d.choices = append(d.choices, exportChoice{"Everything on this page", one})
		}
	}
	if d.format.Notes {
		d.choices = append(d.choices, exportChoice{label: "What players will notice"})
	}
	for _, block := range d.blocks {
		if one.What = block.ID; d.format.Holds(block) {
			d.choices = append(d.choices, exportChoice{block.Title, one})
		}
	}
	if len(d.choices) == 0 {
		d.choices = []exportChoice{{"The first on this page", export.Request{Tool: one.Tool, Name: one.Name}}}
	}
	labels := make([]string, len(d.choices))
	for i, choice := range d.choices {
		labels[i] = project.FreeName(choice.label, labels)
	}
	d.what.SetChoices(labels, d.chosen)
}

func (d *exportDialog) confirm() {
	switch {
	case !d.file.Enter():
	case d.format.Extension == export.Folder && page.Exists(d.path):
		d.env.Ask("Use the folder "+filepath.Base(d.path)+"?", "It exists already. Pictures of the same names are replaced, and its other files stay.",
			page.Answer{Text: "Use it", Do: d.write}, page.Answer{Text: "Cancel"})
	default:
		d.env.ConfirmExport(d.path, d.write)
	}
}

func (d *exportDialog) write() {
	design, request, meeting := d.design, d.choices[d.chosen].request, d.meeting
	meeting.OnlySlides, meeting.Everything = request.OnlySlides, request.Everything
	request.Path, request.Meeting = d.path, meeting
	request.Sheets, request.Consent = d.env.Doc.Project().Sheets, store.Agreed
	page.Run(d.job, "Nothing was exported", func(ctx context.Context, progress func(float64)) ([]string, error) {
		return export.Write(ctx, design, request, progress)
	}, func(files []string) {
		d.Close()
		d.env.App.Preferences().SetString(formatPreference, d.format.Extension)
		if len(files) > 1 {
			files = []string{report.Count(len(files), "picture", "pictures") + " to " + request.Path}
		}
		d.env.Say("Exported " + files[0])
	})
}
