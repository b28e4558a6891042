package handout

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

// The page is A4 on its side, in points. Heights on it are measured from the top.
const (
	pageWidth, pageHeight = 842, 595
	pageMargin            = 40
	bodyTop               = 32
	bodyBottom            = pageHeight - 46
	bodyWidth             = pageWidth - 2*pageMargin
	bodyRight             = pageMargin + bodyWidth
)

var (
	deckType     = lettering.Style{Size: 34, Bold: true}
	subtitleType = lettering.Style{Size: 15}
	headingType  = lettering.Style{Size: 20, Bold: true}
	captionType  = lettering.Style{Size: 11.5}
	verdictType  = lettering.Style{Size: 13, Bold: true}
	textType     = lettering.Style{Size: 10.5}
	footType     = lettering.Style{Size: 9}
)

// write draws a line of text from its top left.
func (c *pdfCanvas) write(line string, style lettering.Style, colour color.NRGBA, left, top vg.Length) {
	c.SetColor(colour)
	c.FillString(style.Face(), vg.Point{X: left, Y: pageHeight - top - style.Height()/2 - style.Drop()}, lettering.Clean(line))
}

// panel fills a rectangle from its top left.
func (c *pdfCanvas) panel(colour color.NRGBA, left, top, width, height, radius vg.Length) {
	c.SetColor(colour)
	if radius == 0 {
		c.operate("re f", left, pageHeight-top-height, width, height)
		return
	}
	c.pdf.RoundedRect(float64(left), float64(top), float64(width), float64(height), float64(radius), "1234", "F")
}

// paragraph is text that has been broken into lines.
type paragraph struct {
	lines  []string
	style  lettering.Style
	colour color.NRGBA
}

func wrap(text string, style lettering.Style, colour color.NRGBA, width vg.Length, mostLines int) paragraph {
	return paragraph{style.Wrap(text, width, mostLines), style, colour}
}

// prose is paragraphs one under another.
type prose []paragraph

const paragraphGap = 2

func (p prose) height() vg.Length {
	var height vg.Length
	for _, part := range p {
		if len(part.lines) > 0 {
			height += vg.Length(len(part.lines))*part.style.Height() + paragraphGap
		}
	}
	return height
}

func (p prose) draw(c *pdfCanvas, left, top vg.Length) {
	for _, part := range p {
		for i, line := range part.lines {
			c.write(line, part.style, part.colour, left, top+vg.Length(i)*part.style.Height())
		}
		top += prose{part}.height()
	}
}

// banner is prose on a panel in a tone, with a badge that tells the tone without colour.
type banner struct {
	tone  report.Tone
	prose prose
}

const (
	bannerPadding = 9
	bannerIndent  = 42
	bannerWidth   = bodyWidth - bannerIndent - 14 // of its prose
)

func verdictProse(verdict report.Verdict, width vg.Length, detailLines int) prose {
	return prose{
		wrap(verdict.Headline, verdictType, palette.Text, width, 3),
		wrap(verdict.Detail, textType, palette.Text, width, detailLines),
	}
}

// room is the height of the banner and the gap under it, or 0 if it has no words.
func (b banner) room() vg.Length {
	if b.prose.height() == 0 {
		return 0
	}
	return b.prose.height() + 2*bannerPadding + 8
}

func (b banner) draw(c *pdfCanvas, top vg.Length) {
	if b.room() == 0 {
		return
	}
	height := b.prose.height() + 2*bannerPadding - paragraphGap
	c.panel(palette.SoftTone(b.tone), pageMargin, top, bodyWidth, height, 6)
	b.prose.draw(c, pageMargin+bannerIndent, top+bannerPadding)

	const radius = 9
	centre := vg.Point{X: pageMargin + bannerIndent/2 + 1, Y: top + height/2}
	c.panel(badgeColour(b.tone), centre.X-radius, centre.Y-radius, 2*radius, 2*radius, radius)
	var sign vg.Path
	for _, stroke := range badgeSigns[b.tone] {
		sign.Move(vg.Point{X: centre.X + stroke[0], Y: pageHeight - centre.Y - stroke[1]})
		sign.Line(vg.Point{X: centre.X + stroke[2], Y: pageHeight - centre.Y - stroke[3]})
	}
	c.SetColor(palette.Card)
	c.SetLineWidth(2)
	c.Stroke(sign)
}
