// Package curve computes the damage that an attack of many particles deals when
// only some of them hit. The curve is flat around the expected number of hits,
// so a few lucky or unlucky particles barely matter, while a perfect dodge or a
// total failure still does.
//
// With n particles, t expected hits and damage D at t hits:
//
//	g(u)      = (2/π)·acos(1−u) / (k + (1−k)·u)
//	damage(x) = D·g(x/t)                             for x ≤ t
//	          = D·n/t − (D·n/t − D)·g((n−x)/(n−t))   for x > t
//
// Where that is negative, which takes a very small k, the damage is 0.
package curve

import (
	"cmp"
	"math"

	"ballast/solver"
)

const (
	// MaxParticles is the most particles that an attack may have.
	MaxParticles = 10_000
	// MaxDamage is the largest ExpectedDamage.
	MaxDamage = 1e9
	// MonotoneK is the least K at which the curve never falls: about 0.3634.
	MonotoneK = 1 - 2/math.Pi

	// margin keeps an input clear of a limit at which the formula divides by zero.
	margin = 1e-6
)

// Curve is the damage of one attack as a function of how many particles hit.
// Methods that return an error call Check first. The others expect a Curve that
// has passed it, and give meaningless numbers, but no panic, for any other.
type Curve struct {
	Particles      int     // fired by one attack: 2 to MaxParticles
	ExpectedHits   float64 // taken by a typical player: above 0, below Particles, not always whole
	ExpectedDamage float64 // dealt by exactly ExpectedHits: above 0, up to MaxDamage
	K              float64 // above 0, up to 1; the smaller, the flatter the middle
}

// Check returns a *solver.RangeError for the first field out of range.
func (c Curve) Check() error {
	particles := float64(c.Particles)
	return cmp.Or(
		solver.CheckRange("particles", particles, 2, MaxParticles),
		solver.CheckRange("expected_hits", c.ExpectedHits, margin, particles-margin),
		solver.CheckRange("expected_damage", c.ExpectedDamage, margin, MaxDamage),
		solver.CheckRange("k", c.K, margin, 1),
	)
}

// At returns the damage of any real number of hits, which is clamped to 0..Particles.
// It is never negative, but a K far below MonotoneK can make it 0 just above ExpectedHits.
func (c Curve) At(hits float64) float64 {
	particles := float64(c.Particles)
	hits = min(max(hits, 0), particles)
	if hits <= c.ExpectedHits {
		return c.ExpectedDamage * c.rise(hits/c.ExpectedHits)
	}
	full := c.Linear(particles)
	return max(0, full-(full-c.ExpectedDamage)*c.rise((particles-hits)/(particles-c.ExpectedHits)))
}

// Linear returns the damage if every particle dealt the same. It meets the curve
// at no hits, at ExpectedHits and at Particles.
func (c Curve) Linear(hits float64) float64 {
	return c.ExpectedDamage * hits / c.ExpectedHits
}

// rise is g: one half of the curve, from g(0) = 0 to g(1) = 1.
func (c Curve) rise(u float64) float64 {
	return math.Acos(1-u) / (math.Pi / 2) / (c.K + (1-c.K)*u)
}

// Table returns the damage of 0, 1, … Particles hits.
func (c Curve) Table() ([]float64, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	table := make([]float64, c.Particles+1)
	for hits := range table {
		table[hits] = c.At(float64(hits))
		if hits > 0 && c.Monotone() {
			// On the flattest curves, float error can outweigh the true rise.
			table[hits] = max(table[hits], table[hits-1])
		}
	}
	return table, nil
}

// WholeTable is Table rounded to the nearest whole numbers, halves away from
// zero. It never falls where Table does not.
func (c Curve) WholeTable() ([]float64, error) {
	table, err := c.Table()
	for hits, damage := range table {
		table[hits] = math.Round(damage)
	}
	return table, err
}

// Monotone reports whether the curve never falls, which is when K ≥ MonotoneK.
func (c Curve) Monotone() bool { return c.K >= MonotoneK }

// Falling returns the stretch of hits, around ExpectedHits, over which the curve
// falls, or stays at 0 having fallen; ok is false if it is Monotone. The stretch
// may be so short that Table steps over it.
func (c Curve) Falling() (from, to float64, ok bool) {
	if c.Monotone() {
		return 0, 0, false
	}
	// The numerator of g′ decreases all the way, so g has one peak.
	peak, past := 0.0, 1.0
	for range 60 {
		u := (peak + past) / 2
		if (c.K+(1-c.K)*u)/math.Sqrt(u*(2-u)) > (1-c.K)*math.Acos(1-u) {
			peak = u
		} else {
			past = u
		}
	}
	particles := float64(c.Particles)
	return peak * c.ExpectedHits, particles - peak*(particles-c.ExpectedHits), true
}
