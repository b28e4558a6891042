package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"ballast/app/chart/charttest"
	"ballast/app/chart/lettering"
	"ballast/app/report"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func everyKind() []report.Block {
	return []report.Block{
		charttest.Matchups(3), charttest.Matchups(12), charttest.Matchups(30), charttest.Matchups(200),
		charttest.Sweep(2), charttest.Sweep(40), charttest.Series(), charttest.Curve(),
		charttest.PickRates(3), charttest.PickRates(12), charttest.PickRates(40), charttest.Waves(), charttest.Level(14, 7),
		{Title: "Nothing", Chart: &report.Chart{Empty: "Neither side can hurt the other, so there are no rounds to add up."}},
	}
}

// drawn is a picture with its pixels and its map.
type drawn struct {
	*Map
	pixels *image.RGBA
}

func mustDraw(t *testing.T, p Picture) drawn {
	t.Helper()
	pixels, positions, err := p.Raster(1, nil)
	if err != nil {
		t.Fatal(err)
	}
	return drawn{positions, pixels}
}

func (d drawn) colourAt(point report.Point) color.NRGBA {
	x, y := d.Position(point)
	return color.NRGBA(d.pixels.RGBAAt(int(x), int(y)))
}

func (d drawn) probeAt(point report.Point) Probe {
	probe, _ := d.Probe(d.Position(point))
	return probe
}

// svgText is a text element as a reader of the SVG finds it.
type svgText struct {
	X         float64 `xml:"x,attr"`
	Y         float64 `xml:"y,attr"`
	Size      float64 `xml:"font-size,attr"`
	Width     float64 `xml:"textLength,attr"`
	Transform string  `xml:"transform,attr"`
	Text      string  `xml:",chardata"`
}

// angle is in degrees, clockwise.
func (s svgText) angle() (degrees float64) {
	_, _ = fmt.Sscanf(s.Transform, "rotate(%g", &degrees) // Level text has no transform.
	return degrees
}

// body is the rectangle of the capitals, in axes that are turned with the text.
func (s svgText) body() vg.Rectangle {
	sin, cos := math.Sincos(s.angle() * math.Pi / 180)
	return box(vg.Length(s.X*cos+s.Y*sin), vg.Length(s.Y*cos-s.X*sin-0.75*s.Size), vg.Length(s.Width), vg.Length(0.85*s.Size))
}

func textsOf(t *testing.T, p Picture) []svgText {
	t.Helper()
	var file bytes.Buffer
	if err := p.WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Texts []svgText `xml:"text"`
	}
	if err := xml.Unmarshal(file.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Texts
}

func wordsOf(t *testing.T, p Picture) []string {
	t.Helper()
	var words []string
	for _, text := range textsOf(t, p) {
		words = append(words, text.Text)
	}
	return words
}

func TestNoTextIsClippedOrCovered(t *testing.T) {
	for _, block := range everyKind() {
		for _, p := range []Picture{{Width: 280, Height: 200}, {Width: 380, Height: 318}, {Width: 772, Height: 324}, {Width: 1920, Height: 900, Zoom: 2}} {
			p.Block = block
			texts := textsOf(t, p)
			for i, text := range texts {
				sin, cos := math.Sincos(text.angle() * math.Pi / 180)
				page := box(2, 2, vg.Length(p.Width-4), vg.Length(p.Height-4))
				start := vg.Point{X: vg.Length(text.X), Y: vg.Length(text.Y)}
				if end := start.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(vg.Length(text.Width))); !holds(page, start) || !holds(page, end) {
					t.Errorf("%s at %g: %q is clipped", block.ID, p.Width, text.Text)
				}
				for _, other := range texts[:i] {
					if overlap(text.body(), other.body()) && text.angle() == other.angle() {
						t.Errorf("%s at %g: %q covers %q", block.ID, p.Width, text.Text, other.Text)
					}
				}
			}
		}
	}
}

