package sheet

import (
	"slices"

	"ballast/app/project"
)

// Guess says which kind of table the sheet holds: [ClassKind], [BonusKind],
// [MatchupKind] or the Kind of one of the other schemas. In doubt, it is classes.
func (s *Source) Guess(o Options, others ...*Schema) string {
	kind, most := ClassKind, 0
	for _, schema := range append([]*Schema{ClassSchema}, others...) {
		if fit := s.fit(schema, o); fit > most {
			kind, most = schema.Kind, fit
		}
	}
	// A chart may have a type called "Armour" or "Power", but hardly two such.
	const sureFit = 3
	switch {
	case most >= sureFit:
	case s.matchups(o).plausible():
		return MatchupKind
	case s.isTypeChart(o):
		return BonusKind
	}
	return kind
}

// fit counts the headings that a schema knows, if one of them holds numbers.
func (s *Source) fit(schema *Schema, o Options) int {
	v := schema.vocabulary()
	f, ok := s.locate(o, v.rater(o))
	if !ok {
		return 0
	}
	columns := v.meanings(f.header)
	if !slices.ContainsFunc(columns, func(i int) bool { return schema.Columns[i].numeric() }) {
		return 0
	}
	return len(columns)
}

// plausible reports whether most pairs add up to 100%.
func (m *Matchups) plausible() bool {
	agree, pairs := 0, 0
	for i := range m.Win {
		for j := range i {
			if m.unstated[[2]string{m.Names[i], m.Names[j]}] {
				continue
			}
			if sum := m.Win[i][j] + m.Win[j][i]; sum > 0.8 && sum < 1+mismatch && m.legible(i) && m.legible(j) {
				agree++
			}
			pairs++
		}
	}
	return 2*agree > pairs
}

// legible reports whether all of a name's row could be read as chances.
func (m *Matchups) legible(name int) bool {
	return !slices.ContainsFunc(m.Values[slices.Index(m.Rows, m.Names[name])], func(v Value) bool { return v.State == Bad })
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
	return cells > 0 && 5*neutral >= cells
}
