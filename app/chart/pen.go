package chart

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
)

// The sizes of type.
var (
	titleType = lettering.Style{Size: 14, Bold: true}
	bodyType  = lettering.Style{Size: 12}
	smallType = lettering.Style{Size: 11}
	labelType = lettering.Style{Size: 11, Bold: true}
)

// The dash patterns. Strokes have round ends, so a very short dash is a dot.
var (
	dashed = []vg.Length{4, 5}
	dotted = []vg.Length{0.5, 4}
)

// pen draws in a theme's colours within a part of a canvas.
type pen struct {
	draw.Canvas
	palette *Palette
}

func (p pen) fill(path vg.Path, colour color.NRGBA) {
	p.SetColor(colour)
	p.Fill(path)
}

func (p pen) stroke(path vg.Path, colour color.NRGBA, width vg.Length, dashes ...vg.Length) {
	p.SetLineStyle(draw.LineStyle{Color: colour, Width: width, Dashes: dashes})
	p.Stroke(path)
}

// write draws one line of text whose middle is level with at.
func (p pen) write(line string, style lettering.Style, colour color.NRGBA, at vg.Point, align text.XAlignment) {
	p.writeTurned(line, style, colour, at, align, 0)
}

func (p pen) writeTurned(line string, style lettering.Style, colour color.NRGBA, at vg.Point, align text.XAlignment, angle float64) {
	turned := textStyle(style, colour, align, draw.YCenter)
	turned.Rotation = angle
	p.FillText(turned, at, strings.ReplaceAll(line, "\n", " "))
}

// writeLines draws lines of text whose common middle is level with at.
func (p pen) writeLines(lines []string, style lettering.Style, colour color.NRGBA, at vg.Point, align text.XAlignment) {
	at.Y += vg.Length(len(lines)-1) * style.Height() / 2
	for _, line := range lines {
		p.write(line, style, colour, at, align)
		at.Y -= style.Height()
	}
}

func textStyle(style lettering.Style, colour color.NRGBA, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: colour, Font: style.Face().Font, XAlign: x, YAlign: y, Handler: typesetter{}}
}

// typesetter is a [text.Handler] for text as package lettering measures it.
// A line's box has no depth, and its capitals are centred in it.
type typesetter struct{}

func (typesetter) Cache() *font.Cache          { return font.DefaultCache }
func (typesetter) Lines(words string) []string { return strings.Split(words, "\n") }

func (typesetter) Extents(f font.Font) font.Extents {
	height := lettering.StyleOf(f).Height()
	return font.Extents{Ascent: height, Height: height}
}

func (typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	style := lettering.StyleOf(f)
	return style.Width(line), style.Height(), 0
}

func (typesetter) Draw(c vg.Canvas, words string, how text.Style, at vg.Point) {
	if words == "" {
		return
	}
	style := lettering.StyleOf(how.Font)
	if how.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(how.Rotation)
		at = vg.Point{}
	}
	lines := vg.Length(1 + strings.Count(words, "\n"))
	at.Y += (vg.Length(how.YAlign+1)*lines-0.5)*style.Height() - style.Drop()
	c.SetColor(how.Color)
	for line := range strings.SplitSeq(words, "\n") {
		c.FillString(style.Face(), at.Add(vg.Point{X: vg.Length(how.XAlign) * style.Width(line)}), lettering.Clean(line))
		at.Y -= style.Height()
	}
}
