package sheet

import (
	"regexp"
	"strings"
	"unicode"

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
}

func (f *figure) core() string { return f.Text[f.start:f.end] }

// with returns the cell's text with another core.
func (f *figure) with(core string) string { return f.Text[:f.start] + core + f.Text[f.end:] }

// absent holds the words for having no such stat.
var absent = foldedSet([]string{"none", "n/a", "na", "n.a.", "-", "--", "–", "—", "null", "nil", "invulnerable", "immune"})

const months = `(jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]*\.?`

var (
	// writtenDate matches what a spreadsheet saves in a csv file once it has taken 6-9 for a date.
	writtenDate = regexp.MustCompile(`^(?i)(\d\d?[-./ ]+` + months + `([-./ ]+\d+)?|` + months + `[-./ ]+\d+|` +
		`[0-3]?\d[-./][0-3]?\d[-./](19|20)\d\d|(19|20)\d\d[-./]\d\d?[-./]\d\d?)([ T]\d\d?:.*)?$`)
	writtenRoll = regexp.MustCompile(`^(?i)([\d\s.,+−~d\p{Pd}\x{a0}]|to)+$`)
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
		v, ok := project.ParseNumeral(cell.Text, project.DecimalPoint)
		if f.numeral = (numeral{v, v, ok, ok}); ok {
			f.form = numeralForm
		}
	case cell.Kind == grid.Date:
		f.form = dateForm
	case cell.Kind != grid.Text:
	case f.findNumeral():
	case strings.ContainsAny(f.core(), "-./ ") && writtenDate.MatchString(f.core()):
		f.form = dateForm
	default:
		f.dropRemark()
		f.pick(second)
		f.classify()
	}
	return f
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
	if i <= 0 || absent[fold(f.core())] || strings.HasSuffix(f.core(), "/s") {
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
	if absent[fold(whole)] {
		f.form = absentForm
		return
	}
	core := strings.TrimLeft(whole, "xX×$€£¥ ")
	prefix := whole[:len(whole)-len(core)]
	if core = strings.TrimRightFunc(core, func(r rune) bool { return r < '0' || r > '9' }); core == "" {
		return
	}
	f.unit = fold(prefix + whole[len(prefix)+len(core):])
	f.start += len(prefix)
	f.end = f.start + len(core)
	if !f.findNumeral() && writtenRoll.MatchString(core) {
		f.form = rollForm
	}
}

// isFigure reports whether a cell holds a number of any form.
func isFigure(cell grid.Cell) bool {
	if !strings.ContainsFunc(cell.Text, unicode.IsDigit) {
		return false
	}
	form := dissect(cell, false).form
	return form == numeralForm || form == rollForm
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
