package lettering

import (
	"math"
	"slices"
	"testing"
)

func piecesOf(line string) (pieces []string) {
	for piece := range tenPoint.Pieces(line) {
		pieces = append(pieces, piece)
	}
	return pieces
}

func TestAPhraseLeavesTheSentenceAroundItAlone(t *testing.T) {
	for line, want := range map[string][]string{
		"v לוחם 6%":    {"v", " ", "לוחם", " ", "6", "%"},
		"לוחם 2":       {"לוחם 2"},
		"אב גד, محارب": {"אב גד", ",", " ", "محارب"},
	} {
		if got := piecesOf(line); !slices.Equal(got, want) {
			t.Errorf("%q is cut into %q, want %q", line, got, want)
		}
	}
	if got, want := Isolate("v לוחם 6% योद्धा"), "v לוחם\u200e 6% योद्धा"; got != want {
		t.Errorf("Isolate gives %q, want %q", got, want)
	}
}

func TestHebrewRunsFromRightToLeft(t *testing.T) {
	last, word := tenPoint.Glyph('ם'), tenPoint.phrase("לם")
	if got, want := word.Outline[0].Pos, last.Outline[0].Pos; math.Abs(float64(got.X-want.X)) > 1e-3 || got.Y != want.Y {
		t.Errorf("the word starts at %v, and its last letter at %v", got, want)
	}
}

// Unicode has a code for each joined form, which the shaped word must be as wide as.
func TestArabicIsJoined(t *testing.T) {
	const word, joined = "محارب", "\ufee3\ufea4\ufe8e\ufead\ufe8f"
	if len(tenPoint.Glyph('\ufee3').Outline) == len(tenPoint.Glyph('م').Outline) {
		t.Skip("no font of this system has the joined forms of Arabic")
	}
	var want float64
	for _, r := range joined {
		want += tenPoint.Glyph(r).Advance
	}
	if got := tenPoint.phrase(word).Advance; math.Abs(got-want) > 0.05 {
		t.Errorf("the word is %.3f wide, want %.3f", got, want)
	}
}

func TestAPhraseWrapsBetweenItsWords(t *testing.T) {
	got := tenPoint.Wrap("לוחם גדול מאוד", tenPoint.Width("לוחם גדול")+1, 3)
	if want := []string{"לוחם גדול", "מאוד"}; !slices.Equal(got, want) {
		t.Errorf("it wraps to %q, want %q", got, want)
	}
}
