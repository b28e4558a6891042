package duel

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func drawReloading(t *rapid.T, mostBullets int) Duel {
	d := drawDuel(t, mostBullets, drawAny)
	for _, side := range sides {
		d[side].Reload = slider(t, "reload", 0, 1.2) * slider(t, "share", 0, 1)
	}
	return d
}

func TestReloadsAreRoundedUpToTicks(t *testing.T) {
	for reload, want := range map[float64]int{0: 0, 1e-12: 1, 0.1: 3, 0.101: 4, 1e300: 31} {
		if got := (Clock{30, true}).ReloadTicks(Duellist{Bullets: 2, Reload: reload}); got != want {
			t.Errorf("a reload of %v is %d ticks, not %d", reload, got, want)
		}
	}
}

func TestReloadingDuelsAreCertified(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, clock := drawReloading(t, 6), drawClock(t, 30)
		must(t, errorOf(SolveTicks(t.Context(), d, clock, nil)))
		must(t, errorOf(SolveNoisyTicks(d, clock.Ticks)))
	})
}

// firing gives a side's chance to fire. since is the ticks since each side's last shot.
type firing func(tick int, left, since [2]int) float64

// following reads a plan as the manual tells a game to.
func following(d Duel, clock Clock, side Side, plan Plan) firing {
	foe := side.Other()
	return func(tick int, left, since [2]int) float64 {
		hazard, wait := plan.Hazard, max(0, clock.ReloadTicks(d[foe])-since[foe])
		for _, heard := range plan.Heard {
			if heard.FoeBullets == left[foe] && (heard.FoeWait == wait || left[foe] == 0) {
				hazard = heard.Hazard
			}
		}
		return hazard[d[side].Bullets-left[side]][tick]
	}
}

// playOut follows every course that a duel without volleys can take.
func playOut(d Duel, clock Clock, fires [2]firing) (total Outcome) {
	var walk func(tick int, left, since [2]int, chance float64)
	walk = func(tick int, left, since [2]int, chance float64) {
		if tick > clock.Ticks || chance == 0 {
			total.BothMiss += chance
			return
		}
		for shots := range 4 {
			nextLeft, nextSince, likely := left, [2]int{since[A] + 1, since[B] + 1}, chance
			var hit [2]float64
			for _, side := range sides {
				var fire float64
				if left[side] > 0 && since[side] >= clock.ReloadTicks(d[side]) {
					fire = fires[side](tick, left, since)
				}
				if shots>>side&1 == 0 {
					likely *= 1 - fire
					continue
				}
				likely *= fire
				hit[side], nextLeft[side], nextSince[side] = d[side].Accuracy(clock.Time(tick)), left[side]-1, 1
			}
			total.add(likely, Outcome{Wins: [2]float64{hit[A] * (1 - hit[B]), hit[B] * (1 - hit[A])}, BothHit: hit[A] * hit[B]})
			walk(tick+1, nextLeft, nextSince, likely*(1-hit[A])*(1-hit[B]))
		}
	}
	walk(0, [2]int{d[A].Bullets, d[B].Bullets}, [2]int{MaxTicks, MaxTicks}, 1)
	return total
}

func fixedTicks(d Duel, side Side, ticks []int) firing {
	return func(tick int, left, _ [2]int) float64 {
		if bullet := d[side].Bullets - left[side]; bullet < len(ticks) && ticks[bullet] == tick {
			return 1
		}
		return 0
	}
}

func bestPlans(t *rapid.T, d Duel, rules Rules) ([2]Plan, Outcome) {
	if rules.Noisy {
		noisy, err := SolveNoisyTicks(d, rules.Clock.Ticks)
		must(t, err)
		return noisy.Plans, noisy.Outcome
	}
	silent, err := SolveTicks(t.Context(), d, rules.Clock, nil)
	must(t, err)
	return [2]Plan{{Strategy: silent.Strategies[A]}, {Strategy: silent.Strategies[B]}}, silent.Outcome
}

func drawSmallRules(t *rapid.T) Rules {
	return Rules{Clock{Ticks: rapid.IntRange(1, 6).Draw(t, "ticks")}, rapid.Bool().Draw(t, "noisy")}
}

func TestPlansPlayedOutGiveTheOddsAndNoFixedPlanBeatsThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, rules := drawReloading(t, 3), drawSmallRules(t)
		best, outcome := bestPlans(t, d, rules)
		fires := [2]firing{following(d, rules.Clock, A, best[A]), following(d, rules.Clock, B, best[B])}
		played := playOut(d, rules.Clock, fires)
		near(t, "A's wins", played.Wins[A], outcome.Wins[A], 1e-9)
		near(t, "B's wins", played.Wins[B], outcome.Wins[B], 1e-9)
		for _, side := range sides {
			for _, ticks := range plans(rules.Clock, rules.Clock.ReloadTicks(d[side]), d[side].Bullets, 0) {
				changed := fires
				changed[side] = fixedTicks(d, side, ticks)
				if gain := side.sign() * (playOut(d, rules.Clock, changed).Value() - outcome.Value()); gain > TickTolerance {
					t.Fatalf("%v gains %v by firing on %v", side, gain, ticks)
				}
			}
		}
	})
}

