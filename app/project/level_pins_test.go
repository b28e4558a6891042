package project

import (
	"slices"
	"strings"
	"testing"
)

func TestSetPins(t *testing.T) {
	l := Level{Waves: make([]Wave, 12)}
	for _, step := range []struct {
		list   string
		pinned bool
		want   string
	}{
		{"1-3, 10", true, "1–3, 10"},
		{" 5 to 6 and 12", true, "1–3, 5–6, 10, 12"},
		{"All", true, "1–12"},
		{"2–11", false, "1, 12"},
	} {
		if err := l.SetPins(step.list, step.pinned); err != nil || FormatWaves(l.PinnedWaves()) != step.want {
			t.Errorf("after %q the pins are %v, %v; want %s", step.list, l.PinnedWaves(), err, step.want)
		}
	}
	for list, want := range map[string]string{"2, 13": "the level has 12", "0": "from 1", "5-2": "such as", "1 2": "such as", "": "such as"} {
		if err := l.SetPins(list, true); err == nil || !strings.Contains(err.Error(), want) || len(l.PinnedWaves()) != 2 {
			t.Errorf("%q gave %v, and the pins are %v", list, err, l.PinnedWaves())
		}
	}
}

func FuzzParseWaves(f *testing.F) {
	for _, list := range []string{"all", "1-5, 10", "3..4;9", "--1", "99999999999999999999"} {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		numbers, err := ParseWaves(list, 20)
		if err != nil {
			return
		}
		slices.Sort(numbers)
		numbers = slices.Compact(numbers)
		again, err := ParseWaves(FormatWaves(numbers), 20)
		if err != nil || !slices.Equal(again, numbers) || numbers[0] < 1 || numbers[len(numbers)-1] > 20 {
			t.Errorf("%q gave %v, which is read back as %v, %v", list, numbers, again, err)
		}
	})
}
