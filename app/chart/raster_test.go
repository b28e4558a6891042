package chart

import (
	"image"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"ballast/app/chart/charttest"
)

func TestRasterCoversTheRightArea(t *testing.T) {
	slant := polyline(vg.Point{X: 10, Y: 10}, vg.Point{X: 70, Y: 90}) // 100 long
	for name, tt := range map[string]struct {
		draw func(*raster)
		want float64
	}{
		"box":              {func(r *raster) { r.Fill(box(5, 5, 30, 20).Path()) }, 600},
		"circle":           {func(r *raster) { r.Fill(circle(vg.Point{X: 50, Y: 50}, 30)) }, math.Pi * 900},
		"circle in corner": {func(r *raster) { r.Fill(circle(vg.Point{}, 30)) }, math.Pi * 900 / 4},
		"stroke":           {func(r *raster) { r.Stroke(slant) }, 400 + 4*math.Pi},
		"dashes":           {func(r *raster) { r.SetLineDash([]vg.Length{10, 15}, 0); r.Stroke(slant) }, 4 * (40 + 4*math.Pi)},
		"faint stroke, there and back": {func(r *raster) {
			r.SetColor(color.NRGBA{R: 0xFF, A: 0x80})
			r.Stroke(append(slant, slant...))
		}, (400 + 4*math.Pi) / 2},
	} {
		pixels := image.NewRGBA(image.Rect(0, 0, 200, 200))
		r := newRaster(pixels, 2, 2)
		r.SetColor(color.White)
		r.SetLineWidth(4)
		tt.draw(r)
		var area float64
		for i := 0; i < len(pixels.Pix); i += 4 {
			area += float64(pixels.Pix[i]) / 0xFF / 4
		}
		if math.Abs(area/tt.want-1) > 0.01 {
			t.Errorf("%s covers %.1f, want %.1f", name, area, tt.want)
		}
	}
}

func TestRasterAgreesWithGonumsCanvas(t *testing.T) {
	p := Picture{Block: charttest.Level(8, 5), Width: 480, Height: 360, Bare: true}
	stock := vgimg.NewWith(vgimg.UseWH(480, 360), vgimg.UseDPI(72))
	if _, err := p.Draw(stock); err != nil {
		t.Fatal(err)
	}
	ours, unlike := mustDraw(t, p).pixels, 0
	for y := range 360 {
		for x := range 480 {
			if math.Abs(brightness(color.NRGBA(ours.RGBAAt(x, y)))-brightness(color.NRGBAModel.Convert(stock.Image().At(x, y)).(color.NRGBA))) > 0.25 {
				unlike++
			}
		}
	}
	if unlike > 480*360/100 {
		t.Errorf("%d pixels differ", unlike)
	}
}
