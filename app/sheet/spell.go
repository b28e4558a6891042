package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// speller writes a value the way that the cell it replaces was written.
type speller struct {
	notation
	book *grid.Book
	old  figure
	// base is what the cell is a multiplier of, or 0.
	base float64
}

// speller readies the cell in which a row has a built-in stat.
func (t *Table) speller(row *Row, key string) speller { return t.spellerAt(row, t.holder(row, key)) }

func (t *Table) spellerAt(row *Row, heading int) speller {
	s, cell := speller{notation: t.Headings[heading].notation, book: t.Book}, row.Values[heading].Cell
	if s.column.multipliesHP() {
		s.base = row.creepHP
	}
	if !s.column.numeric() {
		s.old = t.dissectText(&s.notation, cell)
		return s
	}
	return s.replacing(s.dissect(cell))
}

// written converts a stat to what the column writes for it, before any scale.
func (s speller) written(v float64) float64 {
	if s.column.form != nil {
		v = project.Tidy(s.column.form.write(v / cmp.Or(s.base, 1)))
	}
	return v
}

// canHold reports whether the column has a way to write a stat: "3+" has none for 70%.
func (s speller) canHold(v float64) bool { return s.column.Check(s.written(v)) == nil }

// replacing readies s to write a number in the place of old.
func (s speller) replacing(old figure) speller {
	s.old = old
	// A mark that the cell itself proves comes first, and semicolons go with decimal commas.
	if own := cluesIn([]figure{s.old}).mark(); own != project.GuessDecimal {
		s.mark = own
	} else if s.mark == project.GuessDecimal && s.book.Separator == ";" {
		s.mark = project.DecimalComma
	}
	return s
}

// number writes v in the cell's unit and scale.
func (s speller) number(v float64) grid.Edit {
	v = s.written(v)
	if s.tile > 0 {
		v = project.Tidy(v * s.tile)
	}
	empty := !s.old.isNumber()
	count, _ := s.places(&s.old) // The cell was read, so its unit suits.
	if s.old.Unit == grid.Days {
		v /= secondsInDay
	}
	if s.old.onClock {
		seconds := project.Decimal(math.Mod(v, 60))
		return s.text(fmt.Sprintf("%d:%s%s", int(v/60), strings.Repeat("0", oneIf(math.Mod(v, 60) < 10)), seconds))
	}
	if s.book.Format != grid.Delimited && (s.old.Kind != grid.Text || empty && !s.old.paired) {
		return grid.Edit{Ref: s.old.Ref, Text: strconv.FormatFloat(project.ShiftDecimal(v, count), 'f', -1, 64), Numeric: true}
	}
	if empty && s.percentSigns {
		return s.edit(s.numeral(project.ShiftDecimal(v, 2)) + "%")
	}
	if s.old.form == rollForm && s.column.Type != Roll && count == 0 {
		// The sheet's dice or range stay, and are moved to have the new mean.
		asRoll := s.notation
		asRoll.column = &Column{Type: Roll}
		was, _ := asRoll.amount(&s.old)
		if move := project.Tidy(v - was.mean()); len(was.dice) > 0 && move == float64(int(move)) && was.flat+move >= 0 {
			return s.roll(roll{was.flat + move, was.dice})
		}
	}
	return s.edit(s.numeral(project.ShiftDecimal(v, count)))
}

// roll writes a range where there was one and it will do, and otherwise dice.
func (s speller) roll(r roll) grid.Edit {
	if s.old.average != "" {
		text := strings.Replace(s.old.Text, s.old.average, project.Decimal(math.Floor(r.mean())), 1)
		shift := len(text) - len(s.old.Text)
		s.old.Text, s.old.start, s.old.end = text, s.old.start+shift, s.old.end+shift
	}
	if len(r.dice) == 0 {
		return s.number(r.flat)
	}
	decimal, _ := s.mark.Marks()
	text := combat.FormatDice(r.dice) + strings.Replace(signed(r.flat), ".", decimal, 1)
	if ends := writtenRange.FindStringSubmatch(s.old.core()); ends != nil && len(r.dice) == 1 && r.dice[0] > 1 && r.flat >= -1 {
		text = s.numeral(project.Tidy(r.flat+1)) + ends[2] + s.numeral(project.Tidy(r.flat+float64(r.dice[0])))
	} else if s.old.form == rollForm {
		text = strings.ReplaceAll(text, "d", s.old.dieLetter())
	}
	return s.edit(text)
}

// edit replaces the core of the cell's text with numbers or dice.
func (s speller) edit(core string) grid.Edit {
	text := s.old.with(core)
	return grid.Edit{Ref: s.old.Ref, Text: text, Numeric: s.book.Format == grid.Delimited || strings.Trim(text, "0123456789") == ""}
}

// numeral writes v with the column's decimal mark, and the cell's thousands mark and trailing zeros.
func (s speller) numeral(v float64) string {
	decimal, thousands := s.mark.Marks()
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
	if s.old.form == numeralForm {
		oldWhole, oldFraction, _ := strings.Cut(s.old.core(), decimal)
		if strings.HasSuffix(oldFraction, "0") && !strings.ContainsAny(oldFraction, "eE") {
			fraction += strings.Repeat("0", max(0, len(oldFraction)-len(fraction)))
		}
		if i := strings.IndexAny(oldWhole, thousands+project.GroupMarks); i >= 0 {
			grouper := string([]rune(oldWhole[i:])[0])
			for at := len(whole) - 3; at > strings.Count(whole, "-"); at -= 3 {
				whole = whole[:at] + grouper + whole[at:]
			}
		}
	}
	if s.old.signed() && v >= 0 {
		whole = "+" + whole
	}
	if fraction == "" {
		return whole
	}
	text := whole + decimal + fraction
	if newNumeral(text).ambiguous() && !s.markIsSure && !s.old.numeral.ambiguous() {
		text += "0" // 1.1250 cannot be taken for 1125.
	}
	return text
}

func (s speller) text(text string) grid.Edit {
	return grid.Edit{Ref: s.old.Ref, Text: s.old.with(text)}
}

// answer writes yes or no in the cell's own words.
func (s speller) answer(yes bool) grid.Edit {
	old := s.old.core()
	i := slices.IndexFunc(answers, func(pair [2]string) bool { return slices.Contains(pair[:], fold(old)) })
	text := answers[max(i, 0)][1]
	if yes {
		text = answers[max(i, 0)][0]
	}
	if old != strings.ToLower(old) {
		if text = strings.ToUpper(text[:1]) + text[1:]; old == strings.ToUpper(old) {
			text = strings.ToUpper(text)
		}
	}
	return grid.Edit{Ref: s.old.Ref, Text: text, Numeric: s.old.Numeric() || s.book.Format == grid.JSON && (text == "true" || text == "false")}
}
