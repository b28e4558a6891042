package handout

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
	"ballast/app/paging"
	"ballast/app/report"
)

// smallestType is the size to which a large table's type shrinks before it takes more pages.
const smallestType = 9.5

// continued is a later page of the block that s begins. It has no banner.
func (s slide) continued() slide { return slide{heading: s.heading} }

// partSlides gives each of a block's parts a page, and numbers them.
func partSlides(block report.Block, first slide, parts int, draw func(c *pdfCanvas, part int, top vg.Length) error) []slide {
	slides := make([]slide, parts)
	for i := range slides {
		if slides[i] = first.continued(); i == 0 {
			slides[i] = first
		}
		slides[i].heading = headingOf(block, paging.Part(i, parts))
		slides[i].body = func(c *pdfCanvas, top vg.Length) error { return draw(c, i, top) }
	}
	return slides
}

func tableSlides(block report.Block, first slide) []slide {
	room := paging.Room{
		Width:       bodyWidth,
		FirstHeight: bodyBottom - first.bodyTop(),
		Height:      bodyBottom - first.continued().bodyTop(),
	}
	pages := paging.Table(block.Table, room, smallestType, 10.5, 11.5, 13, 15, 17)
	return partSlides(block, first, len(pages), func(c *pdfCanvas, part int, top vg.Length) error {
		pages[part].Draw(tableArea{c, top}, palette)
		return nil
	})
}

// tableArea is the body of a page as a [paging.Surface].
type tableArea struct {
	canvas *pdfCanvas
	top    vg.Length
}

func (a tableArea) Write(line string, style lettering.Style, colour color.NRGBA, left, top vg.Length) {
	a.canvas.write(line, style, colour, pageMargin+left, a.top+top)
}

func (a tableArea) Fill(colour color.NRGBA, left, top, width, height vg.Length) {
	a.canvas.panel(colour, pageMargin+left, a.top+top, width, height, 0)
}

func chartSlides(block report.Block, first slide) []slide {
	parts := paging.Chart(block, heatSide)
	drawPart := func(c *pdfCanvas, part int, top vg.Length) error { return drawChart(c, parts[part], top) }
	return partSlides(block, first, len(parts), drawPart)
}

func drawChart(c *pdfCanvas, block report.Block, top vg.Length) error {
	const bleed = 16 // The picture's own margin, which may lie in the page's.
	height := float64(bodyBottom + 6 - top)
	zoom := paging.Zoom(block.Chart, bodyWidth, height, 1.05)
	picture := chart.Picture{
		Block:    block,
		Palette:  palette,
		Bare:     true,
		ForPaper: true,
		Width:    bodyWidth + 2*bleed*zoom,
		Height:   height,
		Zoom:     zoom,
	}
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{X: pageMargin - vg.Length(bleed*zoom), Y: pageHeight - bodyBottom - 6})
	_, err := picture.Draw(c)
	return err
}
