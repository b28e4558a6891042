package sheets

import (
	"context"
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
	write := func() {
		env.Say("Exporting " + last.File + "…")
		task.Job[exported]{Work: exportWork(env, last), Done: func(done exported, err error) {
			if err != nil {
				env.Say("")
				env.Fail(notExported, err)
				return
			}
			done.tell(env)
		}}.Start(env.Runner)
	}
	if slices.Contains(env.App.Preferences().StringList(agreedPreference), last.File) {
		write()
	} else {
		env.ConfirmExport(last.File, write)
	}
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
func exportWork(env *page.Env, e project.EngineExport) func(context.Context, func(float64)) (exported, error) {
	design := env.Doc.Project().Design
	guard := export.Guard(env.Doc.Project().Sheets, store.Agreed)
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
