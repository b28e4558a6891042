package lettering

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"
)

const (
	// shapingSize is the size of type at which the shaper works, large enough for its rounding not to show.
	shapingSize = 1024
	// longestPhrase is the most bytes that are shaped at once. It is more than fit on any line.
	longestPhrase = 600
	// mostPhrases is how many shaped phrases are kept before the cache starts again.
	mostPhrases = 4096
	// nonJoiner keeps two letters of a Persian word apart.
	nonJoiner = '\u200c'
)

// Pieces cuts a clean line into what is drawn from left to right, and gives each piece with
// its shape. A piece is one letter, or a whole phrase in a script whose letters join, change
// places or run from right to left, such as Arabic, Hebrew or Devanagari.
func (s Style) Pieces(line string) iter.Seq2[string, *Glyph] {
	return func(yield func(string, *Glyph) bool) {
		for start := 0; start < len(line); {
			r, size := utf8.DecodeRuneInString(line[start:])
			var glyph *Glyph
			if needsShaping(r) {
				size = phraseLength(line, start)
				glyph = s.phrase(line[start : start+size])
			} else {
				glyph = s.Glyph(r)
			}
			if !yield(line[start:start+size], glyph) {
				return
			}
			start += size
		}
	}
}

// needsShaping reports whether a letter is of a script in which its form or place depends on its neighbours.
func needsShaping(r rune) bool {
	return r >= '\u0590' && r <= '\u109f' || // Hebrew and Arabic, through the scripts of India, to Myanmar
		r >= '\u1780' && r <= '\u18af' || // Khmer and Mongolian
		r >= '\ufb1d' && r <= '\ufdff' || // presentation forms of Hebrew and Arabic
		r >= '\ufe70' && r <= '\ufefc' // more presentation forms of Arabic
}

func runsRightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	})
}

// phraseLength returns the bytes of the phrase that starts there. It ends with its last
// shaped letter, since a figure after a name belongs to the English sentence around it.
// Only a name that is the whole line keeps its number, as in "Guard 2".
func phraseLength(line string, start int) int {
	length := 0
	for i, r := range line[start:] {
		switch {
		case i > longestPhrase:
			return length
		case needsShaping(r), r == nonJoiner:
			length = i + utf8.RuneLen(r)
		case !unicode.IsDigit(r) && !strings.ContainsRune(" -_'\"", r):
			return length
		}
	}
	if start == 0 {
		return len(line)
	}
	return length
}

// Isolate marks the end of each right-to-left phrase, so that a browser puts
// what follows it to its right, as [Style.Pieces] does.
func Isolate(text string) string {
	const leftToRightMark = "\u200e"
	var marked strings.Builder
	for start := 0; ; {
		next := strings.IndexFunc(text[start:], needsShaping)
		if next < 0 {
			return marked.String() + text[start:]
		}
		end := start + next + phraseLength(text, start+next)
		marked.WriteString(text[start:end])
		if runsRightToLeft(text[start+next : end]) {
			marked.WriteString(leftToRightMark)
		}
		start = end
	}
}

type phraseKey struct {
	text string
	bold bool
}

// phrase returns the shape of a whole phrase as one glyph.
func (s Style) phrase(text string) *Glyph {
	library.Lock()
	defer library.Unlock()
	key := phraseKey{text, s.Bold}
	if library.phrases[key] == nil {
		if len(library.phrases) == mostPhrases {
			clear(library.phrases)
		}
		library.phrases[key] = key.shape()
	}
	return library.phrases[key]
}

// ResolveFace implements [shaping.Fontmap].
func (k phraseKey) ResolveFace(r rune) *font.Face {
	face, _ := letter{r, k.bold}.face()
	return face
}

func (k phraseKey) shape() *Glyph {
	letters := []rune(k.text)
	input := shaping.Input{Text: letters, RunEnd: len(letters), Size: fixed.I(shapingSize)}
	if runsRightToLeft(k.text) {
		input.Direction = di.DirectionRTL
	}
	runs := new(shaping.Segmenter).Split(input, k)
	if input.Direction == di.DirectionRTL {
		slices.Reverse(runs)
	}
	ems := func(length fixed.Int26_6) float64 { return float64(length) / float64(input.Size) }
	whole := &Glyph{}
	for _, run := range runs {
		for _, placed := range library.shaper.Shape(run).Glyphs {
			origin := vg.Point{X: vg.Length(whole.Advance + ems(placed.XOffset)), Y: vg.Length(ems(placed.YOffset))}
			whole.Outline = append(whole.Outline, trace(run.Face, placed.GlyphID, origin).Outline...)
			whole.Advance += ems(placed.XAdvance)
		}
	}
	return whole
}
