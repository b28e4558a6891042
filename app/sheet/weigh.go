package sheet

import (
	"slices"
	"strings"
	"unicode"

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
