package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

const formatPreference = "export-format"

// exportDialog asks for a format, what to put in it and where, all on one card.
type exportDialog struct {
	*page.Dialog
	env *page.Env
	// subject is the report of the page in front, whose blocks can be exported one by one.
	subject report.Source
	blocks  []report.Block

	format  export.Format
	choices []exportChoice
	chosen  int
	path    string

	formats, what *form.DropDown
	file          *form.TextBox
	job           *page.JobButton
}

type exportChoice struct {
	label   string
	request export.Request
}

func (w *Window) export() {
	sources := catalogue.Sources(w.doc.Project().Design)
	if len(sources) == 0 {
		w.env.Fail("There is nothing to export", errors.New("add some classes, a curve, a duel or a level first"))
		return
	}
	tool, name := w.pages.subject()
	if narrowed, err := catalogue.Narrow(sources, tool, name); err == nil {
		sources = narrowed
	}
	d := &exportDialog{env: w.env, subject: sources[0], path: filepath.Join(w.env.Folder(), export.FileName(w.projectName()))}
	d.build()
	last := w.app.Preferences().String(formatPreference)
	d.setFormat(max(0, slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Extension == last })))
	stopListing := task.Job[report.Report]{
		Work: func(ctx context.Context, _ func(float64)) (report.Report, error) { return d.subject.Build(ctx) },
		Done: func(r report.Report, _ error) { // The export itself will tell of a fault.
			d.blocks = r.Blocks
			d.showChoices()
		},
	}.Start(w.env.Runner)
	d.OnClosed = func() {
		stopListing()
		d.job.Cancel()
	}
	w.env.Open(d.Dialog)
}

func (d *exportDialog) build() {
	d.formats = form.NewDropDown("The kind of file.", d.setFormat)
	d.what = form.NewDropDown("What goes into the file.", func(i int) { d.chosen = i })
	d.file = form.NewTextBox("The file", "Where the export goes.", form.NewFault())
	d.file.OnEntered = func(path string) error {
		if path == "" {
			return errors.New("needs a name")
		}
		d.setPath(path)
		return nil
	}
	d.file.OnDone = d.confirm
	browse := look.NewButton(look.Outline, "Browse…", func() {
		d.env.PickDestination("Export to", filepath.Base(d.path), []string{d.format.Extension}, func(path string) {
			d.setPath(path)
			d.write()
		})
	})
	d.job = d.env.NewJobButton(look.NewButton(look.Primary, "Export", d.confirm), "Exporting…")
	row := func(label string, control *fyne.Container) *fyne.Container {
		return look.Row(8, look.Sized(70, 0, look.Body(label)), control)
	}
	d.Dialog = &page.Dialog{Title: "Export", Width: 600, Focus: d.job.Button, Content: look.Column(10,
		row("Format", look.Grow(1, d.formats)),
		row("Content", look.Grow(1, d.what)),
		row("File", look.Grow(1, look.Row(8, look.Grow(1, d.file), browse))), d.file.Fault.View,
	)}
	d.Button(look.Outline, "Close", nil)
	d.Last = look.Sized(170, 0, d.job.View)
}

func (d *exportDialog) setFormat(i int) {
	d.format, d.chosen = export.Formats[i], 0
	labels := make([]string, len(export.Formats))
	for k, f := range export.Formats {
		labels[k] = fmt.Sprintf("%s (%s)", f.Label, f.Extension)
	}
	d.formats.SetChoices(labels, i)
	d.showChoices()
	if formatIndex(d.path) >= 0 {
		d.path = strings.TrimSuffix(d.path, filepath.Ext(d.path))
	}
	d.path += d.format.Extension
	d.file.SetValue(d.path)
}

func formatIndex(path string) int {
	return slices.IndexFunc(export.Formats, func(f export.Format) bool { return strings.EqualFold(f.Extension, filepath.Ext(path)) })
}

// setPath follows a typed extension with the format, and adds one that is missing.
func (d *exportDialog) setPath(path string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(d.env.Folder(), path)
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
		d.choices = append(d.choices, exportChoice{label: "Everything in the project"})
		if len(catalogue.Sources(d.env.Doc.Project().Design)) > 1 {
			d.choices = append(d.choices, exportChoice{"Everything on this page", one})
		}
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
	if d.file.Enter() {
		d.env.ConfirmReplace(d.path, d.write)
	}
}

func (d *exportDialog) write() {
	design, request := d.env.Doc.Project().Design, d.choices[d.chosen].request
	request.Path = d.path
	page.Run(d.job, "Nothing was exported", func(ctx context.Context, progress func(float64)) ([]string, error) {
		return export.Write(ctx, design, request, progress)
	}, func(files []string) {
		d.Close()
		d.env.App.Preferences().SetString(formatPreference, d.format.Extension)
		d.env.Say("Exported " + report.List(files))
	})
}
