package sheet

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// maxChart is the most rows, and the most columns, that a chart may have.
const maxChart = 200

// Chart is a table with names down the side, names along the top and one kind
// of number between them. Rows are attackers unless Options.Orientation says otherwise.
type Chart struct {
	Found
	Scale project.Scale
	// Rows and Columns hold all the names, and Ticked goes with Rows.
	Rows, Columns []string
	Ticked        []bool
	// Values is indexed by row, then column.
	Values [][]Value

	lines    []grid.Line
	headings []grid.Cell
	figures  []figure // row by row
	notation notation
}

// isChartNumber is isFigure with the fractions that only charts have, and without dice: "D1" is a name.
func isChartNumber(cell grid.Cell) bool {
	_, isShare := share(cell.Text)
	return isShare || isFigure(cell) && !strings.ContainsAny(cell.Text[:1], "dD") || dissectChartCell(cell, project.Percent, false).form == numeralForm
}

// isChartRow reports whether a line, but for a name and a remark, is mostly numbers.
func isChartRow(line grid.Line) bool {
	cells, numbers := line.Cells[:min(len(line.Cells), maxChart)], 0
	for _, cell := range cells {
		if isChartNumber(cell) {
			numbers++
		}
	}
	return len(cells) > 1 && numbers > 0 && 2*numbers >= len(cells)-2
}

// rateChart counts the cells that a line of names has under it, many times over if
// the first row has one of the names too.
func rateChart(lines []grid.Line) int {
	if len(lines[0].Cells) < 2 || isChartRow(lines[0]) {
		return 0
	}
	rows := 0
	for _, line := range lines[1:min(len(lines), maxChart)] {
		if isChartRow(line) {
			rows++
		} else if len(line.Cells) > 1 {
			break
		}
	}
	const squareness = 10
	if rows > 0 && slices.ContainsFunc(lines[0].Cells, func(c grid.Cell) bool { return c.Text == lines[1].Cells[0].Text }) {
		rows *= squareness
	}
	return rows * len(lines[0].Cells)
}

// chart finds a chart's names and takes its cells apart. It is not ok if there is none.
func (s *Source) chart(o Options, q project.Quantity) (c *Chart, ok bool) {
	c = &Chart{}
	o.Orientation = cmp.Or(o.Orientation, project.Upright)
	if c.Found, ok = s.locate(o, rateChart); !ok {
		return c, false
	}
	if c.findNames(); len(c.Rows) > maxChart || len(c.Columns) > maxChart || len(c.Columns) == 0 {
		c.add(failure(NoTable, "", SetRange, "a chart must have from 1 to %d rows and columns of numbers", maxChart))
		return &Chart{Found: c.Found}, false
	}
	c.Ticked = c.ticks(c.Rows)
	for _, line := range c.lines {
		for _, heading := range c.headings {
			c.figures = append(c.figures, dissectChartCell(line.At(c.header.Position(heading)), q.Unit, o.Second))
		}
	}
	c.Decimal = cmp.Or(o.Decimal, cluesIn(c.figures).mark())
	q.Required = true
	c.notation = notation{column: &Column{Quantity: q, Type: Number}, mark: c.Decimal, markIsSure: o.Decimal != project.GuessDecimal, scale: o.Scale, second: o.Second}
	return c, true
}

// findLines picks the chart's rows out of the body. One without numbers counts if a heading has that name.
func (c *Chart) findLines() {
	for _, line := range c.body {
		first := line.Cells[0]
		isHeaded := slices.ContainsFunc(c.header.Cells, func(h grid.Cell) bool {
			return c.header.Position(h) != line.Position(first) && fold(h.Text) == fold(first.Text)
		})
		switch {
		case len(line.Cells) > 1 && !isChartRow(line) && !isHeaded:
			c.add(warning(OtherTable, "", SetRange, "the chart ends here, since most of this row is not numbers"), first.Ref)
			return
		case isSummary(first.Text), len(line.Cells) == 1 && !isHeaded:
			c.gather("row", warning(SkippedRow, "", NoRemedy, "skipped as a title or a summary: %s", quote(first.Text)), first.Ref)
		default:
			c.cover(line)
			c.lines = append(c.lines, line)
		}
		if len(c.lines) > maxChart {
			return
		}
	}
}

// holdsWords reports whether the rows have words at a position, and no numbers.
func (c *Chart) holdsWords(position int) bool {
	return slices.ContainsFunc(c.lines, func(l grid.Line) bool { return !l.At(position).Blank() && !isAbsent(l.At(position).Text) }) &&
		!slices.ContainsFunc(c.lines, func(l grid.Line) bool { return isChartNumber(l.At(position)) || l.At(position).Kind != grid.Text })
}