func TestHeading(t *testing.T) {
	p := Picture{Block: charttest.Curve(), Width: 380, Height: 318}
	texts := textsOf(t, p)
	if title := texts[0]; title.X != margin || title.X+title.Width > 380-margin-buttonRoom || title.Text+" "+texts[1].Text != p.Block.Title {
		t.Errorf("the long title is set as %+v", title)
	}
	if first, second := texts[2].Text, texts[3].Text; !strings.HasPrefix(p.Block.Caption, first+" "+second) {
		t.Errorf("the long caption is set as %q and %q", first, second)
	}
	p.Bare = true
	if words := wordsOf(t, p); slices.Contains(words, texts[0].Text) || slices.Contains(words, texts[1].Text) {
		t.Errorf("a bare picture has a heading: %q", words)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	block := charttest.Matchups(9)
	block.Title = "Tom & \"Jerry\"\x00</title>"
	words := wordsOf(t, Picture{Block: block, Width: 1920, Height: 900})
	for _, want := range append(charttest.Names(9), `Tom & "Jerry" </title>`) {
		if !slices.Contains(words, want) {
			t.Errorf("%q is not among the texts", want)
		}
	}
}

func TestPNGIsTwiceTheSize(t *testing.T) {
	var file bytes.Buffer
	if err := (Picture{Block: charttest.Series(), Palette: Dark, Width: 300, Height: 200}).WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	pixels, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if corner := color.NRGBAModel.Convert(pixels.At(599, 399)); pixels.Bounds() != image.Rect(0, 0, 600, 400) || corner != Dark.Card {
		t.Errorf("the image is %v with a corner of %v", pixels.Bounds(), corner)
	}
}

func TestReusedImagesKeepNothing(t *testing.T) {
	blocks := []report.Block{charttest.Matchups(12), charttest.Curve(), charttest.Level(14, 7), charttest.Waves()}
	var drawers sync.WaitGroup
	for i, block := range blocks {
		want := mustDraw(t, Picture{Block: block, Width: 401, Height: 303}).pixels
		old := mustDraw(t, Picture{Block: blocks[(i+1)%len(blocks)], Palette: Dark, Width: 401, Height: 303}).pixels
		drawers.Go(func() {
			got, _, err := Picture{Block: block, Width: 401, Height: 303}.Raster(1, old)
			if err != nil || got != old || !bytes.Equal(got.Pix, want.Pix) || !got.Opaque() {
				t.Errorf("%s differs when drawn over another picture: %v", block.ID, err)
			}
		})
	}
	drawers.Wait()
}

func TestRefusals(t *testing.T) {
	series := charttest.Series()
	for name, p := range map[string]Picture{
		"a table":    {Block: report.Block{Table: &report.Table{}}, Width: 300, Height: 200},
		"no size":    {Block: series},
		"NaN size":   {Block: series, Width: math.NaN(), Height: 200},
		"vast":       {Block: series, Width: 1e6, Height: 1e6},
		"minus zoom": {Block: series, Width: 300, Height: 200, Zoom: -1},
	} {
		var file bytes.Buffer
		if _, _, err := p.Raster(1, nil); err == nil || p.WriteSVG(&file) == nil || file.Len() > 0 {
			t.Errorf("%s is drawn", name)
		}
	}
	if _, err := (Picture{Block: series, Width: 300, Height: 200}).Draw(brokenCanvas{&svg{}}); err == nil || !strings.Contains(err.Error(), "out of ink") {
		t.Errorf("a panic gives %v", err)
	}
}

type brokenCanvas struct{ *svg }

func (brokenCanvas) Stroke(vg.Path) { panic("out of ink") }

func TestAnyNumbersCanBeDrawnAndProbed(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-10, 10), rapid.Float64(),
		rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 5e-324}))
	point := rapid.Custom(func(t *rapid.T) report.Point { return report.Point{X: number.Draw(t, "x"), Y: number.Draw(t, "y")} })
	rapid.Check(t, func(t *rapid.T) {
		one := func() float64 { return number.Draw(t, "number") }
		some := func() []float64 { return rapid.SliceOfN(number, 0, 5).Draw(t, "numbers") }
		points := func() []report.Point { return rapid.SliceOfN(point, 0, 6).Draw(t, "points") }
		flip := func() bool { return rapid.Bool().Draw(t, "flag") }
		axis := func() report.Axis {
			if flip() {
				return report.Axis{Whole: flip(), Names: charttest.Names(rapid.IntRange(0, 3).Draw(t, "names"))}
			}
			return report.Axis{Min: one(), Max: one(), Whole: flip()}
		}
		chart := &report.Chart{
			X: axis(), Y: axis(),
			Zones:  []report.Zone{{From: one(), To: one(), Label: "zone"}},
			Bands:  []report.Band{{Name: "band", X: some(), Low: some(), High: some()}},
			Bars:   []report.Bars{{Points: points(), Labelled: true, Backdrop: flip()}, {Points: points(), Ghost: flip()}},
			Guides: []report.Guide{{At: one(), Upright: flip(), Label: "guide"}},
			Lines:  []report.Line{{Name: "line", Points: points(), Steps: flip(), Dashed: flip(), Dots: flip()}},
			Spots:  []report.Spot{{Point: point.Draw(t, "spot"), Label: "spot", Stem: flip(), Handle: flip()}},
		}
		switch rapid.IntRange(0, 7).Draw(t, "kind") {
		case 4:
			chart.Heat = &report.HeatMap{Rows: []string{"a", ""}, Columns: []string{"", ""}, Centre: one(), Reach: one(),
				Cells: [][]report.HeatCell{{{Value: one()}}}, Picked: &report.GridPlace{Row: 7}}
		case 5:
			chart.Map = &report.TileMap{Outline: charttest.Level(8, 5).Chart.Map.Outline, Tiles: []report.MapTile{{Cover: one()}},
				Towers: []report.MapTower{{Range: one()}}, Creeps: []report.MapCreep{{At: point.Draw(t, "creep"), Health: one()}},
				Shots: []report.MapShot{{To: point.Draw(t, "shot"), Splash: one()}}}
		}
		p := Picture{Block: report.Block{Chart: chart}, Width: rapid.Float64Range(1, 500).Draw(t, "width") + 100, Height: rapid.Float64Range(1, 300).Draw(t, "height") + 70}
		_, positions, err := p.Raster(1, nil)
		var file strings.Builder
		if err != nil || p.WriteSVG(&file) != nil || strings.Contains(file.String(), "NaN") || strings.Contains(file.String(), "Inf") {
			t.Fatalf("drawing fails: %v\n%s", err, &file)
		}
		if probe, ok := positions.Probe(p.Width/2, p.Height/2); ok && !finite(probe.At.X, probe.At.Y) {
			t.Fatalf("the middle is at %v", probe.At)
		}
	})
}

