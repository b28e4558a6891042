package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// This file says what a column's values add to the evidence for each meaning. A function that
// weighs numbers is called only if there is one above 0, and only if the meaning can read them.

func weighNames(s *sample) weight {
	cells := filledCells(s.figures)
	switch {
	case len(cells) > 0 && !slices.ContainsFunc(cells, func(c grid.Cell) bool { return !notAName.MatchString(c.Text) }):
		return ruledOut
	case nameShare(cells) <= 0.5:
		return against
	}
	return neutral
}

// weighChance tells a chance from a rating or a bonus to a roll. Bare numbers out of 100 speak
// against a chance if all are under unlikely, and for one if their median is usual or more.
func weighChance(unlikely, usual float64) func(*sample) weight {
	return func(s *sample) weight {
		nearlyAll := s.sizes[len(s.sizes)*9/10]
		switch {
		case slices.ContainsFunc(s.figures, func(f figure) bool { return f.form == rollForm && f.bare() }):
			return ruledOut // "19-20" are the faces of a die.
		case s.signed && !s.marked, s.median() > 1, s.scale == project.OutOfHundred && !s.marked && nearlyAll > 1:
			return ruledOut
		case s.signed:
			return neutral
		case s.marked, s.scale == project.OutOfOne && s.least() < 1, s.sizes[len(s.sizes)/2] >= usual:
			return supports
		case s.most() < unlikely:
			return against
		}
		return neutral
	}
}

// weighCritMultiplier expects a critical hit to deal more than a plain one, and seldom over five times as much.
func weighCritMultiplier(s *sample) weight {
	switch {
	case s.signed || s.least() < 1 || s.median() > s.column.Max:
		return ruledOut
	case s.least() > 1 && s.most() <= 4:
		return supports
	case s.most() > 10:
		return against
	}
	return neutral
}

func weighCritBonus(s *sample) weight {
	switch {
	case s.signed, s.least() < 1 && (s.marked || s.scale == project.OutOfOne):
		return supports
	case s.median() < 0.1 || s.median() > s.column.Max:
		return ruledOut
	}
	return neutral
}

// weighShare takes armour for a share if it has percent signs, or is all fractions.
func weighShare(s *sample) weight {
	if s.most() <= 1 && (s.marked || s.scale == project.OutOfOne && s.most() < 1) {
		return supports
	}
	return ruledOut
}

// weighHitRoll knows the tabletop's "3+" by its sign.
func weighHitRoll(s *sample) weight {
	if s.marked && s.most() <= dieSides {
		return supports
	}
	return ruledOut
}

// weighInterval is sure of a time that has its unit, or is 500 or more: a rating of speed is seldom as large.
func weighInterval(s *sample) weight {
	switch {
	case s.marked && s.suggested == hinted:
		return 2 * supports
	case s.marked, s.suggested > hinted && s.scale == project.OutOfThousand && s.median() >= 0.5:
		return supports
	}
	return neutral
}

// weighPaceInSeconds is [weighInterval] for the time between attacks, and doubts one that could well be in frames.
func weighPaceInSeconds(s *sample) weight {
	if s.isSpeedBonus() {
		return ruledOut
	}
	if !s.marked && s.suggested == sure && looksLikeFrames(s.allWhole(), project.ShiftDecimal(s.median(), places(s.scale))) {
		return against
	}
	return weighInterval(s)
}

// isSpeedBonus reports whether a doubtful pace has a value below 0, as only what is added to a speed can.
func (s *sample) isSpeedBonus() bool {
	return s.suggested < sure && slices.ContainsFunc(s.values, func(v float64) bool { return v < 0 })
}

func weighFrames(s *sample) weight {
	switch {
	case s.isSpeedBonus():
		return ruledOut
	case s.marked && s.allWhole():
		return supports
	case s.suggested == sure || looksLikeFrames(s.allWhole(), s.median()):
		return neutral
	}
	return ruledOut
}

