package sheet

import (
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// bare reports whether the figure is a number that does not show its own scale.
func (f *figure) bare() bool {
	return (f.form == numeralForm || f.form == rollForm) && f.unit == "" && f.Kind != grid.Percentage
}

// bareNumbers returns those above 0, sorted, and the cells of those up to 1.
func (n *notation) bareNumbers(figures []figure) (numbers []float64, small []grid.Ref) {
	for i := range figures {
		f := &figures[i]
		n.percentSigns = n.percentSigns || f.unit == "%" || f.Kind == grid.Percentage
		if !f.bare() {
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

// The medians from which bare numbers are taken for percentages, and suspected of being milliseconds.
const (
	leastPercentMultiplier = 20
	leastMilliseconds      = 100
)

// guessScale settles what the bare numbers under a heading mean, unless that was chosen.
func (f *Found) guessScale(n *notation, heading grid.Cell, figures []figure) {
	c := n.column
	if c.Unit == project.Plain {
		n.scale = max(n.scale, project.OutOfOne)
		return
	}
	numbers, small := n.bareNumbers(figures)
	if n.scale != project.GuessScale {
		return
	}
	n.scale = project.OutOfOne
	if c.Unit == project.Seconds && slices.Contains(words(heading.Text), "ms") {
		n.scale = project.OutOfThousand
		return
	}
	if len(numbers) == 0 {
		return
	}
	median := numbers[(len(numbers)-1)/2]
	switch {
	case c.Unit == project.Seconds && median >= leastMilliseconds:
		f.add(warning(ScaleDoubt, c.Key, SetScale, "%s is read in seconds, but its numbers are large enough to be milliseconds", fold(c.Label)), heading.Ref)
	case c.Unit == project.Times && median >= leastPercentMultiplier:
		n.scale = project.OutOfHundred
		f.add(warning(ScaleDoubt, c.Key, SetScale, "%s is read as a percentage: 150 is ×1.5", fold(c.Label)), heading.Ref)
	case c.Unit != project.Percent:
	case 2*len(small) <= len(numbers) || numbers[0] >= 1 && len(small) < len(numbers):
		if n.scale = project.OutOfHundred; numbers[0] < 1 {
			f.add(warning(ScaleDoubt, c.Key, SetScale, "%s is out of 100 in this column, so %s is read as %[2]s%%", fold(c.Label), project.Decimal(numbers[0])), small...)
		}
	case n.percentSigns || strings.Contains(heading.Text, "%"):
		f.add(warning(ScaleDoubt, c.Key, SetScale, "%s without a percent sign is read as a fraction: %s is %s", fold(c.Label),
			project.Decimal(numbers[0]), project.Percent.Format(numbers[0])), small...)
	}
}

// findSlips points out values far outside their column. Stats spread by factors,
// so the test is Tukey's fences on their logarithms, and a least factor from the median.
func (t *Table) findSlips(column int) {
	const leastRows, fence, leastFactor = 4, 2, 8
	c := &t.Schema.Columns[column]
	var sizes []float64
	for _, row := range t.Rows {
		if v := row.Values[column]; v.State == Given && v.mean() > 0 {
			sizes = append(sizes, v.mean())
		}
	}
	if len(sizes) < leastRows {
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
