package ui

import (
	"ballast/ui/page"
	"ballast/ui/reviewpage"
	"ballast/ui/slideshow"
)

func (w *Window) newReviewPage(*page.Env) page.Page {
	return reviewpage.New(w.selection, reviewpage.Actions{Present: w.unlessBusy(w.present), HandOut: w.unlessBusy(w.export)})
}

func (w *Window) present() {
	w.slides = slideshow.Start(w.env, w.selection, func() { w.slides = nil })
}

// stopPresenting comes before anything that needs the project with all its edits.
func (w *Window) stopPresenting() {
	if w.slides != nil {
		w.slides.End()
	}
}
