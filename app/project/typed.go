package project

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

var (
	// typedParts splits typed text into a symbol before the number, the number, and a symbol after it.
	typedParts = regexp.MustCompile(`^([x×%$€£¥]?)\s*([-+]?[\d.,][-+\de.,` + GroupMarks + `]*)(\D*)$`)
	// lookAlikes are what other keyboards and pasted text have for our signs.
	lookAlikes = strings.NewReplacer("−", "-", "–", "-", "。", ".", "、", ",", "*", "×")
)

// Parse reads what was typed into the quantity's box or cell, and checks it. It takes either
// decimal mark, marks between thousands, full-width digits and the unit: "5,200", "5.200,5",
// "5.2k", "85 %", "250 ms". For a percentage, "66" is 0.66.
func (q Quantity) Parse(typed string) (float64, error) {
	typed = strings.TrimSpace(typed)
	parts := typedParts.FindStringSubmatch(lookAlikes.Replace(strings.ToLower(width.Fold.String(typed))))
	if parts == nil {
		return 0, q.notANumber(typed)
	}
	numeral, symbol := strings.TrimSpace(parts[2]), parts[1]+parts[3]
	places, ok := q.typedPlaces(symbol)
	// In "+50%" of a multiplier the sign may mean half as much again, which ×0.5 would turn into a loss.
	if !ok || q.Unit == Times && symbol == "%" && numeral[0] == '+' {
		return 0, q.notANumber(typed)
	}
	withPoint, pointFits := ParseNumeral(numeral, DecimalPoint)
	withComma, commaFits := ParseNumeral(numeral, DecimalComma)
	v := ShiftDecimal(withPoint, -places)
	switch {
	case !pointFits && !commaFits:
		return 0, q.notANumber(typed)
	case !pointFits:
		v = ShiftDecimal(withComma, -places)
	case commaFits && withComma != withPoint:
		return q.thousandsOrFraction(numeral, symbol, places)
	}
	return v, q.Check(v)
}

// typedPlaces is [Unit.Places] for a box, where the unit may be left out and "k" means thousands.
func (q Quantity) typedPlaces(symbol string) (places int, ok bool) {
	switch {
	case symbol == "" && q.Unit == Percent:
		return 2, true
	case symbol == "":
		return 0, true
	case symbol == "k" && q.Unit == Plain:
		return -3, true
	}
	return q.Unit.Places(symbol)
}

// thousandsOrFraction reads a numeral with one mark and three digits after it: 5,200 is over five
// thousand in Britain and a little over five in Germany, and 5.200 is the other way round.
// The error asks which is meant if nothing about the quantity tells.
func (q Quantity) thousandsOrFraction(numeral, symbol string, places int) (float64, error) {
	hasComma := strings.Contains(numeral, ",")
	written, _ := ParseNumeral(strings.Replace(numeral, ",", ".", 1), DecimalPoint) // One mark always reads.
	fraction, thousands := ShiftDecimal(written, -places), ShiftDecimal(written, 3-places)
	// Hit points and prices are counted in ones, so three decimals are unlikely. Seconds are the reverse.
	inOnes := symbol == "ms" || q.Unit == Plain && (q.Span.Step >= 1 || !q.Span.IsSet())
	fractionFault, thousandsFault := q.Check(fraction), q.Check(thousands)
	switch {
	case fractionFault != nil && (thousandsFault == nil || inOnes):
		return thousands, thousandsFault
	case thousandsFault != nil:
		return fraction, fractionFault
	// From here on, both readings are legal.
	case symbol == "k":
		return fraction, nil
	case q.Whole, inOnes && hasComma:
		return thousands, nil
	case !inOnes && (!hasComma || q.Unit == Seconds):
		return fraction, nil
	}
	short := Decimal(written)
	if _, decimals, _ := strings.Cut(short, "."); len(decimals) == 3 {
		short += "0" // With four decimals it cannot be taken for thousands.
	}
	long := Decimal(ShiftDecimal(written, 3))
	return 0, fmt.Errorf("could mean two things: for “%s”, type %s or %s", numeral+symbol, long+symbol, short+symbol)
}

func (q Quantity) notANumber(typed string) error {
	const mostShown = 20 // letters, so that a pasted paragraph does not fill the panel
	wanted := fmt.Sprintf("must be a number from %s to %s", q.Format(q.Min), q.Format(q.Max))
	if letters := []rune(typed); len(letters) > mostShown {
		typed = string(letters[:mostShown]) + "…"
	}
	if typed == "" {
		return fmt.Errorf("%s, not empty", wanted)
	}
	return fmt.Errorf("%s, not “%s”", wanted, typed)
}
