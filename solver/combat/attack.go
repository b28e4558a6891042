package combat

import (
	"math"

	"ballast/solver/formula"
)

// Attack is one unit firing at another that does not fight back.
type Attack struct {
	Attacker, Defender Unit
	Bonus              float64 // multiplies the damage; 1 is no bonus
	Rules              Rules   // the order plays no part
}

// Strike applies the built-in rules. It does not allocate if the damage is fixed.
//
// Damage is counted before the bonus and before armour divides it, and the
// defender's HP is scaled to match. That keeps dice on whole numbers.
func (a Attack) Strike() (Strike, error) {
	if err := a.check(); err != nil {
		return Strike{}, err
	}
	var s Strike
	a.fill(&s)
	return s, nil
}

// fill is Strike for an attack that has been checked.
func (a *Attack) fill(s *Strike) {
	s.HP, s.Toughness = a.Defender.HP, a.Defender.HP*a.divisor()/a.Bonus
	s.Shots, s.Interval, s.Delay = a.Attacker.Shots, a.Attacker.Interval, a.Attacker.Delay
	if damage, ok := a.fixedDamage(); ok {
		s.Damage, s.Lands = damage, a.aim()
		return
	}
	rolls, lands := a.rolls()
	s.Rolls, s.Lands = a.afterCritsAndArmour(rolls), lands
}

func (a *Attack) divisor() float64 { return 1 + a.Rules.ArmourScale*a.Defender.Armour }

// aim is the chance that one shot, or one particle, lands.
func (a *Attack) aim() float64 { return a.Attacker.Accuracy * (1 - a.Defender.Evasion) }

// dealt is the unscaled damage of a landed shot with this roll.
func (a *Attack) dealt(roll float64) float64 {
	if a.Bonus == 0 {
		return 0
	}
	if a.Rules.ArmourScale == 0 && a.Defender.Armour != 0 {
		roll = formula.DecimalSum(roll, -a.Defender.Armour)
	}
	return max(roll, a.Rules.MinDamage*a.divisor())
}

// critical is what a crit makes of a roll.
func (a *Attack) critical(roll float64) float64 {
	product := roll * a.Attacker.CritMultiplier
	return math.Floor(product + math.Abs(product)*noise)
}

// fixedDamage returns the damage of every landed shot, if the attacker has no
// dice, no curve and no doubt about crits.
func (a *Attack) fixedDamage() (damage float64, ok bool) {
	switch u := &a.Attacker; {
	case len(u.Dice) > 0 || len(u.Curve) > 0:
		return 0, false
	case u.CritChance == 1:
		return a.dealt(a.critical(u.Damage)), true
	default:
		return a.dealt(u.Damage), u.CritChance == 0
	}
}

// afterCritsAndArmour returns the unscaled damage that some rolls deal, ascending.
func (a *Attack) afterCritsAndArmour(rolls []Point) []Point {
	if len(rolls) == 0 { // No particle of a curve can land.
		return []Point{{0, 1}}
	}
	crit := a.Attacker.CritChance
	dealt := make([]Point, 0, 2*len(rolls))
	for _, roll := range rolls {
		dealt = append(dealt, Point{a.dealt(roll.Value), roll.Chance * (1 - crit)})
	}
	if crit > 0 {
		for _, roll := range rolls {
			dealt = append(dealt, Point{a.dealt(a.critical(roll.Value)), roll.Chance * crit})
		}
	}
	return merged(dealt)
}

// rolls returns the rolls of a landed shot, and the chance that a shot lands.
// A shot with a curve lands if any of its particles does.
func (a *Attack) rolls() (rolls []Point, lands float64) {
	u := &a.Attacker
	if len(u.Curve) == 0 {
		chances := formula.DiceChances(u.Dice)
		rolls = make([]Point, len(chances))
		for i, chance := range chances {
			rolls[i] = Point{formula.DecimalSum(u.Damage, float64(len(u.Dice)+i)), chance}
		}
		return rolls, a.aim()
	}
	var landed binomial
	landed.set(float64(len(u.Curve)-1), a.aim())
	for i, chance := range landed.chances {
		if particles := landed.least + i; particles > 0 {
			rolls = append(rolls, Point{math.Round(u.Curve[particles]), chance})
		}
	}
	if lands = normalise(rolls); landed.least > 0 {
		lands = 1
	}
	return rolls, clamp(lands)
}
