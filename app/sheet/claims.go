package sheet

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/project"
)

// A column's meaning is found in one way. Its heading suggests some meanings, each with a weight.
// Its values, and the columns beside it, add to each weight or take from it. A meaning that is sure,
// and outweighs the rest, is read. If none is, but some are likely, the designer is asked.

// claim is a meaning that a column may have, with the evidence for it.
type claim struct {
	*sample
	weight weight
	rank   int
	doubt  string
	// rivalled is set if the heading suggests other meanings too.
	rivalled bool
}

// meaning words the claim's column. It tells damage from shots only where a cell has both, as "12x6" does.
func (c *claim) meaning() string {
	if c.column.Key == damageKey && !slices.ContainsFunc(c.figures, func(f figure) bool { return f.shots > 0 }) {
		return c.column.Label
	}
	return c.column.answer()
}

// guessMeanings gives a meaning to each heading for which none was chosen.
func (t *Table) guessMeanings() {
	var open []int
	for i := range t.Headings {
		if h := &t.Headings[i]; h.Column == nil && !h.Chosen {
			h.claims = t.claimsOf(h)
			open = append(open, i)
		}
	}
	t.claimByWord(open)
	t.weighContext()
	for _, i := range open {
		slices.SortStableFunc(t.Headings[i].claims, func(a, b claim) int { return int(cmp.Or(b.weight-a.weight, b.suggested-a.suggested)) })
	}
	open = slices.DeleteFunc(open, func(i int) bool { return len(t.Headings[i].claims) == 0 })
	slices.SortStableFunc(open, func(a, b int) int { return t.Headings[a].claims[0].rank - t.Headings[b].claims[0].rank })
	for _, i := range open {
		t.decide(i)
	}
}

// claimsOf weighs each meaning that a heading suggests, and leaves out those that its values rule out.
func (t *Table) claimsOf(h *Heading) (claims []claim) {
	var suggestions []suggestion
	for _, text := range h.texts {
		if suggestions = t.Schema.vocabulary().lookup(text); len(suggestions) > 0 {
			break
		}
	}
	if len(suggestions) == 0 && len(t.body) > 0 && dissect(t.body[0].At(h.position), false).unit == rpmKey {
		suggestions = t.Schema.vocabulary().lookup(rpmKey) // No other stat has that unit.
	}
	if len(suggestions) == 0 {
		return nil
	}
	figures := t.sampleFigures(h)
	isRivalled := slices.ContainsFunc(suggestions[1:], func(s suggestion) bool { return t.Schema.Columns[s.column].Key != framesKey })
	for _, s := range suggestions {
		column := &t.Schema.Columns[s.column]
		if !column.suitsHeadingUnit(h.unit) || t.isShadowed(column) {
			continue
		}
		if t.says(s.unless) {
			continue
		}
		if s.weight == sure && t.says(s.weaker) {
			s.weight = likely
		}
		c := claim{sample: t.sampleAs(column, h, figures), rank: s.rank, doubt: s.doubt, rivalled: isRivalled}
		c.suggested = s.weight
		if c.weight = s.weight + t.weighValues(&c, h); c.weight >= against {
			claims = append(claims, c)
		} else if h.declined == nil && s.weight > hinted && column.numeric() {
			h.declined = column
		}
	}
	return claims
}

// says reports whether one of some words is in the table's title or headings.
func (t *Table) says(list wordList) bool {
	return list != "" && known().set(list).anyIn(bothWays(t.title+" "+strings.Join(t.headingTexts(anyHeading), " ")))
}

// claimByWord looks for each stat that the table needs and no heading claims, in a heading that has a word for it, as
// "Laser damage" has. If only one has, it claims the stat.
func (t *Table) claimByWord(open []int) {
	if t.Schema.Kind == WaveKind {
		return // Any heading may name a creep.
	}
	for i := range t.Schema.Columns {
		c := &t.Schema.Columns[i]
		if !c.numeric() || c.form != nil || !t.Schema.isNeeded(c) && c.Key != intervalKey && c.Key != bountyKey || t.isSought(c.Key) {
			continue
		}
		var found []int
		for _, h := range open {
			heading := &t.Headings[h]
			rest := slices.DeleteFunc(bothWays(heading.Title), func(word string) bool { return t.isWordFor(word, c) })
			if len(heading.claims) == 0 && t.mentions(heading, c) && !known().asides.anyIn(rest) && !known().measures.anyIn(rest) &&
				!laterItem(heading.Title) && c.suitsHeadingUnit(heading.unit) && slices.ContainsFunc(filledCells(t.sampleFigures(heading)), isFigure) {
				found = append(found, h)
			}
		}
		if len(found) != 1 {
			continue
		}
		h := &t.Headings[found[0]]
		only := claim{sample: t.sampleAs(c, h, t.sampleFigures(h)), rank: 10 * looser, doubt: "no other column looks more like it"}
		if only.weight = likely + weight(oneIf(c.Key != intervalKey)); only.mostlyLegible() && len(only.sizes) > 0 {
			only.suggested, h.claims = only.weight, append(h.claims, only)
		}
	}
}

