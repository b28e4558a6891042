package balance

import (
	"ballast/solver/combat"
)

// Stat names a number of a [combat.Unit] that the solver can move.
type Stat int

// The stats.
const (
	HP Stat = iota
	Damage
	Accuracy
	CritChance
	CritMultiplier
	Armour
	Evasion
	Interval
	Delay
	Shots
	statCount
)

// traits is what the search must know of each stat.
var traits = [statCount]struct {
	defensive bool // it acts on attacks taken, not attacks made
	positive  bool // it must stay above 0
	weakens   bool // more of it is worse for its owner
	whole     bool
	smooth    bool // it moves the odds without jumps, as chances do
}{
	HP:         {defensive: true, positive: true},
	Accuracy:   {smooth: true},
	CritChance: {smooth: true},
	Armour:     {defensive: true},
	Evasion:    {defensive: true, smooth: true},
	Interval:   {positive: true, weakens: true},
	Delay:      {weakens: true},
	Shots:      {positive: true, whole: true},
}

// of returns the stat's value in u.
func (s Stat) of(u *combat.Unit) float64 {
	if s == Shots {
		return float64(u.Shots)
	}
	return *s.field(u)
}

func (s Stat) set(u *combat.Unit, value float64) {
	if s == Shots {
		u.Shots = int(value)
		return
	}
	*s.field(u) = value
}

func (s Stat) field(u *combat.Unit) *float64 {
	return [...]*float64{
		&u.HP, &u.Damage, &u.Accuracy, &u.CritChance, &u.CritMultiplier,
		&u.Armour, &u.Evasion, &u.Interval, &u.Delay,
	}[s]
}

// isPlain reports whether the units differ only in HP, damage and accuracy,
// and trade single shots of fixed damage on the same instants.
func isPlain(units []combat.Unit) bool {
	for i := range units {
		u := &units[i]
		plain := combat.NewUnit(u.HP, u.Damage, u.Accuracy)
		plain.CritMultiplier, plain.Interval, plain.Delay = u.CritMultiplier, units[0].Interval, units[0].Delay
		for stat := range statCount {
			if stat.of(u) != stat.of(&plain) {
				return false
			}
		}
		if len(u.Dice) > 0 || len(u.Curve) > 0 {
			return false
		}
	}
	return true
}
