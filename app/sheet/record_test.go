package sheet

import (
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/solver/rules"
)

// saved imports a sheet into a project, and returns that as it opens from its file.
func saved(t *testing.T, s *Source, into project.Project) (project.Project, *Import) {
	t.Helper()
	m, _ := s.Recall(into.Sheets, "", Options{})
	im := s.Import(Request{Mapping: m, Remembered: into.Sheets}, into.Design)
	must(t, im.Err())
	p := into.Clone()
	p.Design = im.Design
	im.Remember(&p.Sheets, s.Name)
	p, err := store.Decode("saved.ballast", store.Encode(p))
	must(t, err)
	return p, im
}

// updated returns the text of a sheet with all that was changed in the project.
func updated(t *testing.T, s *Source, p project.Project, o UpdateOptions) string {
	t.Helper()
	u := s.Update(p, o, Updatable(p.Sheets)...)
	must(t, u.Err())
	return string(u.Data)
}

func TestOtherColumnsOfTheTowerToolAreKept(t *testing.T) {
	turret := func(p *project.Project) *project.OwnCells { return &p.Turrets[1].Own }
	for _, tt := range []struct {
		file, text string
		cells      func(*project.Project) *project.OwnCells
	}{
		{"towers.csv", "Tower,Cost,Damage,Reload,Range,Art,Shield\nPin,30,4,1,2,pin.png,\nMaul,70,9,2,1,maul.png,0.25\n", turret},
		{"towers.json", `[{"name":"Pin","damage":4,"range":2},{"name":"Maul","damage":9,"range":1,"Art":"maul.png","Shield":0.25}]`, turret},
		{"creeps.csv", "Creep,HP,Speed,Bounty,Art,Shield\nMite,9,1,2,maul.png,0.25\n", func(p *project.Project) *project.OwnCells { return &p.Creeps[0].Own }},
		{"waves.csv", "Wave,Creep,Count,Art,Shield\n1,Mite,9,maul.png,0.25\n", func(p *project.Project) *project.OwnCells { return &p.Levels[0].Waves[0].Groups[0].Own }},
	} {
		s := NewSource(tt.file, []byte(tt.text))
		p, im := saved(t, s, project.Project{})
		wantNote(t, im.Notes, Kept, `the simulator does not use them: "Shield"`)
		if got := tt.cells(&p); got.Of("Art") != "maul.png" || got.Of("Shield") != "0.25" {
			t.Errorf("%s: kept %v", tt.file, got)
		}
		tt.cells(&p).Set("Shield", "0.3")
		if got := updated(t, s, p, UpdateOptions{}); got != strings.Replace(tt.text, "0.25", "0.3", 1) {
			t.Errorf("%s: the copy is %s", tt.file, got)
		}
		p, _ = saved(t, NewSource(tt.file, []byte(strings.Replace(tt.text, "maul.png", "axe.png", 1))), p)
		if got := tt.cells(&p); got.Of("Art") != "axe.png" || got.Of("Shield") != "0.3" {
			t.Errorf("%s: a second import leaves %v", tt.file, got)
		}
	}
}

func TestASlowWithoutATimeLasts(t *testing.T) {
	s := NewSource("towers.csv", []byte("Tower,Cost,Damage,Reload,Range,Slow\nPin,30,4,1,2,\nFrost,70,2,1,2,40%\n"))
	p, im := saved(t, s, project.Project{})
	wantNote(t, im.Notes, NoColumn, "F3: the sheet does not say how long a slow lasts")
	if p.Turrets[0].SlowTime != 0 || p.Turrets[1].SlowTime != 2 {
		t.Errorf("got %+v", p.Turrets)
	}
	p.Turrets[1].SlowTime = 3
	if p, _ = saved(t, s, p); p.Turrets[1].SlowTime != 3 {
		t.Errorf("a second import leaves %+v", p.Turrets)
	}
	chosen := project.Mapping{Kind: TurretKind, Reading: Options{Fills: []project.Fill{{Key: "slow_time", Value: 0.5}}}}
	if got := s.Import(Request{Mapping: chosen}, project.Design{}).Design.Turrets[1].SlowTime; got != 0.5 {
		t.Errorf("a chosen time gives %v", got)
	}
}

func TestAStatMayBeCalledDice(t *testing.T) {
	var p project.Project
	p.AddStat(project.OwnStat{Key: "dice"})
	p.SetFormula(project.DamageLine, "a.damage * a.dice")
	const text = "Name,HP,Damage,Dice\nMoth,10,2,3\n"
	s := NewSource("units.csv", []byte(text))
	p, _ = saved(t, s, p)
	if got := digest(p.Design); got != "Moth hp=10 damage=2 .dice=3" || p.Formulas[0].Text != "a.damage * a.dice" {
		t.Fatalf("got %s with %v", got, p.Formulas)
	}
	p.Classes[0].Own[0].Number = 4
	if got := updated(t, s, p, UpdateOptions{Add: true}); got != strings.Replace(text, "3", "4", 1) {
		t.Errorf("the copy is %s", got)
	}
}

func TestAFormulaIsOfferedTheStatThatAHeadingWasReadAs(t *testing.T) {
	p, _ := saved(t, NewSource("units.csv", []byte("Name,HP,Might\nMoth,10,2\n")), project.Project{})
	mends := p.Mends(project.DamageLine, "2 * a.might", &rules.Error{Line: project.DamageLine, Unknown: "a.might", Position: 5, End: 12})
	if len(mends) != 1 || mends[0].Text != "2 * a.damage" || mends[0].Define != nil {
		t.Errorf("got %+v", mends)
	}
}

