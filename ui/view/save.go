package view

import (
	"context"
	"path/filepath"

	"ballast/app/export"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/page"
)

// saveBlock writes a chart or table, just as it is on show, to a file that the designer picks.
func saveBlock(env *page.Env, block report.Block, title, extension string) {
	env.PickDestination(title, export.FileName(block.Title)+extension, []string{extension}, func(path string) {
		writeBlock(env, block, path)
	})
}

func writeBlock(env *page.Env, block report.Block, path string) {
	guard := export.Guard(env.Doc.Project().Sheets, store.Agreed)
	task.Job[string]{
		Work: func(ctx context.Context, _ func(float64)) (string, error) {
			return path, export.WriteBlock(ctx, guard, path, block)
		},
		Done: func(path string, err error) {
			if err != nil {
				env.FailOrRetry("Nothing was saved", err, func() { writeBlock(env, block, path) })
				return
			}
			env.Say("Saved " + filepath.Base(path) + " in " + filepath.Dir(path))
		},
	}.Start(env.Runner)
}
