package sheet

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// maxRows is the most rows that a table may have.
const maxRows = 100_000

// How far into a sheet, and how far along each line, headings are looked for.
const (
	headerDepth = 100
	headerWidth = 500
)

// titleLines is how many lines over the headings may say something about the table.
const titleLines = 2

// surelyUpright is the score of three known headings. A long table under them is not also tried sideways.
const surelyUpright = 30

// Found says where a table is and how it was read, whether by choice or by guess.
type Found struct {
	File string
	// Book is nil if the file could not be opened. It lists the sheets, and
	// holds the format and separator.
	Book *grid.Book
	// Sheet is an index into Book.Grids.
	Sheet int
	// Area holds the headings and the rows. Orientation is
	// project.GuessOrientation only if no table was found.
	Area        grid.Area
	Orientation project.Orientation
	// Decimal is project.GuessDecimal if nothing in the table tells.
	Decimal project.DecimalMark
	Notes   Notes

	options  Options
	above    []grid.Line // the last few lines before the headings: titles, or groups of headings
	header   grid.Line
	body     []grid.Line
	counts   map[topic]int
	gathered map[topic]int // index into Notes
}

// Grid returns the sheet that was read, which is empty if the file could not be opened.
func (f *Found) Grid() *grid.Grid {
	if f.Book == nil {
		return &grid.Grid{}
	}
	return &f.Book.Grids[f.Sheet]
}

// Err returns an [*Error] if any note is an error.
func (f *Found) Err() error {
	if blocking := f.Notes.Errors(); len(blocking) > 0 {
		return &Error{f.File, blocking}
	}
	return nil
}

// rater says how much the first of some lines looks like the headings of the rest. 0 is not at all.
type rater func(lines []grid.Line) int

// candidate is a place where the table may be.
type candidate struct {
	sheet, score int
	above, lines []grid.Line // before the headings, and from them on
}

// locate finds the line of headings that rates best among those that the options allow.
func (s *Source) locate(o Options, rate rater) (f Found, ok bool) {
	f = Found{File: s.Name, options: o, counts: map[topic]int{}, gathered: map[topic]int{}}
	var err error
	if f.Book, err = s.open(o); err != nil {
		f.add(fileNote(err))
		return f, false
	}
	var within *grid.Area
	if o.Range != "" {
		area, err := grid.ParseArea(o.Range)
		if err != nil {
			f.add(failure(BadOption, "", SetRange, "%v", err))
			return f, false
		}
		within = &area
	}
	var candidates []candidate
	for _, sheet := range f.allowedSheets() {
		candidates = append(candidates, f.bestOn(sheet, within, rate))
	}
	if len(candidates) == 0 {
		return f, false
	}
	best := slices.MaxFunc(candidates, func(a, b candidate) int { return a.score - b.score })
	return f, f.settle(best, candidates)
}

func fileNote(err error) Note {
	n := failure(BadFile, "", NoRemedy, "%v", err)
	if known := (*grid.Error)(nil); errors.As(err, &known) {
		n.Place, n.Text = known.Place, known.Text
		if known.Fault == grid.WrongEncoding {
			n.Remedy = SetEncoding
		}
	}
	return n
}

// allowedSheets lists the sheets to search, hidden ones last.
func (f *Found) allowedSheets() []int {
	var shown, hidden []int
	var names []string
	for i, g := range f.Book.Grids {
		switch names = append(names, g.Name); {
		case f.options.Sheet != "" && g.Name != "" && fold(g.Name) != fold(f.options.Sheet):
		case g.Hidden:
			hidden = append(hidden, i)
		default:
			shown = append(shown, i)
		}
	}
	if len(shown)+len(hidden) == 0 {
		f.add(failure(BadOption, "", SetSheet, "there is no sheet %s, only %s", quote(f.options.Sheet), quoteAll(names)))
	}
	return append(shown, hidden...)
}

