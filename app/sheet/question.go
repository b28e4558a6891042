package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
)

// Question is what only the designer can say about a sheet. Its note has the words.
type Question struct {
	Answers []Answer
	// Typed is set if a number of her own will do too, and Type then gives the choice that it makes.
	Typed *project.Quantity
	Type  func(float64) Options
}

// Answer is one way to read what is in doubt.
type Answer struct {
	Text string
	// Example shows one of the sheet's rows as it would then be read.
	Example string
	// Choice is to be laid over the options; see [project.Reading.With].
	Choice Options
}

// Questions returns the notes that ask something.
func (ns Notes) Questions() Notes {
	return slices.DeleteFunc(slices.Clone(ns), func(n Note) bool { return n.Question == nil })
}

func question(key string, q *Question, format string, args ...any) Note {
	n := failure(Asked, key, NoRemedy, format, args...)
	n.Question = q
	return n
}

func meaningChoice(h *Heading, key string) Options {
	return Options{Columns: []project.ColumnChoice{{Heading: h.ID, Key: key, Scale: h.Scale, Second: h.Second}}}
}

// askMeanings asks about each column whose evidence left it open.
func (t *Table) askMeanings() {
	for i := range t.Headings {
		h := &t.Headings[i]
		if !h.IsAsked() {
			continue
		}
		row, q := t.tellingRow(h), &Question{}
		written := quote(new(dissect(row.Cell(*h), false)).shown())
		for _, c := range h.asked {
			q.Answers = append(q.Answers, Answer{c.answer(), t.example(row, h, c.notation), meaningChoice(h, c.column.Key)})
		}
		kept := fmt.Sprintf("%s keeps %s", row.Name, written)
		if t.Schema.hasFormulas() {
			kept += ", for formulas to use"
		}
		q.Answers = append(q.Answers, Answer{"Something else: a stat of my own", kept, meaningChoice(h, project.Own)})
		t.add(question(h.asked[0].column.Key, q, "what is %s?", quote(h.Title)), h.Cell.Ref)
	}
}

func (c *claim) answer() string {
	if c.column.Unit == project.Seconds && c.scale == project.OutOfThousand {
		return c.column.stat().Label + ", in milliseconds"
	}
	return c.meaning()
}

// tellingRow returns the first row whose number under a heading is not 0 or 1, which every reading may agree on.
func (t *Table) tellingRow(h *Heading) *Row {
	for i := range t.Rows {
		f := dissect(t.Rows[i].Cell(*h), h.Second)
		if v := f.numeral.point + f.numeral.comma; f.isNumber() && v != 0 && f.numeral.point != 1 && (f.shots > 0 || h.asked == nil || h.asked[0].column.volleys == noVolleys) {
			return &t.Rows[i]
		}
	}
	return &t.Rows[0]
}

// example shows a row's cell as a notation reads it: `Well: "1.7" gives attack interval 0.588 s`.
func (t *Table) example(row *Row, h *Heading, n notation) string {
	f := n.dissect(row.Cell(*h))
	v, _ := n.read(&f)
	stat := n.column.stat()
	return fmt.Sprintf("%s: %s gives %s %s", row.Name, quote(f.shown()), fold(stat.Label), showStat(stat, v))
}

