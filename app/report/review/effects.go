package review

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/game/volley"
	"ballast/app/project"
	"ballast/app/report"
)

// effects says what the changes to one row mean in play. It compares the two whole
// states, so that each sentence is true whatever else the patch changes.
type effects struct {
	before, after *project.Design
	rosters       *rosters
	verdicts      []VerdictShift
	// tougher and harder hold the classes whose defence, and whose attack, was changed either way.
	tougher, harder map[string]bool

	shotsBefore, shotsAfter defence.Shots
}

func newEffects(before, after *project.Design, changes []Change, r *rosters, verdicts []VerdictShift) effects {
	e := effects{
		before:      before,
		after:       after,
		rosters:     r,
		verdicts:    verdicts,
		tougher:     map[string]bool{},
		harder:      map[string]bool{},
		shotsBefore: defence.ShotsOf(before),
		shotsAfter:  defence.ShotsOf(after),
	}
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
		if !e.rosters.contest.Meets(class, opponent) {
			continue
		}
		if e.tougher[class] {
			taken = append(taken, between(opponent, opponent, class))
		}
		if e.harder[class] {
			dealt = append(dealt, between(opponent, class, opponent))
		}
	}
	return append(taken.asTaken(), dealt.asDealt()...)
}

func (e effects) favourites(class string) (sentences []consequence) {
	var beats, losesTo []string
	for _, opponent := range e.rosters.shared {
		switch was, now := e.rosters.before.odds(class, opponent).lead(), e.rosters.after.odds(class, opponent).lead(); {
		case math.Abs(now-was) < 2*breakingShift, !e.rosters.contest.Meets(class, opponent):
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
		v, err := volley.New(c)
		if err != nil {
			return ""
		}
		return project.Decimal(math.Round(v.Damage[len(v.Damage)-1]))
	}
	if before, after := full(was), full(now); before != after && before != "" && after != "" {
		text := fmt.Sprintf("If every particle hits, it now deals %s where it dealt %s", after, before)
		return []consequence{{text: text, helps: now.ExpectedDamage > was.ExpectedDamage}}
	}
	return nil
}

// shots compares one turret against one creep, if both states have both.
func (e effects) shots(opponent, turret, creep string) hitShifts {
	oldTurret, oldCreep := project.Index(e.before.Turrets, turret), project.Index(e.before.Creeps, creep)
	if oldTurret < 0 || oldCreep < 0 {
		return nil
	}
	now := e.shotsAfter.ToKill(project.Index(e.after.Turrets, turret), project.Index(e.after.Creeps, creep))
	return hitShifts{{opponent, e.shotsBefore.ToKill(oldTurret, oldCreep), now, true}}
}

func (e effects) turretHits(was, now project.Turret) []consequence {
	if was.Damage == now.Damage && was.Air == now.Air && was.Ground == now.Ground && was.AttackType == now.AttackType {
		return nil
	}
	var dealt hitShifts
	for _, creep := range e.after.Creeps {
		dealt = append(dealt, e.shots(creep.Name, now.Name, creep.Name)...)
	}
	return dealt.asDealt()
}

func (e effects) creepHits(_, now project.Creep) []consequence {
	var taken hitShifts
	for _, turret := range e.after.Turrets {
		taken = append(taken, e.shots(turret.Name, turret.Name, now.Name)...)
	}
	return taken.asTaken()
}
