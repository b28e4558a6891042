package combat

import (
	"errors"
	"fmt"
	"math"

	"ballast/solver"
)

// The sizes above which a unit or a fight is refused.
const (
	maxDice      = 100        // in one roll
	maxFaces     = 10_000     // the sides of all dice in one roll, added up
	maxShots     = 100        // per attack
	maxParticles = 10_000     // in one shot with a curve
	maxHits      = 10_000_000 // to kill, on average
	// maxWork bounds the steps of arithmetic that one distribution may take.
	maxWork = 1_000_000_000
)

const (
	maxStat     = 1e9  // the size of any stat that is not a chance
	minInterval = 1e-6 // seconds
	// noise is the relative difference below which two amounts of damage are
	// one decimal number, rounded in two ways.
	noise = 1e-11
	// negligible is the chance below which the tail of a distribution is cut.
	negligible = 1e-20
)

// ErrTooLarge is wrapped by every error for work that is past a stated limit.
var ErrTooLarge = errors.New("too large to work out")

// errArmourScale means that armour divides damage, and is so far below zero
// that the divisor is not positive.
var errArmourScale = errors.New("1 + armour scale × armour is not above 0")

var (
	errTooManyHits = fmt.Errorf("%w: over %d hits to kill", ErrTooLarge, maxHits)
	errTooVaried   = fmt.Errorf("%w: too many different totals of damage", ErrTooLarge)
	errTooLong     = fmt.Errorf("%w: too many attacks to kill", ErrTooLarge)
	errTooManyDice = fmt.Errorf("%w: over %d dice or %d sides in all", ErrTooLarge, maxDice, maxFaces)
)

// Check returns a *solver.RangeError for a stat that is out of range, or
// [ErrTooLarge] for too many dice. Fields are named as in a project file.
func (u Unit) Check() error {
	return firstError(
		solver.CheckRange("hp", u.HP, 1/maxStat, maxStat),
		solver.CheckRange("damage", u.Damage, -maxStat, maxStat),
		solver.CheckRange("accuracy", u.Accuracy, 0, 1),
		solver.CheckRange("crit_chance", u.CritChance, 0, 1),
		solver.CheckRange("crit_multiplier", u.CritMultiplier, 0, 1000),
		solver.CheckRange("armour", u.Armour, -maxStat, maxStat),
		solver.CheckRange("evasion", u.Evasion, 0, 1),
		solver.CheckRange("interval", u.Interval, minInterval, maxStat),
		solver.CheckRange("delay", u.Delay, 0, maxStat),
		solver.CheckRange("shots", float64(u.Shots), 1, maxShots),
		checkDice(u.Dice),
		checkCurve(u.Curve),
	)
}

func checkDice(dice []int) error {
	faces := 0
	for _, sides := range dice {
		if sides < 1 {
			return &solver.RangeError{Field: "dice", Got: float64(sides), Min: 1, Max: maxFaces}
		}
		faces += min(sides, maxFaces+1)
	}
	if len(dice) > maxDice || faces > maxFaces {
		return errTooManyDice
	}
	return nil
}

func checkCurve(curve []float64) error {
	if len(curve) == 0 {
		return nil
	}
	for _, roll := range curve {
		if err := solver.CheckRange("curve", roll, -maxStat, maxStat); err != nil {
			return err
		}
	}
	return solver.CheckRange("particles", float64(len(curve)-1), 1, maxParticles)
}

func (o Order) check() error {
	return solver.CheckRange("order", float64(o), float64(Coin), float64(Simultaneous))
}

func (r Rules) check() error {
	return firstError(
		r.Order.check(),
		solver.CheckRange("min_damage", r.MinDamage, 0, maxStat),
		solver.CheckRange("armour_scale", r.ArmourScale, 0, maxStat),
	)
}

// checkBlow checks what an attack adds to its two units and the rules.
func (a *Attack) checkBlow() error {
	if a.divisor() < noise {
		return errArmourScale
	}
	return solver.CheckRange("bonus", a.Bonus, 0, math.MaxFloat32)
}

func (a *Attack) check() error {
	return firstError(a.Attacker.Check(), a.Defender.Check(), a.Rules.check(), a.checkBlow())
}

// firstError is cmp.Or for the checks that every fight passes through, where that takes a fifth of the time.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func clamp(chance float64) float64 { return min(max(chance, 0), 1) }