func TestTooLargeADuelIsRefusedWithTheTicksThatWouldDo(t *testing.T) {
	d := linearDuel(MaxBullets, MaxBullets)
	for _, noisy := range []bool{false, true} {
		must(t, Rules{Clock{MaxTicks, false}, noisy}.CheckSize(d))
	}
	d[A].Reload = 0.1
	for noisy, err := range map[bool]error{
		false: errorOf(SolveTicks(t.Context(), d, Clock{MaxTicks, false}, nil)),
		true:  errorOf(SolveNoisyTicks(d, MaxTicks)),
	} {
		size, ok := errors.AsType[*SizeError](err)
		if !ok || (Rules{Clock{size.MostTicks + 1, false}, noisy}).CheckSize(d) == nil {
			t.Fatalf("the error is %v", err)
		}
		must(t, Rules{Clock{size.MostTicks, false}, noisy}.CheckSize(d))
	}
}

func TestEnemiesArePlayedOutToTheirOdds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, rules := drawReloading(t, 3), drawSmallRules(t)
		best, _ := bestPlans(t, d, rules)
		player := Player{Side(rapid.IntRange(0, 1).Draw(t, "side")), slider(t, "aim", 0, 1), slider(t, "spread", 0, 0.3), slider(t, "reaction", 0, 0.5)}
		own, foe, wanted := player.Side, player.Side.Other(), slider(t, "wins", 0, 1)
		found, err := FitEnemies(t.Context(), d, rules, best, player, []float64{wanted})
		must(t, err)
		enemy := found.Fitted[0]
		if inside := wanted >= found.Least && wanted <= found.Most; inside && !enemy.Reached {
			t.Fatalf("%v is from %v to %v, but the player wins %v", wanted, found.Least, found.Most, enemy.Outcome.Wins[own])
		}

		var fires [2]firing
		fires[foe] = following(d, rules.Clock, foe, enemy.Plan)
		person := func(tick int, left, since [2]int) float64 {
			if rules.Noisy && left[foe] == 0 && float64(since[foe]) >= math.Round(player.Reaction*float64(rules.Clock.Ticks)) {
				return following(d, rules.Clock, own, best[own])(tick, left, since)
			}
			return found.Player.Hazard[d[own].Bullets-left[own]][tick]
		}
		fires[own] = person
		near(t, "the player's wins", playOut(d, rules.Clock, fires).Wins[own], enemy.Outcome.Wins[own], 1e-9)

		most := 0.0
		for _, ticks := range plans(rules.Clock, rules.Clock.ReloadTicks(d[own]), d[own].Bullets, 0) {
			fires[own] = fixedTicks(d, own, ticks)
			most = max(most, playOut(d, rules.Clock, fires).Wins[own])
		}
		// Someone who listens may do better than any fixed plan.
		if most > enemy.Outplayed+1e-9 || !rules.Noisy && most < enemy.Outplayed-1e-9 {
			t.Fatalf("a fixed plan wins %v, and the limit is given as %v", most, enemy.Outplayed)
		}

		fires[own] = person
		for _, ticks := range plans(rules.Clock, rules.Clock.ReloadTicks(d[foe]), d[foe].Bullets, 0) {
			fires[foe] = fixedTicks(d, foe, ticks)
			if wins := playOut(d, rules.Clock, fires).Wins[own]; wins < found.Least-EnemyTolerance || wins > found.Most+EnemyTolerance {
				t.Fatalf("against %v the player wins %v, outside %v to %v", ticks, wins, found.Least, found.Most)
			}
		}
	})
}

func TestAPlayerFiresOnABellCurve(t *testing.T) {
	d, clock := linearDuel(1, 1), Clock{1000, true}
	player := Player{Side: B, Aim: 0.4, Spread: 0.05, Reaction: 0.1}
	g, err := newGame(d, clock)
	must(t, err)
	fired := g.guns[B].strategyPlaying(player.hazards(g), 0).Cumulative()[0]
	near(t, "fired by one deviation late", (fired[549]+fired[550])/2, 0.841345, 1e-4)
	hits, err := player.HitChance(d, clock)
	must(t, err)
	near(t, "the chance to hit, which is the mean time", hits, 0.5, 1e-6)
}
