package duel

import (
	"cmp"
	"context"
	"errors"
	"math"

	"ballast/solver"
)

const (
	// EnemyTolerance is how near the player's wins come to the wanted chance, if it is within reach.
	EnemyTolerance = 1e-6
	// shortOfEasiest is how far below the most possible wins an enemy is fitted when more are wanted.
	// The very easiest enemy may never fire at all.
	shortOfEasiest = 4e-4
	// maxEnemyTrials ends a search that float error keeps from the tolerance.
	maxEnemyTrials = 200
	// worthHesitating is how much less an enemy that is late only at times must be outplayed, to be preferred to a steady one.
	worthHesitating = 0.02
)

// ErrOtherPlans says that plans are not those of the duel and rules that they came with.
var ErrOtherPlans = errors.New("the plans are for another duel")

// Style is the way in which an enemy differs from the best play.
type Style int

const (
	// Perfect is the best play itself.
	Perfect Style = iota
	// Late does all that the best play does, but later, in some duels or in all.
	Late
	// Yielding is later still, and goes some way towards the timing that suits the player most.
	Yielding
	// Anticipating goes some way towards the timing that suits the player least.
	Anticipating
)

// Enemy is one way to play against a Player. It has the bullets, accuracy and reload time of its side.
type Enemy struct {
	Plan    Plan
	Outcome Outcome // against the player, exactly, of the Plan as it is given
	// Outplayed is the most that anyone can win against the Plan, having learnt it.
	Outplayed float64
	// Reached is false if no timing lets the player win as often as was wanted. The enemy then comes close to the limit.
	Reached bool
	Style   Style
	// Delay is that of a Late enemy, as a share of the duel.
	Delay float64
	// Degree is the share of the duels in which a Late enemy is late, and how far the others go: 0 to 1.
	// An enemy that is late only in some duels is so only until it hears a shot.
	Degree float64
}

// Enemies is what FitEnemies finds.
type Enemies struct {
	// Player is how the player fires while the enemy has bullets.
	Player Strategy
	// Least and Most bound the player's wins against every possible timing, to within EnemyTolerance.
	Least, Most float64
	Perfect     Enemy
	Fitted      []Enemy // one for each wanted chance
}

// FitEnemies returns, for each wanted chance, an enemy that the player beats that often. A draw
// is no win. best is the solution of d under the rules, which must have ticks.
//
// The errors are those of SolveTicks, ErrOtherPlans, and a *solver.RangeError for "wins" or a field of the player.
func FitEnemies(ctx context.Context, d Duel, rules Rules, best [2]Plan, player Player, wins []float64) (Enemies, error) {
	rules.Clock.Volley = rules.Clock.Volley && !rules.Noisy
	g, err := newGame(d, rules.Clock)
	if err := cmp.Or(err, player.check(), rules.CheckSize(d)); err != nil {
		return Enemies{}, err
	}
	if !g.fits(best, rules.Noisy) {
		return Enemies{}, ErrOtherPlans
	}
	rhythm := player.hazards(g)
	f := fitter{game: g, player: player.Side, perfect: best[player.Side.Other()].timing()}
	f.match = silentMatch{g, player.Side, g.hitless(player.Side, rhythm)}
	if rules.Noisy {
		heard := best[player.Side].Heard
		noisy := noisyMatch{game: g, player: player.Side, rhythm: rhythm, unopposed: heard[len(heard)-1].Hazard}
		noisy.notice[player.Side.Other()] = max(0, int(math.Round(min(player.Reaction, 1)*float64(g.Ticks)))-1)
		f.match = noisy
	}
	f.hardest, f.easiest = f.match.hardest(), f.match.easiest()
	found := Enemies{
		Player: g.planOf(player.Side, timing{rhythm}).Strategy, Least: f.wins(f.hardest), Most: f.wins(f.easiest),
		Perfect: f.enemy(f.perfect, Perfect, 0),
	}
	found.Perfect.Reached = true
	for _, wanted := range wins {
		if err := solver.CheckRange("wins", wanted, 0, 1); err != nil {
			return Enemies{}, err
		}
		enemy := f.fit(ctx, wanted, found)
		if err := ctx.Err(); err != nil {
			return Enemies{}, err
		}
		enemy.Reached = math.Abs(enemy.Outcome.Wins[player.Side]-wanted) <= EnemyTolerance
		found.Fitted = append(found.Fitted, enemy)
	}
	return found, nil
}

