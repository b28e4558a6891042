package paging

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
	"ballast/app/report"
)

// sheet records what is written, and fails the test for what lies outside the room.
type sheet struct {
	t     *testing.T
	room  Room
	lines []string
}

func (s *sheet) Write(line string, style lettering.Style, c color.NRGBA, left, top lettering.Length) {
	s.Fill(c, left, top, style.Width(line), style.Height())
	s.lines = append(s.lines, line)
}

func (s *sheet) Fill(_ color.NRGBA, left, top, width, height lettering.Length) {
	if left < 0 || left+width > s.room.Width+0.01 || top+height > s.room.Height+1 {
		s.t.Errorf("something of %v × %v is drawn at %v, %v", width, height, left, top)
	}
}

func TestEveryCellIsOnOnePageAndWithinIt(t *testing.T) {
	const rows, columns = 40, 30
	table := &report.Table{Columns: []report.Column{{Heading: "Name"}}}
	for c := range columns {
		table.Columns = append(table.Columns, report.Column{Heading: fmt.Sprint("Тяжёлый крейсер ", c)})
	}
	for r := range rows {
		row := []report.Cell{report.Text(strings.Repeat("Éclaireur ", 1+r%5))}
		for c := range columns {
			row = append(row, report.Text(fmt.Sprintf("%d/%d", r, c)))
		}
		table.Add(row...)
	}
	for _, size := range []lettering.Length{9.5, 13} {
		s := &sheet{t: t, room: Room{Width: 760, FirstHeight: 300, Height: 400}}
		for _, page := range Table(table, s.room, size) {
			page.Draw(s, chart.Light)
		}
		cells := slices.DeleteFunc(slices.Clone(s.lines), func(line string) bool { return !strings.Contains(line, "/") })
		slices.Sort(cells)
		if len(cells) != rows*columns || len(slices.Compact(cells)) != rows*columns || strings.Contains(strings.Join(s.lines, ""), "…") {
			t.Errorf("at size %v, %d cells of %d are written, or a text is cut short", size, len(cells), rows*columns)
		}
	}
}

func TestARoomWithNoHeightStillEnds(t *testing.T) {
	table := &report.Table{Columns: []report.Column{{Heading: "Name"}}, Rows: [][]report.Cell{{report.Text("one\ntwo")}, {report.Text("three")}}}
	if pages := Table(table, Room{Width: 100}, 12); len(pages) != 3 {
		t.Errorf("three lines take %d pages", len(pages))
	}
}

func heatOf(side int, value func(row, column int) float64) report.Block {
	heat := &report.HeatMap{Describe: func(at report.GridPlace) string { return fmt.Sprint(value(at.Row, at.Column)) }}
	for r := range side {
		heat.Rows, heat.Cells = append(heat.Rows, fmt.Sprint(r)), append(heat.Cells, make([]report.HeatCell, side))
		for c := range side {
			heat.Cells[r][c].Value = value(r, c)
		}
	}
	heat.Columns = heat.Rows
	return report.Block{Chart: &report.Chart{Heat: heat}}
}

func TestHeatMapsAreCutIntoEvenParts(t *testing.T) {
	place := func(row, column int) float64 { return float64(1000*row + column) }
	for side, want := range map[int]int{3: 1, 20: 1, 21: 4, 41: 9, 81: 1} {
		parts, cells := Chart(heatOf(side, place), 20), 0
		for _, part := range parts {
			heat := part.Chart.Heat
			cells += len(heat.Rows) * len(heat.Columns)
			var row, column int
			if _, err := fmt.Sscan(heat.Rows[1]+" "+heat.Columns[2], &row, &column); err != nil {
				t.Fatal(err)
			}
			if heat.Cells[1][2].Value != place(row, column) || heat.Describe(report.GridPlace{Row: 1, Column: 2}) != fmt.Sprint(place(row, column)) {
				t.Errorf("side %d: a cell is not under its names", side)
			}
		}
		if len(parts) != want || cells != side*side {
			t.Errorf("side %d: %d parts with %d cells", side, len(parts), cells)
		}
	}
	firstRowAndColumn := func(row, column int) float64 {
		if row*column > 0 {
			return math.NaN()
		}
		return 1
	}
	if parts := Chart(heatOf(40, firstRowAndColumn), 20); len(parts) != 3 {
		t.Errorf("with one quarter blank there are %d parts", len(parts))
	}
}
