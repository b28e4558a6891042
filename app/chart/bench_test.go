package chart

import (
	"image"
	"slices"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"ballast/app/chart/charttest"
	"ballast/app/report"
)

// BenchmarkPageCharts redraws the three charts of the Classes page in a window of
// 1280 × 800. The baseline is the same data through gonum's own plotters and vgimg.
func BenchmarkPageCharts(b *testing.B) {
	page := []Picture{
		{Block: charttest.Matchups(3), Width: 380, Height: 318},
		{Block: charttest.Sweep(2), Width: 380, Height: 318},
		{Block: charttest.Series(), Width: 772, Height: 324},
	}
	b.Run("ours", func(b *testing.B) { redraw(b, 1, page...) })
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			for _, p := range page {
				const pointsPerPixel = 72.0 / vgimg.DefaultDPI
				stockPlot(b, p.Block).Draw(draw.New(vgimg.New(vg.Length(p.Width*pointsPerPixel), vg.Length(p.Height*pointsPerPixel))))
			}
		}
	})
}

func BenchmarkPageChartsAtScale2(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		redraw(b, 2, Picture{Block: charttest.Matchups(3), Width: 380, Height: 318},
			Picture{Block: charttest.Sweep(2), Width: 380, Height: 318}, Picture{Block: charttest.Series(), Width: 772, Height: 324})
	})
}

func BenchmarkHeatMap30(b *testing.B)   { benchmarkLarge(b, charttest.Matchups(30)) }
func BenchmarkHeatMap1000(b *testing.B) { benchmarkLarge(b, charttest.Matchups(1000)) }
func BenchmarkHexMap14(b *testing.B)    { benchmarkLarge(b, charttest.Level(14, 7)) }
func BenchmarkHexMap64(b *testing.B)    { benchmarkLarge(b, charttest.Level(64, 64)) }

func benchmarkLarge(b *testing.B, block report.Block) {
	b.Run("ours", func(b *testing.B) { redraw(b, 1, Picture{Block: block, Width: 900, Height: 600}) })
}

func redraw(b *testing.B, scale float64, pictures ...Picture) {
	images := make([]*image.RGBA, len(pictures))
	once := func() {
		for i, p := range pictures {
			var err error
			if images[i], _, err = p.Raster(scale, images[i]); err != nil {
				b.Fatal(err)
			}
		}
	}
	once() // Loads the fonts.
	for b.Loop() {
		once()
	}
}

type stockGrid struct{ *report.HeatMap }

func (g stockGrid) Dims() (columns, rows int) { return len(g.Columns), len(g.Rows) }
func (g stockGrid) Z(column, row int) float64 { return g.Cells[row][column].Value }
func (g stockGrid) X(column int) float64      { return float64(column) }
func (g stockGrid) Y(row int) float64         { return float64(row) }

// stockPlot leaves out notes, guides and spots, so it has less to draw than ours.
func stockPlot(b *testing.B, block report.Block) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text = block.Title+"\n"+block.Caption, block.Chart.X.Label
	add := func(mark plot.Plotter, err error) {
		if err != nil {
			b.Fatal(err)
		}
		p.Add(mark)
	}
	if heat := block.Chart.Heat; heat != nil {
		var figures plotter.XYLabels
		for row, cells := range heat.Cells {
			for column, cell := range cells {
				figures.XYs = append(figures.XYs, plotter.XY{X: float64(column), Y: float64(row)})
				figures.Labels = append(figures.Labels, heat.Unit.Format(cell.Value))
			}
		}
		p.Add(plotter.NewHeatMap(stockGrid{heat}, palette.Heat(16, 1)))
		add(plotter.NewLabels(figures))
		p.NominalX(heat.Columns...)
		p.NominalY(heat.Rows...)
		return p
	}
	xys := func(points []report.Point) (converted plotter.XYs) {
		for _, point := range points {
			converted = append(converted, plotter.XY(point))
		}
		return converted
	}
	p.Add(plotter.NewGrid())
	for _, band := range block.Chart.Bands {
		low, high := bandEdges(band)
		slices.Reverse(high)
		shape, err := plotter.NewPolygon(xys(append(low, high...)))
		add(shape, err)
		shape.Color = faded(Light.Ink(band.Ink), 0.13)
	}
	for _, line := range block.Chart.Lines {
		mark, err := plotter.NewLine(xys(line.Points))
		add(mark, err)
		p.Legend.Add(line.Name, mark)
	}
	return p
}
