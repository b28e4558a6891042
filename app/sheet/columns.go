package sheet

import (
	"cmp"
	"slices"

	"ballast/app/project"
)

// mapColumns gives each of the sheet's columns its meaning: as chosen, as a stat that
// the project has of its own, or else by the evidence.
func (t *Table) mapColumns() {
	if t.own = t.hasOwnHeadings() && t.hasOwnForm(); !t.own && t.hasEngineForm() {
		t.own, t.forEngine = true, true
	}
	for _, choice := range t.options.Columns {
		t.choose(choice)
	}
	for i := range t.Headings {
		t.Headings[i].Chosen = t.Headings[i].Chosen || t.isOwnSetting(&t.Headings[i])
	}
	t.matchOwnStats()
	t.guessMeanings()
	t.guessNameColumn()
	t.guessGroupColumns()
	t.guessCreepColumns()
	t.findCreepNames()
	t.checkLevelColumn()
}

// Meanings lists those that a column of the table can be given.
func (t *Table) Meanings() []*Column {
	var meanings []*Column
	for i := range t.Schema.Columns {
		if c := &t.Schema.Columns[i]; !t.isShadowed(c) {
			meanings = append(meanings, c)
		}
	}
	for _, stat := range t.roster.Stats {
		if !slices.ContainsFunc(meanings, func(c *Column) bool { return c.Key == stat.Key }) {
			meanings = append(meanings, t.ownColumn(stat))
		}
	}
	return meanings
}

func (t *Table) headingTexts(wanted func(Heading) bool) []string {
	var texts []string
	for _, h := range t.Headings {
		if !h.Cell.Blank() && wanted(h) {
			texts = append(texts, h.Cell.Text)
		}
	}
	return texts
}

func anyHeading(Heading) bool { return true }

func (t *Table) choose(choice project.ColumnChoice) {
	i := slices.IndexFunc(t.Headings, func(h Heading) bool { return fold(h.ID) == fold(choice.Heading) })
	if i < 0 {
		i = slices.IndexFunc(t.Headings, func(h Heading) bool { return fold(t.letter(h.position)) == fold(choice.Heading) })
	}
	meanings := t.Meanings()
	column := slices.IndexFunc(meanings, func(c *Column) bool { return fold(c.Key) == fold(choice.Key) })
	if i < 0 {
		// A column that is gone matters only if a stat was to be read from it.
		n := failure(BadOption, choice.Key, SetColumn, "there is no column %s among %s", quote(choice.Heading), quoteAll(t.headingTexts(anyHeading)))
		n.IsError = column >= 0
		t.add(n)
		return
	}
	h := &t.Headings[i]
	h.Scale, h.Second = cmp.Or(choice.Scale, h.Scale), h.Second || choice.Second
	switch {
	case choice.Key == "":
	case h.Chosen:
		t.add(failure(BadOption, choice.Key, SetColumn, "column %s is given two meanings", quote(choice.Heading)))
	case choice.Key == project.Unused, choice.Key == project.Own:
		h.Chosen, h.Key = true, choice.Key
	case column < 0:
		var keys []string
		for _, c := range meanings {
			keys = append(keys, c.Key)
		}
		t.add(failure(BadOption, "", SetColumn, "%s is not a meaning that a column can have; the nearest is %q",
			quote(choice.Key), project.Nearest(choice.Key, keys)))
	case !project.MayRepeat(choice.Key) && slices.ContainsFunc(t.Headings, func(other Heading) bool { return other.Key == meanings[column].Key }):
		t.add(failure(BadOption, choice.Key, SetColumn, "two columns are chosen for %s", choice.Key))
	default:
		h.Chosen = true
		t.assign(i, meanings[column])
	}
}

func (t *Table) assign(heading int, c *Column) {
	h := &t.Headings[heading]
	h.Key, h.Column = c.Key, c
	if c.Own {
		t.kept = append(t.kept, heading)
	} else {
		t.holders[c.stat().Key] = append(t.holders[c.stat().Key], heading)
	}
}

// isFree reports whether nothing has been chosen, found or asked for the heading.
func (h *Heading) isFree() bool { return h.Column == nil && !h.Chosen && h.asked == nil }

// guessNameColumn takes the first unread column with the most different words in it, if no heading says "name".
func (t *Table) guessNameColumn() {
	if t.Schema.Index(NameKey) < 0 || t.Has(NameKey) {
		return
	}
	best, most := -1, 0.0
	for i := range t.Headings[:min(len(t.Headings), headerWidth)] {
		h := &t.Headings[i]
		if !h.isFree() && h.Key != idKey {
			continue
		}
		cells := filledCells(t.sampleFigures(h))
		if names := nameShare(cells) * float64(len(cells)); names > most {
			best, most = i, names
		}
	}
	if best < 0 || t.Headings[best].Key == idKey {
		return // An id that is a word names its row.
	}
	t.assign(best, t.Schema.column(NameKey))
	// A blank corner is usual, and "---" is how Unreal heads the names.
	if h := t.Headings[best]; compact(h.Cell.Text) != "" && len(h.claims) == 0 {
		t.add(warning(GuessedColumn, NameKey, SetColumn, "the names are taken from %s", quote(h.Cell.Text)), h.Cell.Ref)
	}
}

// doubtAbout says which meaning a heading suggested and did not get, and why. It is empty if there was none.
func (t *Table) doubtAbout(h *Heading) (doubt, key string) {
	for _, c := range h.claims {
		if !c.column.numeric() || c.column.beside != "" && c.column.Own {
			continue
		}
		label := fold(c.column.stat().Label)
		if rival := t.claimant(c.column); rival >= 0 {
			return "it could be " + label + ", but that is read from " + quote(t.Headings[rival].Title), c.column.Key
		}
		if c.weight < c.suggested {
			return "its values do not look like " + c.column.inWords(), c.column.Key
		}
		return "it may be " + label, c.column.Key
	}
	if h.declined != nil {
		return "its values do not look like " + h.declined.inWords(), h.declined.Key
	}
	return "", ""
}

// inWords says what a column's values would be.
func (c *Column) inWords() string {
	if c.Unit == project.Percent && c.Max == 1 && !c.Own {
		return "a chance"
	}
	return fold(c.Label)
}
