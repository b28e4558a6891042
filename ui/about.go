package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"ballast/app/manual"
	"ballast/app/project"
	"ballast/app/task"
	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

func icon(size float32) fyne.CanvasObject {
	image := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	image.FillMode = canvas.ImageFillContain
	return look.Sized(size, size, image)
}

func (w *Window) about() {
	words := look.Column(8,
		look.Body("A balance editor for game designers: exact odds, and the smallest change that meets your targets.").Wrapped(),
		look.Small("Made with Go, Fyne and gonum. Set in Noto Sans, under the SIL Open Font License. "+
			"Emoji art by EmojiOne, under CC BY 4.0. LICENCES.txt has all the terms.").Wrapped(),
	)
	content := look.Row(look.Inset, icon(80), look.Grow(1, words))
	d := &page.Dialog{Title: "Ballast " + w.options.Version, Width: 480, Content: content}
	d.Button(look.Outline, "Manual", w.openManual)
	d.Button(look.Primary, "Close", nil)
	w.env.Open(d)
}

// openManual shows the built-in manual in the browser. It needs no network.
func (w *Window) openManual() {
	index, err := manual.Unpack(w.options.Manual, w.options.ManualFolder)
	if err != nil {
		w.env.Fail("Cannot open the manual", err)
		return
	}
	w.say("Asking your browser to show " + index)
	task.Job[string]{
		Work: func(context.Context, func(float64)) (string, error) { return index, w.options.Browse(index) },
		Done: func(index string, err error) {
			if err == nil {
				return
			}
			w.say("")
			w.stopPresenting()
			w.env.Ask("No browser opened the manual", "Open this file in your browser:\n"+index,
				page.Answer{Text: "Close"}, page.Answer{Text: "Copy the path", Do: func() { w.app.Clipboard().SetContent(index) }})
		},
	}.Start(w.runner)
}

func (w *Window) editDetails() {
	inputs := form.New(w.doc, func(p *project.Project) *project.Design { return &p.Design })
	d := &page.Dialog{Title: "Project name and notes", Width: 640, Show: inputs.Show, Content: look.Column(8,
		inputs.Text("Name", "It heads the window and every hand-out.", func(d *project.Design) *string { return &d.Name }),
		inputs.Text("Notes", "For yourself. A hand-out has them under the name if you tick My notes.",
			func(d *project.Design) *string { return &d.Notes }),
	)}
	d.CancelOrDone(w.doc.Checkpoint())
	w.env.Open(d)
}
