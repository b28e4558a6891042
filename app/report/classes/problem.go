package classes

import (
	"ballast/app/project"
	"ballast/solver/balance"
)

// problem is an arena in the balance solver's terms, with the way back.
type problem struct {
	balance.Problem
	arena *Arena
	// targetRows gives each target's row in the roster. Targets of benched classes are left out.
	targetRows []int
}

func (a *Arena) problem() problem {
	p := problem{arena: a, Problem: balance.Problem{Rules: a.rules, TrueCounters: a.design.Rules.TrueCounters}}
	for i := range a.fighters {
		f := &a.fighters[i]
		p.Units = append(p.Units, f.unit)
		for stat := range project.Cost {
			limits := a.design.LimitsOf(&f.class, stat)
			if !limits.IsSet() || stat == project.Damage && f.unit.Curve != nil {
				continue
			}
			shift := f.shift(stat)
			p.Knobs = append(p.Knobs, balance.Knob{
				Class: i, Stat: balance.Stat(stat), Locked: f.class.Locked[stat],
				Limits: balance.Limits{Min: limits.Min + shift, Max: limits.Max + shift, Step: limits.Step},
			})
		}
	}
	for i := range a.design.Bonuses {
		b := &a.design.Bonuses[i]
		attackers, defenders := a.sides(b)
		p.Bonuses = append(p.Bonuses, balance.Bonus{Attackers: attackers, Defenders: defenders, Multiplier: b.Multiplier, Limits: balance.Limits(b.LimitsInForce())})
	}
	for row, t := range a.design.Targets {
		class, inPlay := a.byName[t.Class]
		against, opposed := a.byName[t.Against]
		if t.Against == "" {
			against, opposed = balance.Everyone, a.Len() > 1
		}
		if inPlay && opposed {
			p.targetRows = append(p.targetRows, row)
			p.Targets = append(p.Targets, balance.Target{Class: class, Against: against, Measure: balance.Measure(t.Measure), Value: t.Value, Tolerance: t.Tolerance})
		}
	}
	return p
}

// shift is what the solver's value has over the class's: the 3 of dice typed as "2d6+3".
func (f *fighter) shift(stat project.Stat) float64 {
	if stat == project.Damage {
		return f.unit.Damage - f.class.Damage
	}
	return 0
}

func (p problem) target(i int) project.Target { return p.arena.design.Targets[p.targetRows[i]] }

// patch turns the solver's changes into ones that name their rows.
func (p problem) patch(changes []balance.Change) Patch {
	var patch Patch
	for _, c := range changes {
		if c.Bonus >= 0 {
			patch.Bonuses = append(patch.Bonuses, BonusChange{p.arena.design.Bonuses[c.Bonus], c.To})
			continue
		}
		knob := p.Knobs[c.Knob]
		f, stat := &p.arena.fighters[knob.Class], project.Stat(knob.Stat)
		patch.Stats = append(patch.Stats, StatChange{f.class, stat, project.Tidy(c.To - f.shift(stat))})
	}
	return patch
}
