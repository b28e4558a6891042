package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

func mustOpenExample(t testing.TB, name string) (project.Project, []byte) {
	t.Helper()
	p, file, err := store.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p, file
}

// savedProjects are as each release saved them, with the keys that were new in it. They must never be regenerated.
var savedProjects = []string{"testdata/format-1.ballast", "testdata/format-1-own-rules.ballast"}

func TestFormat1OpensWhole(t *testing.T) {
	for _, path := range savedProjects {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		p, err := store.Decode(path, file)
		if err != nil {
			t.Fatal(err)
		}
		if again := store.Encode(p); !bytes.Equal(again, file) {
			t.Errorf("%s is saved again as:\n%s", path, again)
		}
	}
}

func TestExamplesAreAsSaved(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		p, file := mustOpenExample(t, name)
		if p.Name == "" || p.Notes == "" || !bytes.Equal(store.Encode(p), file) {
			t.Errorf("%s lacks a name or notes, or is saved again as:\n%s", name, store.Encode(p))
		}
	}
}

func TestOneEditChangesOneLine(t *testing.T) {
	p, file := mustOpenExample(t, assets.FirstExample)
	p.Classes[1].HP = 140
	if want := strings.Replace(string(file), "hp = 130\n", "hp = 140\n", 1); string(store.Encode(p)) != want {
		t.Errorf("it is saved as:\n%s", store.Encode(p))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, file := mustOpenExample(t, assets.FirstExample)
	text := string(file)
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, variant := range map[string]string{
		"Notepad":     "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":      string(wide),
		"decimals":    strings.ReplaceAll(text, "hp = 200", "hp = 200.0"),
		"letter case": strings.NewReplacer("hp =", "HP =", `"coin"`, `"Coin"`, `against = "Cruiser"`, `against = "cruiser"`).Replace(text),
		"no format":   strings.TrimPrefix(text, "format = 1\n"),
	} {
		if got, err := store.Decode("ships.ballast", []byte(variant)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n%+v", name, err, got)
		}
	}
}

func TestRefusalsNameTheLineKeyAndCause(t *testing.T) {
	const start = "[[class]]\nname = \"A\"\nhp = 10\ndamage = 1\n"
	for _, tt := range []struct{ file, want string }{
		{start + "acuracy = 0.5", `line 5: class "A": acuracy is an unknown key; the nearest known key is accuracy`},
		{start + "accuracy = 85", `line 5: class "A": accuracy must be from 0% to 100%`},
		{start + "accuracy = nan", `line 5: class "A": accuracy must be from`},
		{start + "accuracy = 0,5", "line 5: cannot read \"accuracy = 0,5\""},
		{start + "accuracy = 85%", "write a chance as a fraction"},
		{start + `accuracy = "0.5"`, "line 5: class \"A\": accuracy must be a number"},
		{start + `dice = "9999d9999"`, `line 5: class "A": dice cannot be read`},
		{start + `curve = "Fire"`, `line 5: class "A": curve "Fire" is no curve`},
		{start + `locked = ["speed"]`, "line 5: class \"A\": locked must be one of hp, damage"},
		{start + "limits.hp = { min = 9, max = 2, step = 1 }", "line 5: class \"A\": limits.hp min (9) must not be above max (2)"},
		{start + "limits.hp = { min = 1, max = 2, step = 0 }", "line 5: class \"A\": limits.hp step must be"},
		{start + start, `line 6: class 2: name "A" is used twice`},
		{start + "[[target]]\nclass = \"A\"\nagainst = \"B\"\nwin = 0.6", `line 7: target 1: against "B" is no class`},
		{start + "[[target]]\nclass = \"A\"", "line 5: target 1: win is missing"},
		{"[[class]]\nname = \"A\"\ndamage = 1", `line 1: class "A": hp is missing`},
		{"[class]\nname = \"A\"", "line 1: class must be a list of tables"},
		{"format = 2\nnew_key = 1", "line 1: format 2 is from a newer Ballast"},
		{"[rules]\norder = \"random\"", "line 2: rules: order must be one of coin, first, second, simultaneous"},
		{"name = \"a\"\nnotes = \"caf\xe9\"", "line 2: this is not UTF-8"},
	} {
		if _, err := store.Decode("game.ballast", []byte(tt.file)); err == nil || !strings.HasPrefix(err.Error(), "game.ballast, ") || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q gives %v; want %s", tt.file, err, tt.want)
		}
	}
}

func TestAnotherProgramsFileIsRefused(t *testing.T) {
	var file bytes.Buffer
	for i := range 300_000 {
		fmt.Fprintf(&file, "text_%d = 1\n", i)
	}
	if _, err := store.Decode("texts.toml", file.Bytes()); err == nil || !strings.Contains(err.Error(), "texts.toml: this is no project") {
		t.Errorf("it gives %v", err)
	}
}

func TestAnyClassSurvivesSaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := project.Class{Name: rapid.StringMatching(`[^\pC\pZ][^\pC]{0,20}`).Draw(t, "name"), Notes: rapid.StringN(0, 40, -1).Draw(t, "notes"), Benched: rapid.Bool().Draw(t, "benched")}
		for _, f := range project.ClassFields {
			stat := project.Stat(f.Key)
			*f.Ref(&c) = rapid.Float64Range(f.Min, f.Max).Draw(t, f.Key)
			c.Locked.Set(stat, rapid.Bool().Draw(t, "locked"))
			if f.Whole {
				*f.Ref(&c) = float64(int(*f.Ref(&c)))
			}
			if rapid.Bool().Draw(t, "limited") {
				c.Limits.Set(stat, f.Span)
			}
		}
		var p project.Project
		p.Classes = []project.Class{c}
		if got, err := store.Decode("a", store.Encode(p)); err != nil || !reflect.DeepEqual(got.Classes[0], c) {
			t.Fatalf("%v\n%s", err, store.Encode(p))
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, name := range assets.ExampleNames() {
		_, file := mustOpenExample(f, name)
		f.Add(file)
	}
	for _, path := range savedProjects {
		if file, err := os.ReadFile(path); err == nil {
			f.Add(file)
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := store.Decode("game.ballast", file)
		if err != nil {
			if _, named := errors.AsType[*store.Error](err); !named {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		saved := store.Encode(p)
		if again, err := store.Decode("game.ballast", saved); err != nil || !bytes.Equal(store.Encode(again), saved) {
			t.Fatalf("what was saved does not open the same: %v\n%s", err, saved)
		}
	})
}
