package view

import (
	"context"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/task"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Teller plays one fight and returns it as a table. The same seed gives the same fight. It runs in the background.
type Teller func(ctx context.Context, d project.Design, seed uint64) (report.Block, error)

// OpenStory shows a fight blow by blow in a dialog, with a button for another.
func OpenStory(env *page.Env, tell Teller) {
	table := newTable(env)
	latest := task.NewLatest(env.Runner, func(block report.Block, err error) {
		if err != nil {
			block = report.Block{Title: "This fight cannot be told", Caption: page.Sentence(err.Error()), Table: &report.Table{}}
		}
		table.SetBlock(block)
	})
	design, seed := env.Doc.Project().Design, uint64(0)
	another := func() {
		seed++
		next := seed
		latest.Submit(func(ctx context.Context) (report.Block, error) { return tell(ctx, design, next) })
	}
	d := &page.Dialog{Title: "A fight, blow by blow", Width: 780, Height: 620, Content: table.View, OnClosed: latest.Cancel}
	d.Aside = look.Row(0, look.Link("Another fight", another).Helped("Roll the dice again."))
	d.Button(look.Primary, "Close", nil)
	env.Open(d)
	another()
}
