package balance

import (
	"math"

	"ballast/solver/combat"
)

// This file is a rough model of a fight, which steers the search and is never shown. Each time to
// kill is taken to be normal, with a mean and a variance from renewal theory. Where there is no
// luck, the model is exact.

// endless stands for the attacks of a kill that never comes.
const endless = 1e7

// hit sums up what a landed shot deals.
type hit struct{ mean, meanSquare float64 }

func (h *hit) add(damage, chance float64) {
	h.mean += chance * damage
	h.meanSquare += chance * damage * damage
}

func (h *hit) spread() float64 { return h.meanSquare/(h.mean*h.mean) - 1 }

// pace sums up how one side kills the other.
type pace struct {
	attacks         float64 // the mean number that kill
	seconds         float64 // the mean instant of the kill
	variance        float64 // of that instant
	perKill         float64 // as from secondsPerKill
	share           float64 // of the opponent's HP that one attack takes on average
	interval, delay float64
}

// volley is what the model needs of a strike.
type volley struct {
	hits   float64 // the opponent's toughness over the mean of a landed shot
	spread float64 // the variance of a landed shot, over the square of its mean

	lands, shots, interval, delay float64
}

// volleyOf treats all of a strike's attacks as its first.
func volleyOf(s *combat.Strike) volley {
	var h hit
	for _, roll := range s.Rolls {
		h.add(roll.Value, roll.Chance)
	}
	if len(s.Rolls) == 0 {
		h.add(s.Damage, 1)
	}
	return volley{s.Toughness / h.mean, h.spread(), s.Lands, float64(s.Shots), s.Interval, s.Delay}
}

func (v *volley) harmless() bool { return !(v.hits < endless*v.lands*v.shots) }

func (v volley) pace() pace {
	p := pace{attacks: endless, seconds: endless, perKill: endless, interval: v.interval, delay: v.delay}
	if v.harmless() {
		return p
	}
	p.share = v.shots * v.lands / v.hits

	hits, variance := max(1, math.Ceil(v.hits*(1-1e-12))), 0.0
	if v.spread > 1e-9 {
		hits, variance = max(1, v.hits+(1+v.spread)/2), v.hits*v.spread+1.0/12
	}
	shots := hits / v.lands
	variance = (variance + hits*(1-v.lands)) / (v.lands * v.lands)

	p.attacks = math.Ceil(shots / v.shots)
	if variance > 0 {
		p.attacks = max(1, (shots+(v.shots-1)/2)/v.shots)
	}
	perShot := v.interval / v.shots
	p.seconds, p.variance, p.perKill = v.delay+(p.attacks-1)*v.interval, variance*perShot*perShot, shots*perShot
	return p
}

// race is a rough fight of two sides.
type race struct {
	sides  [2]pace
	ahead  [2]float64 // the chance that a side kills first
	tied   float64    // the chance that both kill on one instant
	margin [2]float64 // the expected seconds by which a side is ahead, with 0 when it is not
}

// settle works out the rest from the sides.
func (r *race) settle() {
	a, b := &r.sides[0], &r.sides[1]
	lead, deviation := b.seconds-a.seconds, math.Sqrt(a.variance+b.variance)
	r.ahead, r.tied, r.margin = [2]float64{}, 0, [2]float64{max(lead, 0), max(-lead, 0)}
	switch {
	case a.attacks == endless && b.attacks == endless:
	case deviation == 0 && math.Abs(lead) < 1e-9:
		r.tied = 1
	case lead >= 5*deviation:
		r.ahead[0] = 1
	case -lead >= 5*deviation:
		r.ahead[1] = 1
	default:
		// The normal curve is replaced by the logistic one that is nearest to it.
		const steepness = 1.702
		odds := math.Exp(steepness * lead / deviation)
		chance := odds / (1 + odds)
		r.ahead = [2]float64{chance, 1 - chance}
		r.margin[0] = max(r.margin[0], lead*chance+deviation*steepness*chance*(1-chance))
		r.margin[1] = r.margin[0] - lead
	}
}

// firstShare holds, by order, the chance that a side strikes first when both attack on one instant.
var firstShare = [...]float64{combat.Coin: 0.5, combat.First: 1, combat.Second: 0, combat.Simultaneous: 0}

// foeFirstShare is the same for its opponent.
var foeFirstShare = [...]float64{combat.Coin: 0.5, combat.First: 0, combat.Second: 1, combat.Simultaneous: 0}

// measure returns a rough measure for one side. For Edge it leaves out the costs.
func (r *race) measure(side int, measure Measure, order combat.Order) float64 {
	own, foe := &r.sides[side], &r.sides[1-side]
	switch measure {
	case Win:
		return r.ahead[side] + r.tied*firstShare[order]
	case HPLeft:
		return r.hpLeft(side, firstShare[order]) - r.hpLeft(1-side, foeFirstShare[order])
	case Seconds:
		return own.seconds
	case Attacks:
		return own.attacks
	}
	return math.Log(squareLaw(own.perKill, foe.perKill, headStart(own.delay, own.interval, foe.delay, foe.interval)))
}

// hpLeft is the expected share of its HP that a side ends with.
func (r *race) hpLeft(side int, first float64) float64 {
	own, foe := &r.sides[side], &r.sides[1-side]
	wins := r.ahead[side] + r.tied*first
	if wins == 0 || foe.share == 0 {
		return wins
	}
	// By the time of the kill, the opponent has attacked once for each whole interval, and once more.
	extra := 0.5
	if own.variance == 0 {
		intervals := (own.seconds - foe.delay) / foe.interval
		extra = math.Floor(intervals+1e-9) + 1 - intervals
		if extra > 1-1e-8 && r.tied == 0 {
			extra -= first
		} else if extra > 1-1e-8 {
			extra = 0
		}
	}
	left := wins*(1-foe.share*(foe.attacks-1+extra)) + foe.share*r.margin[side]/foe.interval
	return max(0, min(left, wins))
}