func TestPalettes(t *testing.T) {
	// The contrast ratio of WCAG 2, which asks for 4.5 in small text.
	contrast := func(a, b color.NRGBA) float64 {
		luminance := func(c color.NRGBA) float64 {
			linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
			return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
		}
		return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
	}
	for _, p := range []*Palette{Light, Dark} {
		pairs := [][2]color.NRGBA{{p.Muted, p.Card}, {p.Muted, p.Page}, {p.Text, p.Over}, {p.Text, p.Under}, {p.Accent, p.AccentSoft}}
		for tone := range report.Bad + 1 {
			pairs = append(pairs, [2]color.NRGBA{p.Tone(tone), p.SoftTone(tone)})
		}
		inks := map[color.NRGBA]bool{}
		for ink := report.UnderInk; ink < 12; ink++ {
			pairs = append(pairs, [2]color.NRGBA{p.lettering(ink), p.Card})
			inks[p.Ink(max(ink, 0))] = true
		}
		for _, pair := range pairs {
			if got := contrast(pair[0], pair[1]); got < 4.5 {
				t.Errorf("%x on %x has a contrast of %.2f", pair[0], pair[1], got)
			}
		}
		if len(inks) != 12 || p.Ink(12) != p.Ink(0) {
			t.Errorf("there are %d colours of series", len(inks))
		}
	}
}

func TestFallbackLettersAreInked(t *testing.T) {
	inked := func(title string) []byte {
		return mustDraw(t, Picture{Block: report.Block{Title: title, Chart: &report.Chart{Empty: " "}}, Width: 120, Height: 40}).pixels.Pix
	}
	const unassigned = "\u0378"
	for _, letter := range []string{"É", "Ж", "→", "≥", "×"} {
		if got := inked(letter); bytes.Equal(got, inked("")) || bytes.Equal(got, inked(unassigned)) {
			t.Errorf("%s is blank or a box", letter)
		}
	}
	if style := (lettering.Style{Bold: true}); style.Glyph('戦').Advance == 1 && bytes.Equal(inked("戦"), inked("艦")) {
		t.Error("the system has a CJK font, but its letters look alike")
	}
}