// fits reports whether the plans have the size of the game's.
func (g game) fits(plans [2]Plan, noisy bool) bool {
	for _, side := range sides {
		t := plans[side].timing()
		if noisy && len(t) != g.noisyCases(side) || !noisy && len(t) != 1 {
			return false
		}
		if len(t[0]) != g.bullets[side] || len(t[0][0]) != g.Ticks+1 {
			return false
		}
	}
	return true
}

// fitter moves from the perfect timing towards the hardest or the easiest.
type fitter struct {
	game
	match                     match
	player                    Side
	perfect, hardest, easiest timing
}

func (f fitter) wins(enemy timing) float64 { return f.match.outcome(enemy).Wins[f.player] }

func (f fitter) enemy(t timing, style Style, degree float64) Enemy {
	return Enemy{
		Plan: f.planOf(f.player.Other(), t), Outcome: f.match.outcome(t), Outplayed: f.match.outplayed(t),
		Style: style, Degree: degree,
	}
}

func (f fitter) fit(ctx context.Context, wanted float64, found Enemies) Enemy {
	perfect := found.Perfect.Outcome.Wins[f.player]
	if wanted > found.Most+EnemyTolerance {
		wanted = max(perfect, found.Most-shortOfEasiest)
	}
	wanted = min(max(wanted, found.Least), found.Most)
	if math.Abs(wanted-perfect) <= EnemyTolerance/2 {
		return found.Perfect
	}
	if wanted < perfect {
		// This path runs from the hardest, so that the wins rise along it.
		t, share := f.along(ctx, wanted, func(share float64) timing { return f.hardest.towards(f.perfect, share) })
		return f.enemy(t, Anticipating, 1-share)
	}
	if latest := f.perfect.delayed(f.Ticks); f.wins(latest) < wanted {
		t, share := f.along(ctx, wanted, func(share float64) timing { return latest.towards(f.easiest, share) })
		return f.enemy(t, Yielding, share)
	}
	t, delay := f.along(ctx, wanted, func(delay float64) timing {
		ticks, fraction := math.Modf(delay * float64(f.Ticks))
		return f.perfect.delayed(int(ticks)).towards(f.perfect.delayed(int(ticks)+1), fraction)
	})
	steady := f.enemy(t, Late, 1)
	steady.Delay = delay
	return f.lessLearnable(ctx, wanted, steady)
}

// lessLearnable tries enemies that are later than the steady one, but only in some duels. A player
// who has learnt a steady delay fires just before it, which does not work against those.
func (f fitter) lessLearnable(ctx context.Context, wanted float64, steady Enemy) Enemy {
	best, toBeat := steady, steady.Outplayed-worthHesitating
	for _, further := range []float64{0.1, 0.25, 0.5} {
		ticks := int(math.Ceil(float64(f.Ticks) * (steady.Delay + further*(1-steady.Delay))))
		late := f.perfect[:1].delayed(ticks)[0]
		path := func(share float64) timing {
			return append(timing{f.either(f.player.Other(), f.perfect[0], late, share)}, f.perfect[1:]...)
		}
		if f.wins(path(1)) < wanted {
			continue
		}
		t, share := f.along(ctx, wanted, path)
		enemy := f.enemy(t, Late, share)
		if enemy.Outplayed < toBeat && math.Abs(enemy.Outcome.Wins[f.player]-wanted) <= EnemyTolerance {
			best, toBeat = enemy, enemy.Outplayed-worthHesitating
			best.Delay = f.Time(ticks)
		}
	}
	return best
}

// along searches a path of timings, against which the player wins no more than is wanted at 0 and no
// less at 1. The wins change continuously along it, so they pass through what is wanted.
func (f fitter) along(ctx context.Context, wanted float64, path func(float64) timing) (t timing, at float64) {
	try := func(setting float64) trial {
		t, at = path(setting), setting
		return trial{setting, f.wins(t) - wanted}
	}
	near := func(tried trial) bool { return math.Abs(tried.value) <= EnemyTolerance/2 }
	older := try(0)
	if near(older) {
		return t, at
	}
	span := bracket{older, try(1)}
	for step := 0; step < maxEnemyTrials && !near(span.newer) && span.holdsRoot() && ctx.Err() == nil; step++ {
		span.narrow(try(span.next()))
	}
	return t, at
}
