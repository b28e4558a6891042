package sheet

import (
	"cmp"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// bare reports whether the figure is a number that does not show its own scale.
func (f *figure) bare() bool {
	return f.isNumber() && f.unit == "" && f.Kind != grid.Percentage
}

// bareNumbers returns those above 0, sorted, and the cells of those up to 1.
func (n *notation) bareNumbers(figures []figure) (numbers []float64, small []grid.Ref) {
	for i := range figures {
		f := &figures[i]
		n.percentSigns = n.percentSigns || f.unit == "%" || f.Kind == grid.Percentage
		if !f.isNumber() || !n.isBare(f) {
			continue
		}
		if r, _ := n.amount(f); r.mean() > 0 {
			if numbers = append(numbers, r.mean()); r.mean() <= 1 {
				small = append(small, f.Ref)
			}
		}
	}
	slices.Sort(numbers)
	return numbers, small
}

// The medians from which bare numbers are taken for percentages, and for milliseconds.
const (
	leastPercentMultiplier = 20
	leastMilliseconds      = 100
)

// scaleDoubt is a guessed scale that deserves a note. It is about the heading, unless it has cells of its own.
type scaleDoubt struct {
	Note
	cells []grid.Ref
}

func (f *Found) noteScale(doubt *scaleDoubt, heading grid.Cell) {
	if doubt == nil {
		return
	}
	if doubt.cells == nil {
		doubt.cells = []grid.Ref{heading.Ref}
	}
	f.add(doubt.Note, doubt.cells...)
}

// guessScale settles what the bare numbers mean, unless that was chosen. unit is the one that the
// heading states, and besideMilliseconds says that the table has another time in milliseconds.
func (n *notation) guessScale(unit string, figures []figure, besideMilliseconds bool) *scaleDoubt {
	c := n.column
	if c.Unit == project.Plain {
		n.scale = cmp.Or(n.scale, project.OutOfOne)
		return nil
	}
	numbers, small := n.bareNumbers(figures)
	if n.scale != project.GuessScale {
		return nil
	}
	n.scale = project.OutOfOne
	if unit == "ms" && c.Unit == project.Seconds || unit == "‰" {
		n.scale = project.OutOfThousand
		return nil
	}
	if len(numbers) == 0 || unit != "" && c.Unit == project.Seconds {
		return nil
	}
	doubt := func(cells []grid.Ref, format string, args ...any) *scaleDoubt {
		return &scaleDoubt{warning(ScaleDoubt, c.Key, SetScale, "%s "+format, append([]any{fold(c.Label)}, args...)...), cells}
	}
	least, median := numbers[0], numbers[(len(numbers)-1)/2]
	switch {
	case c.Unit == project.Seconds &&
		(median >= cmp.Or(c.leastMilliseconds, leastMilliseconds) || besideMilliseconds && median >= leastPercentMultiplier):
		n.scale = project.OutOfThousand
		return doubt(nil, "is read in milliseconds, as its numbers are so large: %s is %s", project.Decimal(median), c.Format(median/1000))
	case c.Unit == project.Times && median >= leastPercentMultiplier:
		n.scale = project.OutOfHundred
		return doubt(nil, "is read as a percentage: 150 is ×1.5")
	case c.Unit != project.Percent:
	case 2*len(small) <= len(numbers) || least >= 1 && len(small) < len(numbers):
		n.scale = project.OutOfHundred
		if least < 1 {
			return doubt(small, "is out of 100 in this column, so %s is read as %s%%", project.Decimal(least), project.Decimal(least))
		}
	case n.percentSigns || unit == "%":
		return doubt(small, "without a percent sign is read as a fraction: %s is %s", project.Decimal(least), project.Percent.Format(least))
	}
	return nil
}

// chosenScale is the scale that the options, or the file's being Ballast's own, settle for a heading with that meaning.
func (t *Table) chosenScale(c *Column, h *Heading) project.Scale {
	switch {
	case c.Unit == project.Percent:
		return cmp.Or(h.Scale, t.options.Scale)
	case t.own:
		return cmp.Or(h.Scale, project.OutOfOne)
	}
	return h.Scale
}

// findSlips points out values far outside their column. Stats spread by factors,
// so the test is Tukey's fences on their logarithms, and a least factor from the median.
func (t *Table) findSlips(column int) {
	const leastRows, fence, leastFactor = 4, 2, 8
	c := t.Headings[column].Column.stat()
	var sizes []float64
	for _, row := range t.Rows {
		if v := row.Values[column]; v.State == Given && v.mean() > 0 {
			sizes = append(sizes, v.mean())
		}
	}
	if len(sizes) < leastRows || c.Key == shotsKey { // A shotgun is no slip.
		return
	}
	slices.Sort(sizes)
	quarter := (len(sizes) + 2) / 4
	low, median, high := sizes[quarter], sizes[len(sizes)/2], sizes[len(sizes)-1-quarter]
	reach := math.Pow(high/low, fence)
	least, most := min(low/reach, median/leastFactor), max(high*reach, median*leastFactor)
	for _, row := range t.Rows {
		v := row.Values[column]
		if size := v.mean(); row.Ticked && v.State == Given && size > 0 && (size < least || size > most) {
			t.add(warning(Slip, c.Key, NoRemedy, "%s has %s for %s, far from the usual %s, and that may be a slip", quote(row.Name), c.Format(size), fold(c.Label), c.Format(median)), v.Cell.Ref)
		}
	}
}
