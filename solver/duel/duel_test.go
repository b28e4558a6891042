package duel

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"ballast/solver"
)

func errorOf[T any](_ T, err error) error { return err }

func TestTicksMatchTheMatrixGame(t *testing.T) {
	d := Duel{armed(rawSigmoid, 2), armed(line(0.15, 0.7), 1)}
	for _, clock := range []Clock{{1, true}, {7, true}, {7, false}} {
		want, err := simplexValue(d, clock)
		must(t, err)
		solution, err := SolveTicks(t.Context(), d, clock, nil)
		must(t, err)
		near(t, "value", solution.Outcome.Value(), want, 1e-6)
	}
}

// TestPlayingHazardsGivesFire runs the loop that the manual gives to engines.
func TestPlayingHazardsGivesFire(t *testing.T) {
	const games = 40_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, clock := range []Clock{{8, true}, {8, false}} {
		solution, err := SolveTicks(t.Context(), Duel{armed(line(0, 0.5), 4), armed(line(0, 0.2), 1)}, clock, nil)
		must(t, err)
		strategy, seen := solution.Strategies[A], newTable(4, clock.Ticks+1)
		for range games {
			next := 0
			for tick := range clock.Ticks + 1 {
				for next < 4 && random.Float64() < strategy.Hazard[next][tick] {
					seen[next][tick] += 1.0 / games
					next++
					if !clock.Volley {
						break
					}
				}
			}
		}
		for bullet, row := range strategy.Fire {
			for tick, chance := range row {
				near(t, "share of games", seen[bullet][tick], chance, 0.01)
			}
		}
	}
}

func TestNoTraceOfChanceBeforeTheFirstWindow(t *testing.T) {
	solution, err := SolveTicks(t.Context(), linearDuel(1, 1), Clock{60, true}, nil)
	must(t, err)
	near(t, "chance of firing by t = 0.3", solution.Strategies[A].Cumulative()[0][18], 0, 0)
	near(t, "chance of never firing", solution.Strategies[A].Never[0], 0, 0)
}

func TestAnswerThatFailsItsCertificateIsAnError(t *testing.T) {
	g, err := newGame(linearDuel(1, 1), Clock{10, true})
	must(t, err)
	halfTime := g.planHazards(A, []int{5})
	solution, err := g.tidySolution([2][][]float64{halfTime, halfTime})
	if !errors.Is(err, ErrUncertified) {
		t.Errorf("got %v", err)
	}
	// Firing one tick sooner wins 0.4 and loses 0.6·0.5, for either side.
	near(t, "exploitability", solution.Certificate.Exploitability(), 0.2, 1e-12)
}

func TestProgressAndCancel(t *testing.T) {
	var reports []float64
	must(t, errorOf(SolveTicks(t.Context(), linearDuel(2, 2), Clock{60, true}, func(done float64) { reports = append(reports, done) })))
	if len(reports) < 5 || !slices.IsSorted(reports) || reports[0] < 0 || reports[len(reports)-1] != 1 {
		t.Errorf("progress went %v", reports)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, err := range []error{
		errorOf(SolveTicks(ctx, linearDuel(2, 2), Clock{60, true}, func(float64) { cancel() })),
		errorOf(FairScale(ctx, linearDuel(2, 1), A, Rules{}, nil)),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("after cancelling, got %v", err)
		}
	}
}

func TestBadAccuracyGivesSideAndTime(t *testing.T) {
	for _, tt := range []struct {
		accuracy    Accuracy
		time, worst float64
	}{
		{line(0, 1.25), 0.8, 1.25},
		{line(-0.1, 1), 0, -0.1},
		{func(t float64) float64 { return math.Sqrt(0.3 - t) }, 0.3, math.NaN()},
		{func(t float64) float64 { return 2 * step(t-0.51) * step(0.52-t) }, 0.51, 2}, // between ticks
	} {
		d := Duel{armed(line(0, 1), 1), armed(tt.accuracy, 1)}
		for _, err := range []error{
			d.Check(), errorOf(SolveSmooth(d)), errorOf(SolveNoisy(d)),
			errorOf(SolveTicks(t.Context(), d, Clock{10, true}, nil)), errorOf(FairScale(t.Context(), d, B, Rules{}, nil)),
		} {
			bad, ok := errors.AsType[*AccuracyError](err)
			if !ok || bad.Side != B || bad.Worst != tt.worst && !math.IsNaN(tt.worst) {
				t.Fatalf("got %v, want B at %v", err, tt.worst)
			}
			near(t, "time", bad.Time, tt.time, 1e-6)
		}
	}
	must(t, Duel{armed(line(0, 1+1e-15), 1), armed(line(-1e-17, 1), 1)}.Check())
}

