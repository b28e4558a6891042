// Package sheets is the window's dialogs for spreadsheets and engine files.
package sheets

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/assets"
	"ballast/ui/page"
)

// Import asks for a sheet and previews it.
func Import(env *page.Env) {
	env.PickFile("Import a sheet", sheet.Extensions, func(path string) { ImportFile(env, path) })
}

// ImportFile previews the sheet at path.
func ImportFile(env *page.Env, path string) {
	inBackground(env, func() (*sheet.Source, error) { return sheet.Load(path) }, func(source *sheet.Source, err error) {
		if err != nil {
			env.FailOrRetry("Cannot import "+filepath.Base(path), err, func() { ImportFile(env, path) })
			return
		}
		openPreview(env, source, path)
	})
}

// Paste previews the cells on the clipboard.
func Paste(env *page.Env) {
	text := env.App.Clipboard().Content()
	if strings.TrimSpace(text) == "" {
		env.Fail("There is nothing to paste", errors.New("copy a table in your spreadsheet first, with its headings"))
		return
	}
	openPreview(env, sheet.Pasted(text), "")
}

// TrySample saves a built-in sheet where the designer says, and previews it.
func TrySample(env *page.Env, sample assets.Sheet) {
	env.PickDestination("Save the sample sheet", sample.File, []string{filepath.Ext(sample.File)}, func(path string) {
		saveSample(env, sample, path)
	})
}

func saveSample(env *page.Env, sample assets.Sheet, path string) {
	if err := store.WriteFile(path, sample.Data()); err != nil {
		env.FailOrRetry("The sample was not saved", err, func() { saveSample(env, sample, path) })
		return
	}
	ImportFile(env, path)
}

// inBackground does work off the window's thread. After cancel, done is not called.
func inBackground[T any](env *page.Env, work func() (T, error), done func(T, error)) (cancel func()) {
	return task.Job[T]{Work: func(context.Context, func(float64)) (T, error) { return work() }, Done: done}.Start(env.Runner)
}
