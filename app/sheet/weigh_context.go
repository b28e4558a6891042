package sheet

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ballast/app/project"
)

// This file says what the other columns of a table add to the evidence for a column's meaning.

// weighContext adds what the other columns say to the claims of each heading.
func (t *Table) weighContext() {
	damage, dps, price := t.surest(damageKey, -1), t.dpsSample(), cmp.Or(t.surest(priceKey, -1), t.surest(string(project.Cost), -1))
	dealtByCrit := func(c claim) bool {
		return c.column.Key == "crit_multiplier" && damage != nil && c.isMultipleOf(damage)
	}
	for h := range t.Headings {
		if slices.ContainsFunc(t.Headings[h].claims, dealtByCrit) {
			t.Headings[h].claims = nil
		}
		for i := range t.Headings[h].claims {
			c := &t.Headings[h].claims[i]
			if c.column.beside != "" && c.suggested == hinted {
				c.weight += t.weighCompanion(c.column, h)
			}
			if c.column.Key == string(project.Armour) && damage != nil && c.looksLikeArmourClass(damage) {
				c.weight += against
			}
			if pace := c.column.stat(); pace.Unit == project.Seconds && pace.Min > 0 && c.suggested > hinted && !c.marked {
				c.weight += cmp.Or(c.weighTiers(t.sampleNames()), c.weighPace(damage, dps, price, t.surest(pace.Key, h)), t.weighGunPace(c, damage))
			}
		}
	}
}

// looksLikeArmourClass reports whether armour, beside damage in dice, is all of a size that a d20 is rolled against.
func (c *claim) looksLikeArmourClass(damage *sample) bool {
	const least, most = 8, 30
	hasDice := slices.ContainsFunc(damage.figures, func(f figure) bool { return f.hasDice() })
	return hasDice && len(c.sizes) > 0 && c.allWhole() && c.least() >= least && c.most() <= most && c.median() > damage.median()
}

// weighCompanion makes a hint a certainty if another heading has the meaning that it goes with. If one
// only has a word for a magazine, a reload weighs as much as a time between attacks, and so is asked about.
func (t *Table) weighCompanion(c *Column, heading int) weight {
	hasWord := func(h Heading) bool {
		isCount := func(f figure) bool { return f.bare() }
		return len(h.claims) == 0 && t.mentions(&h, t.column(c.beside)) && slices.ContainsFunc(t.sampleFigures(&h), isCount)
	}
	switch {
	case t.isClaimed(c.beside, heading):
		return sure + 2*supports
	case c.beside == magazineKey && slices.ContainsFunc(t.Headings, hasWord):
		return sure
	}
	return neutral
}

// weighPace checks a reading of the time between attacks against the table's damage, its damage
// a second, its prices and another column for the same time. Any of them may be nil.
func (c *claim) weighPace(damage, dps, price, other *sample) weight {
	const rounding = 0.03
	switch {
	case damage != nil && dps != nil && c.agreesWith(func(line int) float64 { return damage.values[line] / dps.values[line] }, rounding),
		other != nil && c.agreesWith(other.stat, rounding):
		return 2 * supports
	case damage != nil && price != nil && c.rivalled && c.evensOutValue(damage, price):
		return supports
	case damage != nil && c.column.form != nil && c.suggested == sure && c.rivalled && c.trendWith(damage) > 0:
		return against // Those that hit harder are seldom quicker too.
	}
	return neutral
}

// weighGunPace doubts a time between shots by which the guns that hit harder would be quicker too.
func (t *Table) weighGunPace(c *claim, damage *sample) weight {
	const leastRows = 3
	if damage != nil && c.rivalled && c.column.form == nil && len(c.sizes) >= leastRows && t.isClaimed(magazineKey, -1) && c.trendWith(damage) < 0 {
		return against
	}
	return neutral
}

// weighTiers checks a reading of the time between attacks against rows that follow each other
// under one name. They are tiers, and an upgrade does not make a turret slower.
func (c *claim) weighTiers(names []figure) weight {
	const leastSteps = 3
	quicker, slower := 0, 0
	for line := 1; line < len(names); line++ {
		if names[line].form != blankForm && names[line].Text == names[line-1].Text {
			quicker += oneIf(c.stat(line) < c.stat(line-1))
			slower += oneIf(c.stat(line) > c.stat(line-1))
		}
	}
	switch {
	case !c.rivalled || quicker+slower < leastSteps:
	case slower == 0:
		return supports
	case quicker == 0:
		return against
	}
	return neutral
}

// sampleNames returns the first cells of the column that is likeliest to name some turrets. Other tables have no tiers.
func (t *Table) sampleNames() []figure {
	var best *claim
	for h := range t.Headings {
		for i, c := range t.Headings[h].claims {
			if t.Schema.Kind == TurretKind && c.column.Key == NameKey && (best == nil || c.rank < best.rank) {
				best = &t.Headings[h].claims[i]
			}
		}
	}
	if best == nil {
		return nil
	}
	return best.figures
}

// evensOutValue reports whether, by this reading of their pace, the rows deal about as much for their price,
// and by its inverse far from it. Designers price what they make, so that settles a rate against an interval.
func (c *claim) evensOutValue(damage, price *sample) bool {
	// The spreads are of logarithms: 0.7 is a factor of two.
	const leastRows, leastFactor, leastSpread = 4, 2, 0.7
	var asRead, inverted []float64
	for line := range c.values {
		if perCoin, interval := damage.values[line]/price.values[line], c.stat(line); price.values[line] > 0 && perCoin > 0 && interval > 0 {
			asRead, inverted = append(asRead, math.Log(perCoin/interval)), append(inverted, math.Log(perCoin*interval))
		}
	}
	return len(asRead) >= leastRows && stat.StdDev(inverted, nil) >= max(leastSpread, leastFactor*stat.StdDev(asRead, nil))
}

// surest returns the best reading of a stat that needs no question, but for those of one heading.
func (t *Table) surest(key string, except int) *sample {
	var best *claim
	for h := range t.Headings {
		for i, c := range t.Headings[h].claims {
			if h != except && c.column.stat().Key == key && c.suggested == sure && c.weight >= sure && (best == nil || c.rank < best.rank) {
				best = &t.Headings[h].claims[i]
			}
		}
	}
	if best == nil {
		return nil
	}
	return best.sample
}

// isClaimed reports whether some other heading may have a meaning.
func (t *Table) isClaimed(key string, except int) bool {
	for h, heading := range t.Headings {
		if h != except && (heading.Key == key || slices.ContainsFunc(heading.claims, func(c claim) bool { return c.column.Key == key })) {
			return true
		}
	}
	return false
}

func (t *Table) dpsSample() *sample {
	for i := range t.Headings {
		if h := &t.Headings[i]; known().dps.whole[compact(h.Title)] {
			return t.sampleAs(&Column{Type: Number}, h, t.sampleFigures(h))
		}
	}
	return nil
}
