package sheet

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// notation is the way in which one column, or one chart, writes its numbers.
type notation struct {
	column *Column
	mark   project.DecimalMark
	// markIsSure is set if the mark was not guessed, so that no other will do.
	markIsSure bool
	scale      project.Scale
	second     bool
	// percentSigns is set if any cell has one.
	percentSigns bool
	// tile is the size of a tile in the column's unit, or 0 if the column is no distance.
	tile float64
}

// dissect takes a cell of the column apart.
func (n *notation) dissect(cell grid.Cell) figure {
	f := dissect(cell, n.second)
	if f.shots > 0 && n.column.volleys == shotsFirst {
		f = figure{Cell: f.Cell, end: len(f.Text), form: otherForm}
		f.trim(unicode.IsSpace)
		f.findVolley(shotsFirst)
	}
	if n.column.Type == Roll && strings.Contains(f.Text, "(") {
		f.findDiceAfterAverage()
	}
	return f
}

// places says how many places the figure's decimal mark is to the right of its
// value's. It is not ok if the figure's unit does not suit the column.
func (n *notation) places(f *figure) (count int, ok bool) {
	switch {
	case f.Kind == grid.Percentage:
		_, ok = n.column.places("%")
	case n.isBare(f):
		count, ok = places(n.scale), true
	default:
		count, ok = n.column.places(f.unit)
	}
	return count, ok && (count >= 0 || f.form == numeralForm) && (f.shots == 0 || n.column.volleys != noVolleys)
}

// isBare is [figure.bare], but for the f that a programmer writes after any number. Only of frames is it the unit.
func (n *notation) isBare(f *figure) bool {
	return f.Kind != grid.Percentage && (f.unit == "" || f.unit == "f" && n.column.Key != framesKey)
}

// canRead reports whether a figure is a number that the column could hold, or plainly none.
func (n *notation) canRead(f *figure) bool {
	_, ok := n.places(f)
	return f.Kind == grid.Uncomputed || f.Kind == grid.Failed || f.form != otherForm && ok
}

// resolve picks a numeral's value by the decimal mark. The note, if any, says why that was hard.
func (n *notation) resolve(text string, num numeral) (float64, *Note) {
	mark := n.mark
	if !n.markIsSure && num.isPoint != num.isComma {
		mark = clues{num.isPoint, num.isComma}.mark()
	}
	key, name := n.column.Key, "point"
	v, fits := num.point, num.isPoint
	if mark == project.DecimalComma {
		v, fits, name = num.comma, num.isComma, "comma"
	}
	switch {
	case !fits:
		return 0, new(failure(Unreadable, key, SetDecimal, "%s is not a number with a decimal %s", quote(text), name))
	case !num.ambiguous() || n.markIsSure:
		return v, nil
	case n.column.Whole && !n.column.rounds && math.Mod(min(num.point, num.comma), 1) != 0:
		return max(num.point, num.comma), nil // A count of 1.200 is not a little over one.
	case n.mark == project.GuessDecimal:
		return 0, new(failure(DecimalDoubt, key, SetDecimal, "%s could be %s or %s, and nothing else in the table tells which",
			quote(text), project.Decimal(num.point), project.Decimal(num.comma)))
	}
	other := num.point
	if other == v {
		other = num.comma
	}
	return v, new(warning(DecimalDoubt, key, SetDecimal, "%s is read as %s, not %s, since other numbers speak for a decimal %s",
		quote(text), project.Decimal(v), project.Decimal(other), name))
}

// roll is a flat amount and dice to add to it.
type roll struct {
	flat float64
	dice []int
}

func (r roll) mean() float64 {
	mean := r.flat
	for _, sides := range r.dice {
		mean += float64(sides+1) / 2
	}
	return project.Tidy(mean)
}

