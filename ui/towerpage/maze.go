package towerpage

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// maze is the Longest maze button, and its number of turrets.
type maze struct {
	editor  *mapEditor
	view    *fyne.Container
	job     *page.JobButton
	turrets int
}

func newMaze(m *mapEditor) *maze {
	z := &maze{editor: m, turrets: int(defence.MazeTurrets.Default)}
	button := look.NewButton(look.Outline, "Longest maze", z.run).Helped("Lay out this many of the chosen turret so that the route is as long as can be found. Undo brings your layout back.")
	z.job = m.page.env.NewJobButton(button, "Searching…")
	box := form.NewCountBox(defence.MazeTurrets, form.NewFault(), &z.turrets, nil)
	row := look.Row(6, look.Grow(1, z.job.View), look.Small("of"), look.Sized(48, 0, box), look.Small("turrets"))
	z.view = look.Column(2, row, box.Fault.View)
	return z
}

func (z *maze) run() {
	const failed = "Cannot make a maze"
	t := z.editor.page
	if !t.env.FinishTyping() {
		return
	}
	turret, turrets, name := z.editor.brush.turretName(), z.turrets, t.level().Name
	if turret == "" {
		t.env.Fail(failed, errors.New("there is no turret to build it of; add one on the Turrets tab"))
		return
	}
	runOnLevel(t, z.job, failed, func(ctx context.Context, l *defence.Level, progress func(float64)) (hexsim.Maze, error) {
		return l.Maze(ctx, turrets, progress)
	}, func(found hexsim.Maze) {
		if t.level().Name == name {
			z.build(found, turret)
		}
	})
}

func (z *maze) build(found hexsim.Maze, turret string) {
	t := z.editor.page
	if !t.editLevel("build the longest maze", func(l *project.Level) {
		l.BuildOnly(turret, found.Sites)
	}) {
		return
	}
	z.editor.watch(defence.OwnLayout)
	claim := "the longest found"
	if found.Optimal {
		claim = "and none can be longer"
	}
	t.env.Say(fmt.Sprintf("The route is now %d tiles, %s. Undo brings your layout back.", len(found.Route), claim))
}
