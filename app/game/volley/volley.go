// Package volley is the game model of a damage curve: the table that an engine gets,
// and what players of different skill take from it. It words and draws nothing.
package volley

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/solver/curve"
)

// Volley is a curve that has passed the solver's check, so that none of the solver's
// methods can fail on it. It never changes.
type Volley struct {
	// Curve has its usual players filled in.
	project.Curve
	Shape curve.Curve
	// Damage is the lookup table, by hits, as an engine gets it.
	Damage []float64
}

// New checks a valid curve for the one conflict that its values can have.
func New(c project.Curve) (Volley, error) {
	shape, err := c.Solver()
	if err != nil {
		return Volley{}, err
	}
	table := shape.Table
	if c.Whole {
		table = shape.WholeTable
	}
	damage, err := table()
	return Volley{Curve: c.WithUsualPlayers(), Shape: shape, Damage: damage}, err
}

// Extra returns what each hit adds to the damage of those before it, by hits. It is 0 for no hits,
// and below 0 where the table falls.
func (v Volley) Extra() []float64 {
	extra := make([]float64, len(v.Damage))
	for hits := 1; hits < len(extra); hits++ {
		extra[hits] = v.Damage[hits] - v.Damage[hits-1]
	}
	return extra
}

// CheapestHit returns the hit, counted from 1, that adds least of those up to just past the expected hits.
func (v Volley) CheapestHit() int {
	extra, cheapest := v.Extra(), 1
	for hit := 2; hit <= int(v.ExpectedHits)+1; hit++ {
		if extra[hit] < extra[cheapest]-1e-9*v.ExpectedDamage {
			cheapest = hit
		}
	}
	return cheapest
}

// Drops returns the hits between which the lookup table falls, if it does.
func (v Volley) Drops() (from, to int, found bool) {
	for hits := range len(v.Damage) - 1 {
		if v.Damage[hits+1] < v.Damage[hits] {
			if !found {
				from = hits
			}
			to, found = hits+1, true
		}
	}
	return from, to, found
}

// Player is someone whom each particle hits with one chance.
type Player struct {
	// Hits is the average for a volley.
	Hits float64
	// Taken is the damage of one volley by the unrounded curve, and Linear that if every particle dealt the same.
	Taken, Linear curve.Spread
}

// Player returns the one who takes that many hits on average, or all the particles if they are fewer.
func (v Volley) Player(hits float64) Player {
	p := Player{Hits: min(hits, v.Particles)}
	p.Taken, _ = v.Shape.Spread(p.Hits / v.Particles)
	p.Linear, _ = v.Shape.LinearSpread(p.Hits / v.Particles)
	return p
}

// Typical returns the player who takes the expected hits.
func (v Volley) Typical() Player { return v.Player(v.ExpectedHits) }

// HitCounts returns a player's chance of each number of hits.
func (v Volley) HitCounts(p Player) []float64 {
	chances, _ := v.Shape.HitCounts(p.Hits / v.Particles)
	return chances
}

// LikelyHits returns the range outside which a player falls in fewer than one volley in a thousand, at either end.
func (v Volley) LikelyHits(p Player) (least, most int) {
	const rare = 1e-3
	var upTo float64
	for hits, chance := range v.HitCounts(p) {
		if upTo < rare {
			least = hits
		}
		if upTo < 1-rare {
			most = hits
		}
		upTo += chance
	}
	return least, most
}

// Survival returns a player's chances to outlast the volleys, by the lookup table. The hit points must be set.
func (v Volley) Survival(ctx context.Context, p Player) (curve.Survival, error) {
	return curve.Survive(ctx, v.Damage, v.HitCounts(p), v.PlayerHP, int(v.Volleys))
}

// ExpectedDamageFor returns the expected damage, to six digits, that gives the
// curve the wanted average. An error reads on from the name of the average.
func ExpectedDamageFor(c project.Curve, average float64) (float64, error) {
	shape, err := c.Solver()
	if err != nil {
		return 0, fmt.Errorf("cannot be set while %w", err)
	}
	damage, err := shape.ExpectedDamageFor(average)
	if errors.Is(err, curve.ErrMeanNotPositive) {
		return 0, errors.New("cannot be reached while every likely number of hits deals nothing; make it less flat")
	}
	q := project.ExpectedDamageField
	if err != nil || q.Check(damage) != nil {
		return 0, fmt.Errorf("would need a damage at expected hits outside %s to %s", q.Format(q.Min), q.Format(q.Max))
	}
	unit := math.Pow10(int(math.Floor(math.Log10(damage))) - 5)
	return project.Tidy(math.Round(damage/unit) * unit), nil
}