// rollBetween returns the roll that gives each whole step from low to high the
// same chance. If no die does that, it is their mean, and not exact.
func rollBetween(low, high float64) (r roll, exact bool) {
	flat, dice, err := combat.ParseDice(project.Decimal(low) + " to " + project.Decimal(high))
	if err != nil {
		return roll{flat: project.Tidy((low + high) / 2)}, false
	}
	return roll{flat, dice}, true
}

var writtenRange = regexp.MustCompile(`^(?i)(\d+(?:[.,]\d+)*)(\s*(?:[−~\p{Pd}]|\.\.|to)\s*)(\d+(?:[.,]\d+)*)$`)

// amount reads a figure's core, before any scale.
func (n *notation) amount(f *figure) (roll, []Note) {
	var notes []Note
	resolve := func(text string, num numeral) float64 {
		v, note := n.resolve(text, num)
		if note != nil {
			notes = append(notes, *note)
		}
		return v
	}
	if f.form == numeralForm {
		r := roll{flat: withoutNoise(resolve(f.core(), f.numeral))}
		return r, notes
	}
	plain := markedNumeral.ReplaceAllStringFunc(withUsualDice(f.core()), func(text string) string {
		return project.Decimal(resolve(text, newNumeral(text)))
	})
	if slices.ContainsFunc(notes, func(n Note) bool { return n.IsError }) {
		return roll{}, notes
	}
	flat, dice, err := combat.ParseDice(plain)
	r := roll{flat, dice}
	if ends := writtenRange.FindStringSubmatch(plain); err != nil && ends != nil {
		low, _ := strconv.ParseFloat(ends[1], 64) // Too many digits are infinite, and so out of range.
		high, _ := strconv.ParseFloat(ends[3], 64)
		if low < high {
			r, _ = rollBetween(low, high)
			return r, append(notes, n.averaged(f, r))
		}
	}
	switch {
	case err != nil:
		if dice := (*combat.DiceError)(nil); errors.As(err, &dice) {
			err = dice.Err
		}
		notes = append(notes, failure(Unreadable, n.column.Key, EditSheet, "%s cannot be read as %s: %v", quote(f.Text), fold(n.column.Label), err))
	case n.column.Type != Roll || len(dice) == 0:
		notes, r = append(notes, n.averaged(f, r)), roll{flat: r.mean()}
	}
	return r, notes
}

func (n *notation) averaged(f *figure, r roll) Note {
	return warning(Averaged, n.column.Key, NoRemedy, "the mean is taken for %s: %s is %s", fold(n.column.Label), quote(f.core()), project.Decimal(r.mean()))
}

// read gives a figure's value, and the notes on it.
func (n *notation) read(f *figure) (Value, []Note) {
	c, v := n.column, Value{Cell: f.Cell, Number: n.column.stat().Default}
	if note, bad := cellFault(f.Cell, f.form == dateForm, c); bad {
		return Value{Cell: f.Cell, State: Bad}, []Note{note}
	}
	count, suits := n.places(f)
	switch {
	case f.form == blankForm:
		return v, nil
	case f.form == absentForm:
		v.State = Absent
		return v, nil
	case f.form == otherForm || !suits:
		return Value{Cell: f.Cell, State: Bad}, []Note{failure(Unreadable, c.Key, EditSheet, "%s cannot be read as %s", quote(f.shown()), fold(c.Label))}
	}
	r, notes := n.amount(f)
	if slices.ContainsFunc(notes, func(n Note) bool { return n.IsError }) {
		return Value{Cell: f.Cell, State: Bad}, notes
	}
	written := project.ShiftDecimal(r.flat, -count)
	if n.tile > 0 {
		written = project.Tidy(written / n.tile)
	}
	if rounded := math.Round(written); c.rounds && c.Whole && rounded != written && written > 0 {
		rounded = max(rounded, 1)
		notes = append(notes, warning(Averaged, c.Key, NoRemedy, "%s must be whole, and is rounded: %s is %s",
			fold(c.Label), quote(f.core()), c.Format(rounded)))
		written = rounded
	}
	notes = append(notes, n.leftOut(f)...)
	least := written + float64(len(r.dice))
	if least == 0 && c.Min > 0 && (!c.Required || c.Key == reloadKey) {
		v.State = Absent // Sheets put 0 where a stat does not apply.
		return v, notes
	}
	if err := c.Check(least); err != nil {
		return Value{Cell: f.Cell, State: Bad}, []Note{n.refused(f, err)}
	}
	v.State, v.Number, v.Dice, v.Shots = Given, written, r.dice, f.shots
	if c.form != nil {
		v.Number = c.form.read(written)
	}
	return v, notes
}

