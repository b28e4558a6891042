package sheet

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// sampleLines is how many rows are looked at to tell what a column means.
const sampleLines = 200

// What a column's values add to the weight of a meaning.
const (
	ruledOut weight = -100
	against  weight = -1
	neutral  weight = 0
	supports weight = 1
)

// sample is the first cells of a column, as one meaning would read them.
type sample struct {
	notation
	// figures has one for each line of the sample, and values their numbers as the column writes them, or NaN.
	figures []figure
	values  []float64
	// sizes are the values above 0, sorted.
	sizes []float64
	// filled counts the cells that are not blank, and legible those of them that the meaning can read.
	filled, legible int
	// marked is set if the heading, or most of the numbers, state a unit that suits. signed is set if most have a plus sign.
	marked, signed bool
	// suggested is the weight that the heading gives to the meaning.
	suggested weight
	// isFirst is set for the table's first column.
	isFirst bool
}

// sampleFigures takes apart the first cells under a heading.
func (t *Table) sampleFigures(h *Heading) []figure {
	figures := make([]figure, min(len(t.body), sampleLines))
	for i := range figures {
		if line := t.body[i]; len(line.Cells) > 1 {
			figures[i] = dissect(line.At(h.position), h.Second)
		}
	}
	return figures
}

func (t *Table) sampleAs(c *Column, h *Heading, figures []figure) *sample {
	s := &sample{figures: figures, isFirst: h.position == t.Headings[0].position}
	s.notation = notation{column: c, mark: cmp.Or(cluesIn(figures).mark(), project.DecimalPoint), scale: t.chosenScale(c, h)}
	if c.numeric() {
		s.guessScale(h.unit, figures, false)
	}
	marks, signs := 0, 0
	for i := range figures {
		f, v := &figures[i], math.NaN()
		if _, isYesNo := yesNo[fold(f.Text)]; f.form != blankForm {
			s.filled++
			if c.numeric() && s.canRead(f) || c.Type == YesNo && isYesNo || c.Type.isText() {
				s.legible++
			}
		}
		if places, suits := s.places(f); c.numeric() && suits && f.isNumber() {
			amount, _ := s.amount(f)
			v = project.ShiftDecimal(amount.mean(), -places)
		}
		s.values = append(s.values, v)
		if v > 0 {
			s.sizes = append(s.sizes, v)
			marks, signs = marks+oneIf(!s.isBare(f)), signs+oneIf(f.signed())
		}
	}
	slices.Sort(s.sizes)
	s.marked, s.signed = h.unit != "" || 2*marks > len(s.sizes), 2*signs > len(s.sizes)
	return s
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// mostlyLegible tells a column with a few mistakes from one that holds something else.
func (s *sample) mostlyLegible() bool { return 2*s.legible >= s.filled }

// The least, the median and the most of the sizes, of which there must be one.
func (s *sample) least() float64  { return s.sizes[0] }
func (s *sample) median() float64 { return s.sizes[(len(s.sizes)-1)/2] }
func (s *sample) most() float64   { return s.sizes[len(s.sizes)-1] }

func (s *sample) allWhole() bool {
	return !slices.ContainsFunc(s.sizes, func(v float64) bool { return v != math.Trunc(v) })
}

// isAllWords reports whether some cell has a word, and none a number.
func (s *sample) isAllWords() bool {
	isWord := func(f figure) bool { return f.form == otherForm && f.Kind == grid.Text && !isFigure(f.Cell) }
	return slices.ContainsFunc(s.figures, isWord) && !slices.ContainsFunc(filledCells(s.figures), isFigure)
}

// stat returns what a line of the sample gives the project, or NaN.
func (s *sample) stat(line int) float64 {
	if form := s.column.form; form != nil && s.values[line] > 0 {
		return form.read(s.values[line])
	}
	return s.values[line]
}

// agreesWith reports whether a stat is, within rounding, what something else makes of it in nearly every line.
func (s *sample) agreesWith(expected func(line int) float64, tolerance float64) bool {
	agree, compared := 0, 0
	for line := range s.values {
		if got, want := s.stat(line), expected(line); got > 0 && want > 0 {
			compared++
			agree += oneIf(math.Abs(got-want) <= tolerance*want)
		}
	}
	return compared > 0 && 5*agree >= 4*compared
}

// trendWith is 1 if, of two lines, the one with the larger value mostly has the larger of another column too.
// It is -1 if that mostly has the smaller, and otherwise 0.
func (s *sample) trendWith(other *sample) int {
	alike, unlike := 0, 0
	for i := range s.values {
		for j := range i {
			product := (s.values[i] - s.values[j]) * (other.values[i] - other.values[j])
			alike, unlike = alike+oneIf(product > 0), unlike+oneIf(product < 0)
		}
	}
	return oneIf(alike > 2*unlike) - oneIf(unlike > 2*alike)
}

// isMultipleOf reports whether what would be bare percentages are in fact a few times another column, in every line alike.
func (s *sample) isMultipleOf(other *sample) bool {
	if s.marked || s.scale != project.OutOfHundred || len(s.sizes) == 0 || len(other.sizes) == 0 || s.trendWith(other) <= 0 {
		return false
	}
	const rounding, mostTimes = 0.05, 4
	factor := s.median() / other.median()
	times := project.ShiftDecimal(factor, places(s.scale))
	return times > 1 && times <= mostTimes && s.agreesWith(func(line int) float64 { return factor * other.values[line] }, rounding)
}

// countsUp reports whether the cells run 1, 2, 3 and so on, each perhaps several times over.
func (s *sample) countsUp() bool {
	last := 0.0
	for _, f := range s.figures {
		if v := f.numeral.point; f.form == numeralForm && v != last && v != last+1 {
			return false
		} else if f.form == numeralForm {
			last = v
		}
	}
	return last > 1
}

// notAName matches what a program is meant to read: a colour, a path, a call, a list or an object.
var notAName = regexp.MustCompile(`^(#[0-9A-Fa-f]{3,8}$|0x[0-9A-Fa-f]+$|\w+\(["\d]|\w*:?/[/\w].*[/.]|[\[{].*[\]}]$|\S+\.[a-z]{3,4}$)`)

// nameShare is the share of some cells that could each be the name of a row: words that no other cell has.
func nameShare(cells []grid.Cell) float64 {
	const longest = 80
	different := map[string]bool{}
	for _, cell := range cells {
		if _, isYesNo := yesNo[fold(cell.Text)]; !isFigure(cell) && (!isYesNo || len(cell.Text) == 1) &&
			len(cell.Text) <= longest && !notAName.MatchString(cell.Text) {
			different[strings.TrimSpace(cell.Text)] = true
		}
	}
	return float64(len(different)) / float64(max(1, len(cells)))
}

func filledCells(figures []figure) (cells []grid.Cell) {
	for _, f := range figures {
		if f.form != blankForm {
			cells = append(cells, f.Cell)
		}
	}
	return cells
}
