package view

import (
	"slices"
	"testing"
)

func TestFitWidths(t *testing.T) {
	for _, tt := range []struct {
		room float32
		want []float32
	}{
		{1030, []float32{60, 160, 810}},
		{500, []float32{50, 150, 300}}, // Only the widest gives way.
		{290, []float32{50, 120, 120}},
		{100, []float32{50, 90, 90}},
	} {
		if got := fitWidths([]float32{50, 150, 800}, tt.room, 90); !slices.Equal(got, tt.want) {
			t.Errorf("in %v: got %v, want %v", tt.room, got, tt.want)
		}
	}
}

func TestWordsStayWholeInATableThatScrollsAnyway(t *testing.T) {
	g := &Grid{typeSize: 10, natural: []float32{200, 100, 60}, numeric: []bool{false, true, true}}
	for room, want := range map[float32][]float32{220: {80, 80, 60}, 150: {200, 70, 60}} {
		if got := g.widthsFor(room); !slices.Equal(got, want) {
			t.Errorf("in %v: got %v, want %v", room, got, want)
		}
	}
}
