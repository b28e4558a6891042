package sheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/rules"
)

// A column of classes that is no built-in stat is kept as a stat of the designer's own.

// ownHeading returns the heading that holds a stat of the designer's own, or -1.
func (t *Table) ownHeading(key string) int {
	for _, h := range t.kept {
		if t.Headings[h].Key == key {
			return h
		}
	}
	return -1
}

// isShadowed reports whether the project has put a meaning's key to a use of its own.
func (t *Table) isShadowed(c *Column) bool {
	i := project.Index(t.roster.Stats, c.Key)
	if c.Own {
		return i >= 0 && t.roster.Stats[i].Kind == project.TextStat || i < 0 && !t.roster.CanName(c.Key, rules.StatKey)
	}
	return i >= 0
}

// matters reports whether fights may depend on a column.
func (t *Table) matters(c *Column) bool {
	if !c.Own {
		return c.Key != string(project.Cost)
	}
	return t.Schema.Index(c.Key) >= 0 || project.Index(t.roster.Stats, c.Key) >= 0 && t.roster.Reads(c.Key)
}

// ownColumn describes a column that holds a stat of the designer's own.
func (t *Table) ownColumn(stat project.OwnStat) *Column {
	if i := t.Schema.Index(stat.Key); i >= 0 && t.Schema.Columns[i].Own && stat.Kind != project.TextStat {
		return &t.Schema.Columns[i]
	}
	c := &Column{Quantity: stat.Quantity(), Type: Number, Own: true}
	if stat.Kind == project.TextStat {
		c.Type = Prose
	}
	return c
}

// matchOwnStats gives each stat that the project has of its own to the column with its key, its label or its former heading.
func (t *Table) matchOwnStats() {
	if len(t.roster.Stats) == 0 {
		return
	}
	for _, same := range []func(string) string{fold, compact} {
		stats := map[string]project.OwnStat{}
		for _, stat := range slices.Backward(t.roster.Stats) {
			// Beside a column with the stat's key, one with its label or former heading is something else.
			if !slices.ContainsFunc(t.Headings, func(h Heading) bool { return fold(labelFor(&h)) == fold(stat.Key) }) {
				stats[same(stat.Title())] = stat
				stats[same(cmp.Or(stat.Heading, stat.Key))] = stat
			}
			stats[same(stat.Key)] = stat
		}
		for i := range t.Headings {
			h := &t.Headings[i]
			if stat, found := stats[same(labelFor(h))]; found && h.isFree() && t.ownHeading(stat.Key) < 0 && !t.isBuiltInHeading(h, stat) {
				t.assign(i, t.ownColumn(stat))
			}
		}
	}
}

// isBuiltInHeading reports whether a heading is that of a built-in stat, and only loosely like that of
// another stat: "Damage" is not the "Damage %" that was kept beside it.
func (t *Table) isBuiltInHeading(h *Heading, stat project.OwnStat) bool {
	return fold(labelFor(h)) != fold(stat.Title()) && fold(labelFor(h)) != fold(stat.Key) &&
		slices.ContainsFunc(t.Headings, func(other Heading) bool { return fold(labelFor(&other)) == fold(stat.Title()) })
}

// labelFor is what a stat that is made from a column is called.
func labelFor(h *Heading) string { return strings.TrimPrefix(h.Title, "stats.") }

// keepTheRest makes a stat of each column that has a heading, some values and no meaning. It fits every
// such column to its cells, and leaves those of numbers, taken apart, in figures.
func (t *Table) keepTheRest(figures [][]figure) {
	if !t.Schema.hasFormulas() {
		t.keepAsCells()
		return
	}
	room := project.MaxOwnStats - len(t.roster.Stats) - len(ruleStats)
	for i := range t.Headings {
		h := &t.Headings[i]
		isNew := h.isFree() && compact(h.Title) != "" || h.Key == project.Own
		if isNew && room <= 0 {
			t.noteNoRoom(h)
			continue
		}
		if isKept := h.Column != nil && h.Column.Own; !isKept && !isNew {
			continue
		}
		cells := t.survey(h)
		if isNew && cells.filled == 0 && !t.own && !h.Chosen {
			continue
		}
		if isNew {
			t.assign(i, t.ownColumn(t.statFor(h, cells)))
			room--
		}
		if t.Schema.Index(h.Key) < 0 {
			cells.fit(h.Column)
		}
		if h.Column.numeric() && cells.kind != project.TextStat && h.Column.Type != YesNo {
			figures[i] = cells.figures
		}
	}
}

