package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// canvasState is the part of a [vg.Canvas] that draws nothing, for the raster and SVG canvases.
type canvasState struct {
	settings
	saved []settings
}

type settings struct {
	toPixels affine
	colour   color.NRGBA
	width    vg.Length
	dashes   []vg.Length
}

func (s *canvasState) SetLineWidth(width vg.Length)                { s.width = width }
func (s *canvasState) SetLineDash(dashes []vg.Length, _ vg.Length) { s.dashes = dashes }
func (s *canvasState) SetColor(c color.Color)                      { s.colour = color.NRGBAModel.Convert(c).(color.NRGBA) }
func (s *canvasState) Rotate(angle float64)                        { s.toPixels.rotate(angle) }
func (s *canvasState) Translate(by vg.Point)                       { s.toPixels.translate(by) }
func (s *canvasState) Scale(x, y float64)                          { s.toPixels.scale(x, y) }
func (s *canvasState) Push()                                       { s.saved = append(s.saved, s.settings) }

func (s *canvasState) Pop() {
	last := len(s.saved) - 1
	s.settings, s.saved = s.saved[last], s.saved[:last]
}

// affine takes (x, y) to (xx·x + xy·y + x0, yx·x + yy·y + y0).
type affine struct{ xx, xy, yx, yy, x0, y0 float64 }

func (m *affine) apply(p vg.Point) pixel {
	x, y := float64(p.X), float64(p.Y)
	return pixel{m.xx*x + m.xy*y + m.x0, m.yx*x + m.yy*y + m.y0}
}

func (m *affine) translate(by vg.Point) {
	origin := m.apply(by)
	m.x0, m.y0 = origin.x, origin.y
}

func (m *affine) scale(x, y float64) { m.xx, m.yx, m.xy, m.yy = m.xx*x, m.yx*x, m.xy*y, m.yy*y }

func (m *affine) rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	m.xx, m.xy = m.xx*cos+m.xy*sin, m.xy*cos-m.xx*sin
	m.yx, m.yy = m.yx*cos+m.yy*sin, m.yy*cos-m.yx*sin
}

// stretch is the length of one unit, in pixels.
func (m *affine) stretch() float64 { return math.Hypot(m.xx, m.yx) }
