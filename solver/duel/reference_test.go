package duel

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"strconv"
	"testing"

	"ballast/solver/seeded"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > tolerance {
		t.Errorf("%s = %.10g, want %.10g ± %g", what, got, want, tolerance)
	}
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func line(start, slope float64) Accuracy { return func(t float64) float64 { return start + slope*t } }

func armed(accuracy Accuracy, bullets int) Duellist {
	return Duellist{Accuracy: accuracy, Bullets: bullets}
}

func linearDuel(a, b int) Duel { return Duel{armed(line(0, 1), a), armed(line(0, 1), b)} }

func rawSigmoid(t float64) float64 { return 1 / (1 + math.Exp(-10*(t-0.5))) }

func step(x float64) float64 {
	if x >= -1e-12 {
		return 1
	}
	return 0
}

var formulas = map[string]Accuracy{
	"t": line(0, 1), "0.2*t": line(0, 0.2), "0.5*t": line(0, 0.5), "0.6*t": line(0, 0.6),
	"0.8*t": line(0, 0.8), "0.9*t": line(0, 0.9), "0.05+0.75*t": line(0.05, 0.75),
	"0.2+0.5*t": line(0.2, 0.5), "0.2+0.6*t": line(0.2, 0.6), "0.2+0.8*t": line(0.2, 0.8),
	"0.3+0.6*t": line(0.3, 0.6), "0.4+0.6*t": line(0.4, 0.6), "0.6+0.4*t": line(0.6, 0.4),

	"1/(1+exp(-10*(t-0.5)))":       rawSigmoid,
	"t^2":                          func(t float64) float64 { return t * t },
	"1-exp(-3*t)":                  func(t float64) float64 { return 1 - math.Exp(-3*t) },
	"max(0,2*t-1)":                 func(t float64) float64 { return max(0, 2*t-1) },
	"3.2*t*(1-t)":                  func(t float64) float64 { return 3.2 * t * (1 - t) },
	"min(t,0.3)+1.75*max(0,t-0.6)": func(t float64) float64 { return min(t, 0.3) + 1.75*max(0, t-0.6) },
	"0.2+0.3*step(t-0.4)+0.2*step(t-0.8)": func(t float64) float64 {
		return 0.2 + 0.3*step(t-0.4) + 0.2*step(t-0.8)
	},
	"0.1+0.25*step(t-0.25)+0.25*step(t-0.5)+0.3*step(t-0.75)": func(t float64) float64 {
		return 0.1 + 0.25*step(t-0.25) + 0.25*step(t-0.5) + 0.3*step(t-0.75)
	},
}

// referenceCase is explained by the conventions in testdata/reference.json.
type referenceCase struct {
	ID, Kind, P, Q string
	N, M, Ticks    int
	Volley         bool

	Value, Tolerance, S, Lower, Upper, Exploitability float64
	ProbA, ProbB                                      [][]float64
	HazardA                                           [][]*float64

	AWins            float64            `json:"a_wins"`
	BWins            float64            `json:"b_wins"`
	BothHit          float64            `json:"both_hit"`
	BothMiss         float64            `json:"both_miss"`
	OutcomeTolerance float64            `json:"outcome_tolerance"`
	StartsA          []float64          `json:"starts_a"`
	StartsB          []float64          `json:"starts_b"`
	EndMassA         []float64          `json:"end_mass_a"`
	EndMassB         []float64          `json:"end_mass_b"`
	HA               []float64          `json:"h_a"`
	HB               []float64          `json:"h_b"`
	CDFA             [][]float64        `json:"cdf_a"`
	CDFB             [][]float64        `json:"cdf_b"`
	Rounded          map[string]float64 `json:"rounded_exploitability"`
	OpeningMass      float64            `json:"opening_mass"`
	DensityStart     float64            `json:"density_start"`
	FirstShotTime    float64            `json:"first_shot_time"`
}

func (c referenceCase) duel() Duel { return Duel{armed(formulas[c.P], c.N), armed(formulas[c.Q], c.M)} }

func TestReference(t *testing.T) {
	var file struct{ Cases []referenceCase }
	data, err := os.ReadFile("testdata/reference.json")
	must(t, errors.Join(err, json.Unmarshal(data, &file)))
	if len(file.Cases) == 0 {
		t.Fatal("no reference cases")
	}
	checks := map[string]func(referenceCase, *testing.T){
		"silent-continuous":           referenceCase.checkSmooth,
		"silent-symmetric-one-bullet": referenceCase.checkOpeningSpike,
		"silent-ticks":                referenceCase.checkTicks,
		"certificate":                 referenceCase.checkCertificate,
		"noisy":                       referenceCase.checkNoisy,
		"fair":                        referenceCase.checkFair,
	}
	for _, c := range file.Cases {
		t.Run(c.ID, func(t *testing.T) { checks[c.Kind](c, t) })
	}
}

func (c referenceCase) outcome() Outcome {
	return Outcome{[2]float64{c.AWins, c.BWins}, c.BothHit, c.BothMiss}
}

func nearOutcome(t rapid.TB, got, want Outcome, tolerance float64) {
	t.Helper()
	near(t, "A wins", got.Wins[A], want.Wins[A], tolerance)
	near(t, "B wins", got.Wins[B], want.Wins[B], tolerance)
	near(t, "both hit", got.BothHit, want.BothHit, tolerance)
	near(t, "both miss", got.BothMiss, want.BothMiss, tolerance)
}

