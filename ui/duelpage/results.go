package duelpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report/duels"
	"ballast/solver/duel"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

// results is the right of the page: the verdict, and a tab for each part of the report.
type results struct {
	*view.Results
	page *duelPage
	view *fyne.Container

	front      *fyne.Container
	parts      []fyne.CanvasObject
	noEnemies  fyne.CanvasObject // takes the place of the part duels.Enemies
	cumulative *form.Tick
}

func newResults(d *duelPage) *results {
	r := &results{Results: view.NewResults(d.env), page: d}
	accuracy := r.Chart(duels.AccuracyID)
	accuracy.Gestures = d.side.gestures()
	sides := func(ids [2]string) fyne.CanvasObject { return look.Beside(r.Chart(ids[duel.A]), r.Chart(ids[duel.B])) }
	r.parts = []fyne.CanvasObject{
		duels.Overview: look.Above(look.Beside(accuracy, r.Chart(duels.OutcomeID)), sides(duels.FiringIDs)),
		duels.OnTicks:  look.Above(sides(duels.TickIDs), r.tickTables()),
		duels.Enemies: look.Column(look.Gap, look.Sized(0, 224, r.Table(duels.EnemiesID).View),
			look.Grow(1, look.Beside(r.Chart(duels.EnemyChartID), r.Table(duels.EnemyPlanID).View))),
		duels.FixedRules: look.Above(r.Chart(duels.HabitChartID), r.Table(duels.HabitsID).View),
		duels.Comparison: look.Column(look.Gap,
			look.Sized(0, 240, r.Table(duels.ComparisonID).View),
			look.Grow(1, r.Table(duels.ScheduleID).View)),
	}
	r.noEnemies = d.enemies.invitation()
	r.front = container.NewStack(r.parts[duels.Overview])
	tabs := form.NewTabs([]string{"When to fire", "On ticks", "Enemies", "Fixed rules", "Heard misses"}, func(i int) {
		d.focus.Part = duels.Part(i)
		d.refresh()
	})
	r.cumulative = form.NewTick("Added up", "Show the chance that each bullet has left by each moment, not at it.", func(on bool) {
		d.focus.Cumulative = on
		d.refresh()
	})
	bar := look.Row(0, tabs.View, look.Spring(), look.Sized(0, 26, r.cumulative))
	r.view = look.Column(6, r.Banner.View, bar, look.Grow(1, r.front))
	return r
}

// tickTables shows one of the two tables, each with a link to the other.
func (r *results) tickTables() fyne.CanvasObject {
	hazards, chances := r.Table(duels.HazardsID), r.Table(duels.ChancesID)
	front := container.NewStack(hazards.View)
	link := func(text string, to *view.Table) *look.Button {
		return look.Link(text, func() {
			front.Objects = []fyne.CanvasObject{to.View}
			front.Refresh()
		})
	}
	toChances, toHazards := link("Show when each bullet leaves", chances), link("Show “Fire now?”", hazards)
	hazards.Add(look.Pad(-6, -4, look.Row(0, toChances)))
	chances.Add(look.Pad(-6, -4, look.Row(0, toHazards)))
	return front
}

func (r *results) show(one project.Duel) {
	part := r.page.focus.Part
	shown := r.parts[part]
	if part == duels.Enemies && len(one.Enemies) == 0 {
		shown = r.noEnemies
	}
	if r.front.Objects[0] != shown {
		r.front.Objects[0] = shown
		r.front.Refresh()
	}
	look.ShowIf(r.cumulative, part == duels.Overview || part == duels.OnTicks)
}
