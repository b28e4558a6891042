package project

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParseReadsNumbersAsPeopleTypeThem(t *testing.T) {
	for _, tt := range []struct {
		stat  Stat
		want  float64
		typed []string
	}{
		{HP, 5200, []string{
			" 5200 ", "5,200", "5 200", "5\u202f200", "5'200", "５２００", "５，２００", "5.2k", "5,2 K", "5.2e3",
			"5,200 HP", "+5200", "5,200.0", "5.200,0",
		}},
		{HP, 5200.5, []string{"5.200,5", "5,200.5", "5 200,5", "5 200.5"}},
		{HP, 1e6, []string{"1,000,000", "1.000.000"}},
		{HP, 1.5, []string{"1,5", "1.5", "１。５", "1.5000"}},
		{HP, 0.125, []string{"0,125", "0.125", ",125"}},
		{Accuracy, 0.85, []string{"85", "85%", "85 %", "85\u00a0%", "%85", "８５％"}},
		{Accuracy, 0.12345, []string{"12,345", "12.345"}}, // Only the fraction is in range.
		{Armour, -2, []string{"−2", "-2", "–2"}},
		{Interval, 1.25, []string{"1.25 s", "1,250", "1.250", "1250ms", "1,250 ms", "1,25 seconds"}},
		{CritMultiplier, 1.5, []string{"x1.5", "1,5×", "*1.5", "150%", "1,500"}},
		{Shots, 2, []string{"2,000", "2.0"}},
	} {
		for _, typed := range tt.typed {
			if got, err := BuiltIn(tt.stat).Parse(typed); got != tt.want || err != nil {
				t.Errorf("%s: Parse(%q) = %v, %v; want %v", BuiltIn(tt.stat).Key, typed, got, err, tt.want)
			}
		}
	}
}

func TestParseSaysWhyItRefuses(t *testing.T) {
	for _, tt := range []struct {
		stat           Stat
		typed, refusal string
	}{
		{HP, "5.200", "type 5200 or 5.2"},
		{HP, "5.255", "type 5255 or 5.2550"},
		{HP, "0", "must be from 0.01 to 1000000, not 0"},
		{HP, "NaN", "must be a number from 0.01 to 1000000, not “NaN”"},
		{HP, "", "not empty"},
		{HP, "52 00", "must be a number"},
		{HP, "5,20,0", "must be a number"},
		{HP, "10-20", "must be a number"},
		{HP, "50%", "must be a number"},
		{Accuracy, "150%", "must be from 0% to 100%, not 150%"},
		{Interval, "2 min", "must be a number"},
		{CritMultiplier, "+50%", "must be a number"},
		{Shots, "2.5", "must be a whole number"},
		{Shots, "1,200", "must be from 1 to 100, not 1200"},
	} {
		if got, err := BuiltIn(tt.stat).Parse(tt.typed); err == nil || !strings.Contains(err.Error(), tt.refusal) {
			t.Errorf("%s: Parse(%q) = %v, %v; want %q", BuiltIn(tt.stat).Key, tt.typed, got, err, tt.refusal)
		}
	}
}

func TestAWholeNumberReadsWithAnyThousandsMark(t *testing.T) {
	price := Quantity{Min: 1, Max: 1e6, Whole: true, Span: Limits{10, 200, 5}}
	rapid.Check(t, func(t *rapid.T) {
		thousands, ones := rapid.IntRange(1, 999).Draw(t, "thousands"), rapid.IntRange(0, 999).Draw(t, "ones")
		mark := rapid.SampledFrom([]string{",", ".", " ", "'"}).Draw(t, "mark")
		typed := fmt.Sprintf("%d%s%03d", thousands, mark, ones)
		if got, err := price.Parse(typed); got != float64(1000*thousands+ones) || err != nil {
			t.Fatalf("%q reads as %v, %v", typed, got, err)
		}
	})
}

func TestWhatIsShownReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(ClassFields).Draw(t, "field")
		v := float64(rapid.Int64Range(int64(math.Ceil(f.Min*1e4)), int64(min(f.Max, 1e6)*1e4)).Draw(t, "v")) / 1e4
		if f.Whole {
			v = math.Round(v)
		}
		got, err := f.Parse(f.Format(v))
		if err != nil { // It may ask about 5.255, and then its second suggestion must work.
			_, suggestion, _ := strings.Cut(err.Error(), " or ")
			got, err = f.Parse(suggestion)
		}
		if got != v || err != nil {
			t.Fatalf("%v shows as %q, which reads as %v, %v", v, f.Format(v), got, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"66%", "1,5", "×1.3", "-.5 s", "1,200", "5.200,5k", "1e9", strings.Repeat("9", 400)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, field := range ClassFields {
			if v, err := field.Parse(typed); err == nil && !(v >= field.Min && v <= field.Max) {
				t.Errorf("%s accepts %q as %v", field.Key, typed, v)
			}
		}
	})
}
