package balance

import (
	"math"
	"slices"
)

// Every measure moves one way as a class grows stronger. Play the same rolls
// before and after a change that lets no shot deal less or come later: the
// class kills no later, and at each instant has dealt no less. This file says
// for which variables that argument holds, and which way each term goes.

// trend is +1 if term t never falls as the variable rises, -1 if it never
// rises, and 0 if it is unaltered or pulled both ways. For a variable that is
// not monotone it is only a good guess.
func (m *model) trend(v *variable, t term) int {
	helpsA, helpsB := v.class == t.a, v.class == t.b
	if v.bonus >= 0 {
		helpsA, helpsB = m.boosts(v.bonus, t.a, t.b), m.boosts(v.bonus, t.b, t.a)
	}
	trend := 0
	if t.measure == Seconds { // Only a's attack and b's defence count.
		defensive := v.knob >= 0 && traits[v.stat].defensive
		if helpsA && !defensive {
			trend--
		}
		if helpsB && defensive {
			trend++
		}
		return trend * v.strength()
	}
	if helpsA {
		trend++
	}
	if helpsB {
		trend--
	}
	return trend * v.strength()
}

// goalTrend is the trend of the mean of a goal's terms.
func (m *model) goalTrend(v *variable, g *goal) int {
	sum := 0
	for _, t := range m.terms[g.from:g.to] {
		sum += m.trend(v, t)
	}
	return max(-1, min(sum, 1))
}

func (m *model) isMonotone(index int) bool {
	v := &m.vars[index]
	if v.bonus >= 0 {
		return m.favoursOneSide(index)
	}
	switch v.stat {
	case Accuracy:
		return m.curveRises(v.class)
	case Evasion:
		for class := range m.Units {
			if !m.curveRises(class) {
				return false
			}
		}
	case CritChance:
		return m.critsHelp(v.class)
	case CritMultiplier:
		roll, _ := m.leastRoll(v.class)
		return roll >= 0
	}
	return true
}

// favoursOneSide reports whether, in each goal, a bonus helps only the class
// that is measured or only its opponents.
func (m *model) favoursOneSide(index int) bool {
	bonus := m.vars[index].bonus
	for _, g := range m.reach[index].goals {
		var helps, hurts bool
		for _, t := range m.terms[m.goals[g].from:m.goals[g].to] {
			helps = helps || m.boosts(bonus, t.a, t.b)
			hurts = hurts || t.measure != Seconds && m.boosts(bonus, t.b, t.a)
		}
		if helps && hurts {
			return false
		}
	}
	return true
}

// curveRises reports whether landing more particles never deals less.
func (m *model) curveRises(class int) bool { return slices.IsSorted(m.Units[class].Curve) }

// critsHelp reports whether a crit never deals less than a normal hit. It can:
// the multiplier may be below 1, and a crit is rounded down.
func (m *model) critsHelp(class int) bool {
	multiplier := m.Units[class].CritMultiplier
	for _, i := range m.varsOf[class] {
		if v := &m.vars[i]; v.stat == CritMultiplier {
			multiplier = v.value(0)
		}
	}
	roll, whole := m.leastRoll(class)
	return multiplier >= 1 && roll >= 0 && (whole || roll*(multiplier-1) >= 1)
}

// leastRoll returns the least that a class can roll within its limits, and
// whether every roll is a whole number.
func (m *model) leastRoll(class int) (roll float64, whole bool) {
	u := m.Units[class]
	if len(u.Curve) > 0 {
		return slices.Min(u.Curve), true
	}
	roll, whole = u.Damage, isWhole(u.Damage)
	for _, i := range m.varsOf[class] {
		if v := &m.vars[i]; v.stat == Damage {
			roll, whole = v.value(0), whole && isWhole(v.first) && isWhole(v.step)
		}
	}
	return roll + float64(len(u.Dice)), whole
}

func isWhole(x float64) bool { return x == math.Trunc(x) }
