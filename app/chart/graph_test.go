package chart

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"ballast/app/chart/charttest"
	"ballast/app/project"
	"ballast/app/report"
)

// onTenByTen puts marks on axes from 0 to 10.
func onTenByTen(chart report.Chart) Picture {
	chart.X, chart.Y = report.Axis{Label: "Round", Max: 10, Whole: true}, report.Axis{Label: "Damage", Max: 10}
	return Picture{Block: report.Block{Chart: &chart}, Width: 500, Height: 400}
}

func xy(x, y float64) report.Point { return report.Point{X: x, Y: y} }

func TestTicks(t *testing.T) {
	for _, tt := range []struct {
		axis report.Axis
		data extent
		most int
		want string
	}{
		{report.Axis{Unit: project.Chance, Max: 1}, noExtent(), 4, "0% 25% 50% 75% 100%"},
		{report.Axis{Min: 1, Max: 50, Whole: true}, noExtent(), 5, "1 10 20 30 40 50"},
		{report.Axis{Whole: true}, extent{0, 2}, 10, "0 1 2"},
		{report.Axis{Whole: true}, extent{0, 10}, 4, "0 5 10"},
		{report.Axis{Unit: project.Seconds}, extent{0.12, 0.38}, 4, "0.1 s 0.2 s 0.3 s 0.4 s"},
		{report.Axis{Unit: project.Points}, extent{-0.04, 0.09}, 4, "-5 0 +5 +10"},
		{report.Axis{Unit: project.Times}, extent{1, 3}, 4, "×1 ×1.5 ×2 ×2.5 ×3"},
		{report.Axis{}, extent{0, 3.9e6}, 4, "0 1M 2M 3M 4M"},
		{report.Axis{}, extent{4000, 4000}, 4, "0 1,000 2,000 3,000 4,000"},
		{report.Axis{}, noExtent(), 2, "0 0.5 1"},
	} {
		ticker := roundTicks{tt.axis, tt.most}
		span := ticker.span(tt.data)
		var labels []string
		for _, tick := range ticker.Ticks(span.low, span.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != tt.want {
			t.Errorf("%+v over %v has ticks %q, want %q", tt.axis, tt.data, got, tt.want)
		}
	}
}

func TestTickLabelsAgreeWithTheMap(t *testing.T) {
	for _, zoom := range []float64{1, 2} {
		p := Picture{Block: charttest.Series(), Width: 800 * zoom, Height: 300 * zoom, Zoom: zoom}
		positions, found := mustDraw(t, p), 0
		for _, text := range textsOf(t, p) {
			at := positions.At(text.X+text.Width/2, text.Y-0.357*text.Size)
			if text.Text == "30" && math.Abs(at.X-30) < 0.02 || text.Text == "100%" && math.Abs(at.Y-1) < 0.002 {
				found++
			}
		}
		if found != 2 {
			t.Errorf("at zoom %g, %d of 2 ticks are where the map says", zoom, found)
		}
		if got := positions.At(1e4, 1e4); got != xy(50, 0) {
			t.Errorf("a drag past the bottom right is at %v", got)
		}
		if _, ok := positions.Probe(3, 3); ok {
			t.Error("the title is probed")
		}
	}
}

func TestMarksAreWhereTheirDataIs(t *testing.T) {
	d := mustDraw(t, onTenByTen(report.Chart{
		Zones: []report.Zone{{From: 9, To: math.Inf(1), Ink: 4}},
		Bands: []report.Band{{Ink: 3, X: []float64{0, 2}, Low: []float64{8.2, 8.2}, High: []float64{99, 99}}},
		Bars:  []report.Bars{{Ink: 2, Points: []report.Point{xy(7, 1.5)}}},
		Lines: []report.Line{
			{Points: []report.Point{xy(0, 2.5), xy(2, 2.5), xy(3, math.NaN()), xy(4, 2.5), xy(5, 2.5), xy(6, 1e12)}},
			{Ink: 1, Steps: true, Points: []report.Point{xy(0, 4.5), xy(4, 6.5)}},
		},
		Spots: []report.Spot{{Point: xy(8, 7), Ink: 5}, {Point: xy(7, 7), Handle: true}},
	}))
	for what, tt := range map[string]struct {
		at    report.Point
		ink   report.Ink
		share float64
	}{
		"line": {xy(1, 2.5), 0, 1}, "gap": {xy(3, 2.5), 0, 0}, "after the gap": {xy(4.5, 2.5), 0, 1},
		"on its way out": {xy(5, 9.5), 0, 1}, "above the axes": {xy(5, 10.15), 0, 0},
		"tread": {xy(3, 4.5), 1, 1}, "riser": {xy(4, 5.5), 1, 1}, "no slope": {xy(2, 5.5), 1, 0},
		"bar": {xy(7, 0.7), 2, 1}, "over the bar": {xy(7, 1.7), 2, 0},
		"band": {xy(1, 9.5), 3, 0.13}, "over the band": {xy(1, 10.15), 3, 0}, "zone": {xy(9.5, 3.5), 4, 0.11},
		"spot": {xy(8, 7), 5, 1}, "hole in the handle": {xy(7, 7), 0, 0},
	} {
		got, want := d.colourAt(tt.at), mix(Light.Card, Light.Ink(tt.ink), tt.share)
		if off := math.Abs(float64(got.R)-float64(want.R)) + math.Abs(float64(got.B)-float64(want.B)); off > 4 {
			t.Errorf("%s: the pixel is %v, want %v", what, got, want)
		}
	}
}

func TestReadOuts(t *testing.T) {
	slope := []report.Point{xy(0, 0), xy(9, 3)}
	for name, tt := range map[string]struct {
		chart report.Chart
		at    report.Point
		want  string
	}{
		"between points": {report.Chart{Lines: []report.Line{{Points: slope}}}, xy(4.2, 8), "Round 4\nDamage: 1.333"},
		"past the end":   {report.Chart{Lines: []report.Line{{Points: slope}}}, xy(9.8, 8), ""},
		"steps":          {report.Chart{Lines: []report.Line{{Name: "A", Steps: true, Points: slope}}}, xy(8, 8), "Round 8\nA: 0"},
		"ghost": {report.Chart{Lines: []report.Line{{Name: "A", Points: slope}, {Name: "A", Ghost: true, Points: slope}}},
			xy(3, 1), "Round 3\nA: 1\nA, before: 1"},
		"band in a zone": {report.Chart{
			Zones: []report.Zone{{From: 1, To: 3, Label: "early"}},
			Bands: []report.Band{{Name: "Likely", X: []float64{0, 4}, Low: []float64{0, 2}, High: []float64{4, 8}}},
		}, xy(2, 1), "Round 2 (early)\nLikely: 1 to 6"},
		"bars": {report.Chart{Bars: []report.Bars{
			{Name: "Coins", Points: []report.Point{xy(1, 5), xy(2, 7)}}, {Backdrop: true, Points: []report.Point{xy(2, 0.25)}},
		}}, xy(2.3, 9), "Round 2\nCoins: 7\nChance: 25.0%"},
		"spot": {report.Chart{Spots: []report.Spot{{Point: xy(5, 6), Label: "Peak"}}}, xy(5.05, 6), "Round 5\nPeak: 6"},
	} {
		if got := mustDraw(t, onTenByTen(tt.chart)).probeAt(tt.at); got.Text != tt.want || got.Handle != -1 {
			t.Errorf("%s reads %+v, want %q", name, got, tt.want)
		}
	}
}

func TestMarkersAndHandles(t *testing.T) {
	d := mustDraw(t, Picture{Block: charttest.Series(), Width: 1200, Height: 600, Zoom: 1.5})
	probe := d.probeAt(xy(22.1, 0.9))
	x, y := d.Position(xy(22, 0.3))
	if !strings.HasPrefix(probe.Text, "Round 22\nBattleship has won: 30.0%") || !slices.Equal(probe.Markers, []Marker{{X: x, Y: y}}) {
		t.Errorf("round 22 reads %+v, want a marker at %g, %g", probe, x, y)
	}

	d = mustDraw(t, onTenByTen(report.Chart{Spots: []report.Spot{{Point: xy(9.9, 10)}, {Point: xy(10, 10), Handle: true}}}))
	x, y = d.Position(xy(10, 10))
	if probe, ok := d.Probe(x+7, y-7); !ok || probe.Handle != 1 || probe.At != xy(10, 10) {
		t.Errorf("the rim of a handle in the corner reads %+v", probe)
	}
	if probe, _ := d.Probe(x-20, y); probe.Handle != -1 {
		t.Error("a handle is caught from 20 units away")
	}

	crowd := mustDraw(t, Picture{Block: charttest.Sweep(40), Width: 600, Height: 400}).probeAt(xy(105, 0.5))
	if len(crowd.Markers) != mostReadings || !strings.HasSuffix(crowd.Text, "and 34 more") {
		t.Errorf("40 lines read %q", crowd.Text)
	}
}

func TestEveryMarkIsNamed(t *testing.T) {
	words := wordsOf(t, Picture{Block: charttest.Curve(), Width: 800, Height: 400})
	for _, want := range []string{"Fire volley", "before", "Steep", "Крейсер 戦艦", "grazes", "overkill", "expected", "mean", "spike", "10 hits: 50", "How often"} {
		if !slices.Contains(words, want) {
			t.Errorf("%q is missing from %q", want, words)
		}
	}
}

func TestAxesHoldStillWhenTheDataMoves(t *testing.T) {
	corner := func(end report.Point) [2]float64 {
		x, y := mustDraw(t, onTenByTen(report.Chart{Lines: []report.Line{{Name: "Cruiser", Points: []report.Point{{}, end}}}})).Position(xy(10, 10))
		return [2]float64{x, y}
	}
	if long, short := corner(xy(10, 5)), corner(xy(2, 50)); long != short {
		t.Errorf("the corner moves from %v to %v", long, short)
	}
}

func TestSpread(t *testing.T) {
	if got, want := spread([]vg.Length{0, 50, 50, 99, 100}, 10, 0, 100), []vg.Length{0, 45, 55, 90, 100}; !slices.Equal(got, want) {
		t.Errorf("spread gives %v, want %v", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		wanted := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 100), func(y int) vg.Length { return vg.Length(y) }), 1, 11).Draw(t, "wanted")
		slices.Sort(wanted)
		placed := spread(wanted, 10, 0, 100)
		for i, y := range placed {
			if y < 0 || y > 100+1e-9 || i > 0 && y-placed[i-1] < 10-1e-9 {
				t.Fatalf("%v is spread to %v", wanted, placed)
			}
		}
	})
}

