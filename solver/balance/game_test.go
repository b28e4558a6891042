package balance

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ballast/solver"
	"ballast/solver/combat"
)

// testGame has rules of its own that can be put as a built-in fight, so that brute force can check them.
type testGame struct {
	// adjust changes an attacker for one defender.
	adjust func(v *Values, attacker, defender int, u *combat.Unit)
	// trend may be nil, and then no direction is known.
	trend func(n Number, attacker, defender int) (sign int, proved bool)
}

func (g testGame) fight(v *Values, a, b int) combat.Fight {
	f := combat.Fight{A: v.Units[a], B: v.Units[b], BonusA: v.Bonus(a, b), BonusB: v.Bonus(b, a)}
	g.adjust(v, a, b, &f.A)
	g.adjust(v, b, a, &f.B)
	return f
}

func (g testGame) Bout(v *Values, a, b int) (combat.Bout, error) { return g.fight(v, a, b).Bout() }

func (g testGame) Trend(_ *Ranges, n Number, attacker, defender int, _ Measure) (sign int, proved bool) {
	if g.trend == nil {
		return 0, false
	}
	return g.trend(n, attacker, defender)
}

// levels is the rule "roll += a.level − b.level", in which one stat both attacks and defends.
var levels = testGame{
	adjust: func(v *Values, attacker, defender int, u *combat.Unit) {
		u.Damage += v.Stats[attacker][0] - v.Stats[defender][0]
	},
	trend: func(n Number, attacker, _ int) (int, bool) {
		switch {
		case n.Stat != OwnStat(0):
			return 0, false
		case n.Index == attacker:
			return 1, true
		}
		return -1, true
	},
}

// sweetSpot has a stat that is best at 5, and a variable that scales all damage.
var sweetSpot = testGame{adjust: func(v *Values, attacker, _ int, u *combat.Unit) {
	off := v.Stats[attacker][0] - 5
	u.Accuracy *= 1 / (1 + off*off/4)
	u.Damage *= v.Variables[0]
}}

// shotByShot is A's chance to win when it fires first, under levels, with nothing from package combat.
func shotByShot(p Problem, a, b int) float64 {
	hits := func(attacker, defender int) (chances []float64) { // by damage
		u := p.Units[attacker]
		chances = make([]float64, 40)
		chances[0] = 1 - u.Accuracy
		for face := 1; face <= u.Dice[0]; face++ {
			roll := u.Damage + float64(face) + p.Stats[attacker][0] - p.Stats[defender][0]
			chances[int(max(roll, 0))] += u.Accuracy / float64(u.Dice[0])
		}
		return chances
	}
	byA, byB, known := hits(a, b), hits(b, a), map[[2]int]float64{}
	var win func(hpA, hpB int) float64
	win = func(hpA, hpB int) float64 {
		if hpB <= 0 {
			return 1
		} else if hpA <= 0 {
			return 0
		} else if chance, ok := known[[2]int{hpA, hpB}]; ok {
			return chance
		}
		sum := 0.0
		for dealt, x := range byA {
			for taken, y := range byB {
				if dealt+taken > 0 && x*y > 0 {
					sum += x * y * win(hpA-taken, hpB-dealt)
				}
			}
		}
		known[[2]int{hpA, hpB}] = sum / (1 - byA[0]*byB[0])
		return known[[2]int{hpA, hpB}]
	}
	return win(int(p.Units[a].HP), int(p.Units[b].HP))
}

func TestStatThatBothAttacksAndDefends(t *testing.T) {
	p := Problem{Game: levels, Rules: combat.Rules{Order: combat.First}, Stats: [][]float64{{1}, {3}, {2}}}
	for class, hp := range []float64{30, 26, 34} {
		u := combat.NewUnit(hp, 4, 0.8)
		u.Dice = []int{6}
		p.Units = append(p.Units, u)
		p.Knobs = append(p.Knobs, Knob{Class: class, Stat: OwnStat(0), Limits: Limits{0, 5, 1}, Whole: true})
	}
	p.Targets = []Target{near(0, 1, Win, 0.85, 0.1), near(2, 1, Win, 0.75, 0.1)}

	// One engine serves every roster, so a cache that took level for attack alone would be caught.
	engine, nearest := new(combat.Engine), math.Inf(1)
	for i := range 6 * 6 * 6 {
		changes := []Change{{0, -1, -1, 1, float64(i % 6)}, {1, -1, -1, 3, float64(i / 6 % 6)}, {2, -1, -1, 2, float64(i / 36)}}
		changed, met := p.Apply(changes), true
		for k, v := range must(changed.Check(t.Context(), engine)) {
			target := p.Targets[k]
			want := shotByShot(changed, target.Class, target.Against)
			if math.Abs(v.Actual-want) > 1e-12 {
				t.Fatalf("levels %v, target %d: got %v, want %v", changed.Stats, k, v.Actual, want)
			}
			met = met && math.Abs(want-target.Value) <= target.Tolerance
		}
		if distance, _ := sizeOf(p, changes...); met {
			nearest = min(nearest, distance)
		}
	}
	got := solve(t, p, Settings{TimeLimit: time.Hour, Engine: engine})
	if nearest == 0 || !got.ProvedNearest || math.Abs(got.Proposals[0].Distance-nearest) > 1e-9 {
		t.Errorf("got %+v, want a distance of %v", got, nearest)
	}
}

