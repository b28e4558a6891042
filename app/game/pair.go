package game

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/solver/balance"
	"ballast/solver/combat"
	"ballast/solver/rules"
)

// Pair is the fight of one class against an opponent, seen from the class's side.
// Its errors name both.
type Pair struct {
	arena                *Arena
	class, opponent      *fighter
	bonus, opponentBonus float64
	variables            []float64
	effort               combat.Effort
}

// Pair returns the fight of class i against class j.
func (a *Arena) Pair(i, j int) Pair {
	return Pair{a, &a.fighters[i], &a.fighters[j], a.Bonus(i, j), a.Bonus(j, i), a.variables, combat.Thorough}
}

// bout applies the game's rules to the two classes. It is the one place that does:
// every figure of a Pair is worked out from what it returns.
func (p Pair) bout() (combat.Bout, error) {
	if p.arena.game != nil {
		bout, err := p.arena.game.Bout(p.underRules())
		return bout.WithEffort(p.effort), err
	}
	return combat.Fight{
		A: p.class.Unit, B: p.opponent.Unit,
		BonusA: p.bonus, BonusB: p.opponentBonus, Rules: p.arena.builtInRules(),
	}.Bout()
}

// underRules returns the pair as formulas read it.
func (p Pair) underRules() rules.Pair {
	return rules.Pair{
		A:         &p.class.Fighter,
		B:         &p.opponent.Fighter,
		BonusA:    p.bonus,
		BonusB:    p.opponentBonus,
		Variables: p.variables,
	}
}

// workOut gives the pair's bout to one of the engine's methods, and names the fight in any error.
func workOut[T any](p Pair, method func(*combat.Engine, combat.Bout) (T, error)) (result T, err error) {
	bout, err := p.bout()
	if err == nil {
		result, err = method(p.arena.engine, bout)
	}
	if err != nil {
		return result, p.named(err)
	}
	return result, nil
}

// named returns an error that says which fight it is about.
func (p Pair) named(err error) error {
	if _, namesThem := errors.AsType[*rules.FightError](err); namesThem {
		return err
	}
	return fmt.Errorf("%s against %s: %w", p.class.class.Name, p.opponent.class.Name, err)
}

// Swapped returns the same fight from the opponent's side.
func (p Pair) Swapped() Pair {
	return Pair{p.arena, p.opponent, p.class, p.opponentBonus, p.bonus, p.variables, p.effort}
}

// With returns the fight with one of the class's stats changed.
func (p Pair) With(stat project.Stat, value float64) Pair {
	changed := *p.class
	changed.class = changed.class.Clone()
	*p.arena.design.Field(stat).Ref(&changed.class) = value
	changed.Fighter = p.arena.fighterOf(changed.class, changed.Curve)
	p.class = &changed
	return p
}

// At returns the fight with one of the roster's variables, by its index, at another value.
func (p Pair) At(variable int, value float64) Pair {
	p.variables = slices.Clone(p.variables)
	p.variables[variable] = value
	return p
}

// IsPlain reports whether the fight is one of those that cost next to nothing: see [combat.Bout.Plain].
func (p Pair) IsPlain() bool {
	bout, err := p.bout()
	_, plain := bout.Plain()
	return err == nil && plain
}

// Outcome returns the chances of who kills first. They are all NaN if the fight is too large to work out.
// That of a fight with state holds the odds under the game's turn order from either side, and under any others that are named.
func (p Pair) Outcome(ctx context.Context, others ...combat.Order) (combat.Outcome, error) {
	outcome, err := workOut(p, func(e *combat.Engine, b combat.Bout) (combat.Outcome, error) {
		return e.OutcomeUnder(ctx, b, append(others, p.arena.Order(), p.arena.Order().Swapped())...)
	})
	if errors.Is(err, combat.ErrTooLarge) {
		nan := math.NaN()
		return combat.Outcome{Ahead: nan, Tied: nan, Behind: nan, Stalemate: nan}, nil
	}
	return outcome, err
}

// Measure returns the class's result under the game's turn order, or NaN if the fight is too large to work out.
func (p Pair) Measure(ctx context.Context, measure project.Measure) (float64, error) {
	value, err := workOut(p, func(e *combat.Engine, b combat.Bout) (float64, error) {
		switch measure {
		case project.HPLeft:
			return e.HPLeft(ctx, b, p.arena.Order())
		case project.AttacksToKill:
			return e.MeanAttacks(ctx, b.A)
		case project.Edge:
			return balance.EdgeIn(ctx, e, b, p.class.Cost, p.opponent.Cost)
		case project.TimeToKill:
			return e.MeanSeconds(ctx, b.A)
		}
		odds, _, err := e.Odds(ctx, b, p.arena.Order())
		return odds.Win, err
	})
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), nil
	}
	return value, err
}

// Hits is how many landed shots a kill takes.
type Hits struct {
	// Mean is +Inf if no number will do, and NaN if it could not be worked out.
	Mean  float64
	Fixed bool // it takes that many every time
}

// HitsToKill returns how many landed shots the class needs to kill its opponent.
func (p Pair) HitsToKill(ctx context.Context) Hits {
	hits, err := workOut(p, func(e *combat.Engine, b combat.Bout) (Hits, error) {
		mean, fixed, err := e.HitsToKill(ctx, b.A)
		return Hits{mean, fixed}, err
	})
	if err != nil {
		return Hits{Mean: math.NaN()} // The fight's Outcome gives the cause.
	}
	return hits
}

// HitsDistribution returns the chance of each number of landed shots with which the class kills.
func (p Pair) HitsDistribution(ctx context.Context) (combat.Distribution, error) {
	return workOut(p, func(e *combat.Engine, b combat.Bout) (combat.Distribution, error) {
		return e.Hits(ctx, b.A)
	})
}

// SecondsDistribution returns the chance of each instant at which the class kills an opponent that does not fight back.
func (p Pair) SecondsDistribution(ctx context.Context) (combat.Distribution, error) {
	return workOut(p, func(e *combat.Engine, b combat.Bout) (combat.Distribution, error) {
		return e.Seconds(ctx, b.A)
	})
}

// WinnerHP returns the hit points that the class has left when it wins, and then those of the opponent when that wins.
func (p Pair) WinnerHP(ctx context.Context) ([2]combat.Distribution, error) {
	return workOut(p, func(e *combat.Engine, b combat.Bout) ([2]combat.Distribution, error) {
		class, opponent, err := e.WinnerHP(ctx, b, p.arena.Order())
		return [2]combat.Distribution{class, opponent}, err
	})
}

// Series returns the class's chance to win round by round, until less than epsilon is undecided.
func (p Pair) Series(ctx context.Context, epsilon float64) (combat.Series, error) {
	return workOut(p, func(e *combat.Engine, b combat.Bout) (combat.Series, error) {
		return e.Series(ctx, b, p.arena.Order(), epsilon)
	})
}

// Squads returns the odds of so many units of the class against so many of the opponent.
// They are an encounter, but two classes with steady attacks have a method that stays exact for far more units.
func (p Pair) Squads(ctx context.Context, units, opponents int) (combat.SquadOdds, error) {
	if p.arena.design.HasFormula(rules.Targets) {
		return p.squadsAsEncounter(ctx, units, opponents)
	}
	odds, err := workOut(p, func(e *combat.Engine, b combat.Bout) (combat.SquadOdds, error) {
		return e.Squads(ctx, combat.Squads{Bout: b, Order: p.arena.Order(), A: units, B: opponents}, nil)
	})
	if errors.Is(err, combat.ErrVaries) {
		return p.squadsAsEncounter(ctx, units, opponents)
	}
	return odds, err
}
