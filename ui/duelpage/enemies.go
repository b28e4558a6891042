package duelpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report/duels"
	"ballast/solver/duel"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

const enemyPitch = "The best play is no fun to face. Say when your player tends to fire, and how often they should win, " +
	"and get a table for an easy, a normal and a hard enemy."

// enemyPanel edits the selected duel's player and enemies.
type enemyPanel struct {
	view   *fyne.Container
	page   *duelPage
	player *form.Form[project.Player]
	picker *form.Picker[project.Enemy]
}

func newEnemyPanel(d *duelPage) *enemyPanel {
	e := &enemyPanel{page: d}
	e.player = form.New(d.env.Doc, func(p *project.Project) *project.Player { return &e.duelIn(p).Player })
	e.picker = e.newPicker()
	side := d.picker.Form.Pick("Plays as", "The side that the player takes. The enemies take the other.",
		func(one *project.Duel) ([]string, int) {
			return []string{duels.Name(*one, duel.A), duels.Name(*one, duel.B)}, int(one.Player.Side)
		},
		func(one *project.Duel, i int) { one.Player.Side = duel.Side(i) })
	aim := e.player.Slider(project.AimField)
	aim.Span = func() project.Limits { return d.picker.Row().AimSpan() }
	e.view = look.Column(6,
		look.Section(look.Heading("The player"), nil, side, aim.View,
			e.player.Slider(project.SpreadField).View, e.player.Slider(project.ReactionField).View),
		look.Rule(), e.picker.List, e.picker.Head, e.picker.Form.Slider(project.PlayerWinsField).View)
	return e
}

// duelIn returns the selected duel, or a spare one if there is none.
func (e *enemyPanel) duelIn(p *project.Project) *project.Duel {
	if i := e.page.picker.Selected(); i < len(p.Duels) {
		return &p.Duels[i]
	}
	return &project.Duel{}
}

func (e *enemyPanel) newPicker() *form.Picker[project.Enemy] {
	return form.NewPicker(e.page.env.Doc, form.Rows[project.Enemy]{
		Title: "Enemies", Noun: "difficulty",
		Of: func(p *project.Project) []project.Enemy { return e.duelIn(p).Enemies },
		Item: func(i int, enemy *project.Enemy) form.Item {
			return form.Item{
				Dot: look.InkPaint(duels.EnemyInk(i)), Title: enemy.Name,
				Detail: "player wins " + project.Percent.Format(enemy.PlayerWins),
			}
		},
		Add:       e.add,
		Duplicate: func(p *project.Project, i int) { e.duelIn(p).DuplicateEnemy(i) },
		Rename:    func(p *project.Project, i int, name string) { e.duelIn(p).Enemies[i].Name = name },
		Delete: func(p *project.Project, i int) {
			one := e.duelIn(p)
			one.Enemies = slices.Delete(one.Enemies, i, i+1)
		},
		OnSelected: e.page.refresh,
	}, 4)
}

func (e *enemyPanel) add(p *project.Project) { shootout.AddEnemy(e.duelIn(p)) }

// invitation stands in for the results while the duel has no enemies.
func (e *enemyPanel) invitation() fyne.CanvasObject {
	return page.Invitation("Enemies that a person can beat", enemyPitch,
		look.NewButton(look.Primary, "Add enemies", func() { e.page.env.Edit("add enemies", e.add) }))
}

func (e *enemyPanel) show(p project.Project) {
	e.player.Show(p)
	e.picker.Show(p)
	e.page.focus.Enemy = e.picker.Selected()
}
