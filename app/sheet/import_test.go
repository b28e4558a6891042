package sheet

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/assets"
	"ballast/solver/hexsim"
)

// taken imports a pasted table, whose kind is guessed.
func taken(t *testing.T, text string, mode Mode, into project.Design) *Import {
	t.Helper()
	s := Pasted(text)
	m, _ := s.Recall(project.Sheets{}, "", Options{})
	im := s.Import(Request{Mapping: m, Mode: mode}, into)
	must(t, im.Err())
	must(t, im.Design.Validate())
	return im
}

func smallFleet() project.Design {
	d := project.Design{Roster: project.Roster{
		Classes: []project.Class{project.NewClass("Cutter", 100, 10, 0.5), project.NewClass("Sloop", 80, 12, 0.7)},
		Targets: []project.Target{{Class: "Cutter", Against: "Sloop", Value: 0.6}},
	}}
	d.Limits.Set(project.HP, project.Limits{Min: 60, Max: 200, Step: 10})
	d.Classes[0].Locked.Set(project.HP, true)
	return d
}

func TestModes(t *testing.T) {
	const table = "Name,Health,Attack\nCutter,110,10\nGalleon,900,40\n"
	for mode, want := range map[Mode]string{
		Keep:    "Cutter hp=110 damage=10 accuracy=0.5; Sloop hp=80 damage=12 accuracy=0.7; Galleon hp=900 damage=40; 1 true {60 200 10}",
		Prune:   "Cutter hp=110 damage=10 accuracy=0.5; Galleon hp=900 damage=40; 0 true {60 200 10}",
		Replace: "Cutter hp=110 damage=10; Galleon hp=900 damage=40; 0 false {0 0 0}",
	} {
		before := smallFleet()
		d := taken(t, table, mode, before).Design
		if got := fmt.Sprint(brief(d.Classes), "; ", len(d.Targets), d.Classes[0].Locked.Of(project.HP), d.Limits.Of(project.HP)); got != want {
			t.Errorf("mode %d gives\n%s, not\n%s", mode, got, want)
		}
		if l := d.LimitsOf(&d.Classes[len(d.Classes)-1], project.HP); l.Min > 900 || l.Max < 900 {
			t.Errorf("mode %d leaves the new class outside its limits, %v", mode, l)
		}
		if !reflect.DeepEqual(before, smallFleet()) {
			t.Errorf("mode %d changed the design that it was given", mode)
		}
	}
}

func TestLimitsAreOnlyForStatsThatTheSheetHas(t *testing.T) {
	d := taken(t, "Unit,HP,Attack\nA,425,12.5\nB,700,19.5\nC,335,8\n", Keep, project.Design{}).Design
	for stat, want := range map[project.Stat]project.Limits{
		project.HP: {Min: 215, Max: 845, Step: 5}, project.Damage: {Min: 6.5, Max: 24.5, Step: 0.5}, project.Accuracy: {},
	} {
		if got := d.LimitsOf(&d.Classes[0], stat); got != want || d.Rules.Change != project.Relative {
			t.Errorf("%s has the limits %v, and changes are %s", stat, got, project.Sizings[d.Rules.Change].Key)
		}
	}
}

func TestAChangedValueKeepsItsLimits(t *testing.T) {
	im := taken(t, "Name,HP\nSloop,500\n", Keep, smallFleet())
	wantNote(t, im.Notes, OutOfRange, `outside their limits, which follow them: "Sloop"`)
}

func TestGuessOfTowerTables(t *testing.T) {
	for text, want := range map[string]string{
		"Tower,Cost,Damage,Cooldown,Range\nA,60,10,0.5,2":            TurretKind,
		"Creep,HP,Speed\nA,60,1":                                     CreepKind,
		"Wave,Enemy,Count,HP\n1,A,7,40":                              WaveKind,
		"Name,HP,Speed\nA,60,1":                                      ClassKind,
		"Name,HP,Damage,Speed,Armor,Flying,Lives\nA,60,9,2,3,no,1":   ClassKind,
		"Name,HP,Damage,Speed,Armor,Flying,Lives\nA,60,1,2,3,no,1":   CreepKind,
		"Name,HP,Cost,Damage,Reload,Range,Splash\nA,60,1,2,3,4,0.25": ClassKind,
	} {
		if got := Pasted(text).guess(Options{}, project.Sheets{}); got != want {
			t.Errorf("%q is taken for %s", text, got)
		}
	}
}

