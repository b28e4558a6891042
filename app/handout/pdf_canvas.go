package handout

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
)

// pdfCanvas is a [vg.Canvas] on the current page of a document. Unlike gonum's, it
// embeds its fonts as Unicode, so any text can be searched for and copied.
// A canvas and a PDF page have the same axes, but fpdf's methods count from the top.
type pdfCanvas struct {
	pdf     *fpdf.Fpdf
	fonts   map[*lettering.Font]bool
	images  int
	width   vg.Length
	content []byte // the operator that is being written
}

func newPDFCanvas() *pdfCanvas {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: pageWidth, Ht: pageHeight}})
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	pdf.SetCatalogSort(true)
	return &pdfCanvas{pdf: pdf, fonts: map[*lettering.Font]bool{}}
}

// operate writes a PDF operator after its operands.
func (c *pdfCanvas) operate(operator string, operands ...vg.Length) {
	c.content = c.content[:0]
	for _, operand := range operands {
		c.content = append(strconv.AppendFloat(c.content, math.Round(float64(operand)*1e4)/1e4, 'f', -1, 64), ' ')
	}
	c.pdf.RawWriteStr(string(append(c.content, operator...)))
}

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.width = width }
func (c *pdfCanvas) Translate(by vg.Point)        { c.operate("cm", 1, 0, 0, 1, by.X, by.Y) }
func (c *pdfCanvas) Scale(x, y float64)           { c.operate("cm", vg.Length(x), 0, 0, vg.Length(y), 0, 0) }
func (c *pdfCanvas) Push()                        { c.operate("q") }
func (c *pdfCanvas) Pop()                         { c.operate("Q") }
func (c *pdfCanvas) Fill(path vg.Path)            { c.trace(path, "f") }

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.width > 0 { // In PDF, a width of 0 is a hairline.
		c.operate("w", c.width)
		c.trace(path, "S")
	}
}

func (c *pdfCanvas) Rotate(angle float64) {
	sin, cos := vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
	c.operate("cm", cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	c.operate("[")
	c.operate("]", dashes...)
	c.operate("d", offset)
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	ink := color.NRGBAModel.Convert(colour).(color.NRGBA)
	red, green, blue := vg.Length(ink.R)/0xFF, vg.Length(ink.G)/0xFF, vg.Length(ink.B)/0xFF
	c.operate("rg", red, green, blue)
	c.operate("RG", red, green, blue)
	c.pdf.SetAlpha(float64(ink.A)/0xFF, "Normal")
}

func (c *pdfCanvas) trace(path vg.Path, paint string) {
	var at vg.Point
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.operate("m", part.Pos.X, part.Pos.Y)
		case vg.LineComp:
			c.operate("l", part.Pos.X, part.Pos.Y)
		case vg.CurveComp:
			first, second := part.Control[0], part.Control[len(part.Control)-1]
			if len(part.Control) == 1 { // PDF has only cubic curves.
				first, second = at.Add(first.Scale(2)).Scale(1.0/3), part.Pos.Add(second.Scale(2)).Scale(1.0/3)
			}
			c.operate("c", first.X, first.Y, second.X, second.Y, part.Pos.X, part.Pos.Y)
		case vg.CloseComp:
			c.operate("h")
		}
		at = part.Pos
	}
	if len(path) > 0 {
		c.operate(paint)
	}
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	style := lettering.StyleOf(face.Font)
	var run string // letters of one built-in font that wait to be shown together
	var runFont *lettering.Font
	flush := func() {
		if run != "" {
			c.show(run, runFont, style.Size, at)
			at.X, run = at.X+style.Width(run), ""
		}
	}
	for piece, glyph := range style.Pieces(line) {
		if glyph.Font != runFont {
			flush()
		}
		if glyph.Font != nil && len(piece) < utf8.UTFMax { // fpdf has two bytes for a letter.
			run, runFont = run+piece, glyph.Font
			continue
		}
		flush()
		c.outline(piece, glyph, style, at)
		at.X += vg.Length(glyph.Advance) * style.Size
	}
	flush()
}

func (c *pdfCanvas) show(text string, builtIn *lettering.Font, size vg.Length, at vg.Point) {
	if !c.fonts[builtIn] {
		c.fonts[builtIn] = true
		c.pdf.AddUTF8FontFromBytes(builtIn.Name, "", bytes.Clone(builtIn.File)) // fpdf writes to the bytes.
	}
	c.pdf.SetFont(builtIn.Name, "", float64(size))
	c.pdf.Text(float64(at.X), pageHeight-float64(at.Y), text)
}

// outline draws a shaped phrase, or a letter from a font that cannot be embedded.
// An invisible letter stands in for it in searches.
func (c *pdfCanvas) outline(text string, glyph *lettering.Glyph, style lettering.Style, at vg.Point) {
	const standIn = 'W'
	c.Push()
	defer c.Pop()
	c.Translate(at)
	c.Scale(float64(style.Size), float64(style.Size))
	c.Fill(glyph.Outline)

	actual := "FEFF"
	for _, unit := range utf16.Encode([]rune(text)) {
		actual += fmt.Sprintf("%04X", unit)
	}
	c.operate("/Span <</ActualText <" + actual + ">>> BDC 3 Tr")
	c.show(string(standIn), style.Glyph(standIn).Font, 1, vg.Point{})
	c.operate("EMC")
}

func (c *pdfCanvas) DrawImage(where vg.Rectangle, source image.Image) {
	var file bytes.Buffer
	if err := png.Encode(&file, source); err != nil {
		c.pdf.SetError(err)
		return
	}
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.pdf.RegisterImageOptionsReader(name, options, &file)
	c.pdf.SetAlpha(1, "Normal")
	size := where.Size()
	left, top := float64(where.Min.X), pageHeight-float64(where.Max.Y)
	c.pdf.ImageOptions(name, left, top, float64(size.X), float64(size.Y), false, options, 0, "")
}
