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
		{"towers.csv", "Tower,Cost,Damage,Reload,Range,Art,Crit chance\nPin,30,4,1,2,pin.png,\nMaul,70,9,2,1,maul.png,0.25\n", turret},
		{"towers.json", `[{"name":"Pin","damage":4,"range":2},{"name":"Maul","damage":9,"range":1,"Art":"maul.png","Crit chance":0.25}]`, turret},
		{"creeps.csv", "Creep,HP,Speed,Bounty,Art,Crit chance\nMite,9,1,2,maul.png,0.25\n", func(p *project.Project) *project.OwnCells { return &p.Creeps[0].Own }},
		{"waves.csv", "Wave,Creep,Count,Art,Crit chance\n1,Mite,9,maul.png,0.25\n", func(p *project.Project) *project.OwnCells { return &p.Levels[0].Waves[0].Groups[0].Own }},
	} {
		s := NewSource(tt.file, []byte(tt.text))
		p, im := saved(t, s, project.Project{})
		wantNote(t, im.Notes, Kept, `the simulator does not use them: "Crit chance"`)
		if got := tt.cells(&p); got.Of("Art") != "maul.png" || got.Of("Crit chance") != "0.25" {
			t.Errorf("%s: kept %v", tt.file, got)
		}
		tt.cells(&p).Set("Crit chance", "0.3")
		if got := updated(t, s, p, UpdateOptions{}); got != strings.Replace(tt.text, "0.25", "0.3", 1) {
			t.Errorf("%s: the copy is %s", tt.file, got)
		}
		p, _ = saved(t, NewSource(tt.file, []byte(strings.Replace(tt.text, "maul.png", "axe.png", 1))), p)
		if got := tt.cells(&p); got.Of("Art") != "axe.png" || got.Of("Crit chance") != "0.3" {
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