func (c *Chart) findNames() {
	if c.findLines(); len(c.lines) == 0 {
		return
	}
	first := c.lines[0]
	side := first.Position(first.Cells[0]) // the position of the rows' names
	if i := slices.IndexFunc(first.Cells, func(cell grid.Cell) bool { return c.holdsWords(first.Position(cell)) }); i >= 0 {
		side = first.Position(first.Cells[i])
	}
	for _, heading := range c.header.Cells {
		switch position := c.header.Position(heading); {
		case position == side:
		case isSummary(heading.Text) || c.holdsWords(position):
			c.add(warning(UnusedColumn, "", NoRemedy, "%s is not read as part of the chart", quote(heading.Text)), heading.Ref)
		default:
			c.headings, c.Columns = append(c.headings, heading), append(c.Columns, tidyLine(heading.Text))
		}
	}
	var names []grid.Cell
	for _, line := range c.lines {
		names, c.Rows = append(names, line.At(side)), append(c.Rows, tidyLine(line.At(side).Text))
	}
	c.checkNames(names)
	c.checkNames(c.headings)
}

func (c *Chart) checkNames(cells []grid.Cell) {
	seen := map[string]bool{}
	for _, cell := range cells {
		name := fold(tidyLine(cell.Text))
		if name == "" {
			c.add(failure(Renamed, "", EditSheet, "this line of the chart has no name"), cell.Ref)
		} else if seen[name] {
			c.add(failure(Renamed, "", EditSheet, "%s is in the chart twice", quote(cell.Text)), cell.Ref)
		}
		seen[name] = true
	}
}

// vulgar holds the fractions that type charts are written in.
var vulgar = map[string]float64{"½": 0.5, "¼": 0.25, "¾": 0.75, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75, "3/2": 1.5}

func share(text string) (float64, bool) {
	v, ok := vulgar[strings.Trim(text, " x×")]
	return v, ok
}

// dissectChartCell also knows a multiplier of ½, and a matchup of 6-4 or 60:40.
func dissectChartCell(cell grid.Cell, unit project.Unit, second bool) figure {
	v, ok := share(cell.Text)
	if unit == project.Percent {
		mine, theirs, _ := strings.Cut(strings.NewReplacer(":", "-", "–", "-", "/", "-", " ", "", ",", ".").Replace(cell.Text), "-")
		wins, okWins := project.ParseNumeral(mine, project.DecimalPoint)
		losses, okLosses := project.ParseNumeral(theirs, project.DecimalPoint)
		v, ok = project.Tidy(wins/(wins+losses)), okWins && okLosses && (wins+losses == 10 || wins+losses == 100)
	}
	if !ok || cell.Kind != grid.Text {
		return dissect(cell, second)
	}
	cell.Kind = grid.Percentage // It is a fraction, whatever the chart's scale.
	return figure{Cell: cell, form: numeralForm, end: len(cell.Text), numeral: numeral{v, v, true, true}}
}

// readValues reads the cells once the scale is settled. Only those that are wanted get notes.
func (c *Chart) readValues(wanted func(row, column int) bool) {
	c.Scale = c.notation.scale
	last := c.header.Position(c.header.Cells[len(c.header.Cells)-1])
	for i, line := range c.lines {
		values := make([]Value, len(c.Columns))
		c.Values = append(c.Values, values)
		if end := line.Cells[len(line.Cells)-1]; line.Position(end) > last && isFigure(end) {
			for j := range values {
				values[j] = Value{Cell: c.figures[i*len(values)+j].Cell, State: Bad}
			}
			if c.Ticked[i] {
				c.add(failure(ShiftedRow, "", EditSheet, "the row of %s has a number past the last heading, so a stray cell may have shifted its values", quote(c.Rows[i])), end.Ref)
			}
			continue
		}
		for j := range values {
			var notes []Note
			if values[j], notes = c.notation.read(&c.figures[i*len(values)+j]); wanted(i, j) {
				c.report(values[j].Cell.Ref, notes)
			}
		}
	}
}

// passOverBadCells turns the errors in single cells and rows into warnings, unless they are most of the chart.
// instead says what is done without them.
func (c *Chart) passOverBadCells(instead string) {
	bad, cells := 0, 0
	for i, values := range c.Values {
		for _, v := range values {
			bad, cells = bad+oneIf(c.Ticked[i] && v.State == Bad), cells+oneIf(c.Ticked[i] && v.State != Blank)
		}
	}
	for i, n := range c.Notes {
		if n.spoilsRow() && 2*bad < cells {
			c.Notes[i].IsError, c.Notes[i].Remedy, c.Notes[i].LeavesOut, c.Notes[i].Text = false, NoRemedy, true, n.Text+"; "+instead
		}
	}
}
