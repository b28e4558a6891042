package sheet

import (
	"slices"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// spellings brings the forms of a word together.
var spellings = map[string]string{
	"armor": "armour", "defense": "defence", "dmg": "damage", "atk": "attack", "atks": "attacks", "spd": "speed",
	"critical": "crit", "mult": "multiplier", "minimum": "min", "maximum": "max",
	"sec": "s", "secs": "s", "second": "s", "seconds": "s", "millis": "ms", "milliseconds": "ms",
}

// fillers are words that add nothing to a heading's meaning.
var fillers = foldedSet(strings.Fields("base avg average stats stat unit value initial starting in s ms pts pct percent x"))

// words splits a heading: "maxHP (per sec)" is max, hp, per, s.
func words(heading string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range heading {
		switch {
		case r == '/':
			spaced.WriteString(" per ")
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			spaced.WriteByte(' ')
		default:
			if unicode.IsUpper(r) && unicode.IsLower(last) {
				spaced.WriteByte(' ')
			}
			spaced.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	all := strings.Fields(spaced.String())
	for i, word := range all {
		if usual, ok := spellings[word]; ok {
			all[i] = usual
		}
	}
	return all
}

func compact(heading string) string { return strings.Join(words(heading), "") }

// meaning is what a heading is taken for.
type meaning struct {
	column int
	// rank is lower for a better fit.
	rank int
	// doubt is the warning that goes with it, if any.
	doubt string
}

// looser is added to the rank for each liberty that is taken with a heading.
const looser = 1000

// vocabulary gives the meaning of each compact heading.
type vocabulary map[string]meaning

func (s *Schema) vocabulary() vocabulary {
	v := vocabulary{}
	for i, c := range s.Columns {
		sure := append([]string{c.Key, c.Label}, c.Headings...)
		for rank, heading := range slices.Concat(sure, c.Doubtful) {
			m := meaning{column: i, rank: rank}
			if rank >= len(sure) {
				m.doubt = c.Doubt
			}
			if _, taken := v[compact(heading)]; !taken {
				v[compact(heading)] = m
			}
		}
	}
	delete(v, "")
	return v
}

// lookup tries a heading as it is, without filler words, and without a remark in brackets.
func (v vocabulary) lookup(heading string) (meaning, bool) {
	const longest = 80
	if len(heading) > longest || !strings.ContainsFunc(heading, unicode.IsLetter) {
		return meaning{}, false
	}
	all := words(heading)
	if m, ok := v[strings.Join(all, "")]; ok {
		return m, true
	}
	isRate := slices.Contains(all, "per")
	if m, ok := v[strings.Join(slices.DeleteFunc(all, func(word string) bool { return fillers[word] }), "")]; ok {
		m.rank += looser
		return m, true
	}
	if i := strings.IndexAny(heading, "(["); i > 0 && !isRate {
		m, ok := v.lookup(heading[:i])
		m.rank, m.doubt = m.rank+2*looser, "what is in brackets was not taken into account"
		return m, ok
	}
	return meaning{}, false
}

// meanings lists, once each, the columns that a line would be the headings of.
func (v vocabulary) meanings(line grid.Line) []int {
	var columns []int
	for _, cell := range line.Cells[:min(len(line.Cells), headerWidth)] {
		if m, ok := v.lookup(cell.Text); ok && !slices.Contains(columns, m.column) {
			columns = append(columns, m.column)
		}
	}
	return columns
}

// rater counts the headings that the schema or the designer knows. Failing
// any, the first full line of words will do, so that meanings can be chosen.
func (v vocabulary) rater(o Options) rater {
	chosen := map[string]bool{}
	for _, c := range o.Columns {
		if _, usual := v.lookup(c.Heading); !usual {
			chosen[fold(c.Heading)] = true
		}
	}
	return func(lines []grid.Line) int {
		line, score := lines[0], 0
		if len(line.Cells) < 2 {
			return 0
		}
		if line.Sideways && len(lines) < 2 {
			return 0
		}
		for _, cell := range line.Cells[:min(len(line.Cells), headerWidth)] {
			if len(chosen) > 0 && chosen[fold(cell.Text)] {
				score += 10
			}
		}
		if len(lines) > 1 && len(line.Cells) >= len(lines[1].Cells)-1 && !slices.ContainsFunc(line.Cells, isFigure) {
			score++
		}
		if score += 10 * len(v.meanings(line)); line.Sideways && score < 20 && o.Orientation == project.GuessOrientation {
			return min(score, 1) // One heading alone may well be a name.
		}
		return score
	}
}
