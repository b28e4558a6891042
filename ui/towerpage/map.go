package towerpage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/chart"
	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// mapEditor is the Map tab: the pieces to place, the map, and the waves played on it.
type mapEditor struct {
	tab
	page    *towerPage
	results *view.Results
	picture *view.Chart
	keys    *mapKeys
	brush   *brush
	player  *player
	maze    *maze
	tracing *tracing

	// defenders is who can be watched: the usual three and, last, any replay.
	defenders  []defence.Defender
	watched    defence.Defender
	who        *form.DropDown
	difficulty project.Difficulty
	howHard    *form.DropDown
	scene      *towers.Scene
	outcome    towers.Simulation
	zoom       *zoom
	hovered    *hexsim.Tile
	// refusal stands in the banner until the next change.
	refusal *report.Verdict
}

func newMapEditor(t *towerPage) *mapEditor {
	m := &mapEditor{page: t, results: view.NewResults(t.env), picture: view.NewChart(t.env), watched: defence.OwnLayout}
	m.brush, m.player, m.maze, m.keys = newBrush(m), newPlayer(m), newMaze(m), newMapKeys(m)
	m.tracing = newTracing(m)
	m.zoom = newZoom(container.NewStack(m.keys, m.picture))
	m.picture.Gestures = view.Gestures{
		Help:              "Click or drag to place the chosen piece. Click it again, or right-click, to take it off.",
		OnTapped:          m.brush.tap,
		OnTappedSecondary: m.brush.tapSecondary,
		OnDragged:         m.brush.drag,
		OnDropped:         m.brush.drop,
		OnHovered:         m.hover,
	}
	m.who = form.NewDropDown("Whose turrets meet the waves: yours as they stand, or those that an automatic player buys as the coins come in.",
		func(i int) { m.watch(m.defenders[i]) })
	m.howHard = form.NewDropDown("The difficulty at which the waves are played here. The Level tab says what each one changes.", func(i int) {
		m.difficulty = project.Difficulty(i)
		m.watch(m.watched)
	})
	grid := t.levels.Form.Choice("Tiles", "The shape of the map’s tiles. Every piece keeps its column and row.", project.Grids,
		func(l *project.Level) int { return int(l.Grid) }, func(l *project.Level, i int) { l.SetGrid(hexsim.Grid(i)) })
	leaks := m.results.Chart(towers.LeaksID)
	leaks.Help, leaks.OnTapped = "Click a wave to see it on the map.", func(at chart.Probe) { m.player.goTo(int(math.Round(at.At.X)) - 1) }
	m.tab = tab{show: m.show, view: page.Split(
		[]fyne.CanvasObject{
			look.Column(6, form.Labelled("Defender", m.who), form.Labelled("Difficulty", m.howHard), m.brush.view),
			look.Column(6, t.levels.List, t.levels.Head, m.sizeBoxes(), grid, m.tracing.view, m.maze.view),
		}, nil,
		look.Column(look.Gap, m.results.Banner.View, look.Grow(1, m.stage(look.Beside(m.results.Chart(towers.DamageID), leaks)))),
	)}
	return m
}

// stage is the map over its controls, and charts that unfold beneath.
func (m *mapEditor) stage(charts fyne.CanvasObject) *fyne.Container {
	folded := look.Grow(1, charts)
	folded.Hide()
	unfold := look.NewButton(look.Tab, "Charts", nil).Helped("Show or hide each turret’s share of the damage, and the leaks by wave.")
	controls := look.Card(look.Pad(8, 5, look.Row(4, look.Grow(1, m.player.view), m.zoom.button, unfold)))
	stage := look.Column(6, look.Grow(2, look.Pane(m.zoom.view)), look.Pane(controls), folded)
	unfolded := false
	unfold.OnTapped = func() {
		unfolded = !unfolded
		unfold.SetSelected(unfolded)
		look.ShowIf(folded, unfolded)
		stage.Refresh()
	}
	return stage
}

// sizeBoxes are the boxes for the columns and the rows.
func (m *mapEditor) sizeBoxes() fyne.CanvasObject {
	inputs, row, faults := m.page.levels.Form, look.Row(8), look.Column(0)
	for side, field := range keyed(project.LevelFields, "columns", "rows") {
		box := inputs.Box(field)
		box.OnEntered = func(v float64) error {
			return inputs.Edit("resize the map", func(l *project.Level) {
				size := [2]float64{l.Columns, l.Rows}
				size[side] = v
				l.Resize(size[0], size[1])
			})
		}
		row.Add(look.Grow(1, look.Row(8, look.Body(field.Label), look.Sized(56, 0, box))))
		faults.Add(box.Fault.View)
	}
	return look.Column(0, row, faults)
}

