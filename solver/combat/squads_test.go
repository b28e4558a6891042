package combat

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"ballast/solver"
	"pgregory.net/rapid"
)

// unitSquads are squads under the built-in rules.
type unitSquads struct {
	Fight Fight
	A, B  int
}

func (s unitSquads) Odds(ctx context.Context, progress solver.Progress) (SquadOdds, error) {
	return forgetful.Squads(ctx, Squads{must(s.Fight.Bout()), s.Fight.Rules.Order, s.A, s.B}, progress)
}

func TestSquadsReference(t *testing.T) {
	for _, c := range []struct {
		squads unitSquads
		want   float64 // from the recurrence in exact fractions
	}{
		{unitSquads{duel(NewUnit(4, 1, 0.6), NewUnit(7, 1, 0.7), First), 3, 2}, 0.5850534055902533},
		{unitSquads{duel(NewUnit(3, 1, 0.5), NewUnit(3, 1, 0.5), First), 2, 2}, 0.6121464674845211},
		{unitSquads{duel(NewUnit(3, 1, 0.5), NewUnit(3, 1, 0.5), Second), 2, 2}, 1 - 0.6121464674845211},
		{unitSquads{duel(NewUnit(100, 10, 0.7), NewUnit(100, 10, 0.7), Coin), 20, 20}, 0.5},
		{unitSquads{duel(NewUnit(10, 1, 1), NewUnit(10, 1, 1), Coin), 5, 4}, 1},
		{unitSquads{duel(NewUnit(10, 1, 0.1), NewUnit(10, 1, 0), Coin), 1, 900}, 1},
	} {
		got := must(c.squads.Odds(t.Context(), nil))
		near(t, "win", got.Win, c.want, exact)
		if got.Simulated {
			t.Errorf("%+v was simulated", c.squads)
		}
	}
}

// squadWin is the textbook recurrence for simultaneous fire on one clock, with
// each side's state the hits that it can still take.
func squadWin(s unitSquads, leftA, leftB int, memo map[[2]int]float64) float64 {
	if leftA <= 0 {
		return 0
	} else if leftB <= 0 {
		return 1
	} else if win, ok := memo[[2]int{leftA, leftB}]; ok {
		return win
	}
	volley := func(u Unit, left int) []float64 {
		chances := []float64{1}
		for range (left + int(u.HP) - 1) / int(u.HP) * u.Shots {
			chances = append(chances, 0)
			for i := len(chances) - 1; i > 0; i-- {
				chances[i] = chances[i]*(1-u.Accuracy) + chances[i-1]*u.Accuracy
			}
			chances[0] *= 1 - u.Accuracy
		}
		return chances
	}
	byA, byB := volley(s.Fight.A, leftA), volley(s.Fight.B, leftB)
	win := 0.0
	for i, p := range byA {
		for j, q := range byB {
			if i+j > 0 {
				win += p * q * squadWin(s, leftA-j, leftB-i, memo) / (1 - byA[0]*byB[0])
			}
		}
	}
	memo[[2]int{leftA, leftB}] = win
	return win
}

func TestSimultaneousSquadsMatchTheRecurrence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := func() Unit {
			u := NewUnit(float64(rapid.IntRange(1, 4).Draw(t, "hp")), 1, decimal(t, "accuracy", 1, 10, 10))
			u.Shots = rapid.IntRange(1, 3).Draw(t, "shots")
			return u
		}
		s := unitSquads{duel(unit(), unit(), Simultaneous), rapid.IntRange(1, 5).Draw(t, "a"), rapid.IntRange(1, 5).Draw(t, "b")}
		want := squadWin(s, s.A*int(s.Fight.A.HP), s.B*int(s.Fight.B.HP), map[[2]int]float64{})
		near(t, "win", must(s.Odds(context.Background(), nil)).Win, want, exact)
	})
}

func TestSquadsMatchPlayedBattles(t *testing.T) {
	slow, dicey := NewUnit(34, 11, 0.7), NewUnit(30, 2, 0.8)
	slow.Interval, slow.Delay = 1.5, 0.5
	dicey.Dice, dicey.CritChance = []int{6}, 0.2
	for name, order := range orders {
		for _, a := range []Unit{NewUnit(30, 7, 0.7), dicey} {
			s := unitSquads{duel(a, slow, order), 3, 3}
			got := must(s.Odds(t.Context(), nil))
			if got.Simulated != (a.Dice != nil) || got.Simulated != (got.StandardError > 0) || got != must(s.Odds(t.Context(), nil)) {
				t.Errorf("%s: got %+v", name, got)
			}
			const battles = 10_000
			random := rand.New(rand.NewPCG(7, 7))
			var want Odds
			for range battles {
				left := playBattle(s, random)
				want.add(left[0] == 0, left[1] == 0, 1.0/battles)
			}
			near(t, name+" win", got.Win, want.Win, 0.02)
			near(t, name+" draw", got.Draw, want.Draw, 0.01)
		}
	}
}

func TestSquadsRefuse(t *testing.T) {
	u := NewUnit(100, 10, 0.5)
	var outOfRange *solver.RangeError
	if _, err := (unitSquads{duel(u, u, Coin), 0, 2}).Odds(t.Context(), nil); !errors.As(err, &outOfRange) {
		t.Errorf("an empty squad: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	u.Dice = []int{6}
	if _, err := (unitSquads{duel(u, u, Coin), 2, 2}).Odds(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	u.Accuracy = 0.0001
	if _, err := (unitSquads{duel(u, u, Coin), 50, 50}).Odds(t.Context(), nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("an endless battle: %v", err)
	}
}

func TestOnlyACertainResultHasAChanceOfOne(t *testing.T) {
	dice := NewUnit(1000, 0, 1)
	dice.Dice = []int{20}
	for name, c := range map[string]struct {
		a, b    Unit
		units   int
		certain bool
	}{
		"a giant may miss for ever":         {NewUnit(1000, 10, 0.9), NewUnit(10, 1, 0.5), 1, false},
		"and so may five":                   {NewUnit(1000, 10, 0.9), NewUnit(10, 1, 0.5), 5, false},
		"a giant that cannot miss":          {NewUnit(1000, 10, 1), NewUnit(10, 1, 0.5), 1, true},
		"five giants that cannot miss":      {NewUnit(1000, 10, 1), NewUnit(10, 1, 0.5), 5, true},
		"the poor shots may all land":       {NewUnit(100, 1, 1), NewUnit(100, 2, 0.01), 5, false},
		"the dice may all show 1":           {dice, NewUnit(600, 2, 1), 1, false},
		"the dice win even if all show one": {dice, NewUnit(400, 2, 1), 1, true},
	} {
		got := must(unitSquads{duel(c.a, c.b, Coin), c.units, c.units}.Odds(t.Context(), nil))
		near(t, name, got.Win, 1, exact)
		if (got.Win == 1) != c.certain || (got.Loss == 0) != c.certain {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
