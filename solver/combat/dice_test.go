package combat

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParseDice(t *testing.T) {
	for _, c := range []struct {
		text string
		flat float64
		dice string
	}{
		{"", 0, ""},
		{" \t", 0, ""},
		{"12.5", 12.5, ""},
		{"-.5", -0.5, ""},
		{"2d6", 0, "2d6"},
		{"1D8+1d4", 0, "1d4+1d8"},
		{"2d6+3", 3, "2d6"},
		{"d6-1", -1, "1d6"},
		{"3 + d6\u00a0+ 2 d 6 − 1", 2, "3d6"},
		{"0.1+0.2+d4", 0.3, "1d4"},
		{"8-12", 7, "1d5"},
		{"8–12", 7, "1d5"},
		{"8 to 12", 7, "1d5"},
		{"8..12", 7, "1d5"},
		{"0.1~4.1", -0.9, "1d5"},
		{"-2--1", -3, "1d2"},
		{"8-8", 8, ""},
	} {
		if flat, dice, err := ParseDice(c.text); flat != c.flat || FormatDice(dice) != c.dice || err != nil {
			t.Errorf("ParseDice(%q) = %v, %v, %v; want %v, %s", c.text, flat, dice, err, c.flat, c.dice)
		}
	}
}

func TestParseDiceErrors(t *testing.T) {
	for _, c := range []struct {
		text     string
		position int
		cause    error
	}{
		{"sword", 1, errDiceNumber},
		{"NaN", 1, errDiceNumber},
		{"2d6+", 5, errDiceNumber},
		{"2d6–é", 5, errDiceNumber},
		{"2d6 3", 5, errDiceOperator},
		{"1,5", 2, errDiceOperator},
		{"2d6*2", 4, errDiceOperator},
		{"2d", 1, errDiceSides},
		{"1+0d6", 3, errDiceSides},
		{"1.5d6", 1, errDiceSides},
		{"d8-d4", 4, errDiceMinus},
		{"12-8", 1, errDiceRange},
		{"8-9.5", 1, errDiceRange},
		{"8-12+3", 1, errDiceRange}, // not 8 less 12 plus 3
		{"d6 + 8-12", 6, errDiceRange},
		{"9999d9999", 1, ErrTooLarge},
		{"60d6+60d6", 6, ErrTooLarge},
		{"1-99999", 1, ErrTooLarge},
		{strings.Repeat("9", 400), 1, ErrTooLarge},
	} {
		var bad *DiceError
		if _, _, err := ParseDice(c.text); !errors.As(err, &bad) || bad.Position != c.position || !errors.Is(err, c.cause) {
			t.Errorf("ParseDice(%q): %v; want character %d: %v", c.text, err, c.position, c.cause)
		}
	}
}

func FuzzParseDice(f *testing.F) {
	for _, seed := range []string{"", "2d6+3", "8–12", "d6-1.5", "9999d9999", "1..2", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		flat, dice, err := ParseDice(text)
		if err != nil {
			var bad *DiceError
			if !errors.As(err, &bad) || bad.Position < 1 || bad.Position > utf8.RuneCountInString(text)+1 {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		if err := with(NewUnit(1, flat, 1), func(u *Unit) { u.Dice = dice }).Check(); err != nil {
			t.Fatalf("%q gives a bad unit: %v", text, err)
		}
		slices.Sort(dice)
		if rest, again, err := ParseDice(FormatDice(dice)); rest != 0 || !slices.Equal(again, dice) || err != nil {
			t.Fatalf("%v came back as %v, %v, %v", dice, rest, again, err)
		}
	})
}
