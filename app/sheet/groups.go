package sheet

import (
	"regexp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// A cell in a table of waves may name its creeps and count them: "8 Goblins, Orc x2". Each group becomes a row.

// listedGroup is one of the groups that a cell lists.
type listedGroup struct {
	creep, count string
	// index is its place among the cell's groups, and countAt that of the count in the cell's text.
	index, countAt int
}

var (
	groupItem = regexp.MustCompile(`[^,;+&/\n，、；]+`)
	// countFirst matches "5 Goblin" and "5x Goblin", and countLast "Goblin x5", "Goblin: 5" and "Goblin (5)".
	countFirst = regexp.MustCompile(`^\s*(?P<count>\d+)(?:\s*[xX]\s+|\s*[×*]\s*|x|\s+)(?P<creep>\pL.*?)\s*$`)
	countLast  = regexp.MustCompile(`^\s*(?P<creep>\pL.*?)(?:\s+[xX]|\s*[×*:：(]x?)\s*(?P<count>\d+)\)?\s*$`)
	// countLastUnspaced matches "ゴブリンx5".
	countLastUnspaced = regexp.MustCompile(`^\s*(?P<creep>[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]+)[xX](?P<count>\d+)\s*$`)
)

// groupsIn returns the groups that a text lists, or nil if any part of it is something else.
func groupsIn(text string) (groups []listedGroup) {
	patterns := []*regexp.Regexp{countFirst, countLast, countLastUnspaced}
	for i, span := range groupItem.FindAllStringIndex(text, -1) {
		item := text[span[0]:span[1]]
		matching := slices.IndexFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(item) })
		if matching < 0 {
			return nil
		}
		pattern := patterns[matching]
		parts, count := pattern.FindStringSubmatch(item), pattern.SubexpIndex("count")
		groups = append(groups, listedGroup{
			creep: tidyLine(parts[pattern.SubexpIndex("creep")]), count: parts[count],
			index: i, countAt: span[0] + pattern.FindStringSubmatchIndex(item)[2*count],
		})
	}
	return groups
}

// listsGroups reports whether most of a column's cells list groups. "30 s" and "50 gold" are none.
func (t *Table) listsGroups(h *Heading) bool {
	cells, listing := filledCells(t.sampleFigures(h)), 0
	for _, cell := range cells {
		groups := groupsIn(cell.Text)
		listing += oneIf(len(groups) > 0 && usualSymbol(groups[0].creep) != "s" && t.couldNameCreep(groups[0].creep))
	}
	return 2*listing > len(cells)
}

// guessGroupColumns takes the columns whose cells list groups, in a table of waves that has no other counts.
func (t *Table) guessGroupColumns() {
	if t.Schema.Kind != WaveKind || t.Has(countKey) && !t.listsGroups(t.heading(countKey)) {
		return
	}
	for i := range t.Headings {
		h := &t.Headings[i]
		isOpen := h.isFree() && t.couldNameCreep(h.Title) || !h.Chosen && (h.Key == creepKey || h.Key == countKey)
		if isOpen && t.listsGroups(h) {
			t.holders[h.Key] = slices.DeleteFunc(t.holders[h.Key], func(holder int) bool { return holder == i })
			t.assign(i, t.column(project.CreepCount))
		}
	}
}

// matchPlurals reads "Goblins" as the Goblin, if the design or another cell has that creep.
func (t *Table) matchPlurals(creeps []project.Creep) {
	names := project.Names(creeps)
	for _, row := range t.Rows {
		if row.listed != nil {
			names = append(names, row.listed.creep)
		}
	}
	inDesign, isCreep := foldedSet(names[:len(creeps)]), foldedSet(names)
	for _, row := range t.Rows {
		if g := row.listed; g != nil && !inDesign[fold(g.creep)] && isCreep[fold(strings.TrimSuffix(g.creep, "s"))] {
			g.creep = strings.TrimSuffix(g.creep, "s")
		}
	}
}

// writeListedCount changes one count in a cell that lists groups, and keeps any that were changed before it.
func (u *updater) writeListedCount(c Change, row *Row, count float64) {
	cell := row.line.At(row.creep.position)
	if i := slices.IndexFunc(u.edits, func(e grid.Edit) bool { return e.Ref == cell.Ref }); i >= 0 {
		cell.Text = u.edits[i].Text
		u.edits = slices.Delete(u.edits, i, i+1)
	}
	g := groupsIn(cell.Text)[row.listed.index]
	u.write([]Change{c}, grid.Edit{Ref: cell.Ref, Text: cell.Text[:g.countAt] + project.Decimal(count) + cell.Text[g.countAt+len(g.count):]})
}
