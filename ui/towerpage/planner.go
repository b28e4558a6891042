package towerpage

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/tower"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// planner is the Plan tab. Its results are a preview, which the button makes the level's waves.
type planner struct {
	page    *towerPage
	results *view.Results
	inputs  *form.Form[project.Plan]
	curve   *curve
	job     *page.JobButton
	state   *look.Text
	watch   *look.Button
	foot    *fyne.Container
}

func newPlanner(t *towerPage) tab {
	pl := &planner{page: t, results: view.NewResults(t.env), state: look.Small("").Shortened()}
	pl.inputs = formOf(t, func(l *project.Level) *project.Plan { return &l.Plan })
	pl.curve = newCurve(t, pl.inputs)
	pl.job = t.env.NewJobButton(look.NewButton(look.Primary, "Use this plan", pl.apply).Helped("Make these the level’s waves. Pinned waves stay as they are, and Undo brings the old ones back."), "Planning…")
	pl.watch = look.Link("Watch them", func() { t.playFrom(0) }).Helped("Play the waves on the map, against the careful player’s turrets.")
	pl.watch.Hide()
	pl.foot = look.Row(4, look.Grow(1, pl.state), pl.watch)
	r := pl.results
	parts := newSwitch([]string{"Difficulty", "Coins and time", "Wave by wave"},
		look.Above(pl.curve.picture, r.Chart(towers.StrengthID)),
		look.Above(look.Beside(r.Chart(towers.CoinsID), r.Chart(towers.OwnedID)), r.Chart(towers.MinutesID)),
		r.Table(towers.ScheduleID).View)
	inputs := []fyne.CanvasObject{pl.creepInputs(), pl.curve.view, pl.economyInputs(), newBuildOrder(t, pl.inputs)}
	foot := look.Column(4, look.Sized(0, 24, pl.foot), pl.job.View)
	results := look.Column(6, r.Banner.View, look.Grow(1, parts.view))
	return tab{show: pl.show, view: page.Split(inputs, foot, results)}
}

func (pl *planner) economyInputs() fyne.CanvasObject {
	t := pl.page
	asItPays := look.Link("As it pays now", func() {
		if built, err := defence.NewLevel(t.env.Doc.Project().Design, t.level().Name); err == nil { // It is on show, so it exists.
			t.editLevel("change the total budget", func(l *project.Level) { l.Plan.Total = float64(built.Budget()) })
		}
	}).Helped("Set the total budget to the starting coins, and all that the level’s waves pay before the last.")
	keep := pl.inputs.Check("Keep to a budget",
		"Send as many creeps as pay for a total that you set. Otherwise your waves stay near their own counts, and a new one pays for a turret or two.",
		func(p *project.Plan) bool { return !p.NoBudget }, func(p *project.Plan, on bool) { p.NoBudget = !on })
	total := sliders(pl.inputs, keyed(project.PlanFields, "total")...)
	pl.inputs.OnShow(func(p *project.Plan) {
		look.ShowIf(keep, p.Lever == tower.CountsAndGaps)
		look.ShowIf(total, p.HasBudget())
		look.ShowIf(asItPays, p.HasBudget() && len(t.level().Waves) > 1)
	})
	return look.Section(look.Heading("Economy"), []fyne.CanvasObject{asItPays},
		sliders(t.levels.Form, keyed(project.LevelFields, "coins", "lives")...), keep, total)
}

// newWaveInputs says what the waves that the planner makes afresh are made of.
func (pl *planner) newWaveInputs() fyne.CanvasObject {
	// choices returns the values of Plan.Creep. Only counts and gaps can mix all the creeps, for which that is empty.
	choices := func(p *project.Plan) []string {
		names := project.Names(pl.page.defence().Creeps)
		if p.Lever == tower.CountsAndGaps {
			names = slices.Insert(names, 0, "")
		}
		return names
	}
	creep := pl.inputs.Pick("New waves of", "What the planner makes a wave of. With all creeps, it brings them in from the weakest, two to a wave.",
		func(p *project.Plan) ([]string, int) {
			labels := choices(p)
			if len(labels) > 0 && labels[0] == "" {
				labels[0] = "All creeps, mixed"
			}
			return labels, max(0, slices.Index(choices(p), p.Creep))
		},
		func(p *project.Plan, i int) { p.Creep = choices(p)[i] })
	sizes := sliders(pl.inputs, keyed(project.PlanFields, "count", "count_growth", "gap")...)
	inputs := look.Column(4, creep, sizes)
	pl.inputs.OnShow(func(p *project.Plan) {
		look.ShowIf(sizes, !p.ChoosesCreeps())
		look.ShowIf(inputs, !p.KeepGroups || int(p.Waves) > len(pl.page.level().Waves))
	})
	return inputs
}