func (f *Found) bestOn(sheet int, within *grid.Area, rate rater) candidate {
	best := candidate{sheet: sheet}
	for _, sideways := range []bool{false, true} {
		chosen := f.options.Orientation
		if f.Book.Format == grid.JSON {
			chosen = project.Upright
		}
		if chosen != project.GuessOrientation && sideways != (chosen == project.Sideways) {
			continue
		}
		if sideways && len(best.lines) > 2*headerWidth && best.score >= surelyUpright {
			continue
		}
		lines := f.Book.Grids[sheet].Lines(within, sideways)
		for i := range min(len(lines), headerDepth) {
			if score := rate(lines[i:]); score > best.score {
				best.score, best.above, best.lines = score, lines[max(0, i-titleLines):i], lines[i:]
			}
		}
	}
	// Of a JSON list and the lists within its items, the table is the one whose rows have hit points of their own.
	if f.Book.Format == grid.JSON && best.score > 0 && slices.ContainsFunc(best.lines[0].Cells, isOwnHP) {
		best.score++
	}
	// The upgrades that a JSON item lists have a copy of its values, and would otherwise outdo it.
	if f.Book.Format == grid.JSON && sheet > 0 && known().parts.anyIn(words(f.Book.Grids[sheet].Name)) {
		best.score = (best.score + 1) / 2
	}
	return best
}

// isOwnHP reports whether a JSON key is that of an item's hit points, not of those of something that it lists or is listed in.
func isOwnHP(key grid.Cell) bool {
	return !strings.Contains(key.Text, "[") && !strings.HasPrefix(key.Text, "outer.") &&
		slices.ContainsFunc(ClassSchema.vocabulary().lookup(key.Text), func(s suggestion) bool { return ClassSchema.Columns[s.column].Key == hpKey })
}

func (f *Found) settle(best candidate, all []candidate) bool {
	f.Sheet = best.sheet
	switch {
	case best.score == 0:
		f.add(failure(NoTable, "", SetRange, "no table was found: it needs a line of headings with values under or beside it"))
		return false
	case len(best.lines) > maxRows+1:
		f.add(failure(BadFile, "", SetRange, "the table has more than %d rows", maxRows))
		return false
	}
	f.above, f.header, f.body = best.above, best.lines[0], best.lines[1:]
	f.Area = grid.Area{From: f.header.Cells[0].Ref, To: f.header.Cells[0].Ref}
	f.cover(f.header)
	if f.Orientation = project.Upright; f.header.Sideways {
		f.Orientation = project.Sideways
	}
	for _, other := range all {
		if other.sheet != best.sheet && other.score == best.score && f.Grid().Name != grid.AllLists && f.Grid().Name != "" {
			f.add(warning(OtherTable, "", SetSheet, "sheet %s was read, but %s has a table like it", quote(f.Grid().Name), quote(f.Book.Grids[other.sheet].Name)))
		}
	}
	return true
}

// cover widens the area to hold a line.
func (f *Found) cover(line grid.Line) {
	f.Area = f.Area.Holding(line.Cells[0].Ref).Holding(line.Cells[len(line.Cells)-1].Ref)
}

// ticks says which of the named rows the options take.
func (f *Found) ticks(names []string) []bool {
	only, skip, present := foldedSet(f.options.Only), foldedSet(f.options.Skip), foldedSet(names)
	ticked := make([]bool, len(names))
	for i, name := range names {
		ticked[i] = (len(only) == 0 || only[fold(name)]) && !skip[fold(name)]
	}
	missing := slices.DeleteFunc(slices.Concat(f.options.Only, f.options.Skip), func(name string) bool { return present[fold(name)] })
	if len(missing) > 0 {
		f.add(warning(BadOption, "", SetRows, "the table has no row called %s", quoteAll(missing)))
	}
	if !slices.Contains(ticked, true) {
		f.add(failure(NoTable, "", SetRows, "no row is ticked"))
	}
	return ticked
}

// fold makes texts equal that differ only in letter case, the spaces around them and the way that accents are stored.
func fold(text string) string { return strings.ToLower(norm.NFC.String(strings.TrimSpace(text))) }

func foldedSet(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[fold(text)] = true
	}
	return set
}
