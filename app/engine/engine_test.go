package engine

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
)

func must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func design(t *testing.T, toml string) project.Design {
	p, err := store.Decode("test", []byte(toml))
	must(t, err)
	return p.Design
}

const knights = `
class = [{name = "Knight", hp = 100, damage = 10, accuracy = 0.85}, {name = "Mage, the \"Red\"", hp = 60.5, damage = 0, dice = "2d6+1", accuracy = 0.8}]
`

func render(t *testing.T, d project.Design, e project.EngineExport, path string) Output {
	t.Helper()
	out, err := Render(t.Context(), d, e, path, nil)
	must(t, err)
	return out
}

func squeezed(data []byte) string { return strings.Join(strings.Fields(string(data)), "") }

func TestEachEngineGetsItsShape(t *testing.T) {
	plain := design(t, `class = [{name = "Knight", hp = 100, damage = 10, accuracy = 0.85}]`)
	for _, tt := range []struct {
		engine     project.Engine
		path, want string
	}{
		{project.Unreal, "a.csv", "Name,HP,Damage,AccuracyKnight,100,10,0.85"},
		{project.Unreal, "a.json", `[{"Name":"Knight","HP":100,"Damage":10,"Accuracy":0.85}]`},
		{project.Unity, "a.json", `{"classes":[{"name":"Knight","hp":100,"damage":10,"accuracy":0.85}]}`},
		{project.Godot, "a.json", `{"classes":[{"name":"Knight","hp":100,"damage":10,"accuracy":0.85}]}`},
		{project.Godot, "a.CSV", "name,hp,damage,accuracyKnight,100,10,0.85"},
	} {
		out := render(t, plain, project.EngineExport{Engine: tt.engine, Table: "classes"}, tt.path)
		if got := squeezed(out.Files[0].Data); got != tt.want {
			t.Errorf("%s for %v: %s", tt.path, project.Engines[tt.engine], got)
		}
	}
}

func TestDiceAreNumbersAndFieldsCanBeNamed(t *testing.T) {
	e := project.EngineExport{Table: "classes"}.Naming(project.FieldName{Key: "hp", Name: "Max Health"}).Naming(project.FieldName{Key: "accuracy"})
	want := "Name,Max Health,Damage,DiceCount,DiceSides\nKnight,100,10,0,0\nMagetheRed,60.5,1,2,6\n"
	if got := string(render(t, design(t, knights), e, "a.csv").Files[0].Data); got != want {
		t.Error(got)
	}
}

func TestUnityClassMatchesItsJSON(t *testing.T) {
	e := project.EngineExport{Engine: project.Unity, Table: "classes"}.Naming(project.FieldName{Key: "name", Name: "class"})
	out := render(t, design(t, knights), e, filepath.Join("game", "units.json"))
	want := "[Serializable]publicpartialclassClassRow{publicstring@class;publicfloathp;publicfloatdamage;publicfloataccuracy;publicintdiceCount;publicintdiceSides;}" +
		"[Serializable]publicpartialclassClassTable{publicClassRow[]classes;}"
	if script := out.Files[1]; script.Path != filepath.Join("game", "ClassTable.cs") || !strings.HasSuffix(squeezed(script.Data), want) {
		t.Errorf("%s: %s", script.Path, script.Data)
	}
	if want := `{"class":"Knight","hp":100,"damage":10,"accuracy":0.85,"diceCount":0,"diceSides":0}`; !strings.Contains(squeezed(out.Files[0].Data), want) {
		t.Errorf("%s", out.Files[0].Data)
	}
}

func TestCurveTable(t *testing.T) {
	// A curve meets the straight line at no hits, at the expected hits and at all.
	d := design(t, `curve = [{name = "Short", particles = 2, expected_hits = 1, expected_damage = 5, k = 1}, {name = "Long", particles = 4, expected_hits = 2, expected_damage = 4, k = 1}]`)
	if got := string(render(t, d, project.EngineExport{Table: "curves"}, "a.csv").Files[0].Data); !regexp.MustCompile(`^Name,0,1,2,3,4\nShort,0,5,10,10,10\nLong,0,[\d.]+,4,[\d.]+,8\n$`).MatchString(got) {
		t.Error(got)
	}
}

func TestDuelHazardsGiveTheChancesToFire(t *testing.T) {
	d := design(t, `duel = [{name = "Noon", ticks = 30, a = {accuracy = "t", bullets = 1}, b = {accuracy = "t", bullets = 1}}, {name = "Loud", noisy = true, a = {accuracy = "t"}, b = {accuracy = "t"}}]`)
	out := render(t, d, project.EngineExport{Engine: project.Godot, Table: "duels"}, "a.json")
	var file struct {
		Duels []struct {
			Tick         int
			Hazard, Fire float64
		}
	}
	must(t, json.Unmarshal(out.Files[0].Data, &file))
	if len(file.Duels) != 2*31+2*2*61 || len(out.Warnings) != 0 {
		t.Fatalf("%d rows, and the warnings %q", len(file.Duels), out.Warnings)
	}
	loaded := 1.0
	for _, row := range file.Duels[:31] {
		// In continuous time nobody fires before a third of the way.
		if math.Abs(loaded*row.Hazard-row.Fire) > 1e-9 || row.Tick < 9 && row.Fire > 0 {
			t.Errorf("%+v, when the bullet is still there with chance %v", row, loaded)
		}
		loaded -= row.Fire
	}
	if math.Abs(loaded) > 1e-9 {
		t.Errorf("the bullet is kept with chance %v", loaded)
	}
}

func TestRefusals(t *testing.T) {
	named := func(engine project.Engine, key, name string) project.EngineExport {
		return project.EngineExport{Engine: engine, Table: "classes"}.Naming(project.FieldName{Key: key, Name: name})
	}
	for want, e := range map[string]project.EngineExport{
		"cannot be a field in C#":   named(project.Unity, "hp", "max hp"),
		"name of the C# class":      named(project.Unity, "hp", "ClassRow"),
		"name of another field":     named(project.Unreal, "hp", "damage"),
		`"mana" is no field`:        named(project.Godot, "mana", "mp"),
		"no waves to export for an": {Table: "waves"},
	} {
		if _, err := Render(t.Context(), design(t, knights), e, "a.json", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %s", err, want)
		}
	}
}

func TestWriteSparesFilesOfOthers(t *testing.T) {
	folder := t.TempDir()
	others := map[string]string{"ClassTable.cs": "class Mine {}", "a.csv.import": "[remap]\nimporter=\"keep\"\nuid=\"uid://a\"\n"}
	for name, text := range others {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	_, err := render(t, design(t, knights), project.EngineExport{Engine: project.Godot, Table: "classes"}, filepath.Join(folder, "a.csv")).Write(t.Context(), store.Guard{Consent: store.Agreed})
	must(t, err)
	if _, err = render(t, design(t, knights), project.EngineExport{Engine: project.Unity, Table: "classes"}, filepath.Join(folder, "a.json")).Write(t.Context(), store.Guard{Consent: store.Agreed}); err == nil {
		t.Error("the export went ahead without its script")
	}
	for name, want := range others {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s is now %s", name, got)
		}
	}
}
