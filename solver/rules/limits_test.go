package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"ballast/solver/combat"

	"pgregory.net/rapid"
)

// crowd returns the largest sides that there may be, with some different classes on each.
func crowd(classes int) Encounter {
	e := Encounter{Targeting: Random, Bonus: func(int, int) float64 { return 1 }}
	for side := range e.Sides {
		for u := range MaxUnits {
			if u < classes {
				e.Fighters = append(e.Fighters, plainPair(combat.NewUnit(1000, 3, 0.8), combat.Unit{}).A)
			}
			e.Sides[side] = append(e.Sides[side], len(e.Fighters)-1)
		}
	}
	return e
}

// countdown is a context that ends once it has been asked some number of times.
type countdown struct {
	context.Context //nolint:containedctx // It is a context itself.
	left            int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestTheLargestFightAsksBeforeEachStepWhetherToStop(t *testing.T) {
	const steps = 3
	encounter := must(must(Compile(plainDefinition())).Encounter(crowd(1))).(*battle)
	for name, work := range map[string]func(context.Context, *machine) (*combat.Summary, error){
		"exact":     func(ctx context.Context, m *machine) (*combat.Summary, error) { return m.solve(ctx, efforts[0].exact) },
		"simulated": func(ctx context.Context, m *machine) (*combat.Summary, error) { return m.simulate(ctx, efforts[0]) },
	} {
		m := encounter.newMachine(combat.Question{})
		if _, err := work(&countdown{t.Context(), steps}, m); !errors.Is(err, context.Canceled) || m.events > 4*steps {
			t.Errorf("%s: after %d events the error is %v", name, m.events, err)
		}
	}
}

func TestTooManyClassesForLongRulesAreRefused(t *testing.T) {
	var long Definition
	for i := range MaxEffects {
		long.Effects = append(long.Effects, Effect{Name: fmt.Sprint(i), Set: slices.Repeat([]string{"a.hp_now=a.hp_now-1"}, MaxStatements)})
	}
	for _, tt := range []struct {
		rules   Definition
		classes int
		want    error
	}{{Definition{}, MaxUnits, nil}, {plainDefinition(), 50, nil}, {long, 8, nil}, {long, 9, combat.ErrTooLarge}} {
		if _, err := must(Compile(tt.rules)).Encounter(crowd(tt.classes)); !errors.Is(err, tt.want) {
			t.Errorf("%d classes a side give %v, want %v", tt.classes, err, tt.want)
		}
	}
}

// A shot with an effect is played for each of its rolls, and one without takes the chain's short cuts.
func TestShortCutsForDiceChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := func(label string, least, most int) int { return rapid.IntRange(least, most).Draw(t, label) }
		e := Encounter{Sides: [2][]int{{0}, {1, 2}}, Targeting: Targeting(whole("targeting", 0, 2))}
		bonus := float64(whole("bonus", 2, 3)) / 2
		e.Bonus = func(_, defender int) float64 { return []float64{1, 1, bonus}[defender] }
		for range 3 {
			f := &Fighter{Unit: combat.NewUnit(float64(whole("hp", 3, 8)), 0, 0.75)}
			f.Dice, f.Shots = []int{whole("sides", 4, 6)}, whole("shots", 1, 2)
			e.Fighters = append(e.Fighters, f)
		}
		d := Definition{Effects: []Effect{{Name: "Heal", When: Periodic, Every: 1, Set: []string{"a.hp_now = a.hp_now + 1"}}}}
		q := combat.Question{Order: combat.Order(whole("order", 0, 3))}
		got := must(must(must(Compile(d)).Encounter(e)).Summarise(context.Background(), q))
		d.Effects = append(d.Effects, Effect{Name: "Nothing", When: OnHit, Set: []string{"damage = damage + 1 - 1"}})
		want := must(must(must(Compile(d)).Encounter(e)).Summarise(context.Background(), q))
		near(t, "the chance to win", got.Win, want.Win, 1e-11)
		near(t, "the duration", got.Duration.Value, want.Duration.Value, 1e-9)
		for u, unit := range want.Units {
			near(t, "the hit points left", got.Units[u].MeanHP, unit.MeanHP, 1e-9)
		}
	})
}
