package towerpage

import (
	"context"
	"reflect"

	"fyne.io/fyne/v2"

	"ballast/app/chart"
	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// mostAttempts is how many games the tab lists; the chart has them all.
const mostAttempts = 60

// variety is the Variety tab. A result stays on show after an edit, marked as out of date.
type variety struct {
	page    *towerPage
	banner  *view.Banner
	picture *view.Chart
	list    *form.List
	found   *fyne.Container
	job     *page.JobButton
	games   int

	result   report.With[towers.Variety]
	attempts []towers.Attempt // in the list: the control, then the best
	tested   tested
}

// tested is all that a result depends on.
type tested struct {
	turrets []project.Turret
	creeps  []project.Creep
	level   project.Level
}

func newVariety(t *towerPage) tab {
	v := &variety{page: t, banner: view.NewBanner(t.env), picture: view.NewChart(t.env), list: form.NewList(12, false), games: int(defence.VarietyGames.Default)}
	v.job = t.env.NewJobButton(look.NewButton(look.Primary, "Run the variety test", v.run).Helped("Look for a way to win with only one or two turret types. It changes nothing."), "Playing…")
	v.list.Help, v.list.OnOpened = "Click a game to replay it on the map.", func(i int) { v.replay(v.attempts[i]) }
	v.picture.Help, v.picture.OnTapped = "Click a cell to replay that pair’s best game on the map.", v.pickCell
	games := form.NewCountBox(defence.VarietyGames, form.NewFault(), &v.games, nil)
	about := look.Section(look.Heading("Variety test"), nil,
		look.Small("An automatic player tries to win with each type alone, with each pair, and with all as a control. A turret and its upgrades are one type. A win proves a flaw; finding none proves nothing.").Wrapped(),
		look.Row(8, look.Grow(1, look.Body(defence.VarietyGames.Label).Shortened()), look.Sized(form.BoxWidth, 0, games)), games.Fault.View)
	v.found = look.Section(look.Heading("Best games"), nil, look.Pad(-8, 0, v.list))
	return tab{show: v.show, view: page.Split([]fyne.CanvasObject{about, v.found}, v.job.View, look.Column(look.Gap, v.banner.View, look.Grow(1, v.picture)))}
}

func (v *variety) now() tested {
	d, level := v.page.defence(), v.page.level()
	if level.Plan, level.Sums = (project.Plan{KeepTowers: level.Plan.KeepTowers, Order: level.Plan.Order}), (project.Sums{}); !level.Plan.KeepTowers {
		level.Towers = nil
	}
	return tested{d.Turrets, d.Creeps, level}
}

func (v *variety) run() {
	if !v.page.env.FinishTyping() {
		return
	}
	asked, games := v.now(), v.games
	runOnLevel(v.page, v.job, "Cannot test the level", func(ctx context.Context, l *defence.Level, progress func(float64)) (report.With[towers.Variety], error) {
		return towers.VarietyTest(ctx, l, games, progress)
	}, func(result report.With[towers.Variety]) {
		found := result.Result
		v.result, v.tested = result, asked
		v.attempts = append([]towers.Attempt{found.Control}, found.Attempts[:min(len(found.Attempts), mostAttempts)]...)
		v.show(v.page.env.Doc.Project())
	})
}

func (v *variety) show(project.Project) {
	known := v.attempts != nil && v.tested.level.Name == v.page.level().Name
	look.ShowIf(v.found, known)
	if !known {
		v.banner.SetVerdict(report.Verdict{Headline: "Can one or two turret types beat this level?", Detail: "Run the variety test to find out. It takes a few seconds."}, nil)
		v.banner.SetAction("", nil)
		v.picture.SetBlock(report.Block{ID: towers.PairsID, Title: "How far each pair gets", Chart: &report.Chart{Empty: "The test has not been run on this level yet."}})
		return
	}
	items := make([]form.Item, len(v.attempts))
	for i, a := range v.attempts {
		items[i] = form.Item{Title: a.Name(), Detail: a.Outcome()}
	}
	items[0].Title = "Control: all types"
	v.list.SetItems(items)
	pairs, _ := v.result.Block(towers.PairsID)
	v.picture.SetBlock(pairs)
	if !reflect.DeepEqual(v.tested, v.now()) {
		v.banner.SetVerdict(report.Verdict{Headline: "This result is out of date", Detail: "The design has changed since the test, which said: " + v.result.Verdict.Headline + "."}, nil)
		v.banner.SetAction("Test again", v.run)
		return
	}
	v.banner.SetVerdict(v.result.Verdict, v.result.Warnings)
	best := v.attempts[1]
	if !v.attempts[0].Won {
		best = v.attempts[0]
	}
	v.banner.SetAction("Replay", func() { v.replay(best) })
}

func (v *variety) pickCell(at chart.Probe) {
	if types := v.result.Result.Types; at.Cell != nil && max(at.Cell.Row, at.Cell.Column) < len(types) {
		v.replay(v.result.Result.With(types[at.Cell.Row], types[at.Cell.Column]))
	}
}

// replay plays a win from its first wave, and a lost game from the wave that lost it.
func (v *variety) replay(a towers.Attempt) {
	t := v.page
	if t.wave = a.Survived; a.Won {
		t.wave = 0
	}
	t.open(mapTab)
	t.field.watch(a.Defender())
	t.field.player.play()
}
