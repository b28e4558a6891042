package lettering

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/solver/seeded"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { seeded.Main(m) }

var tenPoint = Style{Size: 10}

func TestWidthAgreesWithGonum(t *testing.T) {
	for _, style := range []Style{tenPoint, {Size: 14, Bold: true}} {
		const text = "Épée Миг 60%" // No pair of these is kerned.
		face := style.Face()
		if got, want := style.Width(text), face.Width(text); math.Abs(float64(got-want)) > 0.3 || StyleOf(face.Font) != style {
			t.Errorf("%+v measures %v, want %v", style, got, want)
		}
	}
}

func TestSymbolsNeedNoSystemFont(t *testing.T) {
	for _, style := range []Style{{}, {Bold: true}} {
		for _, r := range "AÉłЖΩ→←≥≤×±−–…·’½" {
			if glyph := style.Glyph(r); glyph.Font == nil || len(glyph.Outline) == 0 {
				t.Errorf("%c is not built in", r)
			}
		}
	}
}

func TestClean(t *testing.T) {
	if got, want := Clean("E\u0301pe\u0301e\tof\u200b\ufeff\uffff \xff"), "Épée of \ufffd"; got != want {
		t.Errorf("Clean gives %q, want %q", got, want)
	}
}

func TestShorten(t *testing.T) {
	for _, tt := range []struct{ name, room, want string }{
		{"Battleship", "Battleship", "Battleship"},
		{"Battleship", "Battle…", "Battle…"},
		{"Battleship", "…", ""},
		{"Heavy battlecruiser III", "Heavy batt… III", "Heavy batt… III"},
		{"Heavy battlecruiser", "Heavy batt…", "Heavy batt…"},
	} {
		if got := tenPoint.ShortenName(tt.name, tenPoint.Width(tt.room)); got != tt.want {
			t.Errorf("%q in the width of %q is %q", tt.name, tt.room, got)
		}
	}
	if got := tenPoint.Wrap("one two three four five", tenPoint.Width("three f…"), 2); !slices.Equal(got, []string{"one two", "three f…"}) {
		t.Errorf("two lines hold %q", got)
	}
}

func TestWrapKeepsEveryLetterWithinTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aWЖé→.  "))).Draw(t, "text")
		width := vg.Length(rapid.Float64Range(12, 200).Draw(t, "width"))
		lines := tenPoint.Wrap(text, width, len(text))
		if tenPoint.Widest(lines) > width+1e-3 || strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("%q wraps to %q", text, lines)
		}
	})
}
