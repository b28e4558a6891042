package duel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// certificateTicks is the clock on which a smooth solution is tested.
const certificateTicks = 3000

// SmoothSolution is the best play in a silent duel in continuous time, where several
// bullets may leave at once. Each bullet has its own window, and is fired at a
// random time in it, independently of the others.
type SmoothSolution struct {
	Shots       [2][]Shot   // by Side, in firing order
	Earliest    float64     // neither side ever fires before this time
	Outcome     Outcome     // its Value is the duel's
	Certificate Certificate // of the Shots rounded to 3,000 ticks
}

// Shot is the random firing time of one bullet: a density from Start to End, and
// perhaps a spike at either end of the duel. Together they make 1.
type Shot struct {
	// Start and End are equal for a bullet that is all spike: 1 if it is held to
	// the end, 0 if it is fired at once. Otherwise End is the next bullet's Start, or 1.
	Start, End float64
	// OpeningSpike and ClosingSpike are the chances of firing at exactly t = 0 and t = 1.
	OpeningSpike, ClosingSpike float64

	shape     column    // the integral, from t to 1, of the density's shape
	stretches []stretch // cover Start to End, latest first
}

// stretch is a span of time in which a density is a fixed multiple of its shape.
type stretch struct {
	from, to, weight float64
}

// Density returns the chance per unit of time that the bullet leaves at t, spikes
// aside. It jumps at the Start of each of the opponent's shots, and is zero
// where the opponent's accuracy is flat.
func (s Shot) Density(t float64) float64 {
	for _, part := range s.stretches {
		if part.from <= t && t <= part.to && part.from < part.to {
			from, to := max(t-0.5/cells, part.from), min(t+0.5/cells, part.to)
			return part.weight * (s.shape.at(from) - s.shape.at(to)) / (to - from)
		}
	}
	return 0
}

// Cumulative returns the chance that the bullet has left by time t, spikes included.
func (s Shot) Cumulative(t float64) float64 {
	switch {
	case t < 0:
		return 0
	case t >= 1:
		return 1
	case t >= s.End:
		return 1 - s.ClosingSpike
	}
	return clamp(s.OpeningSpike + s.spreadBy(t))
}

// spreadBy integrates the density up to t.
func (s Shot) spreadBy(t float64) (chance float64) {
	for _, part := range s.stretches {
		if part.from < t {
			chance += part.weight * (s.shape.at(part.from) - s.shape.at(min(t, part.to)))
		}
	}
	return chance
}

// scaleDensity makes the density's integral what the spikes leave over.
func (s Shot) scaleDensity() {
	if total := s.spreadBy(1); total > 0 {
		for i := range s.stretches {
			s.stretches[i].weight *= (1 - s.OpeningSpike - s.ClosingSpike) / total
		}
	}
}

// SolveSmooth solves a silent duel in continuous time, quickly enough to follow a
// slider. Times and chances are good to about five decimal places.
//
// A sound duel with no such solution, or with one that fails its certificate,
// yields a *NoSmoothError. Other errors are those of Duel.Check.
func SolveSmooth(d Duel) (SmoothSolution, error) {
	samples, err := d.sampleRising()
	if err != nil {
		return SmoothSolution{}, err
	}
	var smooth SmoothSolution
	if opensWithSpike(d, samples) {
		smooth = solveOpeningSpike(d[A].Accuracy, samples[A])
	} else if smooth, err = construct(d, samples); err != nil {
		return SmoothSolution{}, err
	}

	g, err := sampleGame(d, Clock{Ticks: certificateTicks, Volley: true})
	if err != nil {
		return SmoothSolution{}, err
	}
	_, smooth.Certificate = g.certify(smooth.rounded(g.Clock))
	// The value comes from a formula of its own, so it is put to the test too.
	value := smooth.Outcome.Value()
	gap := max(smooth.Certificate.Upper, value) - min(smooth.Certificate.Lower, value)
	if gap > SmoothTolerance || math.IsNaN(gap) {
		return SmoothSolution{}, &NoSmoothError{Reason: Uncertified}
	}
	return smooth, nil
}

func (s SmoothSolution) rounded(clock Clock) (strategies [2]Strategy) {
	for side, shots := range s.Shots {
		cumulative := newTable(len(shots), clock.Ticks+1)
		for bullet, shot := range shots {
			for k := range cumulative[bullet] {
				cumulative[bullet][k] = shot.Cumulative((float64(k) + 0.5) / float64(clock.Ticks))
			}
		}
		strategies[side] = gun{ticks: clock.Ticks}.strategyFrom(cumulative)
	}
	return strategies
}

// opensWithSpike reports whether the sides are alike, with one bullet each and an
// accuracy that starts too high for a density alone.
func opensWithSpike(d Duel, samples [2][]float64) bool {
	first, last := samples[A][0], samples[A][cells]
	return d[A].Bullets == 1 && d[B].Bullets == 1 && first > last/(1+2*last) &&
		floats.EqualApprox(samples[A], samples[B], slop)
}

// solveOpeningSpike gives the closed form for such a duel: fire at once, or else
// wait a while and then follow the density accuracy′/accuracy³.
func solveOpeningSpike(accuracy Accuracy, samples []float64) SmoothSolution {
	first, last := samples[0], samples[cells]
	shot := Shot{OpeningSpike: 1}
	bothMiss := (1 - first) * (1 - first)
	if first < last/(1+last) {
		resume := 1 / (2/first - 2 - 1/last)
		start := bisect(0, 1, func(t float64) bool { return accuracy(t) >= resume })
		shot = Shot{
			Start: start, End: 1,
			OpeningSpike: (first*(1+2*last) - last) / ((1 + last) * first * first),
			shape:        make(column, cells+1),
			stretches:    []stretch{{start, 1, 1}},
		}
		for k, chance := range samples {
			shot.shape[k] = 1/(chance*chance) - 1/(last*last)
		}
		shot.scaleDensity()
		bothMiss = 1 / ((1 + last) * (1 + last))
	}
	bothHit := first * shot.OpeningSpike * first * shot.OpeningSpike
	wins := (1 - bothMiss - bothHit) / 2
	return SmoothSolution{
		Shots:   [2][]Shot{{shot}, {shot}},
		Outcome: Outcome{Wins: [2]float64{wins, wins}, BothHit: bothHit, BothMiss: bothMiss},
	}
}
