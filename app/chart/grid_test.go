package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/chart/charttest"
	"ballast/app/project"
	"ballast/app/report"
)

// evenHeat has one value in every cell.
func evenHeat(size int, value float64) report.Block {
	row := slices.Repeat([]report.HeatCell{{Value: value, Note: "9 v 19 hits"}}, size)
	return report.Block{Chart: &report.Chart{Heat: &report.HeatMap{
		Rows: charttest.Names(size), Columns: charttest.Names(size), Cells: slices.Repeat([][]report.HeatCell{row}, size),
		Unit: project.Chance, Centre: 0.5, Reach: 0.3,
	}}}
}

func TestHeatMapGivesUpDetailInOrder(t *testing.T) {
	steps := []string{"9 v 19 hits", "62.8%", "63%", "63", "≥ 80%"}
	var seen []string
	for size := 2; size <= 40; size++ {
		words := wordsOf(t, Picture{Block: evenHeat(size, 0.628), Width: 500, Height: 420})
		seen = append(seen, steps[slices.IndexFunc(steps, func(step string) bool { return slices.Contains(words, step) })])
	}
	if seen = slices.Compact(seen); !slices.Equal(seen, steps) {
		t.Errorf("as the map grows it shows %q", seen)
	}
}

func TestHeatMapNeverRoundsToCertainty(t *testing.T) {
	for size := 2; size <= 20; size++ {
		for _, word := range wordsOf(t, Picture{Block: evenHeat(size, 0.9999), Width: 500, Height: 420}) {
			if strings.HasPrefix(word, "100") {
				t.Fatalf("with %d rows, 99.99%% shows as %s", size, word)
			}
		}
	}
}

func TestHeatMapNamesAllOfThirtyClasses(t *testing.T) {
	count := 0
	for _, word := range wordsOf(t, Picture{Block: charttest.Matchups(30), Width: 565, Height: 480}) {
		if strings.HasPrefix(word, "Frigate") {
			count++
		}
	}
	if count != 2*21 {
		t.Errorf("%d names of frigates are shown, want 21 rows and 21 columns", count)
	}
}

func TestHeatColours(t *testing.T) {
	for _, size := range []int{3, 30, 200, 1000} {
		block := evenHeat(size, 0.9)
		heat := block.Chart.Heat
		for row := size / 2; row < size; row++ {
			heat.Cells[row] = slices.Repeat([]report.HeatCell{{Value: 0.1}}, size)
		}
		for _, reach := range []float64{0.3, -0.3} {
			heat.Reach = reach
			d := mustDraw(t, Picture{Block: block, Width: 600, Height: 500})
			top, bottom := d.colourAt(xy(0.7, float64(size/4)-0.3)), d.colourAt(xy(0.7, float64(3*size/4)-0.3))
			if reach < 0 {
				top, bottom = bottom, top
			}
			if top != Light.Over || bottom != Light.Under {
				t.Errorf("%d rows with a reach of %g are %v and %v", size, reach, top, bottom)
			}
		}
	}
}

func TestHeatProbe(t *testing.T) {
	p := Picture{Block: charttest.Matchups(3), Width: 760, Height: 636, Zoom: 2}
	d, probed := mustDraw(t, p), 0
	for _, text := range textsOf(t, p) {
		if text.Text != project.Chance.Format(charttest.Win(2, 1)) {
			continue
		}
		probe, ok := d.Probe(text.X, text.Y)
		if probed++; !ok || *probe.Cell != (report.GridPlace{Column: 1, Row: 2}) || probe.Text != "Destroyer, Cruiser: "+text.Text+"\n9 v 19 hits" {
			t.Errorf("the cell that shows %s reads %+v", text.Text, probe)
		}
	}
	if probed != 1 {
		t.Errorf("%d cells show the value", probed)
	}
	p.Block.Chart.Heat.Describe = func(place report.GridPlace) string { return fmt.Sprint(place) }
	if got := mustDraw(t, p).probeAt(xy(2, 0)).Text; got != "{2 0}" {
		t.Errorf("the report's own wording is %q", got)
	}
}

func TestHexProbeFindsTheNearestTile(t *testing.T) {
	const columns, rows = 9, 5
	d := mustDraw(t, Picture{Block: charttest.Level(columns, rows), Width: 500, Height: 400})
	x0, y0 := d.Position(xy(0, 0))
	_, y1 := d.Position(xy(0, 1))
	tile := y1 - y0
	for x := 0.0; x < 500; x += 3.7 {
		for y := 0.0; y < 400; y += 3.7 {
			want, least := report.GridPlace{}, math.Inf(1)
			for column := range columns {
				for row := range rows - column%2 {
					far := math.Hypot(x0+tile*float64(column)*math.Sqrt(3)/2-x, y0+tile*(float64(row)+float64(column%2)/2)-y)
					if far < least {
						want, least = report.GridPlace{Column: column, Row: row}, far
					}
				}
			}
			if probe, ok := d.Probe(x, y); ok && (*probe.Cell != want || least > 0.58*tile) || !ok && least < tile/2 {
				t.Fatalf("%g, %g reads %+v, but is %g from %v", x, y, probe.Cell, least, want)
			}
		}
	}
}

func TestHexMapShowsItsPieces(t *testing.T) {
	p := Picture{Block: charttest.Level(14, 7), Width: 900, Height: 600}
	d := mustDraw(t, p)
	xy := func(column, y float64) report.Point { return xy(column*math.Sqrt(3)/2, y) }
	if got := d.colourAt(xy(3.3, 3.5)); got != Light.Ink(1) {
		t.Errorf("the cannon is %v", got)
	}
	if got := d.colourAt(xy(2, 1)); got != Light.Ink(3) {
		t.Errorf("a creep is %v", got)
	}
	bare, covered, wall := brightness(d.colourAt(xy(12, 1))), brightness(d.colourAt(xy(3, 0.5))), brightness(d.colourAt(xy(5, 0.5)))
	if bare-covered < 0.1 || covered-wall < 0.1 {
		t.Errorf("in grey, bare ground is %.2f, covered ground %.2f and a wall %.2f", bare, covered, wall)
	}
	if got := d.colourAt(xy(11, 6.4)); got != Light.Card {
		t.Errorf("an odd column has a tile in the last row: %v", got)
	}
	words := wordsOf(t, p)
	if key := words[slices.Index(words, "Basic"):]; strings.Join(key, ",") != "Basic,C,Cannon,Fr,Frost,Entrance,Base,Route,Flight path,Wall,Under fire" {
		t.Errorf("the key is %q", key)
	}
}

func TestASimulatedCellHasATilde(t *testing.T) {
	for cell, want := range map[report.HeatCell]string{{Value: 0.628}: "62.8%", {Value: 0.628, Simulated: true}: "~62.8%"} {
		if got := cellText(cell, project.Chance.Format); got != want {
			t.Errorf("%+v reads %q, not %q", cell, got, want)
		}
	}
}