// noteNoRoom tells of a column that would be one too many to keep.
func (t *Table) noteNoRoom(h *Heading) {
	t.gather("no room", warning(UnusedColumn, "", NoRemedy, "not read, as a project holds at most %d stats of your own: the columns from %s on",
		project.MaxOwnStats, quote(h.Title)), h.Cell.Ref)
}

// listKept lists some kept columns, and points out those that look as if they decide fights. unused says that they do not.
func (t *Table) listKept(headings []int, unused string) {
	var plain, decisive []string
	var cells []grid.Ref
	for _, i := range headings {
		h := &t.Headings[i]
		isText := h.Column.Type == Prose && (t.Schema.hasFormulas() || !slices.ContainsFunc(filledCells(t.sampleFigures(h)), isFigure))
		switch doubt, key := t.doubtAbout(h); {
		case doubt != "" && h.Column.Type != YesNo:
			t.add(warning(Kept, key, SetColumn, "%s is kept as a stat of your own, which may matter but is not used: %s",
				quote(h.Title), doubt), h.Cell.Ref)
		case !isText && known().decisive.anyIn(bothWays(h.Title)):
			decisive, cells = append(decisive, h.Title), append(cells, h.Cell.Ref)
		default:
			plain = append(plain, h.Title)
		}
	}
	if len(decisive) > 0 {
		t.add(warning(Kept, "", NoRemedy, "kept as stats of your own, and likely to matter in a fight, but %s: %s",
			unused, quoteAll(decisive)), cells...)
	}
	if len(plain) > 0 {
		t.add(warning(Kept, "", NoRemedy, "kept as stats of your own: %s", quoteAll(plain)))
	}
}

// underSheetKeys renames each stat that has the key of a column of every class, such as "dice", since
// values are matched by key. The function that it returns gives a later state of the roster its keys back.
func underSheetKeys(roster *project.Roster) (restore func(*project.Roster)) {
	var renamed []project.OwnStat
	for i, stat := range roster.Stats {
		if key := project.SheetKey(stat.Key); key != stat.Key && project.Index(roster.Stats, key) < 0 {
			roster.RenameStat(i, key)
			roster.Stats[i].Heading, renamed = cmp.Or(stat.Heading, stat.Key), append(renamed, stat)
		}
	}
	return func(later *project.Roster) {
		for _, stat := range renamed {
			if i := project.Index(later.Stats, project.SheetKey(stat.Key)); i >= 0 {
				later.RenameStat(i, stat.Key)
				later.Stats[i].Heading = stat.Heading
			}
		}
	}
}

// survey is what all the cells of a column are like.
type survey struct {
	// figures is complete unless the kind is text.
	figures []figure
	kind    project.StatKind
	filled  int
	// unit is the one symbol that stands with the numbers, if any does.
	unit    string
	isYesNo bool
	// isShortened is set if some numbers are written as 1.2k is.
	isShortened bool
}

func (t *Table) survey(h *Heading) survey {
	s := survey{isYesNo: true}
	if h.unit == "%" {
		s.kind = project.PercentStat
	}
	for r := range t.Rows {
		cell := t.Rows[r].Cell(*h)
		if !cell.Blank() {
			_, isAnswer := yesNo[fold(cell.Text)]
			s.filled, s.isYesNo = s.filled+1, s.isYesNo && isAnswer && !isFigure(cell)
		}
		if s.kind == project.TextStat && s.isYesNo {
			continue
		} else if s.kind == project.TextStat {
			break
		}
		f := dissect(cell, h.Second)
		s.figures = append(s.figures, f)
		switch {
		case f.form == blankForm || f.form == absentForm || f.Kind == grid.Uncomputed || f.Kind == grid.Failed:
		case f.isPlainNumber() && magnitudes[f.unit] != 0 && s.unit == "" && !t.own:
			s.isShortened = true
		case !f.isPlainNumber() || f.unit != "" && s.isShortened || f.unit != "" && s.unit != "" && f.unit != s.unit || t.own && t.Book.Format == grid.JSON && !f.Numeric():
			s.kind = project.TextStat
		case f.unit == "%" || f.Kind == grid.Percentage:
			s.kind, s.unit = project.PercentStat, "%"
		default:
			s.unit = cmp.Or(s.unit, f.unit)
		}
	}
	if s.isYesNo = s.isYesNo && s.filled > 0; s.isYesNo {
		s.kind = project.WholeStat
	}
	return s
}

