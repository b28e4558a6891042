package combat

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver"
)

// forgetful is an Engine that remembers nothing.
var forgetful *Engine

func outcomeOf(f Fight) (Outcome, error) {
	return forgetful.Outcome(context.Background(), must(f.Bout()))
}

func hpLeftOf(f Fight) (float64, error) {
	return forgetful.HPLeft(context.Background(), must(f.Bout()), f.Rules.Order)
}

func winnerHPOf(f Fight) (a, b Distribution, err error) {
	return forgetful.WinnerHP(context.Background(), must(f.Bout()), f.Rules.Order)
}

func seriesOf(f Fight, epsilon float64) (Series, error) {
	return forgetful.Series(context.Background(), must(f.Bout()), f.Rules.Order, epsilon)
}

func killOf(a Attack) *killTime {
	s := must(a.Strike())
	return must(newKillTime(context.Background(), &s))
}

func hitsOf(a Attack) Distribution {
	return must(forgetful.Hits(context.Background(), must(a.Strike())))
}

func hitsToKillOf(a Attack) (hits float64, fixed bool, err error) {
	return forgetful.HitsToKill(context.Background(), must(a.Strike()))
}

func TestStrikeOfAGamesOwnRules(t *testing.T) {
	// A kills with half of its shots, and B with a quarter: p/(p+q−pq) = 0.8 firing first.
	bout := Bout{
		A: Strike{Toughness: 3, Lands: 1, Rolls: []Point{{7, 0.25}, {0, 0.5}, {3, 0.25}}, Shots: 1, Interval: 1},
		B: Strike{Toughness: 5, Lands: 0.25, Damage: 5, Shots: 1, Interval: 1},
	}
	rolls := slices.Clone(bout.A.Rolls)
	near(t, "win", must(new(Engine).Outcome(t.Context(), bout)).Odds(First).Win, 0.8, exact)
	if !slices.Equal(bout.A.Rolls, rolls) {
		t.Errorf("the rolls were changed to %v", bout.A.Rolls)
	}
	for field, spoil := range map[string]func(*Strike){
		"toughness":      func(s *Strike) { s.Toughness = 0 },
		"lands":          func(s *Strike) { s.Lands = math.NaN() },
		"damage":         func(s *Strike) { s.Rolls = []Point{{-1, 1}} },
		"sum_of_chances": func(s *Strike) { s.Rolls = []Point{{1, 0.5}} },
		"shots":          func(s *Strike) { s.Shots = 0 },
		"interval":       func(s *Strike) { s.Interval = 0 },
	} {
		spoilt := bout
		spoil(&spoilt.B)
		var outOfRange *solver.RangeError
		if _, err := forgetful.Outcome(t.Context(), spoilt); !errors.As(err, &outOfRange) || outOfRange.Field != field {
			t.Errorf("%s: %v", field, err)
		}
	}
}

func TestRememberingChangesNoResult(t *testing.T) {
	var engine Engine
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t)
		for range 2 {
			outcome := must(engine.Outcome(t.Context(), must(f.Bout())))
			left := must(engine.HPLeft(t.Context(), must(f.Bout()), f.Rules.Order))
			if outcome != must(outcomeOf(f)) || left != must(hpLeftOf(f)) {
				t.Fatalf("got %v and %v", outcome, left)
			}
		}
	})
}

// A field that is left out of the fingerprint would make one fight answer for another.
func TestFingerprintCoversEveryField(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Strike]()) {
		var s Strike
		switch value := reflect.ValueOf(&s).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Float64:
			value.SetFloat(1)
		case reflect.Int:
			value.SetInt(1)
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case reflect.Pointer:
			value.Set(reflect.ValueOf(&Script{Key: "x"}))
		}
		// A strike with state is remembered by its encounter's key and the question, and never by a fingerprint.
		exempt := []string{"HP", "Encounter", "Order", "Effort"}
		if !slices.Contains(exempt, field.Name) && s.fingerprint() == new(Strike).fingerprint() {
			t.Errorf("%s is left out", field.Name)
		}
	}
}

// endsLater is a context that ends once it has been asked some number of times.
type endsLater struct {
	context.Context
	asksLeft int
}

func (c *endsLater) Err() error {
	if c.asksLeft--; c.asksLeft < 0 {
		return context.Canceled
	}
	return nil
}

// The times to kill are known beforehand, so each measure must stop in a loop of its own.
func TestEveryMeasureCanBeCancelledMidway(t *testing.T) {
	a, b := NewUnit(300, 1, 0.5), NewUnit(300, 1, 0.6)
	b.Interval = 1.1
	bout, rolled := must(duel(a, b, Coin).Bout()), must(richFight(5000, 7.35).Bout())
	var e Engine
	must(e.MeanSeconds(t.Context(), bout.A))
	must(e.MeanSeconds(t.Context(), bout.B))
	for name, measure := range map[string]func(context.Context) (any, error){
		"outcome": func(ctx context.Context) (any, error) { return e.Outcome(ctx, bout) },
		"HP left": func(ctx context.Context) (any, error) { return e.HPLeft(ctx, bout, Coin) },
		"series":  func(ctx context.Context) (any, error) { return e.Series(ctx, Bout{A: bout.B, B: bout.A}, Coin, 1e-4) },
		"seconds": func(ctx context.Context) (any, error) { return e.Seconds(ctx, bout.A) },
		"hits":    func(ctx context.Context) (any, error) { return e.Hits(ctx, rolled.A) },
		"squads":  func(ctx context.Context) (any, error) { return e.Squads(ctx, Squads{bout, Coin, 2, 2}, nil) },
		"winner's HP": func(ctx context.Context) (any, error) {
			left, _, err := e.WinnerHP(ctx, bout, Coin)
			return left, err
		},
	} {
		if _, err := measure(&endsLater{t.Context(), 10}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := measure(t.Context()); err != nil {
			t.Errorf("%s, asked again: %v", name, err)
		}
	}
}
