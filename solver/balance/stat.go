package balance

import (
	"math"

	"ballast/solver/combat"
)

// Stat names a number that every class has: one of those of a [combat.Unit], its
// cost, or an [OwnStat].
type Stat int

// The built-in stats. Their order means nothing.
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
	Cost // in Problem.Costs
)

// firstOwnStat leaves room for any number of built-in stats.
const firstOwnStat Stat = 1 << 16

// OwnStat names the designer's own stat that is at this index in each row of Problem.Stats.
func OwnStat(index int) Stat { return firstOwnStat + Stat(index) }

// Own returns the index of an [OwnStat], and false for a built-in one.
func (s Stat) Own() (index int, ok bool) { return int(s - firstOwnStat), s >= firstOwnStat }

// statInfo describes a stat. The zero value suits one of the designer's own.
type statInfo struct {
	field  func(*combat.Unit) *float64 // nil for Shots, which is an int
	whole  bool
	chance bool // it is at most 1

	// What it does under the built-in rules.
	onOwnStrike, onFoesStrike int // +1 if more of it strengthens that strike, −1 if it weakens it
	positive                  bool
	plain                     bool // the units of a plain roster may differ in it

	// Hints for the local search, as in tune.Variable.
	smooth, fine, additive bool
}

var builtInStats = [...]statInfo{
	HP: {
		field:        func(u *combat.Unit) *float64 { return &u.HP },
		onFoesStrike: -1, positive: true, plain: true,
	},
	Damage: {
		field:       func(u *combat.Unit) *float64 { return &u.Damage },
		onOwnStrike: 1, plain: true,
	},
	Accuracy: {
		field:  func(u *combat.Unit) *float64 { return &u.Accuracy },
		chance: true, onOwnStrike: 1, plain: true, smooth: true, fine: true,
	},
	CritChance: {
		field:  func(u *combat.Unit) *float64 { return &u.CritChance },
		chance: true, onOwnStrike: 1, smooth: true,
	},
	CritMultiplier: {
		field:       func(u *combat.Unit) *float64 { return &u.CritMultiplier },
		onOwnStrike: 1,
	},
	Armour: {
		field:        func(u *combat.Unit) *float64 { return &u.Armour },
		onFoesStrike: -1, additive: true,
	},
	Evasion: {
		field:  func(u *combat.Unit) *float64 { return &u.Evasion },
		chance: true, onFoesStrike: -1, smooth: true, fine: true,
	},
	Interval: {
		field:       func(u *combat.Unit) *float64 { return &u.Interval },
		onOwnStrike: -1, positive: true,
	},
	Delay: {
		field:       func(u *combat.Unit) *float64 { return &u.Delay },
		onOwnStrike: -1, additive: true,
	},
	Shots: {whole: true, onOwnStrike: 1, positive: true},
}

func (s Stat) info() statInfo {
	if _, own := s.Own(); own {
		return statInfo{additive: true}
	}
	if s == Cost {
		return statInfo{positive: true, smooth: true}
	}
	return builtInStats[s]
}

// nearest returns the value nearest to x that the stat can take, given that x is not too low.
func (s Stat) nearest(x float64) float64 {
	switch info := s.info(); {
	case info.whole:
		return math.Round(x)
	case info.chance:
		return min(x, 1)
	}
	return x
}

// of returns a built-in stat's value in u.
func (s Stat) of(u *combat.Unit) float64 {
	if s == Shots {
		return float64(u.Shots)
	}
	return *builtInStats[s].field(u)
}

// set gives a built-in stat a value in u.
func (s Stat) set(u *combat.Unit, value float64) {
	if s == Shots {
		u.Shots = int(value)
		return
	}
	*builtInStats[s].field(u) = value
}