// isPlainNumber reports whether the cell holds one number, with at most a short unit, and is no code such as 007.
func (f *figure) isPlainNumber() bool {
	const longestUnit, largest = 5, 1e12
	core := f.core()
	isCode := len(core) > 1 && core[0] == '0' && unicode.IsDigit(rune(core[1]))
	return f.form == numeralForm && f.shots == 0 && !f.onClock && !isCode && len([]rune(f.unit)) <= longestUnit &&
		math.Abs(f.numeral.point) <= largest && math.Abs(f.numeral.comma) <= largest
}

// fit lets a column of numbers take the cells' unit, or their words for yes and no.
func (s survey) fit(c *Column) {
	switch {
	case !c.numeric():
	case s.isYesNo:
		c.Type = YesNo
	case s.unit == "%":
		c.symbols = map[string]int{"%": 2}
	case s.unit != "" && c.Unit != project.Percent:
		c.symbols = map[string]int{s.unit: 0}
	}
}

// statFor returns the stat that a column is to be. It is one that the project has, if an earlier import made it.
func (t *Table) statFor(h *Heading, cells survey) project.OwnStat {
	label := cmp.Or(labelFor(h), "Column "+t.letter(h.position))
	wanted := keyFor(label)
	for n := 1; ; n++ {
		key := wanted
		if n > 1 {
			key += "_own" + strings.Repeat(strconv.Itoa(n-1), oneIf(n > 2))
		}
		meaning, old := t.Schema.Index(key), project.Index(t.roster.Stats, key)
		switch {
		case t.ownHeading(key) >= 0 || project.MayRepeat(key):
		case old >= 0:
			return t.roster.Stats[old]
		case meaning >= 0 && (!t.Schema.Columns[meaning].Own || cells.kind != project.NumberStat):
		case t.roster.CanName(key, rules.StatKey):
			if i := t.Schema.Index(wanted); n > 1 && i >= 0 && fold(t.Schema.Columns[i].Label) == fold(label) {
				label += " (own)" // Two columns of a stat sheet must not have one heading.
			}
			return project.OwnStat{Key: key, Label: cut(label, project.MaxName), Kind: cells.kind}
		}
	}
}

// keyFor makes a key for formulas of a heading: "Hit Speed (ms)" gives hit_speed_ms.
func keyFor(label string) string {
	const longest = 40
	key := strings.Join(splitWords(strings.ReplaceAll(cut(label, longest), "%", " pct")), "_")
	key = strings.NewReplacer("_0", "0", "_1", "1", "_2", "2", "_3", "3", "_4",
		"4", "_5", "5", "_6", "6", "_7", "7", "_8", "8", "_9", "9").Replace(key)
	if rules.CheckKey(key+"_own", rules.StatKey) != nil {
		key = "stat_" + key
	}
	if rules.CheckKey(key+"_own", rules.StatKey) != nil {
		return "stat"
	}
	return key
}

// statOf describes the stat that a kept column becomes.
func statOf(c *Column) project.OwnStat {
	stat := project.OwnStat{Key: c.Key, Label: c.Label}
	switch {
	case c.Type == Prose:
		stat.Kind = project.TextStat
	case c.Unit == project.Percent:
		stat.Kind = project.PercentStat
	case c.Whole:
		stat.Kind = project.WholeStat
	}
	if stat.Label == stat.Key {
		stat.Label = ""
	}
	return stat
}
