package metagame

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The rates were computed apart from this program.
func TestLikelyPickRates(t *testing.T) {
	for name, tt := range map[string]struct {
		win  [][]float64
		want []float64
	}{
		"55–45": {[][]float64{{0.5, 0.55}, {0.45, 0.5}}, []float64{0.73105857863, 0.26894142137}},
		"an uneven ring": {
			[][]float64{{0.5, 0.7, 0.4}, {0.3, 0.5, 0.6}, {0.6, 0.4, 0.5}},
			[]float64{0.33966112247, 0.21658471167, 0.44375416586},
		},
		"a sure win": {
			[][]float64{{0.5, 1, 0.25}, {0, 0.5, 0.75}, {0.75, 0.25, 0.5}},
			[]float64{0.288887154198, 0.22386295097, 0.487249894832},
		},
		"a clone": {
			[][]float64{{0.5, 0.5, 0.6, 0.4}, {0.5, 0.5, 0.6, 0.4}, {0.4, 0.4, 0.5, 0.6}, {0.6, 0.6, 0.4, 0.5}},
			[]float64{0.201625542325, 0.201625542325, 0.236691413239, 0.360057502111},
		},
	} {
		if got := solve(t, tt.win).Likely.PickRates; !floats.EqualApprox(got, tt.want, 1e-9) {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}

func TestLikelyPickRatesAnswerThemselves(t *testing.T) {
	for name, draw := range families {
		for n := 1; n < 70; n += 1 + n/4 {
			win := draw(n, rand.New(rand.NewPCG(1, uint64(n))))
			margins, _ := marginsOf(win) // Every family draws valid tables.
			got, err := likely(t.Context(), margins)
			if err != nil {
				t.Fatalf("%s, %d classes: %v", name, n, err)
			}
			want := make([]float64, n)
			for i := range n {
				rate := 0.0
				for j, picks := range got.PickRates {
					rate += picks * (1 + win[i][j] - win[j][i]) / 2
				}
				want[i] = math.Exp(20 * rate)
			}
			floats.Scale(1/floats.Sum(want), want)
			if !floats.EqualApprox(got.PickRates, want, 1e-7) {
				t.Errorf("%s, %d classes: got %v, want %v", name, n, got.PickRates, want)
			}
		}
	}
}
