package balance

import (
	"slices"

	"ballast/solver/combat"
)

// builtInGame is the [Game] of package combat's own rules.
type builtInGame struct {
	rules combat.Rules
	// curveFalls says, by class, that landing more particles can deal less damage.
	curveFalls []bool
}

// game returns the problem's rules.
func (p Problem) game() Game {
	if p.Game != nil {
		return p.Game
	}
	g := &builtInGame{rules: p.Rules}
	for _, u := range p.Units {
		g.curveFalls = append(g.curveFalls, !slices.IsSorted(u.Curve))
	}
	return g
}

func (g *builtInGame) Bout(v *Values, a, b int) (combat.Bout, error) {
	return combat.Fight{A: v.Units[a], B: v.Units[b], BonusA: v.Bonus(a, b), BonusB: v.Bonus(b, a), Rules: g.rules}.Bout()
}

// Trend rests on one argument. Play the same rolls before and after a change that
// lets no shot deal less or come later: the attacker kills no later, and at each
// instant has dealt no less. It fails only for a curve that falls, and for crits
// that can deal less than a normal hit.
func (g *builtInGame) Trend(r *Ranges, n Number, attacker, defender int, measure Measure) (sign int, proved bool) {
	switch {
	case measure == Attacks && n.Kind == ClassStat && (n.Stat == Interval || n.Stat == Delay):
	case n.Kind == BonusMultiplier && r.Today.Applies(n.Index, attacker, defender):
		return 1, true
	case n.Kind == ClassStat && n.Index == attacker:
		sign = n.Stat.info().onOwnStrike
	case n.Kind == ClassStat && n.Index == defender:
		sign = n.Stat.info().onFoesStrike
	}
	if sign == 0 {
		return 0, true
	}
	switch n.Stat {
	case Accuracy, Evasion:
		return sign, !g.curveFalls[attacker]
	case CritChance:
		// The multiplier may be below 1, and a crit is rounded down.
		roll, whole := leastRoll(r, attacker)
		multiplier := r.Of(Number{ClassStat, attacker, CritMultiplier}).Min
		return sign, multiplier >= 1 && roll >= 0 && (whole || roll*(multiplier-1) >= 1)
	case CritMultiplier:
		roll, _ := leastRoll(r, attacker)
		return sign, roll >= 0
	}
	return sign, true
}

// leastRoll returns the least that a class can roll within its limits, and
// whether every roll is a whole number.
func leastRoll(r *Ranges, class int) (roll float64, whole bool) {
	u := &r.Today.Units[class]
	if len(u.Curve) > 0 {
		return slices.Min(u.Curve), true
	}
	damage := r.Of(Number{ClassStat, class, Damage})
	return damage.Min + float64(len(u.Dice)), damage.Whole
}

// isPlain reports whether the rules are the built-in ones, and the units trade
// single shots of fixed damage on the same instants, and differ only in HP,
// damage and accuracy.
func (p Problem) isPlain() bool {
	if p.Game != nil {
		return false
	}
	for i := range p.Units {
		u := &p.Units[i]
		plain := combat.NewUnit(u.HP, u.Damage, u.Accuracy)
		plain.CritMultiplier, plain.Interval, plain.Delay = u.CritMultiplier, p.Units[0].Interval, p.Units[0].Delay
		for stat := range Stat(len(builtInStats)) {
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
