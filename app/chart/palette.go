package chart

import (
	"image/color"
	"math"

	"ballast/app/report"
)

// Palette is the colours of one theme, for the charts and the window around them.
// All are opaque. Good, Warning and Bad are dark or light enough for text, and
// each Soft colour is a background for its namesake.
type Palette struct {
	Page, Card, Border   color.NRGBA
	Text, Muted          color.NRGBA
	Grid, Field          color.NRGBA
	Accent, AccentSoft   color.NRGBA
	Good, GoodSoft       color.NRGBA
	Warning, WarningSoft color.NRGBA
	Bad, BadSoft         color.NRGBA
	// Over and Under are the strongest colours of a heat map. Text reads on both.
	Over, Under color.NRGBA

	series []color.NRGBA
}

// The themes. The series start with the colour-blind-safe set of Okabe and Ito
// and go on with colours after Paul Tol's.
var (
	Light = &Palette{
		Page: rgb(0xF4F5F7), Card: rgb(0xFFFFFF), Border: rgb(0xDDE1E7),
		Text: rgb(0x1C2330), Muted: rgb(0x646E7E),
		Grid: rgb(0xEAECF0), Field: rgb(0xF3F4F6),
		Accent: rgb(0x2563C9), AccentSoft: rgb(0xE3EDFC),
		Good: rgb(0x0A7A52), GoodSoft: rgb(0xE4F5EC),
		Warning: rgb(0xAE5105), WarningSoft: rgb(0xFFF6E5),
		Bad: rgb(0xBE2A2A), BadSoft: rgb(0xFDECEC),
		Over: rgb(0x5C9BCB), Under: rgb(0xEDA648),
		series: rgbs(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00, 0x56B4E9,
			0x5B3FA8, 0x999933, 0x882255, 0x1B5E5A, 0x8C5A32, 0x7D8899),
	}
	Dark = &Palette{
		Page: rgb(0x13161C), Card: rgb(0x1D222B), Border: rgb(0x333B48),
		Text: rgb(0xE9ECF1), Muted: rgb(0x9BA5B4),
		Grid: rgb(0x2C333F), Field: rgb(0x272D38),
		Accent: rgb(0x6AA5FA), AccentSoft: rgb(0x223450),
		Good: rgb(0x55CF9C), GoodSoft: rgb(0x17332B),
		Warning: rgb(0xF3B150), WarningSoft: rgb(0x382D19),
		Bad: rgb(0xFA8A84), BadSoft: rgb(0x3E2225),
		Over: rgb(0x2569A6), Under: rgb(0x9A5A12),
		series: rgbs(0x459FE0, 0xF0B030, 0x2FC497, 0xE094BF, 0xF07A35, 0xA0D8F7,
			0xA48CF0, 0xC4C455, 0xE0608F, 0x8FE0CE, 0xC79A72, 0xA9B3C2),
	}
)

// Ink returns the colour of a mark.
func (p *Palette) Ink(ink report.Ink) color.NRGBA {
	switch {
	case ink >= 0:
		return p.series[int(ink)%len(p.series)]
	case ink == report.MutedInk:
		return p.Muted
	case ink == report.OverInk:
		return p.series[0]
	case ink == report.UnderInk:
		return mix(p.series[1], p.series[4], 0.45)
	}
	return p.Text
}

// lettering returns the ink as a colour for text on Card: a pale one is darkened.
func (p *Palette) lettering(ink report.Ink) color.NRGBA {
	const palest = 0.44 // A contrast of 4.5 with white.
	colour := p.Ink(ink)
	if brightness(p.Card) < palest {
		return colour
	}
	return mix(colour, rgb(0), max(0, 1-palest/brightness(colour)))
}

// Tone returns the colour of text in that tone.
func (p *Palette) Tone(tone report.Tone) color.NRGBA {
	return [...]color.NRGBA{report.Neutral: p.Text, report.Good: p.Good, report.Warning: p.Warning, report.Bad: p.Bad}[tone]
}

// SoftTone returns the background of a verdict in that tone.
func (p *Palette) SoftTone(tone report.Tone) color.NRGBA {
	return [...]color.NRGBA{
		report.Neutral: p.AccentSoft, report.Good: p.GoodSoft, report.Warning: p.WarningSoft, report.Bad: p.BadSoft,
	}[tone]
}

// heat returns the colour of a strength from -1 (under) to 1 (over).
func (p *Palette) heat(strength float64) color.NRGBA {
	even := mix(p.Card, p.Text, 0.045)
	if strength < 0 {
		return mix(even, p.Under, -strength)
	}
	return mix(even, p.Over, strength)
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}

func rgbs(hexes ...uint32) []color.NRGBA {
	colours := make([]color.NRGBA, len(hexes))
	for i, hex := range hexes {
		colours[i] = rgb(hex)
	}
	return colours
}

// mix returns the opaque colour that share of the way from one to another.
func mix(from, to color.NRGBA, share float64) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: part(from.R, to.R), G: part(from.G, to.G), B: part(from.B, to.B), A: 0xFF}
}

func faded(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(opacity*0xFF + 0.5)
	return colour
}

// brightness is the grey that gives as much light as a colour, from 0 to 1.
func brightness(c color.NRGBA) float64 {
	red, green, blue := float64(c.R), float64(c.G), float64(c.B)
	return math.Sqrt(0.2126*red*red+0.7152*green*green+0.0722*blue*blue) / 0xFF
}
