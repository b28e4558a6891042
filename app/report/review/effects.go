package review

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/curve"
)

// effects says what the changes to one row mean in play.
type effects struct {
	before, after *project.Design
	rosters       *rosters
	verdicts      []VerdictShift
	// tougher and harder hold the classes whose defence, and whose attack, was changed either way.
	tougher, harder map[string]bool
}

func newEffects(p *Pair, r *rosters, verdicts []VerdictShift) effects {
	e := effects{&p.Before.Design, &p.After.Design, r, verdicts, map[string]bool{}, map[string]bool{}}
	for _, c := range p.Changes {
		if c.kind != classKind {
			continue
		}
		switch c.Stat {
		case "hp", "armour", "armour_type":
			e.tougher[c.Name] = true
		case "damage", "dice", "curve", "crit_chance", "crit_multiplier", "attack_type":
			e.harder[c.Name] = true
		}
	}
	return e
}

// of returns sentences without their full stops.
func (e effects) of(k *kind, name string) []string {
	var sentences []string
	switch k {
	case classKind:
		if slices.Contains(e.rosters.shared, name) {
			sentences = slices.Concat(e.classHits(name), e.favourites(name))
		}
	case curveKind:
		sentences = inBoth(e.before.Curves, e.after.Curves, name, fullHit)
	case duelKind:
		for _, v := range e.verdicts {
			if v.Tool == report.Duels && v.Name == name && v.Before != v.After && !v.failed {
				sentences = []string{"With the best play on both sides: " + v.After}
			}
		}
	case turretKind:
		sentences = inBoth(e.before.Turrets, e.after.Turrets, name, e.turretHits)
	case creepKind:
		sentences = inBoth(e.before.Creeps, e.after.Creeps, name, e.creepHits)
	}
	return sentences
}

func inBoth[T project.Named](before, after []T, name string, describe func(was, now T) []string) []string {
	i, j := project.Index(before, name), project.Index(after, name)
	if i < 0 || j < 0 {
		return nil
	}
	return describe(before[i], after[j])
}

// classHits tells of a pair in which both were changed only once, on the defender's line.
func (e effects) classHits(class string) []string {
	between := func(opponent, attacker, defender string) hitShift {
		before, after := &e.rosters.before, &e.rosters.after
		was, fixedBefore := before.HitsToKill(before.index[attacker], before.index[defender])
		now, fixedAfter := after.HitsToKill(after.index[attacker], after.index[defender])
		return hitShift{opponent, was, now, fixedBefore && fixedAfter}
	}
	var taken, dealt hitShifts
	for _, opponent := range e.rosters.shared {
		if opponent != class && e.tougher[class] {
			taken = append(taken, between(opponent, opponent, class))
		}
		if opponent != class && e.harder[class] && !e.tougher[opponent] {
			dealt = append(dealt, between(opponent, class, opponent))
		}
	}
	return append(taken.asTaken(), dealt.asDealt()...)
}

func (e effects) favourites(class string) (sentences []string) {
	var beats, losesTo []string
	for _, opponent := range e.rosters.shared {
		switch was, now := e.rosters.before.edge(class, opponent), e.rosters.after.edge(class, opponent); {
		case math.Abs(now-was) < 2*breakingShift:
		case was < -noise && now > noise:
			beats = append(beats, opponent)
		case was > noise && now < -noise:
			losesTo = append(losesTo, opponent)
		}
	}
	if len(beats) > 0 {
		sentences = append(sentences, "It is now the favourite against "+report.List(beats))
	}
	if len(losesTo) > 0 {
		sentences = append(sentences, "It is no longer the favourite against "+report.List(losesTo))
	}
	return sentences
}

func fullHit(was, now project.Curve) []string {
	full := func(c project.Curve) string {
		shape := curve.Curve{Particles: int(c.Particles), ExpectedHits: c.ExpectedHits, ExpectedDamage: c.ExpectedDamage, K: c.K}
		if shape.Check() != nil {
			return ""
		}
		return project.Decimal(math.Round(shape.At(c.Particles)))
	}
	if before, after := full(was), full(now); before != after && before != "" && after != "" {
		return []string{fmt.Sprintf("If every particle hits, it now deals %s where it dealt %s", after, before)}
	}
	return nil
}

// shotsToKill is +Inf for a creep that the turret cannot aim at.
func shotsToKill(t project.Turret, c project.Creep) float64 {
	if c.Flying && !t.Air || !c.Flying && !t.Ground {
		return math.Inf(1)
	}
	return math.Ceil(c.HP / max(1, t.Damage-c.Armour))
}

func (e effects) turretHits(was, now project.Turret) []string {
	var dealt hitShifts
	for _, c := range e.after.Creeps {
		if slices.Contains(e.before.Creeps, c) { // One that was changed tells of it itself.
			dealt = append(dealt, hitShift{c.Name, shotsToKill(was, c), shotsToKill(now, c), true})
		}
	}
	return dealt.asDealt()
}

func (e effects) creepHits(was, now project.Creep) []string {
	var taken hitShifts
	for _, t := range e.after.Turrets {
		if i := project.Index(e.before.Turrets, t.Name); i >= 0 {
			taken = append(taken, hitShift{t.Name, shotsToKill(e.before.Turrets[i], was), shotsToKill(t, now), true})
		}
	}
	return taken.asTaken()
}
