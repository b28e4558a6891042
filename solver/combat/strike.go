package combat

import (
	"math"
	"slices"

	"ballast/solver"
)

// Strike is half a fight with every rule applied: one side's attacks on an
// opponent that does not fight back. It is all that an [Engine] needs to know.
// [Attack.Strike] makes one by the built-in rules, and a game's own rules may
// fill one in directly.
//
// Damage may be counted in any unit, as long as Toughness is in the same one. A
// rule that multiplies all damage is best applied by dividing Toughness, which
// keeps dice on whole numbers and is far quicker.
type Strike struct {
	Toughness float64 // the damage that kills the opponent; above 0
	// HP is the opponent's hit points, in which [Engine.WinnerHP] answers. If it
	// is 0, that answers in units of damage.
	HP float64
	// Missing is the share of its full hit points that the opponent starts without. Toughness and HP
	// are what it starts with.
	Missing float64
	Lands   float64 // the chance that a shot lands
	// Damage is what every landed shot deals, unless there are Rolls.
	Damage float64
	// Rolls lists what a landed shot may deal, 0 or more, with chances that sum
	// to 1. An Engine neither changes nor keeps the slice.
	Rolls    []Point
	Shots    int     // in one attack
	Interval float64 // seconds between attacks
	Delay    float64 // seconds before the first attack
	Script   *Script // nil if every attack is alike

	// Encounter is set if the fight has state, and is then the whole of it with this side as A. The
	// fields above then describe only the first shot.
	Encounter Encounter
	// Order is the turn order in which effects run when such a strike is taken by itself, and Effort
	// is as in a [Question].
	Order  Order
	Effort Effort
}

// Bout is a whole fight with every rule applied, apart from the turn order.
type Bout struct {
	A Strike // by side A, at side B
	B Strike // by side B, at side A
	// Turns is nil if the turn order alone says who leads, and the fight is to the death.
	Turns *Turns
}

// WithEffort returns the bout with another effort, which counts only if it has state.
func (b Bout) WithEffort(effort Effort) Bout {
	b.A.Effort, b.B.Effort = effort, effort
	return b
}

// Plain is a bout that comes down to the arguments of [PlainOutcome]. A side
// that cannot hurt the other has one hit to land, at accuracy 0.
type Plain struct {
	HitsA, HitsB         int     // that each side must land
	AccuracyA, AccuracyB float64 // after evasion
}

// Plain reports whether both sides fire single shots of fixed damage on the
// same instants. If so, it returns all that matters.
func (b *Bout) Plain() (p Plain, ok bool) {
	if b.Turns != nil || !b.A.clock().same(b.B.clock()) {
		return p, false
	}
	if p.HitsA, p.AccuracyA, ok = b.A.plain(); ok {
		p.HitsB, p.AccuracyB, ok = b.B.plain()
	}
	return p, ok
}

// plain is one side of a [Plain].
func (s *Strike) plain() (hits int, accuracy float64, ok bool) {
	if s.Shots != 1 || len(s.Rolls) > 0 || s.Script != nil || s.Encounter != nil {
		return 0, 0, false
	}
	if s.Damage == 0 || s.Lands == 0 {
		return 1, 0, true
	}
	needed := s.hitsOf(s.Damage)
	return int(min(needed, maxHits)), s.Lands, needed <= maxHits
}

// hitsOf is how many hits of one size kill: +Inf if they do no damage.
func (s *Strike) hitsOf(damage float64) float64 {
	if damage <= 0 {
		return math.Inf(1)
	}
	return max(1, math.Ceil(s.Toughness*(1-noise)/damage))
}

// wounds returns what a wound may deal, ascending, and the chance that a landed
// shot wounds. A wound is a landed shot that deals more than 0.
func (s *Strike) wounds() (wounds []Point, hurts float64) {
	wounds = []Point{{s.Damage, 1}}
	if len(s.Rolls) > 0 {
		wounds = merged(slices.Clone(s.Rolls))
	}
	harmless := 0.0
	if wounds[0].Value == 0 {
		harmless, wounds = wounds[0].Chance, wounds[1:]
	}
	harmful := normalise(wounds)
	if harmful == 0 {
		return nil, 0
	}
	return wounds, harmful / (harmful + harmless)
}

// check returns a *solver.RangeError for the first number that is out of range.
func (s *Strike) check() error {
	switch {
	case !(s.Toughness > 0):
		return solver.CheckRange("toughness", s.Toughness, math.SmallestNonzeroFloat64, math.Inf(1))
	case !(s.HP >= 0 && s.HP <= math.MaxFloat64):
		return solver.CheckRange("hp", s.HP, 0, math.MaxFloat64)
	case !(s.Missing >= 0 && s.Missing <= 1):
		return solver.CheckRange("missing", s.Missing, 0, 1)
	case !(s.Lands >= 0 && s.Lands <= 1):
		return solver.CheckRange("lands", s.Lands, 0, 1)
	case !(s.Damage >= 0 && s.Damage <= math.MaxFloat64):
		return solver.CheckRange("damage", s.Damage, 0, math.MaxFloat64)
	case s.Shots < 1 || s.Shots > maxShots:
		return solver.CheckRange("shots", float64(s.Shots), 1, maxShots)
	case !(s.Interval >= minInterval && s.Interval <= maxStat):
		return solver.CheckRange("interval", s.Interval, minInterval, maxStat)
	case !(s.Delay >= 0 && s.Delay <= maxStat):
		return solver.CheckRange("delay", s.Delay, 0, maxStat)
	case len(s.Rolls) > 0:
		return checkRolls(s.Rolls)
	}
	return nil
}

func checkRolls(rolls []Point) error {
	sum := 0.0
	for _, roll := range rolls {
		if !(roll.Value >= 0 && roll.Value <= math.MaxFloat64) {
			return solver.CheckRange("damage", roll.Value, 0, math.MaxFloat64)
		}
		if roll.Chance < 0 {
			return solver.CheckRange("chance", roll.Chance, 0, 1)
		}
		sum += roll.Chance
	}
	return solver.CheckRange("sum_of_chances", sum, 1-1e-6, 1+1e-6)
}

func (b *Bout) check() error {
	if b.Turns != nil {
		if err := b.Turns.check(); err != nil {
			return err
		}
	}
	return firstError(b.A.check(), b.B.check())
}
