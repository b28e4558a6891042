package duel

import "math"

// NoisySolution is the best play in continuous time when misses are heard. It needs no
// dice: with so many bullets left on each side, the next shot is due at a fixed
// time, and the value is the same whoever fires it.
type NoisySolution struct {
	Value float64
	// NextShot[a][b] is that time when A has a bullets left and B has b. Against
	// an empty gun it is 1.
	NextShot [][]float64
	// Starts gives, by Side, when each bullet is due while the opponent has not
	// fired. Both begin with the time of the duel's first shot.
	Starts [2][]float64
	// Certificate bounds the value by the better and the worse of being first and
	// second to fire at each of those times.
	Certificate Certificate
}

// SolveNoisy solves a noisy duel in continuous time. Its errors are those of
// SolveSmooth; after a *NoSmoothError, SolveNoisyTicks still works.
func SolveNoisy(d Duel) (NoisySolution, error) {
	if _, err := d.sampleRising(); err != nil {
		return NoisySolution{}, err
	}
	bulletsA, bulletsB := d[A].Bullets, d[B].Bullets
	noisy := NoisySolution{NextShot: newTable(bulletsA+1, bulletsB+1)}
	var bounds [MaxBullets + 1][MaxBullets + 1]Certificate
	for a := range bulletsA + 1 {
		for b := range bulletsB + 1 {
			if a == 0 || b == 0 {
				value := math.Pow(1-clamp(d[B].Accuracy(1)), float64(b)) - math.Pow(1-clamp(d[A].Accuracy(1)), float64(a))
				noisy.NextShot[a][b], bounds[a][b] = 1, Certificate{value, value}
				continue
			}
			latest := min(noisy.NextShot[a-1][b], noisy.NextShot[a][b-1])
			noisy.NextShot[a][b], bounds[a][b] = d.nextNoisyShot(latest, bounds[a-1][b], bounds[a][b-1])
		}
	}
	noisy.Certificate = bounds[bulletsA][bulletsB]
	noisy.Value = (noisy.Certificate.Lower + noisy.Certificate.Upper) / 2
	if noisy.Certificate.Exploitability() > TickTolerance || math.IsNaN(noisy.Value) {
		if noisy.NextShot[bulletsA][bulletsB] < slop {
			return NoisySolution{}, &NoSmoothError{Reason: PilesUp}
		}
		return NoisySolution{}, &NoSmoothError{Reason: Uncertified}
	}
	for a := bulletsA; a > 0; a-- {
		noisy.Starts[A] = append(noisy.Starts[A], noisy.NextShot[a][bulletsB])
	}
	for b := bulletsB; b > 0; b-- {
		noisy.Starts[B] = append(noisy.Starts[B], noisy.NextShot[bulletsA][b])
	}
	return noisy, nil
}

// nextNoisyShot finds when firing becomes as good as being fired at, given the
// bounds on the value after a miss by A and after one by B.
func (d Duel) nextNoisyShot(latest float64, afterA, afterB Certificate) (float64, Certificate) {
	fires := func(side Side, t, afterMiss float64) float64 {
		accuracy := clamp(d[side].Accuracy(t))
		return side.sign()*accuracy + (1-accuracy)*afterMiss
	}
	t := bisect(0, latest, func(t float64) bool { return fires(A, t, afterA.Lower) >= fires(B, t, afterB.Lower) })
	return t, Certificate{
		Lower: min(fires(A, t, afterA.Lower), fires(B, t, afterB.Lower)),
		Upper: max(fires(A, t, afterA.Upper), fires(B, t, afterB.Upper)),
	}
}
