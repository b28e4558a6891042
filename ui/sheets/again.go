package sheets

import (
	"context"
	"errors"
	"slices"
	"strings"

	"ballast/app/engine"
	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/page"
)

const (
	notExported = "Nothing was exported"
	// agreedPreference lists the files that this designer has exported to. A project
	// may be someone else's, so its word is not enough to replace a file unasked.
	agreedPreference = "engine-files"
	mostAgreed       = 50
)

// ExportAgain repeats the last export for an engine.
func ExportAgain(env *page.Env) {
	last, found := lastExport(env.Doc.Project())
	if !found {
		ExportForEngine(env)
		return
	}
	if slices.Contains(env.App.Preferences().StringList(agreedPreference), last.File) {
		repeatExport(env, last, store.Unasked)
	} else {
		env.ConfirmExport(last.File, func() { repeatExport(env, last, store.Agreed) })
	}
}

// repeatExport writes e. If one of its files has been edited since the last time, it asks first.
func repeatExport(env *page.Env, e project.EngineExport, consent store.Consent) {
	env.Say("Exporting " + e.File + "…")
	task.Job[exported]{Work: exportWork(env, e, consent), Done: func(done exported, err error) {
		if err == nil {
			done.tell(env)
			return
		}
		env.Say("")
		if loss, refused := errors.AsType[*store.LossError](err); refused {
			env.ConfirmExport(loss.Path, func() { repeatExport(env, e, store.Agreed) })
		} else {
			env.FailOrRetry(notExported, err, func() { repeatExport(env, e, consent) })
		}
	}}.Start(env.Runner)
}

func lastExport(p project.Project) (project.EngineExport, bool) {
	for _, e := range slices.Backward(p.Sheets.Exports) {
		if e.File != "" {
			return e, true
		}
	}
	return project.EngineExport{}, false
}

// exported is the outcome of an export: its files, the data first.
type exported struct {
	files, warnings []string
	leftOut         int // classes that are not in play
}

// exportWork returns the work that writes e from the project as it is now.
func exportWork(
	env *page.Env, e project.EngineExport, consent store.Consent,
) func(context.Context, func(float64)) (exported, error) {
	design := env.Doc.Project().Design
	guard := export.Guard(env.Doc.Project().Sheets, consent)
	return func(ctx context.Context, progress func(float64)) (exported, error) {
		out, err := engine.Render(ctx, design, e, e.File, progress)
		if err != nil {
			return exported{}, err
		}
		files, err := out.Write(ctx, guard)
		return exported{files, out.Warnings, out.LeftOut}, err
	}
}

func (e exported) tell(env *page.Env) {
	preferences := env.App.Preferences()
	others := slices.DeleteFunc(slices.Clone(preferences.StringList(agreedPreference)), func(path string) bool { return path == e.files[0] })
	preferences.SetStringList(agreedPreference, append([]string{e.files[0]}, others[:min(len(others), mostAgreed-1)]...))
	message := "Exported " + report.List(e.files)
	if e.leftOut > 0 {
		message = "Left out " + report.Count(e.leftOut, "class", "classes") + " not in play. " + message
	}
	env.Say(message)
	if len(e.warnings) > 0 {
		env.Ask("Exported, with a warning", strings.Join(e.warnings[:min(len(e.warnings), 6)], "\n\n"), page.Answer{Text: "OK"})
	}
}
