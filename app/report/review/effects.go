package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/curve"
)

// effects says what the changes to one row mean in play. It compares the two whole
// states, so that each sentence is true whatever else the patch changes.
type effects struct {
	pair          *Pair
	before, after *project.Design
	rosters       *rosters
	verdicts      []VerdictShift
	// tougher and harder hold the classes whose defence, and whose attack, was changed either way.
	tougher, harder map[string]bool
}

func newEffects(p *Pair, before, after *project.Design, changes []Change, r *rosters, verdicts []VerdictShift) effects {
	e := effects{p, before, after, r, verdicts, map[string]bool{}, map[string]bool{}}
	for _, c := range changes {
		if c.kind != classKind {
			continue
		}
		switch c.Stat {
		case "hp", "armour", "armour_type":
			e.tougher[c.Name] = true
		case "damage", "dice", "curve", "crit_chance", "crit_multiplier", "attack_type":
			e.harder[c.Name] = true
		}
		if after.HasOwnRules() && c.Stat != nameStat && !c.backstage { // Her formulas may give any stat either part.
			e.tougher[c.Name], e.harder[c.Name] = true, true
		}
	}
	return e
}

// of lists all that could be said of one row.
func (e effects) of(ctx context.Context, k *kind, name string) []consequence {
	var sentences []consequence
	switch k {
	case classKind:
		if slices.Contains(e.rosters.shared, name) {
			sentences = slices.Concat(e.classHits(ctx, name), e.favourites(name))
		}
	case curveKind:
		sentences = inBoth(e.before.Curves, e.after.Curves, name, fullHit)
	case duelKind:
		for _, v := range e.verdicts {
			if v.Tool == report.Duels && v.Name == name && v.Before != v.After && v.now.Verdict.Tone != report.Bad {
				sentences = []consequence{{text: "With the best play on both sides: " + v.After}}
			}
		}
	case turretKind:
		sentences = inBoth(e.before.Turrets, e.after.Turrets, name, e.turretHits)
	case creepKind:
		sentences = inBoth(e.before.Creeps, e.after.Creeps, name, e.creepHits)
	}
	return sentences
}

func inBoth[T project.Named](before, after []T, name string, describe func(was, now T) []consequence) []consequence {
	i, j := project.Index(before, name), project.Index(after, name)
	if i < 0 || j < 0 {
		return nil
	}
	return describe(before[i], after[j])
}

func (e effects) classHits(ctx context.Context, class string) []consequence {
	between := func(opponent, attacker, defender string) hitShift {
		before, after := &e.rosters.before, &e.rosters.after
		was := before.Pair(before.index[attacker], before.index[defender]).HitsToKill(ctx)
		now := after.Pair(after.index[attacker], after.index[defender]).HitsToKill(ctx)
		return hitShift{opponent, was.Mean, now.Mean, was.Fixed && now.Fixed}
	}
	var taken, dealt hitShifts
	for _, opponent := range e.rosters.shared {
		if opponent != class && e.tougher[class] {
			taken = append(taken, between(opponent, opponent, class))
		}
		if opponent != class && e.harder[class] {
			dealt = append(dealt, between(opponent, class, opponent))
		}
	}
	return append(taken.asTaken(), dealt.asDealt()...)
}

func (e effects) favourites(class string) (sentences []consequence) {
	var beats, losesTo []string
	for _, opponent := range e.rosters.shared {
		switch was, now := e.rosters.before.odds(class, opponent).lead(), e.rosters.after.odds(class, opponent).lead(); {
		case math.Abs(now-was) < 2*breakingShift:
		case was < -noise && now > noise:
			beats = append(beats, opponent)
		case was > noise && now < -noise:
			losesTo = append(losesTo, opponent)
		}
	}
	if len(beats) > 0 {
		sentences = append(sentences, consequence{"It is now the favourite against " + report.List(beats), true, favouriteWeight})
	}
	if len(losesTo) > 0 {
		sentences = append(sentences, consequence{"It is no longer the favourite against " + report.List(losesTo), false, favouriteWeight})
	}
	return sentences
}

func fullHit(was, now project.Curve) []consequence {
	full := func(c project.Curve) string {
		shape := curve.Curve{Particles: int(c.Particles), ExpectedHits: c.ExpectedHits, ExpectedDamage: c.ExpectedDamage, K: c.K}
		if shape.Check() != nil {
			return ""
		}
		return project.Decimal(math.Round(shape.At(c.Particles)))
	}
	if before, after := full(was), full(now); before != after && before != "" && after != "" {
		text := fmt.Sprintf("If every particle hits, it now deals %s where it dealt %s", after, before)
		return []consequence{{text: text, helps: now.ExpectedDamage > was.ExpectedDamage}}
	}
	return nil
}

// healthOf returns the hit points that a creep has in play, or false if they differ from wave to wave.
func healthOf(d *project.Defence, c project.Creep) (float64, bool) {
	var healths []float64
	for _, g := range groupsOf(d) {
		if g.Creep == c.Name {
			healths = append(healths, cmp.Or(g.HP, c.HP))
		}
	}
	if len(healths) == 0 {
		return c.HP, true
	}
	return healths[0], slices.Min(healths) == slices.Max(healths)
}

// shotsToKill is +Inf for a creep that the turret cannot aim at.
func shotsToKill(t project.Turret, c project.Creep, hp float64) float64 {
	if c.Flying && !t.Air || !c.Flying && !t.Ground {
		return math.Inf(1)
	}
	return math.Ceil(hp / max(1, t.Damage-c.Armour))
}

// shots compares one turret against one creep. If the creep's hit points differ from
// wave to wave no one count is true, so it tells only whether the turret can kill it.
func (e effects) shots(opponent string, oldTurret, turret project.Turret, oldCreep, creep project.Creep) hitShift {
	oldHP, wasFixed := healthOf(&e.before.Defence, oldCreep)
	hp, isFixed := healthOf(&e.after.Defence, creep)
	if !wasFixed || !isFixed {
		oldHP, hp = 1, 1
	}
	return hitShift{opponent, shotsToKill(oldTurret, oldCreep, oldHP), shotsToKill(turret, creep, hp), true}
}

func (e effects) turretHits(was, now project.Turret) []consequence {
	if was.Damage == now.Damage && was.Air == now.Air && was.Ground == now.Ground {
		return nil
	}
	var dealt hitShifts
	forBoth(e.before.Creeps, e.after.Creeps, func(oldCreep, creep *project.Creep) {
		dealt = append(dealt, e.shots(creep.Name, was, now, *oldCreep, *creep))
	})
	return dealt.asDealt()
}

func (e effects) creepHits(was, now project.Creep) []consequence {
	var taken hitShifts
	forBoth(e.before.Turrets, e.after.Turrets, func(oldTurret, turret *project.Turret) {
		taken = append(taken, e.shots(turret.Name, *oldTurret, *turret, was, now))
	})
	return taken.asTaken()
}
