package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// form is the way in which a cell that should hold a number is written.
type form int

const (
	blankForm   form = iota
	absentForm       // None
	numeralForm      // 1,200.5
	rollForm         // 2d6+1 or 6-9
	dateForm
	otherForm
)

// figure is a cell taken apart. In "85% (note)/90%", the core is "85".
type figure struct {
	grid.Cell
	form       form
	start, end int    // of the core in the cell's text
	unit       string // what is around the core, in lower case
	numeral    numeral
	paired     bool
	remarked   bool
	// onClock is set for minutes and seconds, such as 1:30.
	onClock bool
	// shots is the 6 of "12x6", which stands at shotsAt in the text. It is 0 in any other cell.
	shots   float64
	shotsAt [2]int
	// average is the 5 of "5 (1d6+2)", if the core is its dice.
	average string
}

func (f *figure) isNumber() bool { return f.form == numeralForm || f.form == rollForm }

// signed reports whether the number has a plus sign before it, as a bonus has.
func (f *figure) signed() bool { return f.Signed || strings.HasPrefix(f.core(), "+") }

// hasDice reports whether the figure is a roll with a die in it, which a range is not.
func (f *figure) hasDice() bool {
	return f.form == rollForm && strings.ContainsAny(withUsualDice(f.core()), "dD")
}

func (f *figure) core() string { return f.Text[f.start:f.end] }

// shown is the cell as the designer sees it, with the unit of its number format.
func (f *figure) shown() string {
	switch {
	case f.Kind == grid.Percentage:
		return project.Percent.Format(f.numeral.point)
	case f.Numeric() && f.unit != "":
		return project.Decimal(f.numeral.point) + " " + f.unit
	}
	return f.Text
}

// with returns the cell's text with another core.
func (f *figure) with(core string) string { return f.Text[:f.start] + core + f.Text[f.end:] }

const months = `(jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]*\.?`

var (
	// writtenDate matches what a spreadsheet saves in a csv file once it has taken 6-9 for a date.
	writtenDate = regexp.MustCompile(`^(?i)(\d\d?[-./ ]+` + months + `([-./ ]+\d+)?|` + months + `[-./ ]+\d+|` +
		`[0-3]?\d[-./][0-3]?\d[-./](19|20)\d\d|(19|20)\d\d[-./]\d\d?[-./]\d\d?)([ T]\d\d?:.*)?$`)
	writtenRoll = regexp.MustCompile(`^(?i)([\d\s.,+−~d\p{Pd}\x{a0}]|to)+$`)
	// foreignDie matches the letter of a die in German or Russian: "2W6", "W3", "1к8".
	foreignDie  = regexp.MustCompile(`(?i)(\d)([wкд])(\d)|^(w)([36]\b)`)
	writtenTime = regexp.MustCompile(`^(\d{1,3}):([0-5]\d(?:\.\d+)?)$`)
	// writtenVolley matches two amounts with a times sign between them: "12x6", "2 × 1d6" or "8 (x2)".
	writtenVolley = regexp.MustCompile(`^([\dDd][\dDd.,+\- ]*?) *\(?[xX×*] *([\dDd][\dDd.,+\- ]*)\)?$`)
)

// dissect takes a cell apart. Of a pair, it takes the first value or the second.
func dissect(cell grid.Cell, second bool) figure {
	cell.Text = width.Fold.String(cell.Text) // East Asian keyboards give １２．５.
	f := figure{Cell: cell, end: len(cell.Text), form: otherForm}
	f.trim(unicode.IsSpace)
	switch {
	case cell.Blank():
		f.form = blankForm
	case cell.Numeric():
		f.takeStoredNumber()
	case cell.Kind == grid.Date:
		f.form = dateForm
	case cell.Kind != grid.Text:
	case f.findNumeral():
	case strings.ContainsAny(f.core(), "-./ ") && writtenDate.MatchString(f.core()):
		f.form = dateForm
	case f.findTime(), f.findVolley(damageFirst):
	default:
		f.dropRemark()
		f.pick(second)
		f.classify()
	}
	return f
}