func TestOwnRulesAgreeWithBruteForce(t *testing.T) {
	wrongGuess := sweetSpot
	wrongGuess.trend = func(Number, int, int) (int, bool) { return -1, false }
	games := []testGame{levels, sweetSpot, wrongGuess}
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		p.Game, p.Knobs = games[rapid.IntRange(0, 2).Draw(t, "game")], p.Knobs[:1]
		p.Variables = []Variable{{Value: 1, Limits: Limits{1, 2, 1}}}
		for class := range p.Units {
			p.Units[class].Curve = nil
			p.Stats = append(p.Stats, []float64{float64(rapid.IntRange(3, 7).Draw(t, "own stat"))})
			if class < 2 {
				p.Knobs = append(p.Knobs, Knob{Class: class, Stat: OwnStat(0), Limits: Limits{3, 7, 1}})
			}
		}
		for i := range p.Targets {
			p.Targets[i].Tolerance += 0.1
		}
		checkAgainstBruteForce(t, p)
	})
}

// With grids this fine there is no complete search. The target is met only close to
// the sweet spot, and no single change will do.
func TestLocalSearchFindsAStatThatIsBestInTheMiddle(t *testing.T) {
	for name, guess := range map[string]int{"unknown": 0, "guessed right": 1, "guessed wrong": -1} {
		game := sweetSpot
		game.trend = func(Number, int, int) (int, bool) { return guess, false }
		p := Problem{Game: game, Variables: []Variable{{Value: 1}}, Stats: [][]float64{{0.5}, {9}, {5}}}
		for class := range 3 {
			p.Units = append(p.Units, combat.NewUnit(50, 10, 0.8))
			p.Knobs = append(p.Knobs, Knob{Class: class, Stat: OwnStat(0), Limits: Limits{0, 20, 0.001}, Locked: class == 2})
		}
		p.Targets = []Target{near(0, 2, Win, 0.5, 0.02), near(1, 2, Win, 0.5, 0.02)}
		nearest := 0.0
		for class, way := range []float64{1, -1} {
			alone := p.withOnly([]int{class}).Apply(nil)
			for !meetsDirectly(alone) {
				alone.Stats[class][0] += way * 0.001
				nearest += 0.001 / 20
			}
		}
		got := solve(t, p, Settings{TimeLimit: time.Minute, StopWhenStale: true})
		if best := got.Proposals[0]; got.Status != Solved || got.ProvedNearest || math.Abs(best.Distance-nearest) > 1e-9 {
			t.Errorf("%s: got %+v, want a distance of %v, unproved", name, got, nearest)
		}
	}
}

// The stat is worst at both ends of its range, which must not pass for a proof.
func TestUnprovedDirectionProvesNothing(t *testing.T) {
	game := sweetSpot
	game.trend = func(Number, int, int) (int, bool) { return 1, false }
	p := Problem{
		Game: game, Variables: []Variable{{Value: 1}}, Stats: [][]float64{{0}, {5}},
		Units:   []combat.Unit{combat.NewUnit(50, 10, 0.8), combat.NewUnit(50, 10, 0.8)},
		Knobs:   []Knob{{Stat: OwnStat(0), Limits: Limits{0, 20, 0.001}}},
		Targets: []Target{near(0, 1, Win, 0.9, 0.01)},
	}
	if got := solve(t, p, Settings{TimeLimit: 200 * time.Millisecond}); got.Status != Undecided {
		t.Errorf("got %+v", got)
	}
}

func TestGameThatFails(t *testing.T) {
	p := Problem{
		Units:     []combat.Unit{combat.NewUnit(30, 10, 0.25), combat.NewUnit(30, 10, 0.5)},
		Variables: []Variable{{Value: 1, Limits: Limits{1, 6, 1}, Whole: true}},
		Targets:   []Target{near(0, 1, Win, 0.5, 0)},
		Game: testGame{adjust: func(v *Values, attacker, _ int, u *combat.Unit) {
			if attacker == 0 {
				u.Accuracy *= v.Variables[0] // From 5 up, this is no chance.
			}
		}},
	}
	if got, want := solve(t, p, unhurried).Proposals[0].Changes, []Change{{-1, -1, 0, 1, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	p.Targets[0].Value = 0.51
	if got := solve(t, p, Settings{TimeLimit: 200 * time.Millisecond}); got.Status != Undecided {
		t.Errorf("with fights that fail on the way: got %+v", got)
	}
	p.Variables[0].Value = 5
	var outOfRange *solver.RangeError
	if _, err := Solve(t.Context(), p, unhurried, nil); !errors.As(err, &outOfRange) {
		t.Errorf("with a fight that fails today: got %v", err)
	}
}