// watch puts a defender's towers on the map, before the wave begins.
func (m *mapEditor) watch(d defence.Defender) {
	m.watched = d
	m.player.rewind()
	m.page.refresh()
}

func (m *mapEditor) editable() bool { return m.watched.Player == nil }

// mayEdit is [mapEditor.editable], and tells the designer if not.
func (m *mapEditor) mayEdit() bool {
	if !m.editable() {
		m.refuse("These are an automatic player’s turrets", "To change the map, set Defender to Your layout, or use this layout as yours.")
	}
	return m.editable()
}

func (m *mapEditor) show(p project.Project) {
	m.refusal = nil
	m.showDefenders(p)
	m.brush.show(p)
	m.player.show()
	m.zoom.show(m.page.level())
	m.tracing.show(p)
	m.howHard.SetChoices(project.Labels(project.Difficulties), int(m.difficulty))
	look.ShowIf(m.maze.view, len(m.page.level().Paths)+len(m.page.level().Plots) == 0)
	if level, err := defence.NewLevel(p.Design, m.page.level().Name); err == nil && m.editable() {
		// The route and the cover do not wait for the waves to be simulated.
		if layout, err := towers.Layout(level); err == nil {
			m.scene = layout
			m.draw()
		}
	}
	watched, wave, difficulty := m.watched, m.page.wave, m.difficulty
	watch := func(ctx context.Context, l *defence.Level) (report.With[towers.Watched], error) {
		return towers.Watch(ctx, l.At(difficulty), watched, wave)
	}
	view.FollowResult(m.results, p, onLevel(m.page.level().Name, watch), m.showReport)
}

func (m *mapEditor) showDefenders(p project.Project) {
	level := m.page.level()
	gone := func(turret string) bool { return project.Index(p.Turrets, turret) < 0 || !level.Allows(turret) }
	if !m.editable() && (len(p.Turrets) == 0 || slices.ContainsFunc(m.watched.Player.Order, gone)) {
		m.watched = defence.OwnLayout
	}
	m.defenders = []defence.Defender{defence.OwnLayout, defence.CarefulPlayer, defence.CarelessPlayer}
	names := []string{"Your layout", "Careful player", "Careless player"}
	if !slices.Contains(m.defenders, m.watched) {
		m.defenders, names = append(m.defenders, m.watched), append(names, "Replay: "+m.watched.Name)
	}
	m.who.SetChoices(names, slices.Index(m.defenders, m.watched))
}

func (m *mapEditor) showReport(shown report.With[towers.Watched]) {
	m.showBanner()
	if m.results.Busy() || m.page.level().Name == "" {
		return // The map has moved on.
	}
	m.outcome, m.scene = shown.Result.Simulation, shown.Result.Scene
	m.brush.show(m.page.env.Doc.Project())
	m.player.load(m.scene.Seconds())
}

func (m *mapEditor) showBanner() {
	banner := m.results.Banner
	switch {
	case !m.editable():
		banner.SetAction("Use this layout", m.adopt)
	case len(m.page.level().Waves) == 0:
		banner.SetAction("Plan the waves", func() { m.page.open(planTab) })
	default:
		banner.SetAction("", nil)
	}
	if m.refusal != nil {
		banner.SetVerdict(*m.refusal, nil)
	}
}

func (m *mapEditor) refuse(headline, detail string) {
	m.refusal = &report.Verdict{Tone: report.Bad, Headline: headline, Detail: detail}
	m.showBanner()
}

// adopt makes the towers on show the designer's own.
func (m *mapEditor) adopt() {
	built := m.scene.Towers()
	if m.page.editLevel("use the player’s layout", func(l *project.Level) { l.Towers = built }) {
		m.watch(defence.OwnLayout)
		m.page.env.Say(fmt.Sprintf("The map now has those %s. Undo brings yours back.", report.Count(len(built), "turret", "turrets")))
	}
}

// hover outlines the tile under the pointer, and shows the range of a tower on it.
func (m *mapEditor) hover(at chart.Probe) {
	tile := (*hexsim.Tile)(at.Cell)
	if !reflect.DeepEqual(tile, m.hovered) {
		m.hovered = tile
		m.draw()
	}
}

func (m *mapEditor) draw() {
	if m.scene != nil {
		scene := m.scene.ForEditing(m.tracing.image, m.brush.handles())
		m.picture.SetBlock(scene.Block(m.player.time, cmp.Or(m.keys.cursor(), m.hovered)))
	}
}