const secondsInDay = 86400

// takeStoredNumber reads a number that the file stores as one, in the unit that its format shows.
func (f *figure) takeStoredNumber() {
	v, ok := project.ParseNumeral(f.Text, project.DecimalPoint)
	f.unit = f.Unit.String()
	if f.Unit == grid.Days {
		f.unit, v = "s", project.Tidy(v*secondsInDay)
	}
	if f.numeral = (numeral{v, v, ok, ok}); ok {
		f.form = numeralForm
	}
}

func (f *figure) findTime() bool {
	if !strings.Contains(f.core(), ":") {
		return false
	}
	parts := writtenTime.FindStringSubmatch(f.core())
	if parts == nil {
		return false
	}
	v := project.Tidy(60*newNumeral(parts[1]).point + newNumeral(parts[2]).point)
	f.form, f.unit, f.onClock, f.numeral = numeralForm, "s", true, numeral{v, v, true, true}
	return true
}

// volleyOrder says which number of "12x6" is the damage.
type volleyOrder int

const (
	noVolleys volleyOrder = iota
	damageFirst
	shotsFirst
)

// findVolley narrows the core to the damage of several shots. The other order is taken if only it makes sense.
func (f *figure) findVolley(order volleyOrder) bool {
	if !strings.ContainsAny(f.core(), "xX×*") {
		return false
	}
	at := writtenVolley.FindStringSubmatchIndex(f.core())
	if at == nil {
		return false
	}
	parts := [][2]int{{f.start + at[2], f.start + at[3]}, {f.start + at[4], f.start + at[5]}}
	if order == shotsFirst {
		slices.Reverse(parts)
	}
	for i, damage := range parts {
		count := parts[1-i]
		if shots, err := strconv.Atoi(f.Text[count[0]:count[1]]); err == nil && shots > 0 {
			f.start, f.end, f.shots, f.shotsAt = damage[0], damage[1], float64(shots), count
			f.classify()
			return true
		}
	}
	return false
}

func (f *figure) trim(unwanted func(rune) bool) {
	f.end = f.start + len(strings.TrimRightFunc(f.core(), unwanted))
	f.start = f.end - len(strings.TrimLeftFunc(f.core(), unwanted))
}

func (f *figure) findNumeral() bool {
	if f.numeral = newNumeral(f.core()); f.numeral.valid() {
		f.form = numeralForm
	}
	return f.form == numeralForm
}

// dropRemark leaves out the end of "6 (+12)" and "18*".
func (f *figure) dropRemark() {
	core := strings.TrimRight(f.core(), "*†")
	if i := strings.IndexByte(core, '('); i > 0 && strings.HasSuffix(core, ")") {
		core = core[:i]
	}
	if core != "" && core != f.core() {
		f.end, f.remarked = f.start+len(core), true
		f.trim(unicode.IsSpace)
	}
}

// pick narrows the core to one value of "700/800".
func (f *figure) pick(second bool) {
	const dividers = "/|"
	i := strings.IndexAny(f.core(), dividers)
	if i <= 0 || isAbsent(f.core()) || usualSymbol(f.core()[i:]) == "/s" || f.core()[i:] == "/min" {
		return
	}
	f.paired = true
	if second {
		f.start += i + 1
		i = strings.IndexAny(f.core()+"/", dividers)
	}
	f.end = f.start + i
	f.trim(unicode.IsSpace)
}

// classify takes the unit off the core and says what is left.
func (f *figure) classify() {
	whole := f.core()
	if isAbsent(whole) {
		f.form = absentForm
		return
	}
	core := strings.TrimLeft(whole, "xX×$€£¥ ")
	prefix := whole[:len(whole)-len(core)]
	if core = strings.TrimRightFunc(core, func(r rune) bool { return r < '0' || r > '9' }); core == "" {
		return
	}
	f.unit = usualSymbol(prefix + whole[len(prefix)+len(core):])
	f.start += len(prefix)
	f.end = f.start + len(core)
	if !f.findNumeral() && writtenRoll.MatchString(withUsualDice(core)) {
		f.form = rollForm
	}
	if f.hasDice() && strings.HasPrefix(f.Text[f.end:], " ") && len(f.unit) > len("ms") { // "1d6+2 slashing"
		f.unit, f.remarked = "", true
	}
}

