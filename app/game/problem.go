package game

import (
	"ballast/app/project"
	"ballast/solver/balance"
)

// problem is an arena in the balance solver's terms, with the way back.
type problem struct {
	balance.Problem
	arena *Arena
	// targets are the designer's own, in the order of Problem.Targets. Those of benched classes are left out.
	targets []project.Target
}

func (a *Arena) problem() problem {
	p := problem{arena: a, Problem: balance.Problem{Rules: a.rules(), TrueCounters: a.design.Rules.TrueCounters}}
	for i := range a.fighters {
		p.addClass(i)
	}
	for _, b := range a.design.Bonuses {
		attackers, defenders := a.bonusSides(&b)
		p.Bonuses = append(p.Bonuses, balance.Bonus{
			Attackers: attackers, Defenders: defenders,
			Multiplier: b.Multiplier, Limits: balance.Limits(b.LimitsInForce()),
		})
	}
	for _, t := range a.design.Targets {
		p.addTarget(t)
	}
	return p
}

// addClass adds class i, with a knob for each of its stats that has limits.
func (p *problem) addClass(i int) {
	f := &p.arena.fighters[i]
	p.Units = append(p.Units, f.unit)
	for stat := range project.Cost {
		limits := p.arena.design.LimitsOf(&f.class, stat)
		if !limits.IsSet() || stat == project.Damage && f.unit.Curve != nil {
			continue
		}
		offset := f.solverOffset(stat)
		p.Knobs = append(p.Knobs, balance.Knob{
			Class: i, Stat: balance.Stat(stat), Locked: f.class.Locked[stat],
			Limits: balance.Limits{Min: limits.Min + offset, Max: limits.Max + offset, Step: limits.Step},
		})
	}
}

// addTarget adds t, unless a class that it needs is not in play.
func (p *problem) addTarget(t project.Target) {
	class, against, ok := p.arena.TargetPair(t)
	if t.Against == "" {
		_, inPlay := p.arena.byName[t.Class]
		against, ok = balance.Everyone, inPlay && p.arena.Len() > 1
	}
	if !ok {
		return
	}
	p.targets = append(p.targets, t)
	p.Targets = append(p.Targets, balance.Target{
		Class: class, Against: against,
		Measure: balance.Measure(t.Measure), Value: t.Value, Tolerance: t.Tolerance,
	})
}

// solverOffset is what the solver's value of a stat has over the class's: the 3 of dice typed as "2d6+3".
func (f *fighter) solverOffset(stat project.Stat) float64 {
	if stat == project.Damage {
		return f.unit.Damage - f.class.Damage
	}
	return 0
}

// statOf returns the stat that a knob stands for.
func (p problem) statOf(knob int) ClassStat {
	k := p.Knobs[knob]
	return ClassStat{*p.arena.Class(k.Class), project.Stat(k.Stat)}
}

// targetsAt returns the designer's targets for some indices into Problem.Targets.
func (p problem) targetsAt(indices []int) []project.Target {
	targets := make([]project.Target, len(indices))
	for i, index := range indices {
		targets[i] = p.targets[index]
	}
	return targets
}

// patch turns the solver's changes into ones that name their rows.
func (p problem) patch(changes []balance.Change) Patch {
	var patch Patch
	for _, c := range changes {
		if c.Bonus >= 0 {
			patch.Bonuses = append(patch.Bonuses, BonusChange{p.arena.design.Bonuses[c.Bonus], c.To})
			continue
		}
		stat := p.statOf(c.Knob)
		offset := p.arena.fighters[p.Knobs[c.Knob].Class].solverOffset(stat.Stat)
		patch.Stats = append(patch.Stats, StatChange{stat, project.Tidy(c.To - offset)})
	}
	return patch
}
