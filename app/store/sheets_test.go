package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const rememberedSheets = `format = 1

[rules]
order = "coin"

[[sheet]]
kind = "classes"
file = "design/units.xlsx"
separator = "\u0009"
sheet = "Units"
range = "B2:H11"
orientation = "columns"
decimal = "comma"
second = true
skip = ["Ogre"]

[[sheet.column]]
heading = "Hit"
meaning = "accuracy"
scale = "ten"

[[engine]]
for = "unity"
what = "classes"
file = "../game/units.json"
fields.cost = ""
fields.hp = "maxHealth"
`

func TestSheetsAreWrittenAsTheyWereRead(t *testing.T) {
	p, err := Decode("a.ballast", []byte(rememberedSheets))
	if got := string(Encode(p)); err != nil || got != rememberedSheets {
		t.Errorf("got %v and\n%s", err, got)
	}
	if _, err := Decode("a.ballast", []byte(strings.Replace(rememberedSheets, "unity", "source", 1))); err == nil || !strings.Contains(err.Error(), "line 23") {
		t.Errorf("an unknown engine gives %v", err)
	}
}

func TestLinksLeadToTheSameFilesFromAnotherFolder(t *testing.T) {
	root := t.TempDir()
	first, second := filepath.Join(root, "work", "a.ballast"), filepath.Join(root, "b.ballast")
	if err := os.Mkdir(filepath.Dir(first), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := WriteFile(first, []byte(rememberedSheets)); err != nil {
		t.Fatal(err)
	}
	p, _, err := Open(first)
	if err != nil || p.Sheets.Mappings[0].File != filepath.Join(root, "work", "design", "units.xlsx") {
		t.Fatal(err, p.Sheets)
	}
	if _, err := new(File).SaveAs(second, p); err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer("design/", "work/design/", "../game/", "game/").Replace(rememberedSheets)
	if got, _ := os.ReadFile(second); string(got) != want {
		t.Errorf("got\n%s", got)
	}
}
