package towers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// Schedule is a level's waves, measured against the automatic players.
type Schedule struct {
	Waves    []ScheduledWave `json:"waves"`
	Careful  GameSummary     `json:"careful"`
	Careless GameSummary     `json:"careless"`
	// Planned is the waves as the project stores them. InUse reports that the level has just these.
	Planned []project.Wave `json:"-"`
	InUse   bool           `json:"-"`
}

// ScheduledWave is one wave of a [Schedule]. In a mixed wave, HP and Bounty are the toughest creep's.
type ScheduledWave struct {
	Count         int     `json:"count"`
	HP            int     `json:"hp"`
	Bounty        int     `json:"bounty"`
	Purse         int     `json:"purse"`
	Turrets       int     `json:"turrets"`
	Leaks         int     `json:"leaks"`
	CarelessLeaks int     `json:"careless_leaks"`
	Limit         int     `json:"hp_limit"` // the most HP that the careful player stops
	Seconds       float64 `json:"seconds"`
	Pinned        bool    `json:"pinned"`

	strength, capacity int
}

// GameSummary is how a whole level went for one player. Its waves count from 1, with 0 for none.
type GameSummary struct {
	Won       bool    `json:"won"`
	Leaks     int     `json:"leaks"`
	FirstLeak int     `json:"first_leak"`
	LostIn    int     `json:"lost_in"`
	Seconds   float64 `json:"seconds"`
}

// Plan derives the waves that the level's plan asks for. Its Data is a [Schedule].
func (l *Level) Plan(ctx context.Context, progress solver.Progress) (report.Report, error) {
	problem, err := l.planProblem()
	if err != nil {
		return report.Report{}, err
	}
	planned, err := tower.Plan(ctx, problem, progress)
	if err != nil {
		return report.Report{}, err
	}
	waves := make([]project.Wave, len(planned.Waves))
	for i, groups := range planned.Level.Waves {
		waves[i] = l.stored(problem, i, groups)
	}
	r := l.scheduleReport(planned, waves)
	r.Verdict.Headline = "With this plan, the careful player " + outcome(planned.Careful)
	(*warnings)(&r.Warnings).time("The plan", "gap", l.source.Plan.Gap)
	if asked := int(l.source.Plan.Waves); problem.Waves > asked {
		(*warnings)(&r.Warnings).add("The plan asks for %s, but the level has %d of its own, so all are planned. "+
			"To have fewer, delete some, or untick “Keep each wave’s creeps”.", report.Count(asked, "wave", "waves"), problem.Waves)
	}
	return r, nil
}

func (l *Level) planProblem() (tower.PlanProblem, error) {
	level, err := l.forPlayers()
	if len(l.defence.Creeps) == 0 {
		err = cmp.Or(err, errNoCreeps)
	}
	if err != nil {
		return tower.PlanProblem{}, err
	}
	plan := l.source.Plan
	p := tower.PlanProblem{
		Level: level, Order: plan.Order, Creep: l.creep(cmp.Or(plan.Creep, l.defence.Creeps[0].Name)),
		Gap: ticks(plan.Gap), Waves: int(plan.Waves), Total: int(plan.Total), Difficulty: plan.Percentages(),
		Counts: tower.Curve{{Wave: 1, Value: plan.Count}}, Pinned: map[int]hexsim.Wave{}, Shapes: map[int]hexsim.Wave{},
	}
	last := plan.Count + plan.CountGrowth*(plan.Waves-1)
	if last > hexsim.MaxCreeps {
		return p, fmt.Errorf("the last wave would have %.0f creeps, and the limit is %d; add fewer with each wave", last, hexsim.MaxCreeps)
	}
	if p.Waves > 1 {
		p.Counts = append(p.Counts, tower.Knot{Wave: p.Waves, Value: last})
	}
	for i, wave := range l.source.Waves {
		if !wave.Pinned && l.source.KeepsGroups(i, p.Creep.Name) {
			p.Shapes[i+1] = level.Waves[i]
			p.Waves = max(p.Waves, i+1)
		}
	}
	for i, wave := range l.source.Waves {
		switch {
		case wave.Pinned && i >= p.Waves:
			return p, fmt.Errorf("wave %d is pinned, so it cannot be dropped from a plan of %s; unpin it or plan more", i+1, report.Count(p.Waves, "wave", "waves"))
		case wave.Pinned:
			p.Pinned[i+1] = level.Waves[i]
		}
	}
	return p, nil
}

