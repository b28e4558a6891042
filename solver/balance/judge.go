package balance

import (
	"context"
	"math"
	"slices"

	"ballast/solver/combat"
)

// work counts effort in steps of about ten nanoseconds. Searches are paced by it,
// and not by the clock, so that they take the same course on any machine.
type work int64

const (
	lookUpWork work = 1      // one look in the table
	plainWork  work = 200    // one plain fight
	richWork   work = 10_000 // any other fight, whether or not it is remembered
	millisec   work = 100_000

	maxKills = 20_000 // that a judge remembers
)

// effortOfFight is the work that a reading is expected to take.
func (m *model) effortOfFight() work {
	if m.plain && !slices.ContainsFunc(m.Targets, func(t Target) bool { return t.Measure != Win }) {
		return plainWork
	}
	return richWork
}

// judge reads terms with the exact evaluator. It belongs to one goroutine.
type judge struct {
	ctx      context.Context
	kills    map[attackKey]combat.Kill
	work     work
	refusals int // fights that the evaluator would not work out
}

// attackKey is all that a kill depends on. A change of one stat alters only
// one half of each fight, so the other half is remembered.
type attackKey struct {
	attacker int // stands for its dice and curve
	stats    [statCount]float64
	bonus    float64
}

// read is try for a search: a fight that cannot be worked out gives NaN, which
// meets no goal and spoils any proof.
func (j *judge) read(l *lineUp, t term) float64 {
	x, err := j.try(l, t)
	if err != nil {
		j.refusals++
		return math.NaN()
	}
	return x
}

func (j *judge) try(l *lineUp, t term) (float64, error) {
	if err := j.ctx.Err(); err != nil {
		return 0, err
	}
	fight := combat.Fight{
		A: l.units[t.a], B: l.units[t.b], Rules: l.Rules,
		BonusA: l.multiplier(t.a, t.b), BonusB: l.multiplier(t.b, t.a),
	}
	if t.measure == Win {
		if p, ok := fight.Plain(); ok {
			j.work += plainWork + work(min(p.HitsA, p.HitsB))
			return combat.PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB).Odds(t.order).Win, nil
		}
	}
	j.work += richWork
	byA, byB := fight.Attacks()
	killA, err := j.kill(t.a, byA)
	if err != nil || t.measure == Seconds {
		return killA.MeanSeconds(), err
	}
	killB, err := j.kill(t.b, byB)
	if err != nil {
		return 0, err
	}
	if t.measure == HPLeft {
		return combat.RaceHPLeft(killA, killB, t.order)
	}
	outcome, err := combat.Race(killA, killB)
	return outcome.Odds(t.order).Win, err
}

func (j *judge) kill(attacker int, attack combat.Attack) (combat.Kill, error) {
	key := attackKey{attacker: attacker, bonus: attack.Bonus}
	for stat := range statCount {
		if traits[stat].defensive {
			key.stats[stat] = stat.of(&attack.Defender)
		} else {
			key.stats[stat] = stat.of(&attack.Attacker)
		}
	}
	if kill, ok := j.kills[key]; ok {
		return kill, nil
	}
	kill, err := attack.KillContext(j.ctx)
	if err != nil {
		return kill, err
	}
	if j.kills == nil || len(j.kills) >= maxKills {
		j.kills = map[attackKey]combat.Kill{}
	}
	j.kills[key] = kill
	return kill, nil
}

// mean reads a goal's value afresh.
func (j *judge) mean(l *lineUp, g *goal) float64 {
	sum := 0.0
	for _, t := range l.terms[g.from:g.to] {
		sum += j.read(l, t)
	}
	return sum / float64(g.to-g.from)
}

// multiplier is the product of the bonuses that match.
func (l *lineUp) multiplier(attacker, defender int) float64 {
	product := 1.0
	if len(l.multipliers) > 0 {
		for _, bonus := range l.bonusesOn[pair{attacker, defender}] {
			product *= l.multipliers[bonus]
		}
	}
	return product
}