// averageAndDice matches the way of a monster manual: "5 (1d6+2)".
var averageAndDice = regexp.MustCompile(`^\s*(\d+) *\( *([^()]+?) *\)`)

// findDiceAfterAverage narrows the core to the dice of "5 (1d6+2)".
func (f *figure) findDiceAfterAverage() {
	at := averageAndDice.FindStringSubmatchIndex(f.Text)
	if at == nil {
		return
	}
	dice := figure{Cell: f.Cell, start: at[4], end: at[5], form: otherForm, average: f.Text[at[2]:at[3]]}
	if dice.classify(); dice.hasDice() && !strings.HasPrefix(dice.core(), "+") {
		*f = dice
	}
}

// withUsualDice writes each die of a roll with a d.
func withUsualDice(roll string) string {
	if !strings.ContainsAny(roll, "wWкКдД") {
		return roll
	}
	return foreignDie.ReplaceAllString(roll, "${1}d${3}${5}")
}

// dieLetter returns the letter with which the figure writes a die.
func (f *figure) dieLetter() string {
	if parts := foreignDie.FindStringSubmatch(f.core()); parts != nil {
		return parts[2] + parts[4]
	}
	if strings.Contains(f.core(), "D") {
		return "D"
	}
	return "d"
}

// million is the one symbol whose letter case matters, as "m" is for metres.
const million = "M"

// magnitudes are the symbols that shorten a large number, with the places by which each moves the decimal mark.
var magnitudes = map[string]int{"k": -3, "к": -3, "千": -3, "천": -3, "万": -4, "萬": -4, "만": -4, million: -6, "亿": -8, "億": -8, "억": -8}

// usualSymbol spells a unit in lower case, and seconds and milliseconds as "s" and "ms" in any language.
func usualSymbol(unit string) string {
	if strings.TrimSpace(unit) == million {
		return million
	}
	unit = fold(unit)
	word := strings.Trim(unit, "/ .")
	if usual := known().spellings[norm.NFKD.String(word)]; usual == "s" || usual == "ms" {
		return strings.Repeat("/", strings.Count(unit, "/")) + usual
	}
	return unit
}

// isFigure reports whether a cell holds a number of any form.
func isFigure(cell grid.Cell) bool {
	if !strings.ContainsFunc(cell.Text, unicode.IsDigit) {
		return false
	}
	f := dissect(cell, false)
	return f.isNumber()
}

// markedNumeral matches the numbers within a roll that have a point or comma in them.
var markedNumeral = regexp.MustCompile(`\d+([.,]\d+)+`)

// cluesIn gathers what figures prove about the decimal mark.
func cluesIn(figures []figure) (c clues) {
	for i := range figures {
		switch f := &figures[i]; f.form {
		case numeralForm:
			c.add(f.numeral)
		case rollForm:
			for _, text := range markedNumeral.FindAllString(f.core(), -1) {
				c.add(newNumeral(text))
			}
		}
	}
	return c
}

// cluesBySize takes the mark of "1,200" for that of thousands, if the column's other numbers are all in the hundreds or more.
func cluesBySize(figures []figure) (c clues) {
	const leastPlain = 100
	hasPlain := false
	for i := range figures {
		switch n := figures[i].numeral; {
		case figures[i].form != numeralForm || n.point == 0:
		case n.ambiguous():
			c.point, c.comma = c.point || n.point > n.comma, c.comma || n.comma > n.point
		case n.point < leastPlain:
			return clues{}
		default:
			hasPlain = true
		}
	}
	return clues{c.point && hasPlain, c.comma && hasPlain}
}
