package look

import (
	"image/color"

	"ballast/app/chart"
	"ballast/app/report"
)

// Paint is a colour by its role, so that it follows a change of theme.
type Paint func(*chart.Palette) color.NRGBA

// The paints of the palette.
var (
	PagePaint   Paint = func(p *chart.Palette) color.NRGBA { return p.Page }
	CardPaint   Paint = func(p *chart.Palette) color.NRGBA { return p.Card }
	FieldPaint  Paint = func(p *chart.Palette) color.NRGBA { return p.Field }
	BorderPaint Paint = func(p *chart.Palette) color.NRGBA { return p.Border }
	TextPaint   Paint = func(p *chart.Palette) color.NRGBA { return p.Text }
	MutedPaint  Paint = func(p *chart.Palette) color.NRGBA { return p.Muted }
	AccentPaint Paint = func(p *chart.Palette) color.NRGBA { return p.Accent }
	BadPaint          = TonePaint(report.Bad)
)

// InkPaint is the colour of a class or series.
func InkPaint(ink report.Ink) Paint {
	return func(p *chart.Palette) color.NRGBA { return p.Ink(ink) }
}

// TonePaint is the colour of good or bad news.
func TonePaint(tone report.Tone) Paint {
	return func(p *chart.Palette) color.NRGBA { return p.Tone(tone) }
}

// Now returns the colour in the current theme. A nil Paint is transparent.
func (paint Paint) Now() color.NRGBA {
	if paint == nil {
		return color.NRGBA{}
	}
	return paint(Palette())
}

// Fade returns c at a share of its opacity.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}