// withoutNoise gives the short decimal that a number stands for, if it is just what a program's 32 or 64 bits
// make of one: 0.10000000149011612 and 0.30000000000000004 are 0.1 and 0.3. Any other number stays exact.
func withoutNoise(v float64) float64 {
	const longestMeant = 6 // digits
	digits := func(text string) int { return len(strings.TrimPrefix(text[:strings.IndexByte(text, 'e')], "-")) - 1 }
	if v == math.Trunc(v) {
		return v
	}
	written := strconv.FormatFloat(v, 'e', -1, 64)
	if count := digits(written); count < 8 || count > 9 && count <= 12 || math.Abs(v) < 1e-5 { // Ballast itself keeps 12.
		return v
	}
	short := strconv.FormatFloat(v, 'e', -1, 32)
	meant, _ := strconv.ParseFloat(short, 64) // It reads all that it writes.
	isSingle := strconv.FormatFloat(float64(float32(v)), 'e', digits(written)-1, 64) == written
	if isSingle && digits(short) <= longestMeant {
		return meant
	}
	if tidy := project.Tidy(v); digits(strconv.FormatFloat(tidy, 'e', -1, 64)) <= longestMeant+2 {
		return tidy
	}
	return v
}

func (n *notation) refused(f *figure, err error) Note {
	note := failure(OutOfRange, n.column.Key, EditSheet, "%s %v", fold(n.column.Label), err)
	if f.bare() && n.column.Unit == project.Percent && n.scale != project.OutOfHundred && f.numeral.point <= 100 && f.numeral.point > 0 {
		note.Text += " (the other numbers are " + fold(project.Scales[n.scale].Label) + ")"
		note.Remedy = SetScale
	}
	return note
}

// leftOut tells of the parts of a cell that were not read.
func (n *notation) leftOut(f *figure) (notes []Note) {
	if f.paired {
		which := "first"
		if n.second {
			which = "second"
		}
		notes = append(notes, warning(Paired, n.column.Key, SetSecond, "%s has more than one value, as in %s; the %s is taken", fold(n.column.Label), quote(f.Text), which))
	}
	if f.remarked {
		notes = append(notes, warning(Trimmed, n.column.Key, NoRemedy, "the remark in %s is left out", quote(f.Text)))
	}
	return notes
}

// cellFault refuses a cell whose content is lost.
func cellFault(cell grid.Cell, isDate bool, c *Column) (note Note, bad bool) {
	switch {
	case isDate:
		return failure(DateCell, c.Key, NoRemedy,
			"%s is a date (%s), probably a range such as 6-9 that the spreadsheet converted; format the cell as text and type it again",
			fold(c.Label), cell.Text), true
	case cell.Kind == grid.Uncomputed:
		return failure(FormulaCell, c.Key, NoRemedy, "the formula for %s has no stored result; open the workbook in a spreadsheet program and save it again", fold(c.Label)), true
	case cell.Kind == grid.Failed:
		return failure(FormulaCell, c.Key, EditSheet, "the formula for %s gives %s", fold(c.Label), cell.Text), true
	}
	return Note{}, false
}

// report records the notes on one cell. Warnings that run through a column are gathered.
func (f *Found) report(at grid.Ref, notes []Note) {
	for _, n := range notes {
		if n.IsError && n.Cause != DecimalDoubt {
			f.add(n, at)
		} else {
			f.gather("cell", n, at)
		}
	}
}
