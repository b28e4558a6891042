package project

import (
	"math"
	"strconv"
	"strings"
)

// Unit says how a number is shown. Percentages are fractions everywhere but on screen.
type Unit int

// The first five units show what the designer chose, in full, though Seconds that were
// worked out from a rate are cut to four digits. The rest show computed figures, rounded for reading.
const (
	Plain   Unit = iota // 12.5
	Percent             // 66%
	Seconds             // 1.35 s
	Times               // ×1.3
	Turns               // 2 turns: what Seconds are in a game that counts turns

	Chance   // 59.7%, and never 0% or 100% unless it is certain
	Share    // -12.4%: a fraction that need not be a chance
	Points   // +5.8: the difference of two chances, in percentage points
	Figure   // 28.55
	Duration // 12.4 s, or 0.78 s
	Growth   // +8%: a change as a share of what it was
	LogRatio // +8%: a Growth that is held as ln(new ÷ old)
	// TurnCount is a Duration in a game that counts turns. Time 0 is in the first turn, so 2.5 reads "3.5 turns".
	TurnCount
)

// ShowsEveryDigit reports whether the unit is one for what the designer chose, and so does not round.
func (u Unit) ShowsEveryDigit() bool {
	return u == Plain || u == Percent || u == Seconds || u == Times || u == Turns
}

// Format shows v in the unit.
func (u Unit) Format(v float64) string {
	switch {
	case math.IsNaN(v):
		return "–"
	case math.IsInf(v, 0) && (u == Duration || u == TurnCount):
		return "never"
	case math.IsInf(v, 0):
		return "no limit"
	}
	switch u {
	case Percent:
		return Decimal(v*100) + "%"
	case Seconds:
		return withoutLongTail(v) + " s"
	case Times:
		return "×" + Decimal(v)
	case Turns:
		return turns(v)
	case TurnCount:
		return turns(math.Round((v+1)*10) / 10)
	case Chance:
		return FormatChance(v, 1)
	case Share:
		return fixed(v*100, 1) + "%"
	case Points:
		if text := fixed(v*100, 1); v < 0 || text == "0.0" {
			return text
		}
		return "+" + fixed(v*100, 1)
	case Growth:
		if text := fixed(v*100, 0); v > 0 && text != "0" {
			return "+" + text + "%"
		}
		return fixed(v*100, 0) + "%"
	case LogRatio:
		return Growth.Format(math.Expm1(v))
	case Figure:
		return Decimal(math.Round(v*100) / 100)
	case Duration:
		if math.Abs(v) < 2 { // In a shooter, hundredths tell one weapon from another.
			return strings.TrimSuffix(fixed(v, 2), "0") + " s"
		}
		return fixed(v, 1) + " s"
	}
	return Decimal(v)
}

func turns(count float64) string {
	if count == 1 {
		return "1 turn"
	}
	return Decimal(count) + " turns"
}

// FormatChance shows p as a percentage with that many decimals. A chance that
// would round to a certainty which it is not comes out as ">99.9%" or "<0.1%".
func FormatChance(p float64, decimals int) string {
	least := math.Pow10(-decimals)
	switch percent := p * 100; {
	case p <= 0:
		return "0%"
	case p >= 1:
		return "100%"
	case percent <= least/2:
		return "<" + fixed(least, decimals) + "%"
	case percent >= 100-least/2:
		return ">" + fixed(100-least, decimals) + "%"
	default:
		return fixed(percent, decimals) + "%"
	}
}

// Decimal writes v as a designer would type it: 0.33, not 0.33000000000000007 or 3.3e-1.
func Decimal(v float64) string {
	return strconv.FormatFloat(Tidy(v), 'f', -1, 64)
}

// withoutLongTail writes v as [Decimal] does, but to four digits if it has more decimals than anyone
// types, as the 0.5882 seconds between 1.7 attacks a second have. It is for showing, not for storing.
func withoutLongTail(v float64) string {
	const mostTypedDecimals = 7
	if _, decimals, _ := strings.Cut(Decimal(v), "."); len(decimals) <= mostTypedDecimals {
		return Decimal(v)
	}
	return Decimal(significant(v, 4))
}

// Tidy takes the noise of binary arithmetic off v by rounding it to 12 digits.
func Tidy(v float64) float64 {
	tidy := significant(v, 12)
	if tidy == 0 {
		return 0 // Not -0.
	}
	return tidy
}

func fixed(v float64, decimals int) string {
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