func TestBadInputNamesItsField(t *testing.T) {
	d, clock := linearDuel(1, 1), Clock{1, true}
	solution, err := SolveTicks(t.Context(), d, clock, nil)
	must(t, err)
	_, _, badHazard := certifyAny(d, clock, [2]Strategy{{Hazard: [][]float64{{0, 2}}}, solution.Strategies[B]})
	for field, err := range map[string]error{
		"a.bullets": linearDuel(0, 1).Check(),
		"b.bullets": errorOf(SolveSmooth(linearDuel(1, MaxBullets+1))),
		"ticks":     errorOf(SolveTicks(t.Context(), d, Clock{MaxTicks + 1, true}, nil)),
		"hazard":    badHazard,
		"side":      errorOf(solution.Punish(2, 0.5)),
		"time":      errorOf(solution.Punish(A, math.NaN())),
		"times":     errorOf(solution.Punish(A, 0.2, 0.4)),
		"max":       errorOf(makeFair(t.Context(), dial{Min: 1}, Rules{}, nil)),
		"start":     errorOf(Linear(-1, 1)),
		"end":       errorOf(Power(0, 2, 1)),
		"exponent":  errorOf(Power(0, 1, 0)),
		"steepness": errorOf(Sigmoid(0, 1, 0.5, -1)),
		"rate":      errorOf(Exponential(0, 1, math.Inf(1))),
		"points":    errorOf(Through(nil, Straight)),
		"accuracy":  errorOf(Through([]Point{{0, 1.5}}, Curved)),
	} {
		if bad, ok := errors.AsType[*solver.RangeError](err); !ok || bad.Field != field {
			t.Errorf("%s: got %v", field, err)
		}
	}
	if _, _, err := certifyAny(d, clock, [2]Strategy{}); !errors.Is(err, errStrategySize) {
		t.Errorf("empty strategies: got %v", err)
	}
	if err := (Duel{armed(nil, 1), armed(nil, 1)}).Check(); !errors.Is(err, ErrNoAccuracy) {
		t.Errorf("no accuracy: got %v", err)
	}
}

func TestNoSmoothSolutionSaysWhy(t *testing.T) {
	for _, tt := range []struct {
		a, b Accuracy
		want NoSmoothError
	}{
		{line(0, 1), func(t float64) float64 { return t/2 + 0.01*step(t-0.4) }, NoSmoothError{Jumps, B, 0.4}},
		{formulas["3.2*t*(1-t)"], line(0, 1), NoSmoothError{Falls, A, 0.5}},
		{line(0.5, 0.4), line(0.4, 0.4), NoSmoothError{Reason: PilesUp}},
	} {
		d := Duel{armed(tt.a, 2), armed(tt.b, 2)}
		for _, err := range []error{errorOf(SolveSmooth(d)), errorOf(SolveNoisy(d))} {
			got, ok := errors.AsType[*NoSmoothError](err)
			if !ok || got.Reason != tt.want.Reason || got.Side != tt.want.Side {
				t.Fatalf("got %v, want %v", err, &tt.want)
			}
			near(t, "time", got.Time, tt.want.Time, 1e-4)
		}
	}
	// An upright start is no jump.
	must(t, errorOf(SolveSmooth(Duel{armed(math.Cbrt, 1), armed(line(0, 1), 1)})))
}

func TestDensityAndSpikesMakeOne(t *testing.T) {
	for _, d := range []Duel{linearDuel(3, 2), {armed(line(0.4, 0.6), 1), armed(line(0.4, 0.6), 1)}, {armed(line(0, 0.5), 4), armed(line(0, 0.2), 1)}} {
		smooth, err := SolveSmooth(d)
		must(t, err)
		for _, shot := range slices.Concat(smooth.Shots[:]...) {
			spread := quad.Fixed(shot.Density, shot.Start, shot.End, 2000, nil, 0)
			near(t, "total chance", shot.OpeningSpike+spread+shot.ClosingSpike, 1, 1e-3)
			near(t, "density before the start", shot.Density(shot.Start-0.001), 0, 0)
		}
	}
}

