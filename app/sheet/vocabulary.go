package sheet

import (
	"slices"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// weight measures the evidence that a column has some meaning. Its heading gives the first part, and its values add to it.
type weight int

// What a heading gives.
const (
	hinted weight = iota // the column is pointed out
	likely               // it is asked about
	sure                 // it is read, unless another meaning weighs as much
)

// suggestion is a meaning that a heading suggests.
type suggestion struct {
	column int // in the schema
	weight weight
	// rank is lower for a better fit. It settles which of two columns is read.
	rank int
	// doubt is the warning that goes with it, if any.
	doubt string
	// unless has the words that, said anywhere in the table, rule it out.
	unless wordList
	// weaker has those that make it only likely.
	weaker wordList
}

// looser is added to the rank for each liberty that is taken with a heading.
const looser = 100_000

// inPart is how many liberties it counts as to pass over words that are not known.
const inPart = 3

// vocabulary gives what each heading suggests for one kind of table. A heading is there in its compact
// form and, if it is several English words, also by those words [inAnyOrder].
type vocabulary map[string][]suggestion

// newVocabulary takes a schema's headings from the vocabulary file. A column's key and
// label are its best headings, and sure ones unless the file says otherwise.
func newVocabulary(s *Schema) vocabulary {
	const ranksInEntry = 100
	v := vocabulary{}
	for e, entry := range known().headings {
		for w, meanings := range []string{hinted: entry.Hint, likely: entry.Maybe, sure: entry.Sure} {
			for meaning := range strings.FieldsSeq(meanings) {
				kind, key, _ := strings.Cut(meaning, ".")
				if kind != s.Kind || s.Index(key) < 0 {
					continue
				}
				for language, headings := range entry.In {
					for i, heading := range headings.items() {
						rank := (e+1)*ranksInEntry + i
						v.addHeading(heading, language == "en", suggestion{column: s.Index(key), weight: weight(w), rank: rank, doubt: entry.Doubt, unless: entry.Unless, weaker: entry.Weaker})
					}
				}
			}
		}
	}
	for i, c := range s.Columns {
		if c.Key == project.CreepCount {
			continue // Such a column is headed by its creep's name.
		}
		v.addHeading(c.Key, true, suggestion{column: i, weight: sure})
		v.addHeading(c.Label, true, suggestion{column: i, weight: sure})
	}
	delete(v, "")
	return v
}

func (v vocabulary) addHeading(heading string, isEnglish bool, s suggestion) {
	all := words(heading)
	v.add(strings.Join(all, ""), s)
	if isEnglish && len(all) > 1 {
		v.add(inAnyOrder(known().glossary.english(all)), s)
	}
}

func (v vocabulary) add(key string, s suggestion) {
	if i := slices.IndexFunc(v[key], func(old suggestion) bool { return old.column == s.column }); i < 0 {
		v[key] = append(v[key], s)
	} else if s.rank > 0 {
		v[key][i].rank = min(v[key][i].rank, s.rank)
	}
}

// lookup tries a heading as it is, and then with ever more left out: its unit, filler words, a word
// such as "max", what stands before a dot or in brackets. Before the last two, it tries the English for
// its words. Each meaning comes with its best fit.
func (v vocabulary) lookup(heading string) (found []suggestion) {
	const longest = 80
	if len(heading) > longest || !strings.ContainsFunc(heading, unicode.IsLetter) {
		return nil
	}
	add := func(more []suggestion, liberties int, doubt string) {
		for _, s := range more {
			if !slices.ContainsFunc(found, func(old suggestion) bool { return old.column == s.column }) {
				s.rank, s.doubt = s.rank+liberties*looser, max(s.doubt, doubt)
				found = append(found, s)
			}
		}
	}
	bare, _ := cutUnit(heading)
	if known().unrelated.whole[strings.Join(bare, "")] {
		return nil
	}
	all, plain := words(heading), known().fillers.takenFrom(bare)
	asWritten := func(words []string) string { return strings.Join(words, "") }
	for _, way := range []struct {
		all, bare []string
		key       func([]string) string
	}{{all, bare, asWritten}, {known().glossary.english(all), known().glossary.english(bare), inAnyOrder}} {
		unfilled := known().fillers.takenFrom(way.bare)
		for _, try := range []struct {
			words     []string
			liberties int
		}{{way.all, 0}, {way.bare, 0}, {known().fillers.takenFrom(way.all), 1}, {unfilled, 1}, {known().caps.takenFrom(unfilled), 2}} {
			// "Max damage" ends a range only beside a least damage, so a hint does not end the search.
			if add(v[way.key(try.words)], try.liberties, ""); slices.ContainsFunc(found, isMoreThanHint) {
				return found
			}
		}
	}
	for _, s := range v[strings.Join(known().floors.takenFrom(plain), "")] {
		s.weight = hinted
		add([]suggestion{s}, 2, "")
	}
	if len(found) > 0 {
		return found
	}
	if i := strings.IndexByte(heading, '.'); i > 0 && !strings.Contains(heading, ". ") && !laterItem(heading[:i]) && !known().asides.anyIn(words(heading[:i])) {
		add(v.lookup(heading[i+1:]), 1, "")
	}
	if i := strings.IndexAny(heading, "([（"); i > 0 && len(found) == 0 && !laterItem(heading) && !strings.Contains(heading, "].") {
		add(v.lookup(heading[:i]), inPart, "what is in brackets was not taken into account")
	}
	if i := strings.IndexFunc(heading, isUnspaced); i >= 0 && len(found) == 0 { // It may be in two languages.
		for _, word := range plain {
			add(v[word], inPart, "only part of the heading is known")
		}
	}
	return found
}

func isMoreThanHint(s suggestion) bool { return s.weight > hinted }

// laterItem reports whether a heading is that of an item of a JSON list, other than its first.
func laterItem(heading string) bool {
	_, index, _ := strings.Cut(heading, "[")
	return index != "" && index[0] >= '1' && index[0] <= '9'
}

// meanings lists, once each, the first meaning that each heading of a line suggests.
func (v vocabulary) meanings(line grid.Line) (columns []int) {
	for _, cell := range line.Cells[:min(len(line.Cells), headerWidth)] {
		found := v.lookup(cell.Text)
		best := -1
		for i, s := range found {
			if len(cell.Text) > 1 && !slices.Contains(columns, s.column) && (best < 0 || s.weight > found[best].weight) {
				best = i
			}
		}
		if best >= 0 {
			columns = append(columns, found[best].column)
		}
	}
	return columns
}

// rater counts the headings that the schema or the designer knows. Failing
// any, the first full line of words will do, so that meanings can be chosen.
func (v vocabulary) rater(o Options) rater {
	const perHeading = 10
	chosen := map[string]bool{}
	for _, c := range o.Columns {
		if len(v.lookup(c.Heading)) == 0 {
			chosen[fold(c.Heading)] = true
		}
	}
	return func(lines []grid.Line) int {
		line, score := lines[0], 0
		if len(line.Cells) < 2 || line.Sideways && len(lines) < 2 {
			return 0
		}
		figures := 0
		for _, cell := range line.Cells[:min(len(line.Cells), headerWidth)] {
			if len(chosen) > 0 && chosen[fold(cell.Text)] {
				score += perHeading
			}
			if isFigure(cell) {
				figures++
			}
		}
		if 2*figures >= min(len(line.Cells), headerWidth) && score == 0 {
			return 0 // It is a row of values, even if its name is like a heading.
		}
		if len(lines) > 1 && len(line.Cells) >= len(lines[1].Cells)-1 && figures == 0 {
			score++
		}
		score += perHeading * len(v.meanings(line))
		if v[waveKey] != nil && figures == 0 && startWithWaves(lines[1:]) {
			score += 2 * perHeading
		}
		if line.Sideways && score < 2*perHeading && o.Orientation == project.GuessOrientation {
			return min(score, 1) // One heading alone may well be a name.
		}
		return score
	}
}
