package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// guess says which of [Kinds] the sheet holds. In doubt, it is classes.
func (s *Source) guess(o Options, remembered project.Sheets) string {
	_, hasTurrets := remembered.Mapping(TurretKind)
	_, hasClasses := remembered.Mapping(ClassKind)
	classes := s.fit(ClassSchema, o)
	// A table with all that classes need is something else only if it says so outright.
	leastSigns := 1
	if classes.isComplete && classes.known > 2 {
		leastSigns = 2
	}
	kind, best := ClassKind, classes
	for _, other := range Kinds[1:] {
		expected := 2 * oneIf(other.Key == CreepKind && hasTurrets && !hasClasses) // A game whose turrets have been read has creeps.
		mostFromValues := oneIf(other.Key == CreepKind)
		if other.Schema == nil || leastSigns > 1 && signsOf(other.Key, classes.said)+expected+mostFromValues < leastSigns {
			continue
		}
		fit := s.fit(other.Schema, o)
		fit.signs += expected
		if other.Key == TurretKind && classes.hasHP && !fit.shoots {
			continue // They are the monsters in a tower.
		}
		if fit.isComplete && fit.signs >= leastSigns && (fit.beats(best) || fit.isTitled || !best.isComplete && fit.signs > 1) {
			kind, best = other.Key, fit
		}
	}
	// A chart may have a type called "Armour" or "Power", but hardly two such.
	const sureFit = 3
	switch {
	case best.known >= sureFit || kind != ClassKind && best.signs > 1 || classes.hasHP && classes.known > 1:
	case s.matchups(o).evidence.convincing():
		return MatchupKind
	case s.isTypeChart(o):
		return BonusKind
	}
	return kind
}

// fit is how well a sheet suits one kind of table.
type fit struct {
	// known counts the headings that the kind knows, and signs weighs the words that tell of it.
	known, signs int
	// isComplete is set if the headings are all that the kind is told by.
	isComplete, hasHP bool
	// shoots is set if there is a range, or a reload and a price.
	shoots bool
	// isTitled is set if the name of the file or the sheet says what it holds, and the headings bear that out.
	isTitled bool
	// said has the words of the headings, of any title, and of the names of the sheet and the file.
	said []string
}

func (f fit) beats(other fit) bool { return f.known+f.signs > other.known+other.signs }

func signsOf(kind string, said []string) int {
	signs := known().signs[kind]
	return 2*oneIf(signs.strong.anyIn(said)) + oneIf(signs.weak.anyIn(said)) - 2*oneIf(signs.against.anyIn(said))
}

func (s *Source) fit(schema *Schema, o Options) fit {
	v := schema.vocabulary()
	f, ok := s.locate(o, v.rater(o))
	if !ok {
		return fit{}
	}
	result := fit{said: bothWays(s.Title() + " " + f.Grid().Name), known: len(v.meanings(f.header))}
	if f.Grid().Name == grid.AllLists && len(f.body) > 0 {
		result.said = append(result.said, words(cut(f.body[0].Cells[0].Text, project.MaxName))...) // It names the first list.
	}
	var columns []int
	headings := map[string]grid.Cell{} // by the keys that they suggest
	for _, line := range append(slices.Clone(f.above), f.header) {
		for _, cell := range line.Cells[:min(len(line.Cells), headerWidth)] {
			result.said = append(result.said, bothWays(cut(cell.Text, project.MaxName))...)
		}
	}
	for _, cell := range f.header.Cells[:min(len(f.header.Cells), headerWidth)] {
		for _, suggested := range v.lookup(cell.Text) {
			columns = append(columns, suggested.column)
			key := schema.Columns[suggested.column].Key
			if key == "lives" && suggested.weight == hinted {
				key = damageKey
			}
			headings[key] = cell
		}
	}
	for _, c := range o.Columns {
		if i := schema.Index(c.Key); i >= 0 && !slices.Contains(columns, i) {
			columns, result.known = append(columns, i), result.known+1
		}
	}
	if schema.Kind == WaveKind && startWithWaves(f.body) {
		columns, result.said = append(columns, schema.Index(waveKey)), append(result.said, waveKey)
	}
	has := func(key string) bool {
		isFilled := slices.ContainsFunc(o.Fills, func(f project.Fill) bool { return f.Key == key })
		return isFilled || slices.ContainsFunc(columns, func(i int) bool { return schema.Columns[i].stat().Key == key })
	}
	result.signs = signsOf(schema.Kind, result.said)
	if _, hasDamage := headings[damageKey]; hasDamage && schema.Kind == CreepKind {
		result.signs += f.creepSigns(headings)
	}
	result.isComplete = !slices.ContainsFunc(schema.Tells, func(group []string) bool { return !slices.ContainsFunc(group, has) })
	result.hasHP, result.shoots = has(hpKey), has("range") || has(reloadKey) && has(priceKey)
	result.isTitled = known().signs[schema.Kind].strong.anyIn(words(s.Title()+" "+f.Grid().Name)) && schema.Kind == TurretKind && has("range") && result.signs > 2
	if schema.Kind == WaveKind && has(waveKey) || schema.Kind == TurretKind && has("range") && result.signs > 1 {
		result.isComplete = true // Its counts may be in a column for each creep, and its damage in another table.
	} else if !slices.ContainsFunc(columns, func(i int) bool { return schema.Columns[i].numeric() }) {
		return fit{said: result.said}
	}
	return result
}

// creepSigns is what the values add to the signs that a table with damage is of creeps. These mostly take 1 or 2 lives,
// and walk at a speed such as 0.8 for a bounty. A role-playing game's monsters have a defence, and a whole speed.
func (f *Found) creepSigns(headings map[string]grid.Cell) int {
	share := func(heading grid.Cell, is func(v float64) bool) float64 {
		lines, count := f.body[:min(len(f.body), sampleLines)], 0
		for _, line := range lines {
			n := newNumeral(strings.TrimSpace(line.At(f.header.Position(heading)).Text))
			count += oneIf(n.valid() && is(cmp.Or(n.point, n.comma)))
		}
		return float64(count) / float64(max(1, len(lines)))
	}
	_, hasBounty := headings[bountyKey]
	_, hasArmour := headings["armour"]
	switch {
	case share(headings[damageKey], func(v float64) bool { return v == 1 || v == 2 }) > 0.5:
		return 1
	case share(headings["speed"], func(v float64) bool { return v != math.Trunc(v) }) > 0:
		return oneIf(hasBounty)
	}
	return -oneIf(hasArmour)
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
	neutral, bad, cells := 0, 0, 0
	for _, v := range slices.Concat(c.Values...) {
		if v.Number > largest {
			return false
		}
		if cells++; v.State != Bad && v.Number == project.MultiplierField.Default {
			neutral++
		}
		bad += oneIf(v.State == Bad)
	}
	wordColumns := len(c.header.Cells) - len(c.Columns) // One names the rows, and another may have remarks.
	return wordColumns <= 2 && len(c.Rows) > 1 && len(c.Columns) > 1 && 5*neutral >= cells && 3*bad < cells
}
