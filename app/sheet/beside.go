package sheet

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/sheet/grid"
)

// columnBlock is a run of a sheet's columns with an empty one on either side.
type columnBlock struct {
	from, to int
	// title is the block's first line, if that is a single cell, and lines are those with more.
	title string
	lines []grid.Line
}

// askWhichTable asks for a range if several tables stand side by side, and reports whether it did.
func (f *Found) askWhichTable() bool {
	if f.options.Range != "" || f.header.Sideways || f.Book.Format == grid.JSON {
		return false
	}
	lines := slices.Concat(f.above, []grid.Line{f.header}, f.body[:min(len(f.body), sampleLines)])
	var tables []columnBlock
	for _, block := range columnBlocks(lines) {
		switch last := len(tables) - 1; {
		case !block.isTable():
			if last >= 0 && len(block.lines) == len(tables[last].lines) {
				tables[last].to = block.to
			}
		case last < 0 || block.differsFrom(tables[last]):
			tables = append(tables, block)
		default:
			tables[last].to = block.to
		}
	}
	if len(tables) < 2 {
		return false
	}
	q := &Question{}
	for _, table := range tables {
		cells := grid.Ref{Row: lines[0].Index, Col: table.from}.String() + ":" + grid.Letter(table.to)
		q.Answers = append(q.Answers, Answer{
			Text:    cmp.Or(tidyLine(table.title), "The table") + " in " + cells,
			Example: lineInShort(table.lines[0]) + " over " + lineInShort(table.lines[1]),
			Choice:  Options{Range: cells},
		})
	}
	f.add(question("", q, "%d tables stand side by side. Which is to be read?", len(tables)))
	return true
}

func lineInShort(line grid.Line) string {
	const most = 4
	var texts []string
	for _, cell := range line.Cells[:min(len(line.Cells), most)] {
		texts = append(texts, tidyLine(cell.Text))
	}
	return quote(strings.Join(texts, ", "))
}

// columnBlocks parts some lines at the columns that are empty in all of them.
func columnBlocks(lines []grid.Line) (blocks []columnBlock) {
	var used [headerWidth + 1]bool
	for _, line := range lines {
		for _, cell := range line.Cells {
			used[min(cell.Col, headerWidth-1)] = true
		}
	}
	for col, from := 0, 0; col < len(used); col++ {
		if used[col] {
			continue
		}
		if col > from {
			blocks = append(blocks, blockOf(lines, from, col-1))
		}
		from = col + 1
	}
	return blocks
}

func blockOf(lines []grid.Line, from, to int) columnBlock {
	block := columnBlock{from: from, to: to}
	for _, line := range lines {
		line.Cells = slices.DeleteFunc(slices.Clone(line.Cells), func(c grid.Cell) bool { return c.Col < from || c.Col > to })
		switch {
		case len(line.Cells) > 1:
			block.lines = append(block.lines, line)
		case len(line.Cells) == 1 && len(block.lines) == 0:
			block.title = line.Cells[0].Text
		}
	}
	return block
}

// isTable reports whether the block has headings over numbers, and a first column that names or counts its rows.
func (b columnBlock) isTable() bool {
	if len(b.lines) < 2 || slices.ContainsFunc(b.lines[0].Cells, isFigure) || !slices.ContainsFunc(b.lines[len(b.lines)-1].Cells, isFigure) {
		return false
	}
	var first sample
	for _, line := range b.lines[1:] {
		first.figures = append(first.figures, dissect(line.At(b.from), false))
	}
	return nameShare(filledCells(first.figures)) > 0.5 || first.countsUp()
}

// differsFrom tells another table from more columns of the same one, set apart for the eye.
func (b columnBlock) differsFrom(other columnBlock) bool {
	repeatsHeading := slices.ContainsFunc(b.lines[0].Cells, func(c grid.Cell) bool {
		return slices.ContainsFunc(other.lines[0].Cells, func(o grid.Cell) bool { return fold(o.Text) == fold(c.Text) })
	})
	subject, otherSubject := b.subject(), other.subject()
	return repeatsHeading || subject != otherSubject && subject != "" && otherSubject != "" ||
		b.title != "" && other.title != "" || len(b.lines) != len(other.lines) || b.lines[0].Index != other.lines[0].Index
}

// subject is the kind of table whose rows the block's first heading names, if it names any.
func (b columnBlock) subject() string {
	heading := b.lines[0].Cells[0].Text
	for _, kind := range []string{TurretKind, CreepKind, WaveKind} {
		if known().signs[kind].strong.anyIn(bothWays(heading)) {
			return kind
		}
	}
	if slices.ContainsFunc(ClassSchema.vocabulary().lookup(heading), func(s suggestion) bool { return s.column == ClassSchema.Index(NameKey) }) {
		return ClassKind
	}
	return ""
}