func TestTurretsAndCreeps(t *testing.T) {
	const turrets = "Tower;Cost;Damage;Cooldown;Range;Targets;Slow;Priority;Upgrade\nArrow;60;10;0,5;2;Ground/Air;;;Frost\nFrost;90;4;1;1,5;ground;30%;Strongest;none\n"
	d := taken(t, turrets, Keep, project.Design{}).Design
	want := []project.Turret{
		{Name: "Arrow", Price: 60, Damage: 10, Reload: 0.5, Range: 2, Ground: true, Air: true, UpgradesTo: []string{"Frost"}},
		{Name: "Frost", Price: 90, Damage: 4, Reload: 1, Range: 1.5, Slow: 0.3, SlowTime: 2, Ground: true, Targeting: hexsim.Strongest},
	}
	if !reflect.DeepEqual(d.Turrets, want) {
		t.Errorf("got %+v", d.Turrets)
	}
	d.Turrets[1].Reload, d.Turrets[1].Slow = 1.25, 0.35
	u := overwritten(Pasted(turrets), d, false, project.Mapping{Kind: TurretKind})
	if want := strings.Replace(turrets, "4;1;1,5;ground;30%", "4;1,25;1,5;ground;35%", 1); string(u.Data) != want || len(u.Notes) > 0 {
		t.Errorf("updated to %s with %v", u.Data, u.Notes)
	}

	d = taken(t, "Creep,HP,Move speed,Flying?\nBat,40,1.5,Yes\nSlug,90,0.5,no\n", Keep, d).Design
	d = taken(t, "Creep,HP,Speed\nbat,45,1.5\n", Prune, d).Design
	if want := []project.Creep{{Name: "Bat", HP: 45, Speed: 1.5, Lives: 1, Flying: true, HealRange: 1.5, HealReload: 1, SplitCount: 2}}; !reflect.DeepEqual(d.Creeps, want) {
		t.Errorf("got %+v", d.Creeps)
	}
	bad := Pasted(strings.Replace(turrets, "ground;", "water;", 1)).Import(Request{Mapping: project.Mapping{Kind: TurretKind}}, d)
	wantNote(t, bad.Notes.Warnings(), Unreadable, `F3: "Frost" is left out: hits must be ground, air or both, not "water"`)
}

func TestWaves(t *testing.T) {
	const waves = "Wave,Enemy,Count,Health,Reward\nWave 1,Grunt,7,45,9\nWave 2,Grunt,8,,9\n,Bat,2,30,12\n"
	d := project.Design{Defence: project.Defence{Creeps: []project.Creep{project.NewCreep("grunt")}}}
	im := taken(t, waves, Keep, d)
	wantNote(t, im.Notes, Unmatched, `no creep "Bat"`)
	want := []project.Wave{
		{Groups: []project.Group{{Creep: "grunt", Count: 7, HP: 45, Bounty: 9, Gap: 0.5}}},
		{Groups: []project.Group{{Creep: "grunt", Count: 8, Bounty: 9, Gap: 0.5}, {Creep: "Bat", Count: 2, HP: 30, Bounty: 12, Gap: 0.5}}},
	}
	if d = im.Design; !reflect.DeepEqual(d.Levels[0].Waves, want) {
		t.Fatalf("got %+v", d.Levels[0].Waves)
	}
	if again := taken(t, waves, Keep, d); len(again.Changes) > 0 {
		t.Errorf("the same sheet changes %+v", again.Changes)
	}
	for mode, waves := range map[Mode]int{Keep: 2, Prune: 1} {
		got := taken(t, "Wave,Count\n1,10\n", mode, d).Design.Levels[0].Waves
		if len(got) != waves || got[0].Groups[0] != (project.Group{Creep: "grunt", Count: 10, HP: 45, Bounty: 9, Gap: 0.5}) {
			t.Errorf("mode %d gives %+v", mode, got)
		}
	}

	level := &d.Levels[0]
	level.Waves[1].Groups[0].HP, level.Waves[1].Groups[1].Count = 60, 3
	level.Waves = append(level.Waves, level.Waves[0])
	u := overwritten(Pasted(waves), d, false, project.Mapping{Kind: WaveKind})
	if want := strings.NewReplacer("8,,9", "8,60,9", "Bat,2", "Bat,3").Replace(waves); string(u.Data) != want {
		t.Errorf("updated to %s", u.Data)
	}
	wantNote(t, u.Notes, NoCell, "Level 1, wave 3")
	wantNote(t, Pasted("Wave,Count\nboss,1\n").Import(Request{Mapping: project.Mapping{Kind: WaveKind}}, d).Notes.Errors(), OutOfRange, "A2")
}

func TestSamplesComeBackWithOnlyTheChanges(t *testing.T) {
	var d project.Design
	for _, sample := range assets.Sheets {
		d = taken(t, string(sample.Data()), Keep, d).Design
	}
	d.SetTypeBonus("Pierce", "Heavy", 0.75)
	d.SetTypeBonus("Crush", "Light", 1)
	chart := string(assets.Sheets[1].Data())
	u := overwritten(Pasted(chart), d, false, project.Mapping{Kind: BonusKind})
	if want := strings.NewReplacer("80%", "75%", "Crush,90%", "Crush,100%").Replace(chart); string(u.Data) != want || len(u.Written) != 2 {
		t.Errorf("updated to %s", u.Data)
	}
}