func TestThinningKeepsASpike(t *testing.T) {
	points := charttest.Sample(0, 10, 200_001, func(float64) float64 { return 1 })
	points[100_000].Y = 9
	d := mustDraw(t, onTenByTen(report.Chart{Lines: []report.Line{{Points: points}}}))
	if got := d.colourAt(xy(5, 8.5)); got != Light.Ink(0) {
		t.Errorf("the spike's pixel is %v", got)
	}
}

func TestNamesOfBarsTakeTwoLinesBeforeTheySlant(t *testing.T) {
	bars := report.Bars{Labelled: true, Points: []report.Point{{X: 0, Y: 0.2}, {X: 1, Y: 0.6}, {X: 2, Y: 0.2}}}
	c := &report.Chart{
		X: report.Axis{Names: []string{"Destroyer beats Battleship", "Cruiser beats Destroyer", "Battleship beats Cruiser"}},
		Y: report.Axis{Unit: project.Chance}, Bars: []report.Bars{bars},
	}
	words := wordsOf(t, Picture{Block: report.Block{Title: "Bars", Chart: c}, Width: 420, Height: 260})
	for _, want := range []string{"Destroyer beats", "Battleship", "60.0%"} { // The last is on the bar that reaches the top.
		if !slices.Contains(words, want) {
			t.Errorf("%q is not among %q", want, words)
		}
	}
}
