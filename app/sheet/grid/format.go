package grid

import (
	"regexp"
	"slices"
	"strings"
)

// Unit is what a workbook's number format shows beside a number: the "ms" of `0" ms"`.
type Unit uint8

// unitSymbols has the symbol of each Unit. Any other text in a format is decoration.
var unitSymbols = []string{"", "days", "%", "ms", "s", "sec", "min", "/s", "rpm", "x", "×", "+", "px"}

// Days is the unit of a length of time, such as one in the format [ss] or mm:ss.0. It is stored in days.
const Days Unit = 1

// String returns the unit's symbol, in lower case.
func (u Unit) String() string { return unitSymbols[u] }

// numberFormat is what a cell's style says about the number in it.
type numberFormat struct {
	kind   Kind
	unit   Unit
	signed bool
}

// builtInFormat follows the table of number formats in ECMA-376, 18.8.30.
func builtInFormat(id int) numberFormat {
	switch {
	case id == 9 || id == 10:
		return numberFormat{kind: Percentage}
	case id == 21, id >= 45 && id <= 47:
		return numberFormat{kind: Number, unit: Days}
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return numberFormat{kind: Date}
	}
	return numberFormat{kind: Number}
}

var (
	// formatLiterals matches the parts of a number format that are shown as they are, or not at all.
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	elapsedTime    = regexp.MustCompile(`^\[(h+|m+|s+)\]$`)
)

// customFormat reads a format's code. Of its sections, the first is for numbers above 0.
func customFormat(code string) numberFormat {
	var pattern, before, after strings.Builder
	literal := func(text string) {
		if strings.ContainsAny(pattern.String(), "0#?") || strings.Contains(pattern.String(), "general") {
			after.WriteString(text)
		} else {
			before.WriteString(text)
		}
	}
	for code = strings.ToLower(code); code != "" && code[0] != ';'; {
		part := string([]rune(code)[0])
		if strings.ContainsAny(part, `"[\_*`) && formatLiterals.MatchString(code) {
			part = code[:formatLiterals.FindStringIndex(code)[1]]
		}
		code = code[min(len(code), len(part)):]
		switch {
		case elapsedTime.MatchString(part):
			pattern.WriteString(part)
		case part[0] == '"' || part[0] == '\\':
			literal(strings.Trim(part, `"\`))
		case part == "+" && !strings.HasSuffix(pattern.String(), "e") || part == "x" || part == "×":
			literal(part)
		case !strings.ContainsAny(part[:1], "[_*"):
			pattern.WriteString(part)
		}
	}
	return formatOf(pattern.String(), strings.TrimSpace(before.String()), strings.TrimSpace(after.String()))
}

// formatOf takes a format's pattern, and the text that it shows before and after the number.
func formatOf(pattern, before, after string) numberFormat {
	before, signed := strings.CutPrefix(before, "+")
	isTime := strings.ContainsAny(pattern, "s[") && !strings.ContainsAny(pattern, "dy")
	switch {
	case strings.Contains(pattern, "%"):
		return numberFormat{kind: Percentage, signed: signed}
	case strings.Contains(pattern, "e+"), strings.Contains(pattern, "standard"):
		return numberFormat{kind: Number}
	case isTime:
		return numberFormat{kind: Number, unit: Days}
	case strings.ContainsAny(pattern, "dmyhs"):
		return numberFormat{kind: Date}
	}
	format := numberFormat{kind: Number, signed: signed}
	if unit := slices.Index(unitSymbols, before+after); unit > int(Days) {
		format.unit = Unit(unit)
	}
	return format
}