// isSought reports whether a stat, or another that tells the same of a table, is filled in or has a heading that may give it.
func (t *Table) isSought(key string) bool {
	keys := []string{key}
	if i := slices.IndexFunc(t.Schema.Tells, func(group []string) bool { return group[0] == key }); i >= 0 {
		keys = t.Schema.Tells[i]
	}
	gives := func(c *Column) bool { return c != nil && slices.Contains(keys, c.stat().Key) }
	return slices.ContainsFunc(t.options.Fills, func(f project.Fill) bool { return f.Key == key }) || slices.ContainsFunc(t.Headings, func(h Heading) bool {
		return gives(h.Column) || slices.ContainsFunc(h.claims, func(c claim) bool { return gives(c.column) })
	})
}

// mentions reports whether a heading has a word for a meaning.
func (t *Table) mentions(h *Heading, c *Column) bool {
	return slices.ContainsFunc(bothWays(h.Title), func(word string) bool { return t.isWordFor(word, c) })
}

// isWordFor reports whether a word is a sure one for a meaning. For one that needs a formula, a hint will do.
func (t *Table) isWordFor(word string, c *Column) bool {
	return slices.ContainsFunc(t.Schema.vocabulary()[word], func(s suggestion) bool {
		return t.Schema.Columns[s.column].Key == c.Key && (s.weight == sure || c.Own) && s.doubt == ""
	})
}

func (t *Table) weighValues(c *claim, h *Heading) weight {
	column := c.column
	isExact := compact(h.Title) == compact(column.Key) || h.Title == column.Label
	switch {
	case t.own && isExact && !slices.ContainsFunc(c.sizes, func(v float64) bool { return column.Check(v) != nil }) && c.mostlyLegible():
		return 2 * sure
	case !c.mostlyLegible() && t.Schema.isNeeded(column) && c.suggested == sure:
		c.rank += 10 * looser // If no other column has the stat, the cells that cannot be read are named.
		return neutral
	case !c.mostlyLegible():
		return ruledOut
	case column.Key == tagsKey && !isExact && slices.ContainsFunc(filledCells(c.figures), isFigure):
		return ruledOut // The "Side" of a tank is its armour.
	case column.Type == Tag && c.suggested < sure && !c.isAllWords():
		return ruledOut // "Armour" is a type only if it is all words.
	case column.numeric() && len(c.sizes) == 0 && (column.form != nil || column.Own) && c.suggested < sure:
		return ruledOut
	case column.numeric() && len(c.sizes) == 0:
		c.rank += 10 * looser * oneIf(c.filled == 0 || column.stat().Min > 0)
		return weight(oneIf(c.suggested == likely)) // Every reading of nothing gives the same fights.
	case column.Key == NameKey && c.suggested < sure && nameShare(filledCells(c.figures)) < 1:
		c.rank += looser // "Class" gives way to "Weapon" if its words repeat.
		return column.weigh(c.sample)
	case column.weigh != nil:
		return column.weigh(c.sample)
	}
	return neutral
}

// suitsHeadingUnit reports whether a heading that states a unit may have this meaning: "Damage %" is not damage.
func (c *Column) suitsHeadingUnit(symbol string) bool {
	_, suits := c.places(symbol)
	return symbol == "" || !c.numeric() || suits && (c.symbols != nil || c.Unit != project.Plain)
}

// decide reads a heading by its weightiest claim to a stat that is still free, or marks it to be asked about.
func (t *Table) decide(heading int) {
	h := &t.Headings[heading]
	var free []claim
	for _, c := range h.claims {
		isFree := t.claimant(c.column) < 0
		if isFree && c.weight >= likely && !slices.ContainsFunc(free, c.readsAs) {
			free = append(free, c)
		}
	}
	if len(free) == 0 {
		return
	}
	best := free[0]
	outweighs := len(free) == 1 || best.weight > free[1].weight
	if best.column.numeric() && (best.weight < sure || !outweighs) && !h.hasOneReading(free) {
		h.asked = free
		return
	}
	t.assign(heading, best.column)
	if len(free) > 1 && best.weight == sure && free[1].column.stat().Key == best.column.stat().Key {
		best.doubt = cmp.Or(best.doubt, "it could also be "+fold(free[1].column.answer()))
	}
	if best.doubt != "" {
		t.add(warning(GuessedColumn, best.column.Key, SetColumn, "%s is read as %s: %s", quote(h.Title), fold(best.answer()), best.doubt), h.Cell.Ref)
	}
}

// hasOneReading reports whether several likely meanings came down to one, since they give the same numbers.
func (h *Heading) hasOneReading(free []claim) bool {
	return len(free) == 1 && slices.ContainsFunc(h.claims, func(c claim) bool { return c.column != free[0].column && c.readsAs(free[0]) })
}

// readsAs reports whether two claims give the same stat the same values, as a rate and an interval of 1 do.
func (c claim) readsAs(other claim) bool {
	if c.column.stat().Key != other.column.stat().Key || c.column.volleys != other.column.volleys {
		return false
	}
	for line := range c.values {
		if a, b := c.stat(line), other.stat(line); a != b && (a > 0 || b > 0) {
			return false
		}
	}
	return true
}

// claimant returns the heading that gives a column's stat, or is asked whether it does, or else -1.
func (t *Table) claimant(c *Column) int {
	gives := func(other *Column) bool { return other != nil && other.stat().Key == c.stat().Key }
	return slices.IndexFunc(t.Headings, func(h Heading) bool {
		return gives(h.Column) || len(h.asked) > 0 && gives(h.asked[0].column)
	})
}
