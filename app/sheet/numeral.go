package sheet

import (
	"strconv"
	"strings"

	"ballast/app/project"
)

// groupers may stand between thousands whichever the decimal mark is.
const groupers = " '’\u00a0\u202f\u2009"

// parseNumeral reads a number that is written with the given decimal mark.
// Thousands marks must be where they belong, so 1,5 is no number with a decimal point.
func parseNumeral(text string, mark project.DecimalMark) (float64, bool) {
	decimal, thousands := marksOf(mark)
	plain := true
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9', r == '.' && decimal == ".":
		case strings.ContainsRune(".,+-−eE"+groupers, r):
			plain = false
		default:
			return 0, false
		}
	}
	if plain {
		v, err := strconv.ParseFloat(text, 64)
		return v, err == nil
	}
	text = strings.Replace(text, "−", "-", 1)
	whole, fraction, hasFraction := strings.Cut(text, decimal)
	if strings.ContainsAny(whole, thousands+groupers) {
		digits := strings.TrimLeft(whole, "+-")
		groups := strings.Split(strings.Map(func(r rune) rune {
			if strings.ContainsRune(thousands+groupers, r) {
				return ' '
			}
			return r
		}, digits), " ")
		for i, group := range groups {
			if i > 0 && len(group) != 3 || i == 0 && (group == "" || len(group) > 3 || group[0] == '0') {
				return 0, false
			}
		}
		whole = whole[:len(whole)-len(digits)] + strings.Join(groups, "")
	}
	if hasFraction {
		whole += "." + fraction
	}
	v, err := strconv.ParseFloat(whole, 64)
	return v, err == nil
}

func marksOf(mark project.DecimalMark) (decimal, thousands string) {
	if mark == project.DecimalComma {
		return ",", "."
	}
	return ".", ","
}

// numeral is a number as each decimal mark would have it.
type numeral struct {
	point, comma     float64
	isPoint, isComma bool
}

func newNumeral(text string) (n numeral) {
	n.point, n.isPoint = parseNumeral(text, project.DecimalPoint)
	if n.comma, n.isComma = n.point, n.isPoint; strings.ContainsAny(text, ".,") {
		n.comma, n.isComma = parseNumeral(text, project.DecimalComma)
	}
	return n
}

func (n numeral) valid() bool     { return n.isPoint || n.isComma }
func (n numeral) ambiguous() bool { return n.isPoint && n.isComma && n.point != n.comma }

// clues says which decimal marks some numbers prove to be in use.
type clues struct{ point, comma bool }

func (c *clues) add(n numeral) {
	c.point = c.point || n.isPoint && !n.isComma
	c.comma = c.comma || n.isComma && !n.isPoint
}

// or falls back on wider clues if there are none.
func (c clues) or(wider clues) clues {
	if c == (clues{}) {
		return wider
	}
	return c
}

func (c clues) mark() project.DecimalMark {
	switch {
	case c.point == c.comma:
		return project.GuessDecimal
	case c.point:
		return project.DecimalPoint
	}
	return project.DecimalComma
}

// shift multiplies v by a power of ten, exactly as it would be done on paper.
func shift(v float64, places int) float64 {
	if places == 0 {
		return v
	}
	shifted, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', -1, 64)+"e"+strconv.Itoa(places), 64) // Too large is infinite, and so out of range.
	return shifted
}

// places is how far a scale moves the decimal mark.
func places(s project.Scale) int { return max(0, int(s-project.OutOfOne)) }