func TestNoisy(t *testing.T) {
	noisy, err := SolveNoisy(linearDuel(3, 2))
	must(t, err)
	for _, starts := range noisy.Starts {
		for fired, start := range starts {
			near(t, "start", start, 1/float64(5-fired), 1e-9) // one over the bullets left
		}
	}
	ticked, err := SolveNoisyTicks(linearDuel(3, 2), 600)
	must(t, err)
	near(t, "value on 600 ticks", ticked.Outcome.Value(), 0.20518, 1e-5) // from the reference case's check
	near(t, "lower bound", ticked.Certificate.Lower, 0.20518, 1e-5)
	near(t, "all outcomes", ticked.Outcome.Wins[A]+ticked.Outcome.Wins[B]+ticked.Outcome.BothHit+ticked.Outcome.BothMiss, 1, 1e-12)
}

func TestFairScale(t *testing.T) {
	stepped := Duel{armed(formulas["0.2+0.3*step(t-0.4)+0.2*step(t-0.8)"], 2), armed(line(0, 0.6), 1)}
	for _, rules := range []Rules{{}, {Noisy: true}, {Clock: Clock{30, false}}, {Clock{30, false}, true}} {
		for _, side := range sides {
			d := stepped
			factor, err := FairScale(t.Context(), d, side, rules, nil)
			must(t, err)
			d[side].Accuracy = Scaled(d[side].Accuracy, factor)
			value, err := rules.value(t.Context(), d)
			must(t, err)
			near(t, "value", value, 0, FairTolerance)
		}
	}
	factor, err := FairScale(t.Context(), linearDuel(2, 2), B, Rules{}, nil)
	must(t, err)
	near(t, "factor for equal sides", factor, 1, 0)

	// B is sure to hit before A's accuracy leaves zero.
	hopeless := Duel{armed(formulas["max(0,2*t-1)"], 1), armed(Scaled(line(0, 1), 4), 1)}
	_, err = FairScale(t.Context(), hopeless, A, Rules{Clock: Clock{20, true}}, nil)
	unfair, ok := errors.AsType[*UnfairError](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	near(t, "closest value", unfair.Value, -1, 1e-5)
}

func TestShapes(t *testing.T) {
	shape := func(accuracy Accuracy, err error) Accuracy { must(t, err); return accuracy }
	points := []Point{{0.8, 0.9}, {0.2, 0.1}, {0.5, 0.1}}
	for name, tt := range map[string]struct {
		accuracy Accuracy
		at, want float64
	}{
		"linear":           {shape(Linear(0.1, 0.9)), 0.25, 0.3},
		"power":            {shape(Power(0.1, 0.9, 2)), 0.5, 0.3},
		"sigmoid":          {shape(Sigmoid(0.1, 0.9, 0.5, 10)), 0.7, 0.1 + 0.8*(rawSigmoid(0.7)-rawSigmoid(0))/(rawSigmoid(1)-rawSigmoid(0))},
		"straight sigmoid": {shape(Sigmoid(0.1, 0.9, 0.2, 0)), 0.25, 0.3},
		"early":            {shape(Exponential(0.1, 0.9, math.Log(9))), 0.5, 0.7},
		"late":             {shape(Exponential(0.1, 0.9, -math.Log(9))), 0.5, 0.3},
		"no rate":          {shape(Exponential(0.1, 0.9, 0)), 0.25, 0.3},
		"straight":         {shape(Through(points, Straight)), 0.65, 0.5},
		"curved plateau":   {shape(Through(points, Curved)), 0.4, 0.1},
		"curved pair":      {shape(Through(points[:2], Curved)), 0.5, 0.5},
		"before a step":    {shape(Through(points, Stepped)), 0.79, 0.1},
		"on a step":        {shape(Through(points, Stepped)), math.Nextafter(0.8, 0), 0.9},
	} {
		near(t, name, tt.accuracy(tt.at), tt.want, 1e-12)
		near(t, name+" at 0", tt.accuracy(0), 0.1, 1e-12)
		near(t, name+" at 1", tt.accuracy(1), 0.9, 1e-12)
	}
	_, err := Through(append(points, Point{0.5, 0.3}), Curved)
	if twice, ok := errors.AsType[*SameTimeError](err); !ok || twice.Time != 0.5 {
		t.Errorf("two points at one time: got %v", err)
	}
}

func TestNearCertainHitsKeepTheirPrecision(t *testing.T) {
	late, errA := Sigmoid(0, 1, 0.8, 41.9)
	early, errB := Sigmoid(0, 1, 0.35, 17.2)
	must(t, errors.Join(errA, errB))
	solution, err := SolveTicks(t.Context(), Duel{armed(late, 10), armed(early, 10)}, Clock{61, true}, nil)
	must(t, err)
	near(t, "exploitability", solution.Certificate.Exploitability(), 0, TickTolerance/10)
}