// askForColumn asks where a stat is that the sheet has no known heading for. The answers are
// the likeliest columns of numbers, and one value for every row.
func (t *Table) askForColumn(c *Column) {
	const mostOffered = 4
	var candidates []*Heading
	for i := range t.Headings {
		h := &t.Headings[i]
		if h.Chosen || h.IsAsked() || h.Column != nil && (!h.Column.Own || t.Schema.Index(h.Key) >= 0) {
			continue
		}
		if s := t.sampleAs(c, h, t.sampleFigures(h)); s.mostlyLegible() && len(s.sizes) > 0 && !s.countsUp() {
			candidates = append(candidates, h)
		}
	}
	isLikely := func(h *Heading) bool {
		return t.mentions(h, c) || known().dps.whole[compact(h.Title)] && c.Key == damageKey
	}
	slices.SortStableFunc(candidates, func(a, b *Heading) int { return oneIf(isLikely(b)) - oneIf(isLikely(a)) })
	isOfWeapons := c.Key == hpKey && t.Schema.hasFormulas() && t.isSought(damageKey)
	if isOfWeapons { // Numbers that one shot would wipe out are hardly hit points.
		shot := t.typical(damageKey)
		candidates = slices.DeleteFunc(candidates, func(h *Heading) bool {
			return !isLikely(h) && t.sampleAs(c, h, t.sampleFigures(h)).median() < shot
		})
	}
	q := &Question{Typed: &c.Quantity, Type: func(v float64) Options { return Options{Fills: []project.Fill{{Key: c.Key, Value: v}}} }}
	label, row := fold(c.Label), &t.Rows[0]
	for _, h := range candidates[:min(len(candidates), mostOffered)] {
		n := notation{column: c, mark: cmp.Or(t.Decimal, project.DecimalPoint)}
		answer := Answer{"The column " + quote(h.Title), t.example(t.tellingRow(h), h, n), meaningChoice(h, c.Key)}
		if c.Key == damageKey && known().dps.whole[compact(h.Title)] {
			answer.Text, answer.Choice = answer.Text+", as one hit a second", answer.Choice.With(t.oneHitASecond())
		}
		q.Answers = append(q.Answers, answer)
	}
	usual := t.usualValue(c)
	place := len(q.Answers)
	if isOfWeapons && !slices.ContainsFunc(candidates, isLikely) {
		place = 0
	}
	q.Answers = slices.Insert(q.Answers, place, Answer{
		"The same for every row: " + c.Format(usual), fmt.Sprintf("%s gets %s for %s, as all the others do", row.Name, c.Format(usual), label), q.Type(usual),
	})
	n := question(c.Key, q, "no %s column was found among %s. What is to be taken for it?", label, quoteAll(t.headingTexts(anyHeading)))
	if isOfWeapons {
		n.Text += " For a list of weapons, that is the target's HP."
	}
	n.Cause, n.Remedy = NoColumn, SetColumn
	t.add(n)
}

// oneHitASecond is the choice that sets the table's own pace aside, so that damage a second may stand for that of a hit.
func (t *Table) oneHitASecond() (o Options) {
	pace := t.column(rpmKey).stat()
	if h := t.claimant(t.column(pace.Key)); h >= 0 {
		o = meaningChoice(&t.Headings[h], project.Own)
	}
	if pace.Default != 1 {
		o.Fills = []project.Fill{{Key: pace.Key, Value: 1}}
	}
	return o
}

// usualValue is the value to offer for a stat that has no column. Hit points and damage
// grow tenfold until they suit the other of the two, so that a kill takes a few hits.
func (t *Table) usualValue(c *Column) float64 {
	const mostHits = 30
	usual, least := math.Max(c.Default, c.Span.Min), 0.0
	switch c.Key {
	case hpKey:
		least = t.typical(damageKey)
	case damageKey:
		least = t.typical(hpKey) / mostHits
	}
	for usual > 0 && usual <= least && 10*usual <= c.Max {
		usual *= 10
	}
	return usual
}

// typical is the median of the column that surely holds a stat, or 0 if there is none.
func (t *Table) typical(key string) float64 {
	s := t.surest(key, -1)
	if s == nil || len(s.sizes) == 0 {
		return 0
	}
	return s.median()
}

// mostTiles is the largest median distance that is taken for tiles without asking.
const mostTiles = 15

// askForTileSize asks about distances that are too large to be tiles, and reports whether it did.
func (t *Table) askForTileSize() bool {
	for i := range t.Headings {
		h := &t.Headings[i]
		if h.Column == nil || !h.Column.inTiles || t.options.Tile > 0 {
			continue
		}
		s := t.sampleAs(h.Column, h, t.sampleFigures(h))
		if len(s.sizes) == 0 || s.median() <= mostTiles && h.unit != "px" {
			continue
		}
		q := &Question{Typed: &project.TileSize, Type: func(v float64) Options { return Options{Tile: v} }}
		for _, size := range []float64{16, 32, 64, 1} {
			n, text := s.notation, "A tile is "+project.Decimal(size)+" wide"
			if n.tile = size; size == 1 {
				text = "They are tiles already"
			}
			if s.most()/size <= h.Column.Max {
				q.Answers = append(q.Answers, Answer{text, t.example(t.tellingRow(h), h, n), q.Type(size)})
			}
		}
		t.add(question(h.Key, q, "%s seems to be in pixels, and Ballast counts in tiles. What is the tile size?", quote(h.Title)), h.Cell.Ref)
		return true
	}
	return false
}
