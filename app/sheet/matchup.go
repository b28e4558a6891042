package sheet

import (
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// Matchups is a chart of how often each row beats each column.
type Matchups struct {
	*Chart
	// Names are those of the ticked rows, and Win[i][j] is the chance that i
	// beats j. The diagonal is a half.
	Names []string
	Win   [][]float64

	evidence evidence
	columnOf []int              // the column that goes with each row
	unstated map[[2]string]bool // pairs that are blank on both sides
}

// Matchups reads a matchup chart, in percent, in fractions or out of 10.
// Unticking a row takes its column out too.
func (s *Source) Matchups(o Options) *Matchups {
	m := s.matchups(o)
	m.finish()
	return m
}

func (s *Source) matchups(o Options) *Matchups {
	c, ok := s.chart(o, project.Measures[project.Win])
	m := &Matchups{Chart: c, unstated: map[[2]string]bool{}}
	if !ok {
		return m
	}
	if len(c.Rows) != len(c.Columns) {
		c.add(failure(NoTable, "", SetRange, "a matchup chart is square, but this has %d rows and %d columns", len(c.Rows), len(c.Columns)))
		return &Matchups{Chart: &Chart{Found: c.Found}}
	}
	columnOf := m.pairColumns()
	m.columnOf = columnOf
	m.guessChartScale()
	c.readValues(func(row, column int) bool {
		opponent := slices.Index(columnOf, column)
		return c.Ticked[row] && c.Ticked[opponent] && row != opponent
	})
	c.passOverBadCells("its chances are taken from the opponents' cells instead")
	for i, name := range c.Rows {
		if !c.Ticked[i] {
			continue
		}
		var wins []float64
		for j := range c.Rows {
			if c.Ticked[j] {
				wins = append(wins, m.chance(i, j, c.Values[i][columnOf[j]], c.Values[j][columnOf[i]]))
			}
		}
		m.Names, m.Win = append(m.Names, name), append(m.Win, wins)
	}
	return m
}

// pairColumns finds each row's own column: by name or, as headings are often short forms, by order.
func (m *Matchups) pairColumns() []int {
	columnOf, inOrder := make([]int, len(m.Rows)), make([]int, len(m.Rows))
	misplaced := false
	for i, name := range m.Rows {
		columnOf[i], inOrder[i] = slices.IndexFunc(m.Columns, func(c string) bool { return fold(c) == fold(name) }), i
		misplaced = misplaced || columnOf[i] >= 0 && columnOf[i] != i
	}
	if slices.Equal(slices.Sorted(slices.Values(columnOf)), inOrder) {
		return columnOf
	}
	n := warning(GuessedColumn, "", NoRemedy, "the headings are not the rows' names, so the columns are taken to be in the rows' order")
	if misplaced {
		n = failure(GuessedColumn, "", NoRemedy, "the columns have neither the rows' names nor their order; give them the same names")
	}
	m.add(n, m.headings[0].Ref)
	return inOrder
}

// guessChartScale goes by the middle of the bare numbers, which is near an even match.
func (m *Matchups) guessChartScale() {
	n := &m.notation
	numbers, _ := n.bareNumbers(m.figures)
	switch {
	case n.scale != project.GuessScale:
	case len(numbers) == 0 || numbers[len(numbers)/2] <= 1:
		n.scale = project.OutOfOne
	case numbers[len(numbers)/2] <= 10:
		n.scale = project.OutOfTen
	default:
		n.scale = project.OutOfHundred
	}
}

// mismatch is how far from 100% the two sides of a matchup may add up to, as rounding leaves them.
const mismatch = 0.011

// chance is that of row i against row j, given both their cells.
func (m *Matchups) chance(i, j int, mine, theirs Value) float64 {
	key := project.Measures[project.Win].Key
	if i < j {
		m.evidence.weigh(mine, theirs)
	} else if i == j && mine.State == Given && mine.Number != 0 && mine.Number != 0.5 {
		m.evidence.disagree++ // A class is even with itself.
	}
	switch {
	case i == j:
	case mine.State == Given:
		if sum := mine.Number + theirs.Number; i < j && theirs.State == Given && math.Abs(sum-1) > mismatch {
			m.add(warning(Slip, key, NoRemedy, "the chances of %s and %s against each other add up to %s", quote(m.Rows[i]), quote(m.Rows[j]), project.Percent.Format(sum)),
				mine.Cell.Ref, theirs.Cell.Ref)
		}
		return mine.Number
	case theirs.State == Given && mine.State == Bad:
		return project.Tidy(1 - theirs.Number)
	case theirs.State == Given:
		m.gather("mirror", warning(Filled, key, NoRemedy, "blank, and taken as what the opponent's cell leaves"), mine.Cell.Ref)
		return project.Tidy(1 - theirs.Number)
	default:
		m.gather("even", warning(Filled, key, NoRemedy, "given on neither side, and taken as an even match with no target"), mine.Cell.Ref)
		m.unstated[[2]string{m.Rows[i], m.Rows[j]}] = true
	}
	return 0.5
}

// targetImport is a matchup chart, merged into a roster's targets.
type targetImport struct {
	*Matchups
	Merge
	compared *comparison
}

// targets reads a matchup chart as one win target for each pair of the design's
// classes. A pair that has a win target keeps its direction and tolerance.
func (s *Source) targets(o Options, into project.Design, compared *comparison) *targetImport {
	t := &targetImport{Matchups: s.matchups(o), Merge: Merge{Roster: cloneRoster(into.Roster)}, compared: compared}
	if t.Err() == nil {
		t.merge()
		t.checkMerge(&t.Merge, into)
	}
	t.finish()
	return t
}

// classes returns the class for each name, or "" where the roster has none.
func (t *targetImport) classes() []string {
	classes := make([]string, len(t.Names))
	var unknown []string
	for i, name := range t.Names {
		if k, err := project.Find("class", t.Roster.Classes, name); err == nil {
			classes[i] = t.Roster.Classes[k].Name
		} else if k := slices.IndexFunc(t.Roster.Classes, func(c project.Class) bool { return c.ID == name }); k >= 0 {
			classes[i] = t.Roster.Classes[k].Name // The chart has the name from before a rename.
		} else {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		n := warning(Unmatched, "", NoRemedy, "the project has no class for %s, and a target needs two", quoteAll(unknown))
		n.IsError = len(classes)-len(unknown) < 2
		t.add(n)
	}
	return classes
}

// cellOf returns the cell for one of Names against another.
func (t *targetImport) cellOf(i, j int) grid.Cell {
	row := slices.Index(t.Rows, t.Names[i])
	column := t.columnOf[slices.Index(t.Rows, t.Names[j])]
	return t.Values[row][column].Cell
}

func (t *targetImport) merge() {
	existing := map[[2]string]int{}
	for i, target := range t.Roster.Targets {
		if target.Measure == project.Win {
			existing[[2]string{target.Class, target.Against}] = i
		}
	}
	classes, win := t.classes(), project.Measures[project.Win]
	for i, class := range classes {
		row := t.compared.addChartRow(t.Names[i])
		for j, against := range classes {
			if i == j || class == "" || against == "" || t.unstated[[2]string{t.Names[i], t.Names[j]}] {
				continue
			}
			at, exists := existing[[2]string{class, against}]
			_, reversed := existing[[2]string{against, class}]
			value := t.Win[i][j]
			change := Change{Row: class + " against " + against, Added: !exists, Key: win.Key, Label: win.Label, After: win.Format(value)}
			key := chartKey(t.Names[j])
			row.sheet[key] = project.Decimal(value)
			if exists {
				row.ballast[key] = project.Decimal(t.Roster.Targets[at].Value)
				change.Before = win.Format(t.Roster.Targets[at].Value)
			}
			taken := func() bool {
				return t.compared.settle(&t.Found, row, difference{change, []string{key}, t.cellOf(i, j)}) == SheetSide
			}
			// A new target is put from the favourite's side.
			switch favourite := value > t.Win[j][i] || value == t.Win[j][i] && i < j; {
			case exists && t.Roster.Targets[at].Value != value && taken():
				t.Roster.Targets[at].Value = value
				t.Changes = append(t.Changes, change)
			case !exists && !reversed && favourite && taken():
				t.Roster.Targets = append(t.Roster.Targets, project.Target{Class: class, Against: against, Value: value, Tolerance: project.DefaultTolerance})
				t.Changes = append(t.Changes, change)
			}
		}
	}
}
