package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ballast/app/project"
)

func TestPrivatePartsStayOutUnlessChosen(t *testing.T) {
	d := design(t, `
stat = [{key = "todo", kind = "text"}]
class = [{name = "Knight", hp = 100, damage = 10, notes = "Secret plan", stats.todo = "A plan to nerf"}, {name = "SecretDragon", hp = 9000, damage = 1, curve = "SecretFire", in_play = false}]
bonus = [{attacker = "SecretDragon", defender = "Knight", multiplier = 2}, {attacker = "Knight", defender = "Knight", multiplier = 2}]
curve = [{name = "SecretFire", particles = 4, expected_hits = 2, expected_damage = 5}, {name = "Sparks", particles = 4, expected_hits = 2, expected_damage = 5}]`)
	for _, f := range Formats {
		for _, table := range Tables(d) {
			for _, chosen := range []bool{false, true} {
				e := project.EngineExport{Engine: f.Engine, Table: table.Key, OutOfPlay: chosen}
				data := string(render(t, d, e, "a"+f.Extension).Files[0].Data)
				if strings.Contains(data, "Secret") != chosen || strings.Contains(data, "plan") {
					t.Errorf("%s, with classes out of play %v: %s", f.Label, chosen, data)
				}
			}
		}
	}
}

func TestATowerGameIsOfferedWhole(t *testing.T) {
	const level = "level = [{name = \"Pass\"}]\ncreep = [{name = \"Rat\", hp = 1, speed = 1}]\n"
	for want, text := range map[string]string{"towers": level, "classes": level + `class = [{name = "Hero", hp = 1, damage = 1}]`} {
		if all := Tables(design(t, text)); all[UsualTable(all)].Key != want {
			t.Errorf("%s is offered first, not %s", all[UsualTable(all)].Key, want)
		}
	}
}

func TestWhatATowerExportLacksIsPointedOut(t *testing.T) {
	d := design(t, `
creep = [{name = "Rat", hp = 1, speed = 1}]
level = [{name = "Pass", wave = [{groups = [{creep = "Rat", count = 1}]}, {bonus = 77}]}]`)
	folder := t.TempDir()
	put(t, filepath.Join(folder, "game_bonuses.json"), "{}", filepath.Join(folder, "game_creeps.json"), "{}")
	got := render(t, d, project.EngineExport{Engine: project.Godot, Table: towersKey}, filepath.Join(folder, "game.json")).Warnings
	if len(got) != 2 || !strings.Contains(got[0], "bonus of 77") || !strings.Contains(got[1], "game_bonuses.json is out of date") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestUnrealNamesAgreeAcrossTables(t *testing.T) {
	d := design(t, `
class = [{name = "King's Guard, 2nd", hp = 1, damage = 1, curve = "Fire volley"}]
bonus = [{attacker = "King's Guard, 2nd", armour_type = "Light mail", multiplier = 2}]
curve = [{name = "Fire volley", particles = 2, expected_hits = 1, expected_damage = 5}]
turret = [{name = "Bow 1", price = 1, damage = 1, reload = 1, range = 1, upgrades_to = "Bow 2"}, {name = "Bow 2", price = 2, damage = 2, reload = 1, range = 1}]
creep = [{name = "Cave rat", hp = 1, speed = 1}]
level = [{name = "The pass", wave = [{groups = [{creep = "Cave rat", count = 1}]}]}]`)
	for table, wants := range map[string][]string{
		"classes": {"\nKingsGuard2nd,", ",Firevolley\n"}, "bonuses": {",KingsGuard2nd,", ",Light mail,"}, "curves": {"\nFirevolley,"},
		"turrets": {",Bow2\nBow2,"}, "creeps": {"\nCaverat,"}, "waves": {",Caverat,", ",Thepass\n"},
		"levels": {"\nThepass,"}, "tiles": {",Thepass,"},
	} {
		got := string(render(t, d, project.EngineExport{Table: table}, "a.csv").Files[0].Data)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", table, want, got)
			}
		}
	}
}

func TestNamesThatAFileCannotHoldAreRefused(t *testing.T) {
	for _, tt := range []struct {
		engine        project.Engine
		name, refusal string
	}{
		{project.Unreal, "manatarms", "would both be the row"},
		{project.Unreal, "No ne", "no name at all"},
		{project.Unreal, "' =1+1", "as a formula"},
		{project.Godot, "=1+1", "as a formula"},
		{project.Godot, "@a", "as a formula"},
	} {
		d := design(t, `class = [{name = "Man at Arms", hp = 1, damage = 1}, {name = "`+tt.name+`", hp = 1, damage = 1}]`)
		_, err := Render(t.Context(), d, project.EngineExport{Engine: tt.engine}, "a.csv", nil)
		if err == nil || !strings.Contains(err.Error(), tt.refusal) {
			t.Errorf("%s gives %v", tt.name, err)
		}
		render(t, d, project.EngineExport{Engine: project.Godot}, "a.json")
	}
}

func put(t *testing.T, files ...string) {
	for i := 0; i < len(files); i += 2 {
		must(t, os.MkdirAll(filepath.Dir(files[i]), 0o755))
		must(t, os.WriteFile(files[i], []byte(files[i+1]), 0o644))
	}
}

func TestGodotKeepsItsImportSettings(t *testing.T) {
	const settings = "[remap]\r\n\r\nimporter=\"csv_translation\"\r\nimporter_version=1\r\nuid=\"uid://b4\"\r\n\r\n[params]\r\n"
	path := filepath.Join(t.TempDir(), "a.csv")
	put(t, path+".import", settings)
	got := render(t, design(t, knights), project.EngineExport{Engine: project.Godot}, path).Files[1].Data
	if want := strings.Replace(settings, "csv_translation", "keep", 1); string(got) != want {
		t.Errorf("%q", got)
	}
}

func TestOneUnityScriptReadsEveryDataFile(t *testing.T) {
	game, d := t.TempDir(), design(t, knights)
	assets := filepath.Join(game, "Assets")
	put(t, filepath.Join(game, "ProjectSettings", "ProjectVersion.txt"), "")
	usual := project.EngineExport{Engine: project.Unity, Table: "Classes"}
	renamed := usual.Naming(project.FieldName{Key: "hp", Name: "health"})

	first := render(t, d, usual, filepath.Join(assets, "StreamingAssets", "data", "heroes.json"))
	data, script := first.Files[0], first.Files[1]
	if script.Path != filepath.Join(assets, "ClassTable.cs") || !strings.HasPrefix(squeezed(data.Data), `{"classes":`) {
		t.Fatalf("the script is %s, and the data %s", script.Path, data.Data)
	}
	moved, second := filepath.Join(assets, "Scripts", "ClassTable.cs"), filepath.Join(assets, "Data", "foes.json")
	put(t, data.Path, string(data.Data), moved, string(script.Data))
	if got := render(t, d, usual, second).Files[1].Path; got != moved {
		t.Errorf("the class is defined a second time, in %s", got)
	}
	if _, err := Render(t.Context(), d, renamed, second, nil); err == nil || !strings.Contains(err.Error(), "heroes.json") {
		t.Errorf("an export that leaves the heroes without hit points gives %v", err)
	}
	render(t, d, renamed, data.Path) // The only file that had the field is the one that is replaced.
}
