package engine

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/combat"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

var awkwardNames = []string{"=1+1", "+A1", "# 1", "12", "None", "'tis", "-", "@a", "Total", "Name", "hp", " a ", `"Big", Joe`, "a;b", "1/2", "Épée", "épée", "弓兵", "6-9", "sep=;", "_x0041_", "<b>&"}

func anyRoster(t *rapid.T) (roster project.Roster) {
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(awkwardNames), 1, 5, rapid.ID).Draw(t, "names") {
		c := project.Defaults(project.ClassFields)
		for _, stat := range rapid.SliceOfN(rapid.SampledFrom(roster.NumberStats()), 0, 5).Draw(t, "stats") {
			f := roster.Field(stat)
			v := rapid.OneOf(rapid.Float64Range(f.Min, f.Max), rapid.SampledFrom([]float64{1, min(1.125, f.Max), max(0.005, f.Min), f.Max})).Draw(t, f.Key)
			if *f.Ref(&c) = project.Tidy(v); f.Whole {
				*f.Ref(&c) = float64(int(v))
			}
			c.Locked.Set(stat, rapid.Bool().Draw(t, "locked"))
			c.Limits.Set(stat, rapid.SampledFrom([]project.Limits{{}, f.Span}).Draw(t, "limits"))
		}
		c.Name, c.Benched = name, rapid.Bool().Draw(t, "benched")
		c.Dice = rapid.SampledFrom([]string{"", "", "2d6", "1D4 + d8 + 2d20", "1d6+0"}).Draw(t, "dice")
		c.AttackType = rapid.SampledFrom([]string{"", "", "None", "a/b", "=x"}).Draw(t, "type")
		c.Notes = rapid.SampledFrom([]string{"", "", "two\nlines", "1,5"}).Draw(t, "notes")
		roster.Classes = append(roster.Classes, c)
	}
	return roster
}

// readBack imports a file with no help, and requires that its kind is guessed.
func readBack(t interface{ Fatal(...any) }, s *sheet.Source, kind string, into project.Design) project.Design {
	m, _ := s.Recall(project.Sheets{}, "", sheet.Options{})
	if m.Kind != kind {
		t.Fatal(s.Name, " is taken for ", m.Kind)
	}
	im := s.Import(sheet.Request{Mapping: m}, into)
	must(t, im.Err())
	return im.Design
}

func TestExportsImportBack(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		d := project.Design{Roster: anyRoster(r)}
		must(r, d.Validate())
		for _, extension := range []string{".xlsx", ".csv", ".json"} {
			path := filepath.Join(folder, "out"+extension)
			if extension == ".json" {
				_, err := export.Write(t.Context(), d, export.Request{Path: path}, nil)
				must(r, err)
			} else {
				must(r, export.WriteBlock(t.Context(), export.Guard(project.Sheets{}, store.Agreed), path, classes.Stats(d).Blocks[0]))
			}
			s, err := sheet.Load(path)
			must(r, err)
			got := readBack(r, s, sheet.ClassKind, project.Design{})
			for i, want := range d.Classes {
				c := got.Classes[i]
				if extension != ".json" { // Only JSON has a place for these.
					want.Locked, want.Limits = c.Locked, c.Limits
				} else if d.HasLimits() {
					for _, stat := range got.NumberStats() {
						c.Limits.Set(stat, got.StatedLimits(&c, stat))
					}
				}
				if !reflect.DeepEqual(c, want) {
					r.Fatalf("%s:\ngot  %+v\nwant %+v", extension, c, want)
				}
			}
		}
	})
}

func TestEngineFilesImportBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := project.Design{Roster: anyRoster(r)}
		if last := &d.Classes[len(d.Classes)-1]; last.Name == "Total" {
			last.HP = 98765.4 // With the others' sum or mean, it would be a summary.
		}
		for _, f := range Formats {
			e := project.EngineExport{Engine: f.Engine, Table: sheet.ClassKind, OutOfPlay: true}
			out, err := Render(t.Context(), d, e, "out"+f.Extension, nil)
			if err != nil && (f.Engine == project.Unreal && strings.Contains(err.Error(), "in Unreal") ||
				f.Extension == ".csv" && strings.Contains(err.Error(), "as a formula")) {
				continue
			}
			must(r, err)
			got := readBack(r, sheet.NewSource(out.Files[0].Path, out.Files[0].Data), sheet.ClassKind, project.Design{})
			for i, c := range d.Classes {
				_, dice, _ := combat.ParseDice(c.Dice)
				want := project.Class{Name: strings.TrimSpace(c.Name), Dice: combat.FormatDice(dice), AttackType: c.AttackType}
				if f.Engine == project.Unreal {
					want.Name = unrealName(c.Name)
				}
				for _, f := range project.ClassFields {
					*f.Ref(&want) = f.Of(c)
				}
				if got.Classes[i].Name = strings.TrimSpace(got.Classes[i].Name); !reflect.DeepEqual(got.Classes[i], want) {
					r.Fatalf("%s:\ngot  %+v\nwant %+v", f.Label, got.Classes[i], want)
				}
			}
		}
	})
}

func TestTowerTablesImportBack(t *testing.T) {
	p, _, err := store.OpenExample(assets.TowerExample)
	must(t, err)
	want := p.Design
	want.Turrets[0].Reload, want.Turrets[0].Air, want.Creeps[0].Flying = 1.125, false, true
	groups := func(d project.Design) (all []project.Group) {
		for i, wave := range d.Levels[0].Waves {
			for _, g := range wave.Groups {
				g.HP, g.Start = d.HPOf(g), g.Start+float64(i)*1e4
				all = append(all, g)
			}
		}
		return all
	}
	check := func(file func(kind string) *sheet.Source) {
		var got project.Design
		for _, kind := range []string{sheet.TurretKind, sheet.CreepKind, sheet.WaveKind} {
			got = readBack(t, file(kind), kind, got)
		}
		if !reflect.DeepEqual(got.Turrets, want.Turrets) || !reflect.DeepEqual(got.Creeps, want.Creeps) || !slices.Equal(groups(got), groups(want)) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", file(sheet.WaveKind).Name, got.Defence, want.Defence)
		}
	}
	for _, f := range Formats {
		check(func(kind string) *sheet.Source {
			file := render(t, want, project.EngineExport{Engine: f.Engine, Table: kind}, "out"+f.Extension).Files[0]
			return sheet.NewSource(file.Path, file.Data)
		})
	}
	for _, extension := range []string{".xlsx", ".csv", ".json"} {
		check(func(kind string) *sheet.Source {
			path := filepath.Join(t.TempDir(), "out"+extension)
			_, err := export.Write(t.Context(), want, export.Request{Path: path, What: kind}, nil)
			must(t, err)
			s, err := sheet.Load(path)
			must(t, err)
			return s
		})
	}
}
