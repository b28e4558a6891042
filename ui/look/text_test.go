package look

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestAShortenedNameKeepsItsNumber(t *testing.T) {
	test.NewTempApp(t)
	for line, want := range map[string]string{"Timber wolf of the north 12": "Timber… 12", "Timber wolf of the north": "Timber…"} {
		if got := shortened(line, BodySize, false, fyne.MeasureText(want, BodySize, fyne.TextStyle{}).Width); got != want {
			t.Errorf("%q becomes %q, want %q", line, got, want)
		}
	}
}

func TestOnlyNamesInAnEnglishLineAreFenced(t *testing.T) {
	for line, want := range map[string]string{
		"Ogre beats גולם עץ: 55%": "Ogre beats \u200eגולם עץ\u200e: 55%",
		"גולם עץ 2":               "גולם עץ 2",
		"Ogre":                    "Ogre",
	} {
		if got := LeftToRight(line); got != want {
			t.Errorf("%q becomes %q, want %q", line, got, want)
		}
	}
}
