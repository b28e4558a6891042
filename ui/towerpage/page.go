// Package towerpage is the Towers page: a tab for each step from the first sums
// to a tested level, each with its inputs on the left and its results on the right.
package towerpage

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// tab is one part of the page. show is called only while it is in front and there is a level.
type tab struct {
	view fyne.CanvasObject
	show func(project.Project)
}

// The tabs, in order.
const (
	mapTab = iota
	turretsTab
	creepsTab
	wavesTab
	levelTab
	planTab
	varietyTab
	sumsTab
)

// towerPage holds no numbers of the project, only what the designer is looking at.
type towerPage struct {
	env    *page.Env
	levels *form.Picker[project.Level]
	// wave is the index of the wave that the Map and Waves tabs are on.
	wave int

	tabs    []tab
	current int
	bar     *form.Tabs
	chooser *form.DropDown
	field   *mapEditor

	front, working, invitation *fyne.Container
}

// New builds the page.
func New(env *page.Env) page.Page {
	t := &towerPage{env: env, front: container.NewStack()}
	t.levels = t.newLevelPicker()
	t.field = newMapEditor(t)
	t.tabs = []tab{
		mapTab: t.field.tab, turretsTab: newTurrets(t), creepsTab: newCreeps(t), wavesTab: newWaves(t),
		levelTab: newLevelRules(t), planTab: newPlanner(t), varietyTab: newVariety(t), sumsTab: newSums(t),
	}
	t.bar = form.NewTabs([]string{"Map", "Turrets", "Creeps", "Waves", "Level", "Plan", "Variety", "Quick sums"}, t.open)
	t.chooser = form.NewDropDown("The level that every tab is about. The Map tab adds, renames and deletes levels.", t.levels.Select)
	head := look.Row(look.Gap, look.Pane(t.bar.View), look.Spring(), look.Sized(200, look.Control, t.chooser))
	t.working = look.Column(6, head, look.Grow(1, t.front))
	t.invitation = t.newInvitation()
	env.Level, env.ShowLevel = func() string { return t.level().Name }, t.showLevel
	return page.Page{
		View: container.NewStack(t.working, t.invitation), Show: t.show, Leave: t.field.player.pause,
		Subject: func() (report.Tool, string) { return report.Towers, t.level().Name },
	}
}

func (t *towerPage) newLevelPicker() *form.Picker[project.Level] {
	return form.NewPicker(t.env.Doc, form.Rows[project.Level]{
		Title: "Levels", Noun: "level",
		Of: func(p *project.Project) []project.Level { return p.Levels },
		Item: func(_ int, l *project.Level) form.Item {
			return form.Item{Title: l.Name, Detail: fmt.Sprintf("%v × %v · %s", l.Columns, l.Rows, report.Count(len(l.Waves), "wave", "waves"))}
		},
		Add: (*project.Project).AddLevel, Duplicate: (*project.Project).DuplicateLevel,
		Rename: func(p *project.Project, i int, name string) { p.RenameLevel(i, name) },
		Delete: (*project.Project).DeleteLevel,
		OnSelected: func() {
			t.wave = 0
			t.field.brush.roads.choose(0)
			t.field.watch(defence.OwnLayout)
		},
	}, 3)
}

func (t *towerPage) showLevel(name string) {
	if i := project.Index(t.defence().Levels, name); i >= 0 && i != t.levels.Selected() {
		t.levels.Select(i)
	}
}

// open brings a tab to the front.
func (t *towerPage) open(i int) {
	t.env.FinishTyping()
	t.field.player.pause()
	t.bar.Select(i)
	t.current = i
	t.refresh()
}

// playFrom plays the waves on the map, against the player that the Waves and Plan tabs judge them by.
func (t *towerPage) playFrom(wave int) {
	t.wave = wave
	t.field.difficulty = project.Normal
	t.open(mapTab)
	t.field.watch(defence.CarefulPlayer)
	t.field.player.play()
}

// refresh shows the project again after a change of what the designer is looking at.
func (t *towerPage) refresh() { t.show(t.env.Doc.Project()) }

func (t *towerPage) show(p project.Project) {
	look.ShowIf(t.invitation, len(p.Levels) == 0)
	look.ShowIf(t.working, len(p.Levels) > 0)
	if t.levels.Show(p); len(p.Levels) == 0 {
		t.field.player.pause()
		t.front.RemoveAll() // A table must not draw rows that are gone.
		return
	}
	t.wave = max(0, min(t.wave, len(t.level().Waves)-1))
	t.chooser.SetChoices(project.Names(p.Levels), t.levels.Selected())
	look.ShowIf(t.chooser, len(p.Levels) > 1)
	front := t.tabs[t.current]
	if front.show(p); !slices.Contains(t.front.Objects, front.view) {
		t.front.Objects = []fyne.CanvasObject{front.view}
		t.front.Refresh()
	}
}

// formOf returns a form for a part of the selected level, which is nil if there is no such part.
func formOf[T any](t *towerPage, part func(*project.Level) *T) *form.Form[T] {
	return form.New(t.env.Doc, func(p *project.Project) *T {
		if level := t.levelOf(p); level != nil {
			return part(level)
		}
		return nil
	})
}

// levelOf returns the selected level of p, or nil if it has none.
func (t *towerPage) levelOf(p *project.Project) *project.Level {
	if i := t.levels.Selected(); i < len(p.Levels) {
		return &p.Levels[i]
	}
	return nil
}

// level returns the selected level, which must not be changed. It is empty if there is none.
func (t *towerPage) level() project.Level {
	p := t.env.Doc.Project()
	if l := t.levelOf(&p); l != nil {
		return *l
	}
	return project.Level{}
}

func (t *towerPage) defence() project.Defence { return t.env.Doc.Project().Defence }

// editLevel changes the selected level as one undo step, and tells the designer if that is refused.
func (t *towerPage) editLevel(label string, change func(*project.Level)) bool {
	err := t.levels.Form.Edit(label, change)
	if err != nil {
		t.env.Fail("Cannot "+label, err)
	}
	return err == nil
}

// levelWork works something out for one level.
type levelWork[T any] func(context.Context, *defence.Level) (T, error)

// follow keeps results showing a report on the selected level.
func (t *towerPage) follow(results *view.Results, p project.Project, build levelWork[report.Report]) {
	results.Follow(p, onLevel(t.level().Name, build))
}

// onLevel turns work on the level with that name into work on a design.
func onLevel[T any](name string, work levelWork[T]) func(context.Context, project.Design) (T, error) {
	return func(ctx context.Context, d project.Design) (result T, err error) {
		level, err := defence.NewLevel(d, name)
		if err != nil {
			return result, err
		}
		return work(ctx, level)
	}
}

// runOnLevel does a button's work on the selected level, as it is now.
func runOnLevel[T any](
	t *towerPage, job *page.JobButton, failed string,
	work func(context.Context, *defence.Level, func(float64)) (T, error), done func(T),
) {
	design, name := t.env.Doc.Project().Design, t.level().Name
	page.Run(job, failed, func(ctx context.Context, progress func(float64)) (result T, err error) {
		level, err := defence.NewLevel(design, name)
		if err != nil {
			return result, err
		}
		return work(ctx, level, progress)
	}, done)
}
