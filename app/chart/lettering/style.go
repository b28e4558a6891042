package lettering

import (
	"sort"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ballast/assets"
)

// Length is a distance in points. Whatever lays out text measures in it, and so
// needs to know nothing of the library that draws charts.
type Length = vg.Length

const ellipsis = "…"

// Style is a size and a weight of type.
type Style struct {
	Size Length
	Bold bool
}

// StyleOf is the inverse of [Style.Face].
func StyleOf(f plotfont.Font) Style { return Style{Size: f.Size, Bold: f.Weight == font.WeightBold} }

var plotFaces = sync.OnceValues(func() (regular, bold *opentype.Font) {
	regular, _ = opentype.Parse(assets.RegularFont) // The built-in files are sound.
	bold, _ = opentype.Parse(assets.BoldFont)
	return regular, bold
})

// Face returns the style in the form that a canvas takes.
func (s Style) Face() plotfont.Face {
	regular, bold := plotFaces()
	face := plotfont.Face{Font: plotfont.Font{Typeface: "Noto", Variant: "Sans", Size: s.Size}, Face: regular}
	if s.Bold {
		face.Font.Weight, face.Face = font.WeightBold, bold
	}
	return face
}

// Height is the distance from one line to the next.
func (s Style) Height() Length { return 1.3 * s.Size }

// Drop is how far the baseline lies under the middle of a line.
func (s Style) Drop() Length { return 0.357 * s.Size }

// Clean returns text as one line that can be drawn: accents are joined to their
// letters, control characters become spaces, and invisible ones go.
func Clean(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case isInvisible(r):
			return -1
		}
		return r
	}, text))
}

// isInvisible reports whether a character leaves no mark and can be left out.
func isInvisible(r rune) bool {
	if r <= unicode.MaxLatin1 || r == nonJoiner {
		return false
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Noncharacter_Code_Point)
}

// Width measures one line of text.
func (s Style) Width(text string) Length {
	var ems float64
	for _, glyph := range s.Pieces(Clean(text)) {
		ems += glyph.Advance
	}
	return Length(ems) * s.Size
}

// Widest measures the longest of the texts.
func (s Style) Widest(texts []string) Length {
	var widest Length
	for _, text := range texts {
		widest = max(widest, s.Width(text))
	}
	return widest
}

// fitting returns how many bytes of a clean text fit in width.
func (s Style) fitting(text string, width Length) int {
	const slack = 1e-6 // So that a text fits in its own Width.
	fitted := 0
	for piece, glyph := range s.Pieces(text) {
		advance := Length(glyph.Advance) * s.Size
		if advance > width+slack {
			letters := []rune(piece) // Of a phrase, the first letters may fit.
			count := sort.Search(len(letters)-1, func(n int) bool { return s.Width(string(letters[:n+1])) > width+slack })
			return fitted + len(string(letters[:count]))
		}
		fitted, width = fitted+len(piece), width-advance
	}
	return fitted
}

// Shorten returns text cut to width, with an ellipsis if anything was lost, or
// "" if not even one letter fits.
func (s Style) Shorten(text string, width Length) string {
	text = Clean(text)
	if s.fitting(text, width) == len(text) {
		return text
	}
	head := strings.TrimRight(text[:s.fitting(text, width-s.Width(ellipsis))], " ,;:")
	if head == "" {
		return ""
	}
	return head + ellipsis
}

// ShortenName is like [Style.Shorten] but keeps a short last word, which is often
// all that tells "Heavy cruiser II" from "Heavy cruiser III".
func (s Style) ShortenName(name string, width Length) string {
	name = Clean(name)
	if cut := strings.LastIndexAny(name, " _-"); cut > 0 && s.Width(name) > width {
		tail := name[cut:]
		if room := width - s.Width(tail); room > 0.6*width {
			if head := s.Shorten(name[:cut], room); head != "" {
				return head + tail
			}
		}
	}
	return s.Shorten(name, width)
}

// Wrap breaks text between words, or within a word that is wider than a line.
// What does not fit on that many lines is shortened.
func (s Style) Wrap(text string, width Length, mostLines int) []string {
	var lines []string
	for text = strings.TrimSpace(Clean(text)); text != ""; {
		end := s.fitting(text, width)
		if end == 0 || end == len(text) || len(lines) == mostLines-1 {
			return append(lines, s.Shorten(text, width))
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines = append(lines, strings.TrimSpace(text[:end]))
		text = strings.TrimSpace(text[end:])
	}
	return lines
}

// WrapAll keeps every word, and the text's own line breaks.
func (s Style) WrapAll(text string, width Length) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, s.Wrap(line, width, len(line))...)
	}
	return lines
}
