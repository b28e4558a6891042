package sheet

import (
	"math"

	"ballast/app/project"
)

// A stat that is one number in Ballast may have two columns in a sheet: "hp_min" and "hp_max". Their mean
// is taken, as that of "5-8" in one cell is, and a change moves both.

// lowEndSuffix ends the key of the lower column. The upper one has the stat's own.
const lowEndSuffix = "_min"

// lowEndOf returns the meaning of a column that has the least of a stat.
func lowEndOf(c *Column) Column {
	low := Column{Quantity: c.Quantity, Type: Number, beside: c.Key, rounds: c.rounds}
	low.Key, low.Label, low.Required, low.Min, low.isLowEnd = c.Key+lowEndSuffix, "Least "+fold(c.Label), false, 0, true
	return low
}

// lowEnd returns a row's value for the least of a stat, if it has both ends.
func (t *Table) lowEnd(row *Row, key string) (low Value, has bool) {
	low = t.value(row, key+lowEndSuffix)
	return low, low.State == Given && t.column(key+lowEndSuffix).isLowEnd && t.value(row, key).State == Given
}

// averageEnds gives each stat that has two ends their mean.
func (t *Table) averageEnds() {
	for i, h := range t.Headings {
		for r := 0; h.Column != nil && t.Has(h.Key+lowEndSuffix) && r < len(t.Rows); r++ {
			row := &t.Rows[r]
			low, has := t.lowEnd(row, h.Key)
			if !has {
				continue
			}
			v := &row.Values[i]
			if v.Number = project.Tidy((low.Number + v.Number) / 2); h.Column.Whole {
				v.Number = math.Round(v.Number)
			}
			t.gather("ends", warning(Averaged, h.Key, SetColumn, "the mean is taken for %s: %s to %s is %s",
				fold(h.Column.Label), low.Cell.Text, v.Cell.Text, project.Decimal(v.Number)), v.Cell.Ref)
		}
	}
}

// writeStat writes a built-in stat to its cell, or moves both its ends.
func (u *updater) writeStat(c Change, t *Table, row *Row, v float64) {
	s := t.speller(row, c.Key)
	low, has := t.lowEnd(row, c.Key)
	if !has {
		u.writeNumber(c, s, v)
		return
	}
	high, _ := s.read(&s.old) // It was read before.
	move := v - t.value(row, c.Key).Number
	least := max(0, project.Tidy(low.Number+move))
	most := project.Tidy(low.Number + high.Number + 2*move - least)
	u.write([]Change{c}, t.speller(row, c.Key+lowEndSuffix).number(least), s.number(most))
}
