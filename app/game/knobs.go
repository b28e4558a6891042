package game

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/balance"
)

// searchProblem is [Arena.problem] with all that a search may change: the limits, as the steering narrows them.
func (a *Arena) searchProblem() (problem, error) {
	p := a.problem()
	fixed := p.Problem
	stats := a.design.FightStats()
	if slices.ContainsFunc(p.targets, func(t project.Target) bool { return t.Measure == project.Edge }) {
		stats = append(slices.Clip(stats), project.Cost)
	}
	limits := make([]func(*project.Class) project.Limits, len(stats))
	for k, stat := range stats {
		limits[k] = a.design.LimitsFor(stat)
	}
	for i := range a.fighters {
		for k, stat := range stats {
			if err := p.addKnob(fixed, i, stat, limits[k](a.Class(i))); err != nil {
				return problem{}, err
			}
		}
	}
	if a.design.Steering.KeepOrder {
		for _, stat := range slices.Compact(slices.Sorted(slices.Values(p.knobStats))) {
			p.KeepOrder = append(p.KeepOrder, a.solverStat(stat))
		}
	}
	p.freeBonuses()
	p.freeVariables()
	return p, nil
}

// addKnob lets the search move one stat of class i, if it has limits. fixed is the problem with nothing free.
func (p *problem) addKnob(fixed balance.Problem, i int, stat project.Stat, limits project.Limits) (err error) {
	f, steering := &p.arena.fighters[i], p.arena.design.Steering
	hasNoValue := stat == project.Damage && f.Curve != nil || stat == project.Cost && f.class.Cost == 0
	if !limits.IsSet() || hasNoValue || !steering.Allows(&f.class) {
		return nil
	}
	offset, field := f.solverOffset(stat), p.arena.design.Field(stat)
	knobWithin := func(l project.Limits) balance.Knob {
		return balance.Knob{
			Class: i, Stat: p.arena.solverStat(stat), Locked: f.class.Locked.Of(stat), Offset: offset,
			Whole: field.Whole, Positive: stat == project.HP || stat == project.Interval || stat == project.Cost,
			Limits: balance.Limits{Min: l.Min + offset, Max: l.Max + offset, Step: l.Step},
		}
	}
	helps := 0
	if steering.Direction != project.BothWays {
		// Under formulas a stat's direction is judged across its limits, so they are opened for the question.
		open := knobWithin(limits)
		open.Locked = false
		fixed.Knobs = []balance.Knob{open}
		if helps, err = fixed.Direction(i, open.Stat); err != nil {
			return err
		}
	}
	p.knobStats = append(p.knobStats, stat)
	p.Knobs = append(p.Knobs, knobWithin(steering.Narrow(field.Quantity, limits, *field.Ref(&f.class), helps)))
	return nil
}

// freeBonuses gives limits to the bonuses that have them. A bonus belongs to the classes that deal it.
func (p *problem) freeBonuses() {
	steering := p.arena.design.Steering
	mustStay := func(class int) bool { return !steering.Allows(p.arena.Class(class)) }
	for i, b := range p.arena.design.Bonuses {
		if b.Limits.IsSet() && !slices.ContainsFunc(p.Bonuses[i].Attackers, mustStay) {
			limits := steering.Narrow(project.MultiplierField.Quantity, b.LimitsInForce(), b.Multiplier, 1)
			p.Bonuses[i].Limits = balance.Limits(limits)
		}
	}
}

// freeVariables gives limits to the variables that have them. A variable bears on every class, and is no buff or nerf.
func (p *problem) freeVariables() {
	steering := p.arena.design.Steering
	for i, v := range p.arena.design.Variables {
		if v.Limits.IsSet() && !steering.IsSelective() {
			p.Variables[i].Limits = balance.Limits(steering.Narrow(v.Quantity(), v.LimitsInForce(), v.Value, 0))
		}
	}
}
