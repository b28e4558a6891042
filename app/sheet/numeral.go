package sheet

import (
	"strings"

	"ballast/app/project"
)

// numeral is a number as each decimal mark would have it.
type numeral struct {
	point, comma     float64
	isPoint, isComma bool
}

func newNumeral(text string) (n numeral) {
	n.point, n.isPoint = project.ParseNumeral(text, project.DecimalPoint)
	if n.comma, n.isComma = n.point, n.isPoint; strings.ContainsAny(text, ".,") {
		n.comma, n.isComma = project.ParseNumeral(text, project.DecimalComma)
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

// places is how far a scale moves the decimal mark.
func places(s project.Scale) int {
	return [...]int{project.GuessScale: 0, project.OutOfOne: 0, project.OutOfTen: 1, project.OutOfHundred: 2, project.OutOfThousand: 3}[s]
}