func (pl *planner) creepInputs() fyne.CanvasObject {
	keep := pl.inputs.Check("Keep each wave’s creeps",
		"A wave that the level already has keeps its mix of creeps. "+
			"Untick this to make every wave that is not pinned afresh.",
		func(p *project.Plan) bool { return p.KeepGroups }, func(p *project.Plan, on bool) { p.KeepGroups = on })
	lever := pl.inputs.Choice("Adjust",
		"Counts and gaps leaves your creeps their hit points and bounties. Health and bounty leaves each wave its counts and timing.",
		project.Levers,
		func(p *project.Plan) int { return int(p.Lever) },
		func(p *project.Plan, i int) { p.Lever = tower.Lever(i) })
	pins := look.Small("").Wrapped()
	pl.inputs.OnShow(func(*project.Plan) {
		level := pl.page.level()
		pins.SetText(pinSummary(level))
		look.ShowIf(pins, len(level.PinnedWaves()) > 0)
	})
	return look.Section(look.Heading("Waves"), []fyne.CanvasObject{pinsLink(pl.page)}, lever,
		sliders(pl.inputs, keyed(project.PlanFields, "waves")...), keep, pins, pl.newWaveInputs())
}

func (pl *planner) show(p project.Project) {
	pl.inputs.Show(p)
	plan := func(ctx context.Context, l *defence.Level) (report.With[towers.Planned], error) {
		return towers.Plan(ctx, l, nil)
	}
	view.FollowResult(pl.results, p, onLevel(pl.page.level().Name, plan), pl.showReport)
}

func (pl *planner) showReport(shown report.With[towers.Planned]) {
	planned := shown.Result
	pl.curve.showOver(planned.Schedule)
	if planned.InUse {
		pl.state.SetText("The level has these waves.")
		pl.state.SetPaint(look.MutedPaint)
	} else {
		pl.state.SetText("A preview: not yet the level’s waves.")
		pl.state.SetPaint(look.TonePaint(report.Warning))
	}
	if level := pl.page.level(); len(level.PinnedWaves()) == len(planned.Waves) {
		pl.results.Banner.SetVerdict(report.Verdict{
			Headline: "Every wave is pinned", Detail: "Editing a wave pins it, and the planner leaves it as it is. Unpin those that it may change.",
		}, nil)
		pl.results.Banner.SetAction("Unpin all", pl.unpinAll)
	} else {
		pl.results.Banner.SetAction("", nil)
	}
	look.ShowIf(pl.watch, planned.InUse)
	pl.foot.Refresh()
}

func (pl *planner) unpinAll() {
	pl.page.editLevel("unpin the waves", func(l *project.Level) { _ = l.SetPins("all", false) }) // That list is never refused.
}

func (pl *planner) apply() {
	const failed = "Cannot plan the waves"
	t := pl.page
	if !t.env.FinishTyping() {
		return
	}
	asked, index := t.defence(), t.levels.Selected()
	runOnLevel(t, pl.job, failed, func(ctx context.Context, l *defence.Level, progress func(float64)) (defence.Schedule, error) {
		return l.Plan(ctx, progress)
	}, func(planned defence.Schedule) {
		if !reflect.DeepEqual(asked, t.defence()) {
			t.env.Fail(failed, errors.New("the level was changed while it was being planned; try again"))
			return
		}
		waves := planned.Stored
		if t.env.Edit("plan the waves", func(p *project.Project) { p.Levels[index].Waves = waves }) {
			t.env.Say("The level now has " + report.Count(len(waves), "planned wave", "planned waves") + ".")
		}
	})
}