// looksLikeFrames reports whether numbers with that median are too large for seconds between attacks, and too small for milliseconds.
func looksLikeFrames(allWhole bool, median float64) bool {
	return allWhole && median >= 10 && median < leastMilliseconds
}

// weighFlatArmour rules out a share, which a creep's armour cannot be.
func weighFlatArmour(s *sample) weight { return ruledOut * weight(oneIf(s.most() < 1)) }

// weighRate takes the usual range of a median rate, and the possible one.
func weighRate(usual, possible project.Limits) func(*sample) weight {
	return func(s *sample) weight {
		switch median := s.median(); {
		case s.isSpeedBonus():
			return ruledOut
		case s.marked:
			return supports
		case median < possible.Min || median > possible.Max:
			return ruledOut
		case median < usual.Min || median > usual.Max:
			return against
		}
		return neutral
	}
}

// weighShotsFirst doubts that "2x12" is 12 shots of 2, as "12x2" is 2 shots of 12.
func weighShotsFirst(s *sample) weight {
	volleys, smallerFirst := 0, 0
	for _, f := range s.figures {
		if f.shots > 0 && f.form == numeralForm {
			volleys++
			smallerFirst += oneIf(f.numeral.point < f.shots)
		}
	}
	if 2*smallerFirst > volleys {
		return supports
	}
	return ruledOut
}

// weighDice rules out a column of words, such as the colours of a board game's dice.
func weighDice(s *sample) weight {
	mayBeDice := func(f figure) bool { return f.form == absentForm || strings.ContainsFunc(f.Text, unicode.IsDigit) }
	if s.filled > 0 && !slices.ContainsFunc(s.figures, mayBeDice) {
		return ruledOut
	}
	return neutral
}

// weighMagazine rules out a "Mag" that is no count of rounds.
func weighMagazine(s *sample) weight {
	if !s.allWhole() {
		return ruledOut
	}
	return neutral
}

// weighWaveNumber is sure of a first column that counts up from 1, or starts with such as "Wave 1".
func weighWaveNumber(s *sample) weight {
	isWave := func(c grid.Cell) bool { return known().signs[WaveKind].strong.anyIn(words(c.Text)) }
	if cells := filledCells(s.figures); s.isFirst && (s.countsUp() || len(cells) > 0 && isWave(cells[0])) {
		return 2 * supports
	}
	return against
}

// weighHPMultiplier knows "x2" and "150%", and doubts that a creep has one and a half hit points.
func weighHPMultiplier(s *sample) weight {
	switch {
	case s.signed:
		return ruledOut
	case s.marked:
		return 2 * supports
	case s.scale == project.OutOfOne && s.least() <= 2 && !s.allWhole():
		return supports
	case s.suggested < sure:
		return ruledOut
	}
	return neutral
}

// weighHPBonus knows "+50%", and "50%" under a heading that says that it is added.
func weighHPBonus(s *sample) weight {
	if s.marked && (s.signed || s.suggested == sure) {
		return 2 * supports
	}
	return ruledOut
}

// weighWaveBonus doubts that a "Reward" is paid for each creep if even the least is large.
func weighWaveBonus(s *sample) weight {
	const leastBonus = 20
	switch {
	case s.suggested == sure:
		return neutral
	case s.least() >= leastBonus:
		return supports
	}
	return ruledOut
}

// weighSlowFactor knows a "Slow" for the speed that is left if it is 1 for some turrets, as none stops a creep dead.
func weighSlowFactor(s *sample) weight {
	switch {
	case s.suggested == sure:
		return neutral
	case s.most() == 1 && s.least() < 1:
		return 2 * supports
	}
	return ruledOut
}

// weighDamage doubts an "Attack" of +4, which is as likely a bonus to hit.
func weighDamage(s *sample) weight { return against * weight(oneIf(s.signed)) }

// weighShots takes "Attacks" for shots if some are rolled, as no other stat with that heading is.
func weighShots(s *sample) weight {
	isRolled := func(f figure) bool { return f.hasDice() }
	return 2 * supports * weight(oneIf(s.suggested == hinted && slices.ContainsFunc(s.figures, isRolled)))
}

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
