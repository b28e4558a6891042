package markov

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
)

// walk goes up or down by one each second, until it reaches 0 or the top. It rests with some chance.
type walk struct{ up, rests, top float64 }

func (w walk) Step(state []float64, luck *Luck) (bool, error) {
	state[Elapsed] = 1
	switch {
	case luck.Chance(w.rests):
	case luck.Chance(w.up):
		state[1]++
	default:
		state[1]--
	}
	return state[1] == 0 || state[1] == w.top, nil
}

var roomy = Limits{Cells: 1_000_000, Transitions: 1_000_000}

// digits writes down a number of digits, each of ten at random, so no two of its courses meet.
type digits struct {
	count float64
	steps *int
}

func (d digits) Step(state []float64, luck *Luck) (bool, error) {
	*d.steps++
	state[Elapsed] = 1
	state[1] = 10*state[1] + float64(luck.Among(10))
	state[2]++
	return state[2] == d.count, nil
}

func TestAChainThatExplodesIsGivenUpEarly(t *testing.T) {
	var steps int
	if _, err := Solve(t.Context(), digits{9, &steps}, []float64{0, 0, 0}, roomy); !errors.Is(err, ErrTooLarge) || steps > 50_000 {
		t.Errorf("a thousand million courses give %v after %d steps", err, steps)
	}
	// These have more states than that too, but are coming to their ends by then.
	if _, err := Solve(t.Context(), digits{5, &steps}, []float64{0, 0, 0}, roomy); err != nil {
		t.Errorf("100,000 courses give %v", err)
	}
}

func TestGamblersRuin(t *testing.T) {
	for _, tt := range []struct {
		walk       walk
		from       float64
		ruin, time float64 // from the textbook's closed forms
	}{
		{walk{0.5, 0, 10}, 3, 0.7, 21},
		{walk{0.5, 0, 400}, 100, 0.75, 30_000},
		{walk{0.5, 1 - 0x1p-40, 10}, 3, 0.7, 21 * 0x1p40},
		{walk{0.25, 0, math.Inf(1)}, 5, 1, 10}, // It has no end of states.
	} {
		chain, err := Solve(t.Context(), tt.walk, []float64{0, tt.from}, roomy)
		if err != nil {
			t.Fatal(err)
		}
		ruin := 0.0
		for end := range chain.Ends() {
			if end.State[1] == 0 {
				ruin += end.Chance
			}
		}
		if !scalar.EqualWithinAbs(ruin, tt.ruin, 1e-11) || !scalar.EqualWithinRel(chain.MeanTime(), tt.time, 1e-10) {
			t.Errorf("%v: ruin is %v and takes %v; want %v and %v", tt.walk, ruin, chain.MeanTime(), tt.ruin, tt.time)
		}
	}
}

func TestTimelineOfAGeometricWait(t *testing.T) {
	chain, _ := Solve(t.Context(), walk{0, 0.75, 9}, []float64{0, 1}, roomy)
	last := 0.0
	complete, err := chain.Timeline(t.Context(), func(time float64, ends []End) {
		if last = time; time > 0 && !scalar.EqualWithinRel(ends[0].Chance, 0.25*math.Pow(0.75, time-1), 1e-12) {
			t.Errorf("at %v: %v", time, ends)
		}
	})
	if want := math.Ceil(math.Log(Unresolved) / math.Log(0.75)); !complete || err != nil || last != want {
		t.Errorf("it stops at %v, want %v: %v, %v", last, want, complete, err)
	}
}

func TestEndlessAndBoundlessProcesses(t *testing.T) {
	chain, _ := Solve(t.Context(), walk{0, 1, 9}, []float64{0, 1}, roomy)
	endless := 0.0
	for end := range chain.Ends() {
		if end.Endless {
			endless += end.Chance
		}
	}
	if endless != 1 {
		t.Errorf("a walk that always rests is endless with a chance of %v", endless)
	}
	if _, err := Solve(t.Context(), walk{0.9, 0, math.Inf(1)}, []float64{0, 1}, Limits{1000, 1000}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a walk that drifts away gives %v", err)
	}
}
