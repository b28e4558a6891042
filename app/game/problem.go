package game

import (
	"ballast/app/project"
	"ballast/solver/balance"
	"ballast/solver/rules"
)

// problem is an arena in the balance solver's terms, with the way back.
type problem struct {
	balance.Problem
	arena *Arena
	// targets are the designer's own, in the order of Problem.Targets. Those of benched classes are left out.
	targets []project.Target
	// knobStats gives the stat of each of Problem.Knobs.
	knobStats []project.Stat
}

// solverStats names, for the solver, each built-in stat that it can move.
var solverStats = map[project.Stat]balance.Stat{
	project.HP: balance.HP, project.Damage: balance.Damage, project.Accuracy: balance.Accuracy,
	project.CritChance: balance.CritChance, project.CritMultiplier: balance.CritMultiplier,
	project.Armour: balance.Armour, project.Evasion: balance.Evasion,
	project.Interval: balance.Interval, project.Delay: balance.Delay, project.Shots: balance.Shots, project.Cost: balance.Cost,
}

func (a *Arena) solverStat(stat project.Stat) balance.Stat {
	if builtIn, found := solverStats[stat]; found {
		return builtIn
	}
	return balance.OwnStat(project.Index(a.design.Stats, string(stat)))
}

// problem returns the roster and its targets, with nothing free to change.
func (a *Arena) problem() problem {
	p := problem{arena: a, Problem: balance.Problem{Rules: a.builtInRules(), TrueCounters: a.design.Rules.TrueCounters}}
	if a.design.Rules.Change == project.Relative {
		p.Sizing = balance.Relative
	}
	for i := range a.fighters {
		p.Units, p.Costs = append(p.Units, a.fighters[i].Unit), append(p.Costs, a.Class(i).Cost)
	}
	if a.game != nil {
		p.addOwnRules()
	}
	for _, v := range a.design.Variables {
		p.Variables = append(p.Variables, balance.Variable{Value: v.Value})
	}
	for _, b := range a.design.Bonuses {
		attackers, defenders := a.bonusSides(&b)
		p.Bonuses = append(p.Bonuses, balance.Bonus{Attackers: attackers, Defenders: defenders, Multiplier: b.Multiplier})
	}
	for _, t := range a.design.Targets {
		if target, ok := a.solverTarget(t); ok {
			p.targets, p.Targets = append(p.targets, t), append(p.Targets, target)
		}
	}
	return p
}

// addOwnRules has the search work its fights out by the designer's formulas.
func (p *problem) addOwnRules() {
	fighters := make([]rules.Fighter, p.arena.Len())
	for i := range fighters {
		fighters[i] = p.arena.fighters[i].Fighter
		p.Stats = append(p.Stats, fighters[i].Numbers)
	}
	p.Game = p.arena.game.ForSearch(fighters)
}

// solverOffset is what the solver's value of a stat has over the class's: the 3 of dice typed as "2d6+3".
func (f *fighter) solverOffset(stat project.Stat) float64 {
	if stat == project.Damage {
		return f.Damage - f.class.Damage
	}
	return 0
}

// statOf returns the stat that a knob stands for.
func (p problem) statOf(knob int) ClassStat {
	return p.arena.ClassStat(p.Knobs[knob].Class, p.knobStats[knob])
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
		switch {
		case c.Knob >= 0:
			stat := p.statOf(c.Knob)
			offset := p.arena.fighters[p.Knobs[c.Knob].Class].solverOffset(stat.Stat)
			patch.Stats = append(patch.Stats, StatChange{stat, project.Tidy(c.To - offset)})
		case c.Bonus >= 0:
			patch.Bonuses = append(patch.Bonuses, BonusChange{p.arena.design.Bonuses[c.Bonus], c.To})
		default:
			patch.Variables = append(patch.Variables, VariableChange{p.arena.design.Variables[c.Variable], project.Tidy(c.To)})
		}
	}
	return patch
}
