package chart

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
)

// FontFamilies is the CSS list of the fonts that suit the charts' layout.
const FontFamilies = "'Noto Sans', 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"

// WriteSVG writes the picture as one svg element, which is a whole file and can
// also stand in an HTML page. Its text stays text.
func (p Picture) WriteSVG(w io.Writer) error {
	canvas := &svg{}
	canvas.toPixels = affine{xx: 1, yy: -1, y0: p.Height}
	vg.Initialize(canvas)
	canvas.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img"`+
		` font-family="%s" stroke-linecap="round" stroke-linejoin="round">`, svgNumber(p.Width), svgNumber(p.Height), FontFamilies)
	canvas.printf("<title>%s</title>", html.EscapeString(lettering.Clean(p.Block.Title)))
	if _, err := p.Draw(canvas); err != nil {
		return err
	}
	canvas.printf("</svg>")
	_, err := canvas.file.WriteTo(w)
	return err
}

// svg is a [vg.Canvas] that, unlike gonum's, gives each text its measured width,
// so that the layout holds for a reader who has other fonts.
type svg struct {
	canvasState
	file bytes.Buffer
}

func (s *svg) Fill(path vg.Path) { s.printf(`<path d="%s" %s/>`, s.pathData(path), s.paint("fill")) }

func (s *svg) Stroke(path vg.Path) {
	if s.width <= 0 {
		return
	}
	dashes := ""
	for _, dash := range s.dashes {
		dashes += " " + s.length(dash)
	}
	if dashes != "" {
		dashes = ` stroke-dasharray="` + dashes[1:] + `"`
	}
	s.printf(`<path d="%s" fill="none" %s stroke-width="%s"%s/>`, s.pathData(path), s.paint("stroke"), s.length(s.width), dashes)
}

func (s *svg) FillString(face font.Face, at vg.Point, line string) {
	style, start := lettering.StyleOf(face.Font), s.toPixels.apply(at)
	x, y, extras := svgNumber(start.x), svgNumber(start.y), ""
	if style.Bold {
		extras = ` font-weight="bold"`
	}
	if s.toPixels.yx != 0 {
		extras += fmt.Sprintf(` transform="rotate(%s %s %s)"`, svgNumber(math.Atan2(s.toPixels.yx, s.toPixels.xx)*180/math.Pi), x, y)
	}
	s.printf(`<text x="%s" y="%s" font-size="%s" textLength="%s" lengthAdjust="spacingAndGlyphs" %s%s>%s</text>`,
		x, y, s.length(style.Size), s.length(style.Width(line)), s.paint("fill"), extras, html.EscapeString(lettering.Isolate(line)))
}

func (s *svg) DrawImage(where vg.Rectangle, source image.Image) {
	var file bytes.Buffer
	if err := png.Encode(&file, source); err != nil {
		panic(err) // A canvas cannot return it; Picture.Draw does.
	}
	corner := s.toPixels.apply(vg.Point{X: where.Min.X, Y: where.Max.Y})
	size := where.Size()
	encoded := base64.StdEncoding.EncodeToString(file.Bytes())
	s.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`,
		svgNumber(corner.x), svgNumber(corner.y), s.length(size.X), s.length(size.Y), encoded)
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(&s.file, format+"\n", args...) }

func (s *svg) length(l vg.Length) string { return svgNumber(float64(l) * s.toPixels.stretch()) }

func (s *svg) paint(attribute string) string {
	paint := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, s.colour.R, s.colour.G, s.colour.B)
	if s.colour.A < 0xFF {
		paint += fmt.Sprintf(` %s-opacity="%s"`, attribute, svgNumber(float64(s.colour.A)/0xFF))
	}
	return paint
}

func (s *svg) pathData(path vg.Path) string {
	var data strings.Builder
	add := func(command byte, points ...vg.Point) {
		for _, point := range points {
			at := s.toPixels.apply(point)
			data.WriteByte(command)
			data.WriteString(svgNumber(at.x) + " " + svgNumber(at.y))
			command = ' '
		}
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			add('M', part.Pos)
		case vg.LineComp:
			add('L', part.Pos)
		case vg.CurveComp:
			add("QC"[len(part.Control)-1], part.Control...)
			add(' ', part.Pos)
		case vg.CloseComp:
			data.WriteByte('Z')
		}
	}
	return data.String()
}

func svgNumber(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }
