package combat

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ballast/solver/formula"
)

// The causes that a [DiceError] can wrap, besides [ErrTooLarge].
var (
	errDiceNumber   = errors.New("expected a number or dice such as 2d6")
	errDiceOperator = errors.New("expected + or -")
	errDiceSides    = errors.New("dice need a whole count and a whole number of sides, both at least 1")
	errDiceMinus    = errors.New("dice can be added but not subtracted")
	errDiceRange    = errors.New("a range must stand alone and rise by a whole number, as 8-12 does")
)

// DiceError says where and why a roll could not be read.
type DiceError struct {
	Position int // in characters, from 1
	Err      error
}

func (e *DiceError) Error() string { return fmt.Sprintf("character %d: %v", e.Position, e.Err) }
func (e *DiceError) Unwrap() error { return e.Err }

// ParseDice reads a roll: a sum of numbers and dice such as "2d6+3" or
// "1D4 + d8 - 1", or a range such as "8-12", which is 7 plus one five-sided
// die. Any dash will do for a minus, and a range may also be written "8..12",
// "8~12" or "8 to 12". Blank text is 0. An error is a *[DiceError].
func ParseDice(text string) (flat float64, dice []int, err error) {
	s := diceScanner{text: []rune(strings.Map(plainRune, text))}
	if s.done() {
		return 0, nil, nil
	}
	if low, high, ok := s.wholeRange(); ok {
		return rangeAsDice(low, high, s.at+1)
	}
	numberAt := 0 // the position of the previous term, if that was a number
	for first := true; first || !s.done(); first = false {
		sign, signed := s.sign()
		if !signed && !first {
			return 0, nil, &DiceError{s.at + 1, errDiceOperator}
		}
		s.skipSpaces()
		position := s.at + 1
		number, rolled, err := s.term()
		flat, dice = formula.DecimalSum(flat, sign*number), append(dice, rolled...)
		switch {
		case err != nil:
		case sign < 0 && len(rolled) == 0 && numberAt > 0:
			position, err = numberAt, errDiceRange // "8-12+3" is not meant as −1
		case sign < 0 && len(rolled) > 0:
			err = errDiceMinus
		case math.Abs(flat) > maxStat:
			err = ErrTooLarge
		default:
			err = checkDice(dice)
		}
		if err != nil {
			return 0, nil, &DiceError{position, err}
		}
		if numberAt = 0; len(rolled) == 0 {
			numberAt = position
		}
	}
	return flat, dice, nil
}

func rangeAsDice(low, high float64, position int) (flat float64, dice []int, err error) {
	switch width := formula.DecimalSum(high, -low); {
	case math.Abs(low) >= maxStat:
		return 0, nil, &DiceError{position, ErrTooLarge}
	case width < 0 || width != math.Floor(width):
		return 0, nil, &DiceError{position, errDiceRange}
	case width >= maxFaces:
		return 0, nil, &DiceError{position, errTooManyDice}
	case width == 0:
		return low, nil, nil
	default:
		return formula.DecimalSum(low, -1), []int{int(width) + 1}, nil
	}
}

// FormatDice writes dice as [ParseDice] reads them, such as "2d6" or
// "1d4+1d8", smallest first. No dice give "".
func FormatDice(dice []int) string {
	var terms []string
	for rest := slices.Sorted(slices.Values(dice)); len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count] == rest[0] {
			count++
		}
		terms, rest = append(terms, fmt.Sprintf("%dd%d", count, rest[0])), rest[count:]
	}
	return strings.Join(terms, "+")
}

// plainRune undoes capitals and a word processor's dashes and spaces.
func plainRune(r rune) rune {
	switch {
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.IsSpace(r):
		return ' '
	default:
		return unicode.ToLower(r)
	}
}

type diceScanner struct {
	text []rune
	at   int
}

func (s *diceScanner) skipSpaces() {
	for s.at < len(s.text) && s.text[s.at] == ' ' {
		s.at++
	}
}

func (s *diceScanner) done() bool {
	s.skipSpaces()
	return s.at == len(s.text)
}

// take passes over an ASCII word if it comes next.
func (s *diceScanner) take(word string) bool {
	s.skipSpaces()
	found := string(s.text[s.at:min(s.at+len(word), len(s.text))]) == word
	if found {
		s.at += len(word)
	}
	return found
}

func (s *diceScanner) sign() (sign float64, found bool) {
	if s.take("-") {
		return -1, true
	}
	return 1, s.take("+")
}

func (s *diceScanner) digitAt(i int) bool {
	return i < len(s.text) && s.text[i] >= '0' && s.text[i] <= '9'
}

// number reads digits with an optional decimal point. Too many give +Inf.
func (s *diceScanner) number() (value float64, found bool) {
	s.skipSpaces()
	start, point := s.at, false
	for ; s.digitAt(s.at) || !point && s.digitAt(s.at+1) && s.text[s.at] == '.'; s.at++ {
		point = point || s.text[s.at] == '.'
	}
	value, err := strconv.ParseFloat(string(s.text[start:s.at]), 64)
	return value, !errors.Is(err, strconv.ErrSyntax)
}

// wholeRange reports whether all of the text is a range. It consumes nothing.
func (s *diceScanner) wholeRange() (low, high float64, ok bool) {
	ahead := *s
	lowSign, _ := ahead.sign()
	low, ok = ahead.number()
	if !ok || !slices.ContainsFunc([]string{"-", "..", "~", "to"}, ahead.take) {
		return 0, 0, false
	}
	highSign, _ := ahead.sign()
	high, ok = ahead.number()
	return lowSign * low, highSign * high, ok && ahead.done()
}

// term reads a number, or dice of one kind.
func (s *diceScanner) term() (number float64, dice []int, err error) {
	count, counted := s.number()
	if !s.take("d") {
		if !counted {
			return 0, nil, errDiceNumber
		}
		return count, nil, nil
	}
	if !counted {
		count = 1
	}
	switch sides, _ := s.number(); {
	case count < 1 || sides < 1 || count != math.Floor(count) || sides != math.Floor(sides):
		return 0, nil, errDiceSides
	case count > maxDice || sides > maxFaces:
		return 0, nil, errTooManyDice
	default:
		return 0, slices.Repeat([]int{int(sides)}, int(count)), nil
	}
}
