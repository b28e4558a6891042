package towerpage

import (
	"context"
	"reflect"
	"slices"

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
	fixer   *fixer
	games   int

	result   *report.With[towers.Variety] // nil until a test has been run
	attempts []towers.Attempt             // in the list: the control, then the best
	tested   tested
}

// tested is all that a result depends on.
type tested struct {
	turrets []project.Turret
	creeps  []project.Creep
	bonuses []project.Bonus
	level   project.Level
}

func newVariety(t *towerPage) tab {
	v := &variety{
		page:    t,
		banner:  view.NewBanner(t.env),
		picture: view.NewChart(t.env),
		list:    form.NewList(12, false),
		games:   int(defence.VarietyGames.Default),
	}
	v.job = t.env.NewJobButton(look.NewButton(look.Primary, "Run the variety test", v.run).Helped("Look for a way to win with only one or two turret types. It changes nothing."), "Playing…")
	v.list.Help, v.list.OnOpened = "Click a game to replay it on the map.", func(i int) { v.replay(v.attempts[i]) }
	v.picture.Help, v.picture.OnTapped = "Click a cell to replay that pair’s best game on the map.", v.pickCell
	games := form.NewCountBox(defence.VarietyGames, form.NewFault(), &v.games, nil)
	gamesLabel := look.Body(defence.VarietyGames.Label).Shortened()
	about := look.Section(look.Heading("Variety test"), nil,
		look.Small("An automatic player tries to win with each type alone, with each pair, and with all as a control. A turret and its upgrades are one type. A win proves a flaw; finding none proves nothing.").Wrapped(),
		look.Row(8, look.Grow(1, gamesLabel), look.Sized(form.BoxWidth, 0, games)), games.Fault.View)
	v.found = look.Section(look.Heading("Best games"), nil, look.Pad(-8, 0, v.list))
	v.fixer = newFixer(v)
	inputs := []fyne.CanvasObject{about, look.Column(look.Gap, v.fixer.section, v.found)}
	foot := look.Column(6, v.fixer.search.View, v.job.View, v.fixer.panel.Foot)
	results := look.Column(look.Gap, v.banner.View, look.Grow(1, v.picture))
	return tab{show: v.show, view: page.Split(inputs, foot, results)}
}

func (v *variety) now() tested {
	p, level := v.page.env.Doc.Project(), v.page.level()
	level.Plan, level.Sums = project.Plan{KeepTowers: level.Plan.KeepTowers, Order: level.Plan.Order}, project.Sums{}
	if !level.Plan.KeepTowers {
		level.Towers = nil
	}
	turrets := slices.Clone(p.Turrets)
	for i := range turrets {
		turrets[i].Locked, turrets[i].Limits = project.ByStat[bool]{}, project.ByStat[project.Limits]{}
	}
	return tested{turrets, p.Creeps, p.Bonuses, level}
}

func (v *variety) run() {
	if !v.page.env.FinishTyping() {
		return
	}
	v.fixer.search.Job.Cancel()
	asked, games := v.now(), v.games
	test := func(ctx context.Context, l *defence.Level, progress func(float64)) (report.With[towers.Variety], error) {
		return towers.VarietyTest(ctx, l, games, progress)
	}
	runOnLevel(v.page, v.job, "Cannot test the level", test, func(result report.With[towers.Variety]) {
		v.keep(result, asked)
		v.page.refresh()
	})
}

// keep makes a result the one on show, in place of any other and of any proposal.
func (v *variety) keep(result report.With[towers.Variety], of tested) {
	v.result, v.tested = &result, of
	v.fixer.drop()
}

func (v *variety) upToDate() bool { return reflect.DeepEqual(v.tested, v.now()) }

// previewing reports whether the test on show is the one with the proposal's changes.
func (v *variety) previewing() bool { return v.fixer.panel.IsOpen() }

func (v *variety) show(project.Project) {
	known := v.result != nil && v.tested.level.Name == v.page.level().Name
	v.fixer.show(known && v.upToDate())
	look.ShowIf(v.found, known && !v.previewing())
	look.ShowIf(v.job.View, !v.previewing())
	if !known {
		v.banner.SetVerdict(report.Verdict{Headline: "Can one or two turret types beat this level?", Detail: "Run the variety test to find out. It takes a few seconds."}, nil)
		v.banner.SetAction("", nil)
		v.picture.SetBlock(report.Block{ID: towers.PairsID, Title: "How far each pair gets", Chart: &report.Chart{Empty: "The test has not been run on this level yet."}})
		return
	}
	v.showAttempts()
	pairs, _ := v.result.Block(towers.PairsID)
	if tried := v.fixer.tried; v.previewing() && tried != nil {
		pairs, _ = tried.Block(towers.PairsID)
		pairs.Title += ", with the changes that are ticked"
	}
	v.picture.SetBlock(pairs)
	v.showVerdict()
}

func (v *variety) showAttempts() {
	found := v.result.Result
	v.attempts = append([]towers.Attempt{found.Control}, found.Attempts[:min(len(found.Attempts), mostAttempts)]...)
	items := make([]form.Item, len(v.attempts))
	for i, a := range v.attempts {
		items[i] = form.Item{Title: a.Name(), Detail: a.Outcome()}
	}
	items[0].Title = "Control: all types"
	v.list.SetItems(items)
}

func (v *variety) showVerdict() {
	switch fix := v.fixer.found; {
	case !v.upToDate():
		v.banner.SetVerdict(report.Verdict{Headline: "This result is out of date", Detail: "The design has changed since the test, which said: " + v.result.Verdict.Headline + "."}, nil)
		v.banner.SetAction("Test again", v.run)
	case v.previewing():
		v.banner.SetVerdict(v.fixer.verdict())
		v.banner.SetAction("", nil)
	case fix != nil && fix.Result.Status == towers.Undecided:
		v.banner.SetVerdict(fix.Verdict, fix.Warnings)
		v.banner.SetAction("Locks and limits", v.fixer.openLimits)
	default:
		v.banner.SetVerdict(v.result.Verdict, v.result.Warnings)
		best := v.attempts[1]
		if !v.attempts[0].Won {
			best = v.attempts[0]
		}
		v.banner.SetAction("Replay", func() { v.replay(best) })
	}
}

func (v *variety) pickCell(at chart.Probe) {
	if v.result == nil || at.Cell == nil {
		return
	}
	if v.previewing() {
		v.page.env.Say("Apply the proposal to replay its games.")
		return
	}
	if types := v.result.Result.Types; max(at.Cell.Row, at.Cell.Column) < len(types) {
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
