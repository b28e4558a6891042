package export_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ballast/app/export"
	"ballast/app/store"
)

func TestAFolderKeepsNoUntouchedPictureOfAnEarlierExport(t *testing.T) {
	onAnotherComputer(t)
	folder := t.TempDir()
	exportCurve := func(name, what string) []string {
		t.Helper()
		p, err := store.Decode("test.ballast", []byte(`curve = [{name = "`+name+`", particles = 20, expected_hits = 10, expected_damage = 50}]`))
		if err != nil {
			t.Fatal(err)
		}
		paths, err := export.Write(t.Context(), p.Design, export.Request{Path: folder + export.Folder, Name: what}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return paths
	}
	holds := func(want []string) {
		t.Helper()
		got, _ := filepath.Glob(filepath.Join(folder, "*"))
		if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
			t.Fatalf("the folder holds %q, want %q", got, want)
		}
	}

	first := exportCurve("Breath", "")
	hers := []string{first[0], filepath.Join(folder, "09 My own - sketch.png")}
	for _, path := range hers {
		if err := os.WriteFile(path, []byte("painted over"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	onlyOneCurve := exportCurve("Spit", "Spit")
	holds(slices.Concat(first, hers[1:], onlyOneCurve))
	holds(slices.Concat(hers, exportCurve("Volley", "")))
}
