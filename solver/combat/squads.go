package combat

import (
	"cmp"
	"context"
	"errors"

	"ballast/solver"
)

// maxSquad is the most units on one side of [Squads].
const maxSquad = 1000

// Squads is A copies of a bout's side A against B copies of its side B, with
// focus fire: each side shoots at one enemy until it falls, and the remaining
// shots pass to the next. The excess damage of a killing shot is lost.
//
// The order says which squad fires first whenever both are due, and so whose
// fallen do not fire back. The coin is tossed once for the whole battle.
type Squads struct {
	Bout  Bout
	Order Order
	A, B  int
}

// SquadOdds are the chances for squad A.
type SquadOdds struct {
	Odds
	// Simulated is true if the odds are an estimate from a number of Battles,
	// in which case Win has this StandardError.
	Simulated     bool
	Battles       int
	StandardError float64
}

// squad is one side of a battle.
type squad struct {
	units  int
	strike *Strike
	kill   *killTime // of one enemy by one unit
}

// Squads is exact if each unit falls to a fixed number of wounds and the battle
// is within the limit on work. Otherwise it simulates, always from the same seed.
// If attacks or turns vary, or initiative is left to chance, the error is [ErrVaries].
func (e *Engine) Squads(ctx context.Context, s Squads, progress solver.Progress) (SquadOdds, error) {
	switch turns := s.Bout.turns(); {
	case !s.Bout.isRace(), turns.AlternateShots, turns.Rolled && turns.Initiative.tied() > 0:
		return SquadOdds{}, ErrVaries
	case turns.Initiative.A == 1:
		s.Order = First
	case turns.Initiative.B == 1:
		s.Order = Second
	case turns.Initiative != Initiative{}:
		return SquadOdds{}, ErrVaries
	}
	killA, killB, err := e.checkedKillTimes(ctx, &s.Bout, s.Order)
	if err := cmp.Or(ctx.Err(), err,
		solver.CheckRange("units", float64(s.A), 1, maxSquad),
		solver.CheckRange("units", float64(s.B), 1, maxSquad),
	); err != nil {
		return SquadOdds{}, err
	}
	if s.A == 1 && s.B == 1 || killA.never() || killB.never() {
		outcome, err := e.Outcome(ctx, s.Bout)
		return SquadOdds{Odds: outcome.Odds(s.Order)}, err
	}
	b := battle{[2]squad{{s.A, &s.Bout.A, killA}, {s.B, &s.Bout.B, killB}}, s.Bout.rounds(), s.Order}
	if killA.endurance.fixed() && killB.endurance.fixed() {
		if odds, err := b.exact(ctx); !errors.Is(err, ErrTooLarge) {
			return SquadOdds{Odds: b.allowingUpsets(ctx, odds)}, err
		}
	}
	return b.simulate(ctx, progress)
}

// battle is a checked [Squads] in which both sides can hurt.
type battle struct {
	sides [2]squad
	start rounds
	order Order
}

// allowingUpsets restores to exact odds a result that was cut as too rare. A squad can win if the
// other may miss, or else if it does so when none of its own shots misses.
func (b battle) allowingUpsets(ctx context.Context, odds Odds) Odds {
	mayWin, mayLose := b.sides[1].kill.chance < 1, b.sides[0].kill.chance < 1
	if mayWin != mayLose {
		for side := range b.sides {
			sure := *b.sides[side].kill
			sure.chance = 1
			b.sides[side].kill = &sure
		}
		flawless, _ := b.exact(ctx) // It is less work than the odds were, and a failure only leaves them as they are.
		mayWin, mayLose = mayWin || flawless.Win > 0, mayLose || flawless.Loss > 0
	}
	return odds.Allowing(mayWin, mayLose)
}

// orders lists the equally likely orders that the battle may be fought in.
func (b *battle) orders() []Order {
	if b.order == Coin {
		return []Order{First, Second}
	}
	return []Order{b.order}
}

// add counts an end of a battle, at which one side or both have fallen.
func (o *Odds) add(fallenA, fallenB bool, weight float64) {
	switch {
	case fallenA && fallenB:
		o.Draw += weight
	case fallenB:
		o.Win += weight
	default:
		o.Loss += weight
	}
}

func (o Odds) normalised() Odds {
	sum := o.Win + o.Draw + o.Loss
	return Odds{o.Win / sum, o.Draw / sum, o.Loss / sum}
}
