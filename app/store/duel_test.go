package store_test

import (
	"testing"

	"ballast/app/store"
	"ballast/assets"
)

func TestCurveAndDuelExamplesSaveAsTheyAre(t *testing.T) {
	for _, name := range []string{assets.CurveExample, assets.DuelExample} {
		p, data, err := store.OpenExample(name)
		if err != nil {
			t.Fatal(err)
		}
		if saved := store.Encode(p); string(saved) != string(data) {
			t.Errorf("%s is saved as\n%s", name, saved)
		}
	}
}
