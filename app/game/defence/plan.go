package defence

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// Schedule is some waves, measured against the automatic players.
type Schedule struct {
	tower.Schedule
	// Stored is the waves as the project stores them.
	Stored []project.Wave
	// InUse reports that the level has just these waves.
	InUse bool
}

// Plan derives the waves that the level's plan asks for.
func (l *Level) Plan(ctx context.Context, progress solver.Progress) (Schedule, error) {
	problem, err := l.planProblem()
	if err != nil {
		return Schedule{}, err
	}
	planned, err := tower.Plan(ctx, problem, progress)
	if err != nil {
		return Schedule{}, err
	}
	waves := make([]project.Wave, len(planned.Waves))
	for i, groups := range planned.Level.Waves {
		waves[i] = l.stored(problem, i, groups)
	}
	inUse := slices.EqualFunc(waves, l.Source.Waves, func(a, b project.Wave) bool { return slices.Equal(a.Groups, b.Groups) })
	return Schedule{planned, waves, inUse}, nil
}

// Check measures the waves that the level has.
func (l *Level) Check(ctx context.Context) (Schedule, error) {
	if len(l.Built.Waves) == 0 {
		return Schedule{}, ErrNoWaves
	}
	level, err := l.forPlayers()
	if err != nil {
		return Schedule{}, err
	}
	measured, err := tower.Measure(ctx, level, l.Design.BuildOrder(&l.Source))
	return Schedule{measured, l.Source.Waves, true}, err
}

// Budget returns the total budget that the level's own waves come to: the starting
// coins, and every bounty and bonus before the last wave.
func (l *Level) Budget() int {
	coins := l.Built.Coins
	for i := range len(l.Built.Waves) - 1 {
		coins += l.Built.Waves[i].Bounty() + l.Built.Economy.Bonus(i)
	}
	return min(coins, hexsim.MaxAmount)
}

func (l *Level) planProblem() (tower.PlanProblem, error) {
	level, err := l.forPlayers()
	if len(l.Design.Creeps) == 0 {
		err = cmp.Or(err, ErrNoCreeps)
	}
	if err != nil {
		return tower.PlanProblem{}, err
	}
	plan := l.Source.Plan
	creep := cmp.Or(plan.Creep, l.Design.Creeps[0].Name)
	p := tower.PlanProblem{
		Level: level, Lever: plan.Lever, Order: l.Design.BuildOrder(&l.Source),
		Creep: l.creep(creep), Bounty: int(l.Design.BountyOf(project.Group{Creep: creep})),
		Gap: ticks(plan.Gap), Waves: int(plan.Waves), Total: int(plan.Total),
		Counts: tower.Curve{{Wave: 1, Value: plan.Count}}, Pinned: map[int]hexsim.Wave{}, Shapes: map[int]hexsim.Wave{},
	}
	if !plan.HasBudget() {
		p.Total = 0
	}
	if plan.ChoosesCreeps() {
		for i, c := range l.Design.Creeps {
			p.Roster = append(p.Roster, hexsim.Group{Creep: l.creeps[i], Bounty: int(c.Bounty)})
		}
	}
	last := plan.Count + plan.CountGrowth*(plan.Waves-1)
	if last > hexsim.MaxCreeps {
		return p, fmt.Errorf("the last wave would have %.0f creeps, and the limit is %d; add fewer with each wave", last, hexsim.MaxCreeps)
	}
	if p.Waves > 1 {
		p.Counts = append(p.Counts, tower.Knot{Wave: p.Waves, Value: last})
	}
	for i, wave := range l.Source.Waves {
		if !wave.Pinned && l.Source.KeepsGroups(i, p.Creep.Name) {
			p.Shapes[i+1] = level.Waves[i]
			p.Waves = max(p.Waves, i+1)
		}
	}
	if len(plan.Difficulty) > 0 || len(p.Shapes) > 0 { // Otherwise the plan follows the article's recipe.
		p.Difficulty = plan.Percentages()
	}
	for i, wave := range l.Source.Waves {
		switch {
		case wave.Pinned && i >= p.Waves:
			return p, fmt.Errorf("wave %d is pinned, so it cannot be dropped from a plan that ends with wave %d; unpin it or plan more", i+1, p.Waves)
		case wave.Pinned:
			p.Pinned[i+1] = level.Waves[i]
		}
	}
	return p, nil
}

// stored returns planned wave i for the project, with times as the designer typed them.
func (l *Level) stored(p tower.PlanProblem, i int, groups hexsim.Wave) project.Wave {
	bonus := float64(l.Built.Economy.Bonus(i))
	if _, pinned := p.Pinned[i+1]; pinned {
		return project.Wave{Pinned: true, Bonus: bonus, Groups: slices.Clone(l.Source.Waves[i].Groups)}
	}
	wave := project.Wave{Bonus: bonus}
	for _, g := range groups {
		wave.Groups = append(wave.Groups, project.Group{Creep: g.Creep.Name, Gap: l.Source.Plan.Gap, Path: g.Road})
	}
	if _, shaped := p.Shapes[i+1]; shaped {
		wave.Groups = slices.Clone(l.Source.Waves[i].Groups)
	}
	for k, g := range groups {
		stored := &wave.Groups[k]
		stored.Count = float64(g.Count)
		if bounty := float64(g.Bounty); bounty != l.Design.BountyOf(*stored) {
			l.Design.SetBounty(stored, bounty)
		}
		if g.Gap != ticks(stored.Gap) {
			stored.Gap = g.Gap.Seconds()
		}
		if p.Lever == tower.Health {
			stored.HP = float64(g.Creep.HP)
		}
	}
	return wave
}

// OutOfReach names the creeps of wave i that none of the careful player's towers can hit.
func (s Schedule) OutOfReach(i int) []string {
	var names []string
	for _, g := range s.Level.Waves[i] {
		hits := func(t hexsim.Tower) bool { return g.Creep.Flying && t.Turret.Air || !g.Creep.Flying && t.Turret.Ground }
		if !slices.ContainsFunc(s.Careful.Rounds[i].Towers, hits) {
			names = append(names, g.Creep.Name)
		}
	}
	return names
}
