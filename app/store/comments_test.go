package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

const commented = `# Agreed on Monday.

format = 1
name = "Game # 1" # working title

[rules]
order = "coin"

# ---- Melee ----

# The tank.
[[class]]
name = "Knight"
hp = 200 # was 180
damage = 10
accuracy = 0.5
# Only against arrows.
armour = 2
# speed = 3

[[class]] # cheap
name = "Archer"
hp = 80
# Do not raise.
damage = 12
accuracy = 0.9

# The end.
`

// resaved opens text as a project, edits it, saves it, and returns what the file then holds.
func resaved(t *testing.T, text string, edit func(*project.Project)) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.ballast")
	succeed(t, os.WriteFile(path, []byte(text), 0o644))
	p, file, err := store.Open(path)
	succeed(t, err)
	edit(&p)
	_, err = file.SaveAs(path, p)
	succeed(t, err)
	saved, err := os.ReadFile(path)
	succeed(t, err)
	if again, _, err := store.Open(path); err != nil || !bytes.Equal(store.Encode(again), store.Encode(p)) {
		t.Fatalf("the comments change the project (%v):\n%s", err, saved)
	}
	return string(saved)
}

func TestOneEditChangesOneLineOfACommentedFile(t *testing.T) {
	want := strings.Replace(commented, "hp = 200", "hp = 210", 1)
	for _, text := range []string{commented, "\ufeff" + strings.ReplaceAll(commented, "\n", "\r\n")} {
		if got := resaved(t, text, func(p *project.Project) { p.Classes[0].HP = 210 }); got != want {
			t.Errorf("the file is now:\n%s", got)
		}
	}
}

func TestCommentsFollowTheirRows(t *testing.T) {
	for name, tt := range map[string]struct {
		edit func(*project.Project)
		want []string
	}{
		"reordered": {
			func(p *project.Project) { slices.Reverse(p.Classes) },
			[]string{"\"coin\"\n\n[[class]] # cheap\nname = \"Archer\"", "# The tank.\n[[class]]\nname = \"Knight\"\nhp = 200 # was 180"},
		},
		"renamed and reordered": {
			func(p *project.Project) {
				p.Classes[0].Name, p.Classes[1].Name = "Paladin", "Ranger"
				slices.Reverse(p.Classes)
			},
			[]string{"# The tank.\n[[class]]\nname = \"Paladin\"", "# cheap\nname = \"Ranger\""},
		},
		"renamed with all new numbers": {
			func(p *project.Project) { p.Classes[1] = project.NewClass("Ranger", 1, 2, 0.3) },
			[]string{"# cheap\nname = \"Ranger\"\nhp = 1\n# Do not raise.\ndamage = 2"},
		},
		"a key back at its default": {
			func(p *project.Project) { p.Classes[0].Armour = 0 },
			[]string{"accuracy = 0.5\n# armour: Only against arrows.\n# speed = 3\n\n[[class]] # cheap"},
		},
		"removed": {
			func(p *project.Project) { p.Classes = p.Classes[1:] },
			[]string{"\"coin\"\n\n[[class]] # cheap", "# From a removed class \"Knight\":\n# ---- Melee ----\n# The tank.\n# hp: was 180\n"},
		},
	} {
		got := resaved(t, commented, tt.edit)
		for _, want := range tt.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %q is not in:\n%s", name, want, got)
			}
		}
	}
}

func TestCommentsOutliveAnotherLayout(t *testing.T) {
	got := resaved(t, `notes = """
# no comment
""" # long
class = [
  # first
  { NAME = 'A#', hp = 1, damage = 1, accuracy = 0.50 }, # weak
]
[[level]]
name = "Yard"
walls = [
  [3, 0], # gate
  # tower
  [3, 1],
]
`, func(p *project.Project) { slices.Reverse(p.Levels[0].Walls) })
	for _, want := range []string{
		`notes = "# no comment\n" # long`, "# first\n[[class]] # weak\n", "  # tower\n  [3, 1],\n  [3, 0], # gate\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

// Whatever lines have comments, saving the same project gives the same file, and no edit loses one.
func TestNoCommentIsEverLost(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, _ := mustOpenExample(t, rapid.SampledFrom(assets.ExampleNames()).Draw(r, "example"))
		lines := strings.Split(strings.TrimSpace(string(store.Encode(p))), "\n")
		chosen := rapid.SliceOfNDistinct(rapid.IntRange(0, len(lines)-1), 1, 12, rapid.ID).Draw(r, "lines")
		var marks []string
		for _, i := range chosen {
			if lines[i] == "" || lines[i] == "]" {
				continue
			}
			mark := fmt.Sprintf("note <%d> it's \"so\"", i)
			marks = append(marks, mark)
			if rapid.Bool().Draw(r, "beside") {
				lines[i] += " # " + mark
			} else {
				indent := strings.TrimSuffix(lines[i], strings.TrimLeft(lines[i], " "))
				lines[i] = indent + "# " + mark + "\n" + lines[i]
			}
		}
		text := strings.Join(lines, "\n") + "\n"
		if got := resaved(t, text, func(*project.Project) {}); got != text {
			r.Fatalf("unchanged, it is saved as:\n%s\nnot as:\n%s", got, text)
		}
		other, _ := mustOpenExample(t, rapid.SampledFrom(assets.ExampleNames()).Draw(r, "other"))
		got := resaved(t, text, func(p *project.Project) { *p = other })
		for _, mark := range marks {
			if strings.Count(got, mark) != 1 {
				r.Fatalf("%s is not once in:\n%s", mark, got)
			}
		}
	})
}

func TestRecoveredWorkKeepsItsComments(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.ballast")
	succeed(t, os.WriteFile(path, []byte(commented), 0o644))
	p, file, err := store.Open(path)
	succeed(t, err)
	p.Classes[0].HP = 210
	recovery, err := store.NewRecovery(t.TempDir())
	succeed(t, err)
	succeed(t, recovery.Keep(store.Work{Project: p, File: file}))
	succeed(t, os.Remove(path))

	work, err := recovery.Work()
	succeed(t, err)
	_, err = work.File.Save(work.Project)
	succeed(t, err)
	expectFile(t, path, strings.Replace(commented, "hp = 200", "hp = 210", 1))
	succeed(t, recovery.Release())
}

func FuzzComments(f *testing.F) {
	f.Add(commented)
	f.Add("# alone")
	f.Add("class = [ # none\n] # at all\n[limits] # empty\nhp = { min = 1, # low\nmax = 2, step = 1 }")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := store.Decode("game.ballast", []byte(text)); err == nil && len(p.Sheets.Mappings)+len(p.Sheets.Exports) == 0 {
			resaved(t, text, func(*project.Project) {})
		}
	})
}
