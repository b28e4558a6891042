package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
)

func TestSheetsAreSoughtFromTheProjectsRealFolder(t *testing.T) {
	top := t.TempDir()
	in := func(path string) string { return filepath.Join(top, filepath.FromSlash(path)) }
	succeed(t, errors.Join(os.MkdirAll(in("work/game"), 0o755), os.Mkdir(in("desk"), 0o755)))
	succeed(t, errors.Join(os.WriteFile(in("work/units.csv"), nil, 0o644), os.WriteFile(in("work/game/types.csv"), nil, 0o644)))
	symlink(t, "../work/game", in("desk/game"))
	symlink(t, "game/p.ballast", in("desk/p.ballast"))
	var p project.Project
	p.Sheets.Remember(project.Mapping{Kind: "classes", File: in("work/units.csv")})
	p.Sheets.Remember(project.Mapping{Kind: "bonuses", File: in("desk/game/types.csv")})

	ways := []string{in("desk/p.ballast"), in("desk/game/p.ballast"), in("work/game/p.ballast")}
	for _, saved := range ways {
		_, err := new(store.File).SaveAs(saved, p)
		succeed(t, err)
		text, err := os.ReadFile(ways[2])
		if !strings.Contains(string(text), `file = "../units.csv"`) || !strings.Contains(string(text), `file = "types.csv"`) {
			t.Errorf("saved as %s, it holds %s, %v", saved, text, err)
		}
		for _, opened := range ways {
			got, _, err := store.Open(opened)
			succeed(t, err)
			if !store.IsSource(got.Sheets, in("work/units.csv")) || !store.IsSource(got.Sheets, in("work/game/types.csv")) {
				t.Errorf("opened as %s, it reads from %+v", opened, got.Sheets.Mappings)
			}
		}
	}
}
