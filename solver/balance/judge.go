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
	engine   *combat.Engine
	work     work
	refusals int // fights that the evaluator would not work out
}

// read is try for a search: a fight that cannot be worked out gives NaN, which
// meets no goal and spoils any proof.
func (j *judge) read(l *lineUp, t term) float64 {
	if j.ctx.Err() == nil {
		if x, err := j.try(l, t); err == nil {
			return x
		}
	}
	j.refusals++
	return math.NaN()
}

func (j *judge) try(l *lineUp, t term) (float64, error) {
	bout, err := combat.Fight{
		A: l.units[t.a], B: l.units[t.b], Rules: l.Rules,
		BonusA: l.multiplier(t.a, t.b), BonusB: l.multiplier(t.b, t.a),
	}.Bout()
	if p, plain := bout.Plain(); err == nil && plain && t.measure == Win {
		j.work += plainWork + work(min(p.HitsA, p.HitsB))
	} else {
		j.work += richWork
	}
	switch {
	case err != nil:
		return 0, err
	case t.measure == Seconds:
		return j.engine.MeanSeconds(j.ctx, bout.A)
	case t.measure == HPLeft:
		return j.engine.HPLeft(j.ctx, bout, t.order)
	}
	outcome, err := j.engine.Outcome(j.ctx, bout)
	return outcome.Odds(t.order).Win, err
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
