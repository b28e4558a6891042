package sheet

import (
	"slices"

	"ballast/app/project"
)

// guess says which of [Kinds] the sheet holds. In doubt, it is classes.
func (s *Source) guess(o Options) string {
	kind := ClassKind
	most, complete := s.fit(ClassSchema, o)
	if complete && most > 2 {
		return kind
	}
	for _, other := range Kinds[1:] {
		if other.Schema == nil {
			continue
		}
		if fit, complete := s.fit(other.Schema, o); fit > most && complete {
			kind, most = other.Key, fit
		}
	}
	// A chart may have a type called "Armour" or "Power", but hardly two such.
	const sureFit = 3
	switch {
	case most >= sureFit:
	case s.matchups(o).evidence.convincing():
		return MatchupKind
	case s.isTypeChart(o):
		return BonusKind
	}
	return kind
}

// fit counts the headings that a schema knows, if one of them holds numbers. It
// is complete if they are all that new rows need, and the schema's signs are there.
func (s *Source) fit(schema *Schema, o Options) (count int, complete bool) {
	v := schema.vocabulary()
	f, ok := s.locate(o, v.rater(o))
	if !ok {
		return 0, false
	}
	columns := v.meanings(f.header)
	for _, c := range o.Columns {
		if i := schema.Index(c.Key); i >= 0 && !slices.Contains(columns, i) {
			columns = append(columns, i)
		}
	}
	if !slices.ContainsFunc(columns, func(i int) bool { return schema.Columns[i].numeric() }) {
		return 0, false
	}
	has := func(key string) bool { return slices.Contains(columns, schema.Index(key)) }
	said := words(s.Name + " " + f.Grid().Name)
	for _, cell := range f.header.Cells[:min(len(f.header.Cells), headerWidth)] {
		said = append(said, words(cut(cell.Text, project.MaxName))...)
	}
	return len(columns), !slices.ContainsFunc(schema.needs(), func(group []string) bool { return !slices.ContainsFunc(group, has) }) &&
		(len(schema.Signs) == 0 || slices.ContainsFunc(said, func(word string) bool { return slices.Contains(schema.Signs, word) }))
}

// evidence counts the pairs of opposite cells that speak for and against a matchup chart.
type evidence struct {
	agree, disagree      int // both are given, and add up to about 100% or do not
	onlyAbove, onlyBelow int // the diagonal
}

func (e *evidence) weigh(above, below Value) {
	const mostDraws = 0.2
	switch sum := above.Number + below.Number; {
	case above.State == Bad || below.State == Bad:
	case above.State == Given && below.State == Given && sum > 1-mostDraws && sum < 1+mismatch:
		e.agree++
	case above.State == Given && below.State == Given:
		e.disagree++
	case above.State == Given:
		e.onlyAbove++
	case below.State == Given:
		e.onlyBelow++
	}
}

// convincing reports whether most pairs add up, or just one half of the chart is filled in.
func (e evidence) convincing() bool {
	return e.agree+max(e.onlyAbove, e.onlyBelow) > e.disagree+3*min(e.onlyAbove, e.onlyBelow)
}

// isTypeChart reports whether the numbers are small multipliers, a fair share of them neutral.
func (s *Source) isTypeChart(o Options) bool {
	const largest = 10
	c, _ := s.typeChart(o)
	neutral, cells := 0, 0
	for _, v := range slices.Concat(c.Values...) {
		if v.Number > largest {
			return false
		}
		if cells++; v.State != Bad && v.Number == project.MultiplierField.Default {
			neutral++
		}
	}
	return len(c.Rows) > 1 && len(c.Columns) > 1 && 5*neutral >= cells
}
