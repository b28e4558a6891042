package curve

import (
	"cmp"
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"ballast/solver"
)

// ErrMeanNotPositive says that every likely number of hits deals nothing, so that
// no ExpectedDamage gives the curve a positive mean. A larger K cures it.
var ErrMeanNotPositive = errors.New("the curve's mean damage is not above zero")

// Spread is the mean and the standard deviation of one attack's damage.
type Spread struct {
	Mean, SD float64
}

// HitChance returns the chance that one particle hits the typical player.
func (c Curve) HitChance() float64 { return c.ExpectedHits / float64(c.Particles) }

// HitCounts returns the chances of 0, 1, … Particles hits when each particle
// hits by itself with hitChance, from 0 to 1 inclusive.
func (c Curve) HitCounts(hitChance float64) ([]float64, error) {
	if err := c.checkWith(hitChance); err != nil {
		return nil, err
	}
	chances := make([]float64, c.Particles+1)
	// Counts beyond this reach have a chance below 1e-30 in all (Hoeffding's
	// bound). Leaving them at zero keeps a sweep over hit chances quick.
	particles := float64(c.Particles)
	centre, reach := particles*hitChance, 6*math.Sqrt(particles)
	if hitChance == 0 || hitChance == 1 { // distuv gives NaN for these.
		chances[int(centre)] = 1
		return chances, nil
	}
	binomial := distuv.Binomial{N: particles, P: hitChance}
	for hits := max(0, int(centre-reach)); hits <= min(c.Particles, int(centre+reach)); hits++ {
		chances[hits] = binomial.Prob(float64(hits))
	}
	return chances, nil
}

// Spread returns the damage taken by a player whom each particle hits with
// hitChance. At HitChance the mean is near ExpectedDamage, but equals it only if
// half of the particles are expected to hit.
func (c Curve) Spread(hitChance float64) (Spread, error) {
	chances, err := c.HitCounts(hitChance)
	if err != nil {
		return Spread{}, err
	}
	var damages, weights []float64
	for hits, chance := range chances {
		if chance > 0 {
			damages, weights = append(damages, c.At(float64(hits))), append(weights, chance)
		}
	}
	mean := stat.Mean(damages, weights)
	return Spread{Mean: mean, SD: math.Sqrt(stat.MomentAbout(2, damages, mean, weights))}, nil
}

// LinearSpread is Spread for Linear damage.
func (c Curve) LinearSpread(hitChance float64) (Spread, error) {
	if err := c.checkWith(hitChance); err != nil {
		return Spread{}, err
	}
	hits := distuv.Binomial{N: float64(c.Particles), P: hitChance}
	return Spread{Mean: c.Linear(hits.Mean()), SD: c.Linear(hits.StdDev())}, nil
}

// ExpectedDamageFor returns the ExpectedDamage at which the typical player takes
// the wanted mean damage. The curve's present ExpectedDamage plays no part.
func (c Curve) ExpectedDamageFor(mean float64) (float64, error) {
	c.ExpectedDamage = 1
	unit, err := c.Spread(c.HitChance())
	if err != nil {
		return 0, err
	}
	if unit.Mean <= 0 {
		return 0, ErrMeanNotPositive
	}
	if err := solver.CheckRange("mean", mean, margin*unit.Mean, MaxDamage*unit.Mean); err != nil {
		return 0, err
	}
	return mean / unit.Mean, nil
}

func (c Curve) checkWith(hitChance float64) error {
	return cmp.Or(c.Check(), solver.CheckRange("hit_chance", hitChance, 0, 1))
}
