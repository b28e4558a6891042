package duel

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// slider draws hundredths, as a designer would set them.
func slider(t *rapid.T, label string, lo, hi float64) float64 {
	return float64(rapid.IntRange(int(lo*100), int(hi*100)).Draw(t, label)) / 100
}

// drawRising draws an accuracy that neither jumps nor falls, starting at no more than highestStart.
func drawRising(t *rapid.T, highestStart float64) Accuracy {
	start, end := slider(t, "start", 0, highestStart), 1-slider(t, "shortfall", 0, 0.6)
	var accuracy Accuracy
	var err error
	switch rapid.IntRange(0, 3).Draw(t, "shape") {
	case 0:
		accuracy, err = Power(start, end, slider(t, "exponent", 0.5, 4))
	case 1:
		accuracy, err = Sigmoid(start, end, slider(t, "midpoint", 0, 1), slider(t, "steepness", 0, 20))
	case 2:
		accuracy, err = Exponential(start, end, slider(t, "rate", -6, 6))
	default:
		levels := []float64{start, start + (end-start)*slider(t, "low", 0, 1), start + (end-start)*slider(t, "high", 0, 1), end}
		slices.Sort(levels)
		accuracy, err = Through([]Point{{0, levels[0]}, {0.3, levels[1]}, {0.6, levels[2]}, {1, levels[3]}},
			rapid.SampledFrom([]Join{Straight, Curved}).Draw(t, "join"))
	}
	must(t, err)
	return accuracy
}

// drawAny draws steps, plateaus, certain hits and falling curves too.
func drawAny(t *rapid.T) Accuracy {
	if rapid.Bool().Draw(t, "rising") {
		return drawRising(t, 0.4)
	}
	points := make([]Point, rapid.IntRange(1, 6).Draw(t, "points"))
	for i := range points {
		points[i] = Point{float64(i) / 5, slider(t, "accuracy", 0, 1)}
	}
	accuracy, err := Through(points, Join(rapid.IntRange(0, 2).Draw(t, "join")))
	must(t, err)
	return accuracy
}

func drawDuel(t *rapid.T, mostBullets int, accuracy func(*rapid.T) Accuracy) (d Duel) {
	for _, side := range sides {
		d[side] = armed(accuracy(t), rapid.IntRange(1, mostBullets).Draw(t, "bullets"))
	}
	return d
}

func drawClock(t *rapid.T, mostTicks int) Clock {
	return Clock{rapid.IntRange(1, mostTicks).Draw(t, "ticks"), rapid.Bool().Draw(t, "volley")}
}

func TestRandomTickDuelsAreCertified(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, clock := drawDuel(t, MaxBullets, drawAny), drawClock(t, 120)
		solution, err := SolveTicks(t.Context(), d, clock, nil)
		if err != nil {
			t.Fatal(err, solution.Certificate)
		}
		outcome, certificate, err := certifyAny(d, clock, solution.Strategies)
		must(t, err)
		near(t, "exploitability", certificate.Upper-certificate.Lower, 0, TickTolerance)
		near(t, "all outcomes", outcome.Wins[A]+outcome.Wins[B]+outcome.BothHit+outcome.BothMiss, 1, 1e-12)
		for _, strategy := range solution.Strategies {
			for bullet, row := range strategy.Fire {
				total := float32(strategy.Never[bullet])
				for _, chance := range row {
					total += float32(chance)
				}
				if total != 1 || slices.Min(row) < 0 || strategy.Never[bullet] < 0 {
					t.Fatalf("bullet %d: %v and %v are not chances that sum to 1", bullet, row, strategy.Never[bullet])
				}
			}
		}
	})
}

func TestRandomSmoothDuelsAreCertified(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDuel(t, MaxBullets, func(t *rapid.T) Accuracy { return drawRising(t, 0) })
		smooth, err := SolveSmooth(d)
		must(t, err)
		near(t, "value", smooth.Outcome.Value(), smooth.Certificate.Lower, SmoothTolerance)
		rounded, err := smooth.onTicks(MaxTicks)
		must(t, err)
		outcome, _, err := certifyAny(d, Clock{MaxTicks, true}, rounded)
		must(t, err)
		near(t, "value of the play", outcome.Value(), smooth.Outcome.Value(), 2e-4)
		near(t, "both miss", outcome.BothMiss, smooth.Outcome.BothMiss, 2e-4)
	})
}

func TestHeadStartsAreSolvedOrPileUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, err := SolveSmooth(drawDuel(t, 4, func(t *rapid.T) Accuracy { return drawRising(t, 0.35) }))
		if rough, ok := errors.AsType[*NoSmoothError](err); !ok || rough.Reason != PilesUp {
			must(t, err)
		}
	})
}

func TestNoisyTicksApproachContinuousTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDuel(t, 3, func(t *rapid.T) Accuracy { return drawRising(t, 0) })
		noisy, err := SolveNoisy(d)
		must(t, err)
		ticked, err := SolveNoisyTicks(d, MaxTicks)
		must(t, err)
		near(t, "value", ticked.Outcome.Value(), noisy.Value, 0.02)
	})
}

// plans lists every way in which a side can fire on fixed ticks, keeping bullets or not.
func plans(clock Clock, reload, bullets, from int) [][]int {
	all := [][]int{nil}
	for tick := from; bullets > 0 && tick <= clock.Ticks; tick++ {
		for _, rest := range plans(clock, reload, bullets-1, tick+reload) {
			all = append(all, append([]int{tick}, rest...))
		}
	}
	return all
}

// planValue plays two plans out by the rules of the duel.
func planValue(d Duel, clock Clock, plan [2][]int) (value float64) {
	goesOn := 1.0
	for len(plan[A])+len(plan[B]) > 0 {
		now := clock.Ticks
		for _, ticks := range plan {
			if len(ticks) > 0 {
				now = min(now, ticks[0])
			}
		}
		miss := [2]float64{1, 1}
		for _, side := range sides {
			for ; len(plan[side]) > 0 && plan[side][0] == now; plan[side] = plan[side][1:] {
				miss[side] *= 1 - d[side].Accuracy(clock.Time(now))
			}
		}
		value += goesOn * (miss[B] - miss[A])
		goesOn *= miss[A] * miss[B]
	}
	return value
}

func TestPunishFindsTheBestOfAllPlans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, clock := drawReloading(t, 3), drawClock(t, 6)
		side := Side(rapid.IntRange(0, 1).Draw(t, "side"))
		solution, err := SolveTicks(t.Context(), d, clock, nil)
		must(t, err)
		got, err := solution.Punish(side, slider(t, "time", 0, 1))
		must(t, err)
		var plan [2][]int
		for _, time := range got.Rule {
			plan[side] = append(plan[side], int(math.Round(time*float64(clock.Ticks))))
		}
		worst := 1.0
		for _, reply := range plans(clock, clock.ReloadTicks(d[side.Other()]), d[side.Other()].Bullets, 0) {
			plan[side.Other()] = reply
			worst = min(worst, side.sign()*planValue(d, clock, plan))
		}
		near(t, "value", side.sign()*got.Outcome.Value(), worst, 1e-12)
		near(t, "cost", got.Cost, side.sign()*solution.Outcome.Value()-worst, TickTolerance)
	})
}