// stored returns planned wave i for the project, with times as the designer typed them.
func (l *Level) stored(p tower.PlanProblem, i int, groups hexsim.Wave) project.Wave {
	if _, pinned := p.Pinned[i+1]; pinned {
		return project.Wave{Pinned: true, Groups: slices.Clone(l.source.Waves[i].Groups)}
	}
	wave := project.Wave{Groups: []project.Group{{Creep: p.Creep.Name, Count: float64(groups[0].Count), Gap: l.source.Plan.Gap}}}
	if _, shaped := p.Shapes[i+1]; shaped {
		wave.Groups = slices.Clone(l.source.Waves[i].Groups)
	}
	for k, g := range groups {
		wave.Groups[k].HP, wave.Groups[k].Bounty = float64(g.Creep.HP), float64(g.Bounty)
	}
	return wave
}

// Check measures the waves that the level has. Its Data is a [Schedule], which is
// empty if there is nothing to play.
func (l *Level) Check(ctx context.Context) (report.Report, error) {
	level, err := l.forPlayers()
	if len(level.Waves) == 0 {
		err = errNoWaves
	}
	var measured tower.Schedule
	if err == nil {
		all := map[int]hexsim.Wave{}
		for i, wave := range level.Waves {
			all[i+1] = wave
		}
		measured, err = tower.Plan(ctx, tower.PlanProblem{Level: level, Order: l.source.Plan.Order, Waves: len(all), Pinned: all}, nil)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return report.Report{}, err
	case err != nil:
		verdict, strength := unplayable(err), strengthChart(Schedule{})
		strength.Chart = &report.Chart{Empty: verdict.Detail}
		return l.report(verdict, Schedule{}, strength), nil
	}
	return l.scheduleReport(measured, l.source.Waves), nil
}

func (l *Level) scheduleReport(planned tower.Schedule, waves []project.Wave) report.Report {
	both := games{planned.Careful, planned.Careless}
	s := Schedule{Careful: summary(both.careful), Careless: summary(both.careless), Planned: waves}
	s.InUse = slices.EqualFunc(waves, l.source.Waves, func(a, b project.Wave) bool { return slices.Equal(a.Groups, b.Groups) })
	var unstoppable []string
	for i, w := range planned.Waves {
		round := both.careful.Rounds[i]
		s.Waves = append(s.Waves, ScheduledWave{
			Count: w.Count, HP: w.HP, Bounty: w.Bounty, Purse: w.Purse, Turrets: w.Turrets, Limit: w.Limit, Pinned: waves[i].Pinned,
			Leaks: round.Result.Leaks, CarelessLeaks: both.careless.Rounds[i].Result.Leaks, Seconds: round.Seconds,
			strength: w.Strength, capacity: w.Capacity,
		})
		if w.Limit == 0 && w.Count > 0 {
			unstoppable = append(unstoppable, fmt.Sprint(i+1))
		}
	}
	r := l.report(both.verdict(), s, scheduleTable(s), strengthChart(s), Difficulty(l.source.Plan, s), both.coinChart(), both.turretChart(), both.minuteChart())
	if len(unstoppable) > 0 {
		r.Warnings = append(r.Warnings, waveList(unstoppable)+" would leak at any health. Give the player more coins, or a turret in the build order that can hit them.")
	}
	return r
}

func summary(g tower.Game) GameSummary {
	return GameSummary{g.Won(), g.Leaks, g.FirstLeak, g.LostIn, g.Seconds}
}
