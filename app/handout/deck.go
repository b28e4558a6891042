// Package handout writes reports for people who do not have Ballast: as a PDF deck
// and as one HTML page. Both use the light palette, since they may be printed.
package handout

import (
	"cmp"
	"image/color"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart"
	"ballast/app/report"
)

// Deck is what a hand-out holds.
type Deck struct {
	Title, Subtitle string
	Reports         []report.Report
}

var palette = chart.Light

func (d Deck) title() string { return cmp.Or(d.Title, "Untitled") }

// summary returns the block that opens the deck, if that is a summary. It then takes the place of a title page.
func (d Deck) summary() *report.Block {
	if len(d.Reports) == 0 || len(d.Reports[0].Blocks) == 0 || d.Reports[0].Blocks[0].Summary == nil {
		return nil
	}
	return &d.Reports[0].Blocks[0]
}

// heatSide is the most rows and columns of a heat map that can be read on one page.
const heatSide = 20

// badgeSigns are the strokes of an i, a tick, an exclamation mark and a cross, as
// x, y, x, y from the centre of a badge of radius 9, with y downwards.
var badgeSigns = [...][][4]vg.Length{
	report.Neutral: {{0, -4.3, 0, -4.2}, {0, -0.5, 0, 4.5}},
	report.Good:    {{-4, 0.3, -1.2, 3.2}, {-1.2, 3.2, 4, -3}},
	report.Warning: {{0, -4.5, 0, 0.5}, {0, 4.2, 0, 4.3}},
	report.Bad:     {{-3.2, -3.2, 3.2, 3.2}, {-3.2, 3.2, 3.2, -3.2}},
}

func badgeColour(tone report.Tone) color.NRGBA {
	if tone == report.Neutral {
		return palette.Accent
	}
	return palette.Tone(tone)
}