func TestEveryKindOfFileGrows(t *testing.T) {
	addClass := func(p *project.Project) {
		p.Classes[0].Armour = 3
		p.AddClass(len(p.Classes), p.Completed(project.NewClass("Newt", 7, 2, 1)))
	}
	addTurret := func(p *project.Project) {
		maul := p.Turrets[0]
		maul.Name, maul.Damage, maul.Reload, maul.Splash, maul.Own = "Maul", 9, 2, 1.5, project.OwnCells{}
		p.Turrets = append(p.Turrets, maul)
	}
	addWave := func(p *project.Project) {
		group := project.NewGroup("Mite")
		group.Count = 12
		p.Levels[0].Waves = append(p.Levels[0].Waves, project.Wave{Groups: []project.Group{group}})
	}
	for _, tt := range []struct {
		file, before, after string
		change              func(*project.Project)
	}{
		{"sideways.csv", "Name,Moth\nHP,9\nDamage,2\n", "Name,Moth,Newt\nHP,9,7\nDamage,2,2\nArmour,3,0\n", addClass},
		{"list.json", "[\n  {\n    \"name\": \"Moth\",\n    \"hp\": 9,\n    \"damage\": 2\n  }\n]",
			"[\n  {\n    \"name\": \"Moth\",\n    \"hp\": 9,\n    \"damage\": 2,\n    \"armour\": 3\n  },\n" +
				"  {\n    \"name\": \"Newt\",\n    \"hp\": 7,\n    \"damage\": 2,\n    \"armour\": 0\n  }\n]", addClass},
		{"keyed.json", `{"Moth":{"stats":{"hp":9,"damage":2},"art":"m.png"}}`,
			`{"Moth":{"stats":{"hp":9,"damage":2},"art":"m.png","armour":3},"Newt":{"stats":{"hp":7,"damage":2},"art":"","armour":0}}`, addClass},
		{"towers.csv", "Tower,Cost,Damage,Shots a second,Range,Art\nPin,30,4,1,2,pin.png\n",
			"Tower,Cost,Damage,Shots a second,Range,Art,Splash\nPin,30,4,1,2,pin.png,0\nMaul,30,9,0.5,2,,1.5\n", addTurret},
		{"waves.csv", "Wave,Creep,Count\nWave 0,Mite,9\n", "Wave,Creep,Count\nWave 0,Mite,9\nWave 1,Mite,12\n", addWave},
	} {
		s := NewSource(tt.file, []byte(tt.before))
		p, _ := saved(t, s, project.Project{})
		tt.change(&p)
		if u := s.Update(p, UpdateOptions{}, Updatable(p.Sheets)...); !u.CanAdd || string(u.Data) != tt.before {
			t.Errorf("%s: unasked, the copy is %s", tt.file, u.Data)
		}
		got := updated(t, s, p, UpdateOptions{Add: true})
		if got != tt.after {
			t.Errorf("%s: the copy is %s", tt.file, got)
		}
		if _, im := saved(t, NewSource(tt.file, []byte(got)), p); len(im.Changes) > 0 {
			t.Errorf("%s: the copy brings %v", tt.file, im.Changes)
		}
	}
}

func TestBothEndsOfAStatMove(t *testing.T) {
	s := NewSource("units.csv", []byte("Name,hp_min,hp_max,Damage\nMoth,5,9,2\nNewt,1,9,2\n"))
	p, _ := saved(t, s, project.Project{})
	p.Classes[0].HP, p.Classes[1].HP = 10, 2
	if got := updated(t, s, p, UpdateOptions{}); got != "Name,hp_min,hp_max,Damage\nMoth,8,12,2\nNewt,0,4,2\n" {
		t.Errorf("the copy is %s", got)
	}
}

func TestTurretsInOtherForms(t *testing.T) {
	const text = `[{"tower":"Frost","damage":1,"range":2,"slowFactor":0.6,"slowDur":3,"maxHp":90,"armor":1,"id":7,"canHitFlying":false}]`
	s := NewSource("towers.json", []byte(text))
	p, _ := saved(t, s, project.Project{})
	if got := p.Turrets[0]; got.Slow != 0.4 || got.SlowTime != 3 || got.Air || !got.Ground {
		t.Errorf("got %+v", got)
	}
	p.Turrets[0].Slow, p.Turrets[0].Air = 0.25, true
	if got := updated(t, s, p, UpdateOptions{}); got != strings.NewReplacer("0.6", "0.75", "false", "true").Replace(text) {
		t.Errorf("the copy is %s", got)
	}
}

func TestCommentsInJSONStay(t *testing.T) {
	const text = "// Été\n[\n  {\"name\": \"a//b,]\", /* base */ \"hp\": 9, \"damage\": 2,}, // first\n]"
	s := NewSource("units.json", []byte(text))
	p, _ := saved(t, s, project.Project{})
	p.Classes[0].HP = 12
	if got := updated(t, s, p, UpdateOptions{}); p.Classes[0].Name != "a//b,]" || got != strings.Replace(text, "9", "12", 1) {
		t.Errorf("the copy of %s is %s", p.Classes[0].Name, got)
	}
}
