package towerpage

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// waves is the Waves tab: the level's waves as they are, edited by hand and
// checked by the automatic players. An edit pins its wave, so that no plan undoes it.
type waves struct {
	page    *towerPage
	results *view.Results
	checked towers.Schedule
	list    *form.List
	title   *look.Text
	wave    *form.Form[project.Wave]
	groups  *groups
	grid    *waveGrid
	body    *fyne.Container
}

func newWaves(t *towerPage) tab {
	w := &waves{page: t, results: view.NewResults(t.env), list: form.NewList(7, false), title: look.Heading("")}
	w.wave = formOf(t, func(l *project.Level) *project.Wave {
		if all := l.Waves; t.wave < len(all) {
			return &all[t.wave]
		}
		return nil
	})
	w.groups, w.grid = newGroups(w), newWaveGrid(w)
	w.list.Help, w.list.OnSelected = "Click a wave to edit it.", func(i int) { w.pick(i, 0) }
	strength := w.results.Chart(towers.StrengthID)
	strength.Help, strength.OnTapped = "Click a wave to edit it.", func(at chart.Probe) { w.pick(int(math.Round(at.At.X))-1, 0) }
	pinned := w.wave.Check("Pinned", "The planner leaves a pinned wave as it is. Editing a wave pins it.",
		func(wave *project.Wave) bool { return wave.Pinned }, func(wave *project.Wave, on bool) { wave.Pinned = on })
	w.body = look.Column(6, look.Row(2, look.Grow(1, w.title), pinned,
		look.IconButton(theme.MediaPlayIcon(), "Watch the careful player meet this wave on the map.", w.watch),
		look.IconButton(theme.ContentCopyIcon(), "Duplicate this wave.", func() { w.insertAfter(t.wave) }),
		look.IconButton(theme.DeleteIcon(), "Delete this wave. Undo brings it back.", w.delete),
	), w.groups.view, w.wave.Slider(project.BonusField).View)
	add := look.Link("Add", func() { w.insertAfter(len(t.level().Waves) - 1) }).Helped("Add a wave at the end.")
	list := look.Section(look.Heading("Waves"), []fyne.CanvasObject{pinsLink(t), add}, look.Pad(-8, 0, w.list))
	return tab{show: w.show, view: page.Split(
		[]fyne.CanvasObject{list, w.body}, nil,
		look.Column(look.Gap, w.results.Banner.View, look.Grow(1, look.Above(strength, gridCard(w.grid.grid)))),
	)}
}

func (w *waves) pick(wave, group int) {
	w.page.wave, w.groups.selected = wave, group
	w.page.field.player.rewind()
	w.page.refresh()
}

func (w *waves) show(p project.Project) {
	w.title.SetText(fmt.Sprint("Wave ", w.page.wave+1))
	look.ShowIf(w.body, w.wave.Has(p))
	w.wave.Show(p)
	w.groups.show(p)
	w.showOutcomes()
	view.FollowResult(w.results, p, onLevel(w.page.level().Name, towers.Check), w.showReport)
}

func (w *waves) showReport(shown report.With[towers.Schedule]) {
	w.checked = shown.Result
	w.showOutcomes()
	switch first := w.checked.Careful.FirstLeak; {
	case first > 0:
		w.results.Banner.SetAction(fmt.Sprint("Watch wave ", first), func() {
			w.page.wave = first - 1
			w.watch()
		})
	case len(w.page.level().Waves) == 0:
		w.results.Banner.SetAction("Plan the waves", func() { w.page.open(planTab) })
	default:
		w.results.Banner.SetAction("", nil)
	}
}

// outcome returns how a wave went when it was last checked.
func (w *waves) outcome(wave int) towers.ScheduledWave {
	if wave < len(w.checked.Waves) {
		return w.checked.Waves[wave]
	}
	return towers.ScheduledWave{}
}

func (w *waves) showOutcomes() {
	all := w.page.level().Waves
	items := make([]form.Item, len(all))
	for i, wave := range all {
		items[i].Title = fmt.Sprintf("%d: %s", i+1, towers.WaveSummary(wave))
		if leaks := w.outcome(i).Leaks; leaks > 0 {
			items[i].Detail = report.Count(leaks, "leak", "leaks")
		} else if wave.Pinned {
			items[i].Detail = "pinned"
		}
	}
	w.list.SetItems(items)
	w.list.Select(w.page.wave)
	w.grid.show(all)
}

func (w *waves) watch() { w.page.playFrom(w.page.wave) }

// insertAfter puts a pinned copy of a wave after it. After -1, it makes the first wave.
func (w *waves) insertAfter(i int) {
	t := w.page
	creeps := t.defence().Creeps
	if len(creeps) == 0 {
		t.env.Fail("Cannot add a wave", errors.New("there is no creep to make it of; add one on the Creeps tab"))
		return
	}
	if t.editLevel("add a wave", func(l *project.Level) { l.InsertWave(i, creeps[0].Name) }) {
		w.pick(i+1, 0)
	}
}

func (w *waves) delete() {
	i := w.page.wave
	w.page.editLevel(fmt.Sprint("delete wave ", i+1), func(l *project.Level) { l.Waves = slices.Delete(l.Waves, i, i+1) })
}
