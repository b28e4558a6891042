package shootout

import (
	"math"

	"ballast/app/project"
	"ballast/solver/duel"
)

const (
	// evenLead is the largest lead that counts as fair: it shows as 0.0 points.
	evenLead = 0.0005
	// oftenBothDie is the least share of duels that kill both sides for that to be a flaw.
	// The textbook duel with heard misses, in which both fire at half-time, kills both in a quarter.
	oftenBothDie = 0.3
	// nearlyAll is the least share of a side's shots that must leave as soon as they can for it to be rushed.
	nearlyAll = 0.9
)

// IsFair reports whether both sides win equally often.
func IsFair(o duel.Outcome) bool { return math.Abs(o.Value()) < evenLead }

// Leader returns the side that wins more often, or A.
func Leader(o duel.Outcome) duel.Side {
	if o.Value() < 0 {
		return duel.B
	}
	return duel.A
}

// BothOftenDie reports whether so many duels kill both sides that fair odds mean little.
func BothOftenDie(o duel.Outcome) bool { return o.BothHit >= oftenBothDie }

// Rushed reports whether there is nothing to decide: both sides do best to fire
// nearly every bullet as soon as they can.
func (d Duel) Rushed(play *Play) bool {
	for _, side := range project.Sides {
		var possible, rushed float64
		for bullet, fire := range play.Plans[side].Fire {
			if soonest := bullet * d.ReloadTicks(side); soonest < len(fire) {
				possible, rushed = possible+1, rushed+fire[soonest]
			}
		}
		if rushed < nearlyAll*possible {
			return false
		}
	}
	return true
}
