package handout

import (
	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
	"ballast/app/paging"
	"ballast/app/report"
)

// summarySlide is a summary under a dark band that has the deck's title, the headline and the dates.
func summarySlide(deck Deck, block report.Block) slide {
	const padding = 20
	head := prose{
		wrap(deck.title(), lettering.Style{Size: 13, Bold: true}, palette.AccentSoft, bodyWidth, 1),
		wrap(block.Title, lettering.Style{Size: 23, Bold: true}, palette.Card, bodyWidth, 2),
		wrap(block.Caption, textType, palette.AccentSoft, bodyWidth, 2),
		wrap(deck.Subtitle, textType, palette.AccentSoft, bodyWidth, 2),
	}
	return slide{bookmark: block.Title, body: func(c *pdfCanvas, _ vg.Length) error {
		band := head.height() + 2*padding
		c.panel(palette.Text, 0, 0, pageWidth, band, 0)
		c.panel(badgeColour(block.Summary.Tone), 0, band-4, pageWidth, 4, 0)
		head.draw(c, pageMargin, padding)
		top := band + 16
		page := paging.Summary(block.Summary, bodyWidth, bodyBottom-top, smallestType, 10.5, 11.5, 12.5, 14)
		page.Draw(tableArea{c, top}, palette)
		return nil
	}}
}
