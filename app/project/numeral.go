package project

import (
	"strconv"
	"strings"
)

// GroupMarks may stand between thousands, whichever the decimal mark is.
const GroupMarks = " '’\u00a0\u202f\u2009"

// Marks returns what stands before a fraction, and what stands between thousands.
func (m DecimalMark) Marks() (decimal, thousands string) {
	if m == DecimalComma {
		return ",", "."
	}
	return ".", ","
}

// ParseNumeral reads a number without a unit that is written with the given decimal mark.
// Thousands marks must be where they belong, so 1,5 is no number with a decimal point.
func ParseNumeral(text string, mark DecimalMark) (float64, bool) {
	decimal, thousands := mark.Marks()
	plain := true
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9', r == '.' && decimal == ".":
		case strings.ContainsRune(".,+-−eE"+GroupMarks, r):
			plain = false
		default:
			return 0, false
		}
	}
	if !plain {
		whole, fraction, hasFraction := strings.Cut(strings.Replace(text, "−", "-", 1), decimal)
		var ok bool
		if text, ok = joinThousands(whole, thousands+GroupMarks); !ok {
			return 0, false
		}
		if hasFraction {
			text += "." + fraction
		}
	}
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil
}

// joinThousands takes the marks out of a whole number. It is not ok unless they part groups of three digits.
func joinThousands(whole, marks string) (joined string, ok bool) {
	if !strings.ContainsAny(whole, marks) {
		return whole, true
	}
	digits := strings.TrimLeft(whole, "+-")
	sign := strings.TrimSuffix(whole, digits)
	groups := strings.Split(strings.Map(func(r rune) rune {
		if strings.ContainsRune(marks, r) {
			return ' '
		}
		return r
	}, digits), " ")
	if first := groups[0]; first == "" || len(first) > 3 || first[0] == '0' {
		return "", false
	}
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return "", false
		}
	}
	return sign + strings.Join(groups, ""), true
}

// ShiftDecimal multiplies v by a power of ten, exactly as it would be done on paper.
func ShiftDecimal(v float64, places int) float64 {
	if places == 0 {
		return v
	}
	// A number that is too large comes back infinite, and so is out of every range.
	shifted, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', -1, 64)+"e"+strconv.Itoa(places), 64)
	return shifted
}

// unitSymbols gives, for each unit, the symbols that may be written with a number,
// and how many places each moves the decimal mark.
var unitSymbols = map[Unit]map[string]int{
	Percent: {"%": 2},
	Times:   {"%": 2, "x": 0, "×": 0},
	Seconds: {"s": 0, "sec": 0, "secs": 0, "second": 0, "seconds": 0, "ms": 3},
	Turns:   {"turn": 0, "turns": 0, "round": 0, "rounds": 0},
	Plain: {
		"hp": 0, "dmg": 0, "pts": 0, "g": 0, "gp": 0, "gold": 0, "x": 0, "/s": 0,
		"$": 0, "€": 0, "£": 0, "¥": 0,
	},
}

// Places says how many places the decimal mark moves left for a number written with
// a lower-case symbol: 2 for "%", 3 for "ms". It is not ok if the symbol does not suit u.
func (u Unit) Places(symbol string) (places int, ok bool) {
	places, ok = unitSymbols[u][symbol]
	return places, ok
}
