// Package lettering finds the shape and the width of text, so that a chart is
// laid out alike on screen, in SVG and in PDF. Each letter comes from Noto Sans,
// failing that from Liberation Sans, and failing that from a font of the system.
// It is safe for concurrent use.
package lettering

import (
	"bytes"
	"io"
	"log"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"gonum.org/v1/plot/vg"

	"ballast/assets"
)

// Font is a TrueType font that is built into the program.
type Font struct {
	Name string
	File []byte
	face *font.Face
}

// The built-in fonts, in order of preference.
var (
	regularFonts = []*Font{{Name: "NotoSans", File: assets.RegularFont}, {Name: "LiberationSans", File: liberationsansregular.TTF}}
	boldFonts    = []*Font{{Name: "NotoSans-Bold", File: assets.BoldFont}, {Name: "LiberationSans-Bold", File: liberationsansbold.TTF}}
)

// Glyph is the shape of one letter or of one shaped phrase, at a size of 1, with its baseline on Y = 0.
type Glyph struct {
	Advance float64
	Outline vg.Path
	// Font is nil unless it is one letter from a built-in font.
	Font *Font
}

type letter struct {
	rune rune
	bold bool
}

// library guards the fonts too, since they are not safe for concurrent use.
var library = struct {
	sync.RWMutex
	glyphs  map[letter]*Glyph
	phrases map[phraseKey]*Glyph
	shaper  shaping.HarfbuzzShaper
	system  *fontscan.FontMap
}{glyphs: map[letter]*Glyph{}, phrases: map[phraseKey]*Glyph{}}

// Glyph returns the shape of r: an empty box if no font has it. The same letter
// always gives the same pointer.
func (s Style) Glyph(r rune) *Glyph {
	key := letter{r, s.Bold}
	library.RLock()
	glyph := library.glyphs[key]
	library.RUnlock()
	if glyph != nil {
		return glyph
	}
	library.Lock()
	defer library.Unlock()
	if library.glyphs[key] == nil {
		library.glyphs[key] = key.find()
	}
	return library.glyphs[key]
}

func (l letter) find() *Glyph {
	face, builtIn := l.face()
	id, _ := face.NominalGlyph(l.rune) // Glyph 0 is the empty box.
	glyph := trace(face, id, vg.Point{})
	glyph.Font = builtIn
	return glyph
}

// face returns the best face that has the letter, and its font if that is built in.
// If none has it, it returns a face to draw an empty box from.
func (l letter) face() (*font.Face, *Font) {
	fonts := regularFonts
	if l.bold {
		fonts = boldFonts
	}
	for _, builtIn := range fonts {
		if builtIn.face == nil {
			builtIn.face, _ = font.ParseTTF(bytes.NewReader(builtIn.File)) // The built-in files are sound.
		}
		if _, ok := builtIn.face.NominalGlyph(l.rune); ok {
			return builtIn.face, builtIn
		}
	}
	if face := l.systemFace(); face != nil {
		id, ok := face.NominalGlyph(l.rune)
		if _, drawable := face.GlyphData(id).(font.GlyphOutline); ok && drawable {
			return face, nil
		}
	}
	return fonts[0].face, nil
}

// systemFace is slow the first time, when it lists the system's fonts.
func (l letter) systemFace() *font.Face {
	if library.system == nil {
		library.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = library.system.UseSystemFonts("") // Without them the letter is shown as a box.
	}
	aspect := font.Aspect{Weight: font.WeightNormal}
	if l.bold {
		aspect.Weight = font.WeightBold
	}
	library.system.SetQuery(fontscan.Query{Families: []string{"Noto Sans CJK SC", fontscan.SansSerif}, Aspect: aspect})
	return library.system.ResolveFace(l.rune)
}

// trace returns a glyph of the face, with its outline moved to start at origin.
func trace(face *font.Face, id font.GID, origin vg.Point) *Glyph {
	em := float32(face.Upem())
	glyph := &Glyph{Advance: float64(face.HorizontalAdvance(id) / em)}
	outline, _ := face.GlyphData(id).(font.GlyphOutline)
	for _, segment := range outline.Segments {
		var at [3]vg.Point
		for i, arg := range segment.Args {
			at[i] = vg.Point{X: vg.Length(arg.X / em), Y: vg.Length(arg.Y / em)}.Add(origin)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			glyph.Outline.Move(at[0])
		case opentype.SegmentOpLineTo:
			glyph.Outline.Line(at[0])
		case opentype.SegmentOpQuadTo:
			glyph.Outline.QuadTo(at[0], at[1])
		case opentype.SegmentOpCubeTo:
			glyph.Outline.CubeTo(at[0], at[1], at[2])
		}
	}
	return glyph
}