func TestRecall(t *testing.T) {
	reading := Options{Only: []string{"A"}, Columns: []project.ColumnChoice{{Heading: "Vigour", Key: "hp"}, {Heading: "Bite", Key: "damage"}}}
	remembered := project.Sheets{Mappings: []project.Mapping{{Kind: ClassKind, File: "design/units.csv", Reading: reading}}}
	data := []byte("Name,Vigour,Damage\nA,1,2\n")
	if m, recalled := NewSource("units.csv", data).Recall(remembered, "", Options{}); !recalled || !reflect.DeepEqual(m.Reading, reading) {
		t.Errorf("the same file gets %+v", m)
	}
	if m, _ := NewSource("other.csv", data).Recall(remembered, "", Options{}); !reflect.DeepEqual(m.Reading, Options{Columns: reading.Columns[:1]}) {
		t.Errorf("another file gets %+v", m)
	}
}

func TestDiceInFieldsOfTheirOwn(t *testing.T) {
	const table = "Unit,HP,Damage,Number of dice,Sides per die\nA,10,3,2,6\nB,10,5,0,0\n"
	d := taken(t, table, Keep, project.Design{}).Design
	if got := brief(d.Classes); got != "A hp=10 damage=3 2d6; B hp=10 damage=5" {
		t.Fatal(got)
	}
	d.Classes[0].Dice, d.Classes[1].Dice = "3d6+1", "1d4+1d8"
	u := overwritten(Pasted(table), d, false, classTable)
	if want := strings.Replace(table, "3,2,6", "4,3,6", 1); string(u.Data) != want {
		t.Errorf("updated to %s", u.Data)
	}
	wantNote(t, u.Notes, NoCell, "1d4+1d8")
}

func TestSpellingsThatLookAlikeAreOne(t *testing.T) {
	d := taken(t, "Unit,HP,Attack,Attack type\nÉpée,10,2,Pierce\n", Keep, project.Design{}).Design
	im := taken(t, "Unit,HP,Attack,Attack type\nE\u0301pe\u0301e,１２．５,2,pierce\nB,10,2,Slash\nC,10,2,SLASH.\n", Keep, d)
	if got := brief(im.Design.Classes); got != "Épée hp=12.5 damage=2 Pierce; B hp=10 damage=2 Slash; C hp=10 damage=2 Slash" {
		t.Error(got)
	}
	wantNote(t, im.Notes, Renamed, `D2: "pierce" is taken for the type "Pierce"`)
}

func TestAPlainSheetIsNotMistakenForAnEngineFile(t *testing.T) {
	im := taken(t, "Name,HP,Damage,Accuracy\nA ,100,10,0.5\nB,51,10,0.7\nAverage,76,10,0.6\n", Keep, project.Design{})
	if got := project.Names(im.Design.Classes); !reflect.DeepEqual(got, []string{"A", "B"}) {
		t.Errorf("got %q", got)
	}
}

func TestEncountersLoseOnlyTheClassesThatTheSheetLacks(t *testing.T) {
	for _, mode := range []Mode{Prune, Replace} {
		d := smallFleet()
		cutters, sloop := project.Troop{Class: "Cutter", Count: 2}, project.Troop{Class: "Sloop", Count: 1}
		d.Encounters = []project.Encounter{{Name: "Raid", Sides: [2][]project.Troop{{sloop, cutters}, {cutters}}}}
		d.Targets = append(d.Targets, project.EncounterTarget("Raid"))
		got := taken(t, "Name,HP,Damage\nCutter,90,9\nBrig,200,20\n", mode, d).Design
		if summary := got.Encounters[0].Summary(); summary != "2 × Cutter v 2 × Cutter" || len(got.Targets) != 1 {
			t.Errorf("mode %d leaves %s, with the targets %v", mode, summary, got.Targets)
		}
	}
}

func TestARenamedStatKeepsItsColumn(t *testing.T) {
	for _, name := range []string{"fortune", "Good fortune"} {
		l := link(t, ClassKind, "Name,HP,Damage,luck\nCutter,90,9,3\nBrig,200,20,4\n")
		l.NameStat(0, name)
		l.Classes[0].Own[0].Number = 7
		l.wantCopy("Name,HP,Damage,luck\nCutter,90,9,7\nBrig,200,20,4\n")

		l.edit("20,4", "20,5")
		must(t, l.reimport(Undecided).Err())
		if len(l.Stats) != 1 || l.Classes[0].Own[0].Number != 7 || l.Classes[1].Own[0].Number != 5 {
			t.Errorf("as %q, the next import gives %s", name, digest(l.Design))
		}
	}
}

func TestNewClassesLeaveTheTurretsTheirTypeChart(t *testing.T) {
	d := smallFleet()
	d.AddFirstLevel()
	d.Turrets[0].AttackType, d.Creeps[0].ArmourType = "Pierce", "Hide"
	d.SetTypeBonus("Pierce", "Hide", 2)
	d.SetTypeBonus("Ram", "Hull", 3)
	replaced := taken(t, "Name,HP,Damage\nBrig,200,20\nJunk,90,9\n", Replace, d).Design
	d.StartFrom(smallFleet().Roster)
	for _, got := range []project.Design{replaced, d} {
		if len(got.Bonuses) != 1 || got.TypeBonus("Pierce", "Hide") != 2 {
			t.Errorf("the bonuses are %+v", got.Bonuses)
		}
	}
}