func (c referenceCase) checkSmooth(t *testing.T) {
	smooth, err := SolveSmooth(c.duel())
	must(t, err)
	near(t, "value", smooth.Outcome.Value(), c.Value, c.Tolerance)
	nearOutcome(t, smooth.Outcome, c.outcome(), c.Tolerance)
	starts, spikes := [2][]float64{c.StartsA, c.StartsB}, [2][]float64{c.EndMassA, c.EndMassB}
	heights, cdfs := [2][]float64{c.HA, c.HB}, [2][][]float64{c.CDFA, c.CDFB}
	for _, side := range sides {
		for bullet, start := range starts[side] {
			shot := smooth.Shots[side][bullet]
			near(t, "earliest", smooth.Earliest, starts[side][0], c.Tolerance)
			near(t, "start", shot.Start, start, c.Tolerance)
			near(t, "closing spike", shot.ClosingSpike, spikes[side][bullet], c.Tolerance)
			for quarter, want := range cdfs[side][bullet] {
				near(t, "cumulative", shot.Cumulative(float64(quarter+1)/4), want, c.Tolerance)
			}
			at := 0.7*shot.Start + 0.3*shot.End
			want := heights[side][bullet] * restrepoShape(c.duel(), side, starts[side.Other()], at)
			near(t, "density", shot.Density(at), want, 1e-4*want)
		}
	}
	for key, want := range c.Rounded {
		ticks, err := strconv.Atoi(key)
		must(t, err)
		strategies, err := smooth.onTicks(ticks)
		must(t, err)
		_, certificate, err := certifyAny(c.duel(), Clock{ticks, true}, strategies)
		must(t, err)
		near(t, "exploitability on "+key+" ticks", certificate.Exploitability(), want, want/10)
	}
}

// restrepoShape is f*(t) = ∏(1−Q(b))·Q′/(Q²P), over the opponent's starts b after t.
func restrepoShape(d Duel, side Side, opponentStarts []float64, t float64) float64 {
	p, q := d[side].Accuracy, d[side.Other()].Accuracy
	shape := (q(t+1e-6) - q(t-1e-6)) / 2e-6 / (q(t) * q(t) * p(t))
	for _, start := range opponentStarts {
		if start > t {
			shape *= 1 - q(start)
		}
	}
	return shape
}

func (c referenceCase) checkOpeningSpike(t *testing.T) {
	smooth, err := SolveSmooth(c.duel())
	must(t, err)
	nearOutcome(t, smooth.Outcome, c.outcome(), c.Tolerance)
	for _, shots := range smooth.Shots {
		near(t, "opening spike", shots[0].OpeningSpike, c.OpeningMass, c.Tolerance)
		near(t, "cumulative at 0", shots[0].Cumulative(0), c.OpeningMass, c.Tolerance)
		near(t, "start", shots[0].Start, c.DensityStart, c.Tolerance)
	}
}

func (c referenceCase) checkTicks(t *testing.T) {
	solution, err := SolveTicks(t.Context(), c.duel(), Clock{c.Ticks, c.Volley}, nil)
	must(t, err)
	near(t, "value", solution.Outcome.Value(), c.Value, c.Tolerance)
	near(t, "exploitability", solution.Certificate.Exploitability(), 0, c.Tolerance)
	if c.OutcomeTolerance > 0 {
		nearOutcome(t, solution.Outcome, c.outcome(), c.OutcomeTolerance)
	}
}

func (c referenceCase) checkCertificate(t *testing.T) {
	clock := Clock{c.Ticks, c.Volley}
	either := gun{clock.Ticks, clock.ReloadTicks(Duellist{})}
	strategies := [2]Strategy{{Hazard: either.hazards(c.ProbA)}, {Hazard: either.hazards(c.ProbB)}}
	for bullet, row := range c.HazardA {
		for k, want := range row {
			if want != nil {
				near(t, "hazard", strategies[A].Hazard[bullet][k], *want, c.Tolerance)
			}
		}
	}
	outcome, certificate, err := certifyAny(c.duel(), clock, strategies)
	must(t, err)
	nearOutcome(t, outcome, c.outcome(), c.Tolerance)
	near(t, "value", outcome.Value(), c.Value, c.Tolerance)
	near(t, "lower", certificate.Lower, c.Lower, c.Tolerance)
	near(t, "upper", certificate.Upper, c.Upper, c.Tolerance)
	near(t, "exploitability", certificate.Exploitability(), c.Exploitability, c.Tolerance)
}

func (c referenceCase) checkNoisy(t *testing.T) {
	noisy, err := SolveNoisy(c.duel())
	must(t, err)
	near(t, "value", noisy.Value, c.Value, c.Tolerance)
	near(t, "first shot", noisy.NextShot[c.N][c.M], c.FirstShotTime, c.Tolerance)
}

func (c referenceCase) checkFair(t *testing.T) {
	got, err := FairScale(t.Context(), linearDuel(c.N, c.M), A, Rules{}, nil)
	if c.P == "t^s" {
		got, err = makeFair(t.Context(), dial{0.5, 8, func(exponent float64) Duel {
			d := c.duel()
			d[A].Accuracy = func(t float64) float64 { return math.Pow(t, exponent) }
			return d
		}}, Rules{}, nil)
	}
	must(t, err)
	near(t, "fair setting", got, c.S, c.Tolerance)
}
