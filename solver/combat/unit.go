// Package combat gives the exact odds of a fight between two units.
//
// Rules and probability are apart. [Fight] and [Attack] hold the built-in rules,
// which turn units into a [Bout] or a [Strike]. An [Engine] works out everything
// else from those alone, so a game with other rules need only make its own.
package combat

// Order settles kills that fall on the same instant, from the side of unit A.
type Order int

// The four turn orders.
const (
	Coin         Order = iota // a fair coin picks who is first
	First                     // A is first
	Second                    // B is first
	Simultaneous              // both die: a draw
)

// Rules are the parts of a fight that belong to the game and not to a unit.
type Rules struct {
	Order Order
	// MinDamage is the least that a landed shot deals after armour.
	MinDamage float64
	// ArmourScale is 0 if armour is subtracted. Above 0, damage is divided by
	// 1 + ArmourScale·armour.
	ArmourScale float64
}

// Unit is one fighter. Start from [NewUnit]: the zero value is not valid.
type Unit struct {
	HP             float64 // above 0
	Damage         float64 // of one shot, before dice
	Accuracy       float64 // 0..1
	Dice           []int   // the sides of each die that is added to Damage
	CritChance     float64 // 0..1
	CritMultiplier float64
	Armour         float64 // may be negative
	Evasion        float64 // 0..1
	Interval       float64 // seconds between attacks
	Delay          float64 // seconds before the first attack
	Shots          int     // per attack
	// Curve, if set, takes the place of Damage and Dice. A shot is then
	// len(Curve)-1 particles that land one by one, and x of them roll Curve[x].
	Curve []float64
}

// NewUnit returns a unit that fires one plain shot a second.
func NewUnit(hp, damage, accuracy float64) Unit {
	return Unit{HP: hp, Damage: damage, Accuracy: accuracy, CritMultiplier: 2, Interval: 1, Shots: 1}
}

// Fight is A against B, to the death.
type Fight struct {
	A, B Unit
	// BonusA multiplies the damage that A deals, and BonusB that of B. 1 is no bonus.
	BonusA, BonusB float64
	Rules          Rules
}

// Odds are the chances of a fight's three ends, for A. They sum to 1.
type Odds struct{ Win, Draw, Loss float64 }
