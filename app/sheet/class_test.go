package sheet

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/project"
)

func choosing(choices ...project.ColumnChoice) Options { return Options{Columns: choices} }

func TestFixtures(t *testing.T) {
	type note struct {
		cause  Cause
		phrase string
	}
	for _, tt := range []struct {
		file, want string
		notes      []note
	}{
		{
			"sections.csv",
			"Reedcutter hp=240 damage=7.5 interval=3 cost=70 Blade Cloth; Bog Guard hp=650 damage=18.5 armour=1 interval=1.6 cost=200 Blade Plate; " +
				"Will-o-wisp hp=110 Cloth; Slinger hp=330 damage=24 interval=2.25 cost=130 Stone Cloth; Ram Rider hp=590 damage=26 armour=2 interval=1.85 cost=180 Blade Plate",
			[]note{{SkippedRow, "A2, A6"}, {Paired, "D4"}, {Filled, `I5: damage is "None"`}, {Filled, "Invulnerable"}, {Trimmed, "F7"}},
		},
		{
			"loose.csv",
			"Bowman hp=4 damage=4 accuracy=0.8 interval=2; Javelineer hp=40 damage=2 accuracy=0.9 interval=3; Scout hp=45 damage=3 interval=2; " +
				"Scout 2 hp=50 damage=5 interval=1.425; Lancer hp=60 damage=10 armour=2 interval=1.8; Mule hp=55",
			[]note{{Filled, "(4 cells): accuracy is blank, and is taken as 100%"}, {Renamed, "A5"}, {Filled, "D7"}, {Slip, "E2"}, {Kept, "C1"}},
		},
		{
			"dice.csv", "puddle hp=3 1d2; gremlin hp=5 damage=1 1d4; spectre hp=11.5 2d3",
			[]note{{Averaged, "E2, E3, E4"}, {Kept, `no formula reads them yet: "AC"`}},
		},
		{"semicolons.csv", "Wächter hp=1400 damage=11.5 accuracy=0.75; Jäger hp=520 damage=8 accuracy=0.9", []note{{DecimalDoubt, "B4"}}},
	} {
		t.Run(tt.file, func(t *testing.T) {
			got := fixture(t, tt.file).Classes(Options{}, project.Design{})
			if must(t, got.Err()); brief(got.Classes) != tt.want {
				t.Errorf("got  %s\nwant %s", brief(got.Classes), tt.want)
			}
			for _, n := range tt.notes {
				wantNote(t, got.Notes, n.cause, n.phrase)
			}
		})
	}
}

func TestWaysToWriteOneTable(t *testing.T) {
	const want = "Knight hp=1200 damage=12.5 accuracy=0.85; Imp hp=300 damage=9 accuracy=0.5"
	for name, text := range map[string]string{
		"plain":       "name,hp,damage,accuracy\nKnight,1200,12.5,0.85\nImp,300,9,0.5",
		"signs":       "Unit\tMax HP\tATK\tHit %\r\nKnight\t1,200\t12.5\t85%\r\nImp\t300\t9\t50 %\r\n",
		"hundreds":    "CLASS|HEALTH|Dmg|acc\rKnight|1 200|12.5|85\rImp|300|9|50",
		"sep line":    "sep=;\nName;Hit Points;Attack;Accuracy\nKnight;1.200;12,5;85\nImp;300;9;50\n",
		"quoted":      "Name,HP,Damage,Accuracy\n\"Knight\",\"1.200\",\"12,5\",\"0,85\"\nImp,300,9,\"0,5\"\n",
		"titles":      "Units, season 3\nBy hand, mostly\n\n;Name;HP;Damage;Accuracy\n\n;Knight;1200;12,5;0,85\n;Name;HP;Damage;Accuracy\n;Imp;300;9;0,5\n;Total;1500;21,5;\n",
		"sideways":    ",Knight,Imp\nHP,1200,300\nDamage,12.5,9\nAccuracy,85,50\n",
		"unreal":      "---,HP,Damage,Accuracy\nKnight,1200,12.5,0.85\nImp,300,9,0.5\n",
		"units row":   "Name,HP,Damage,Accuracy\n,pts,pts,%\nKnight,1200 hp,12.5,85\nImp,300,9,50\n",
		"two tables":  "Name,HP,Damage,Accuracy\nKnight,1200,12.5,85\nImp,300,9,50\n\nBosses\nName,Cost,HP,Attack\nOgre,5,5,5\n",
		"json":        `[{"name":"Knight","maxHp":1200,"damage":12.5,"hitChance":0.85},{"damage":9,"name":"Imp","maxHp":"300","hitChance":0.5}]`,
		"json inside": `{"version":2,"tags":["a"],"units":[{"name":"Knight","stats":{"hp":1.2e3,"damage":12.5,"accuracy":85}},{"name":"Imp","stats":{"hp":300,"damage":9,"accuracy":50}}]}`,
		"json by key": `{"Knight":{"hp":1200,"damage":12.5,"accuracy":0.85},"Imp":{"hp":300,"damage":9,"accuracy":0.5}}`,
	} {
		if got := Pasted(text).Classes(Options{}, project.Design{}); got.Err() != nil || brief(got.Classes) != want {
			t.Errorf("%s: got %s, %v", name, brief(got.Classes), got.Err())
		}
	}
}

func TestColumnsAndOptions(t *testing.T) {
	for _, tt := range []struct {
		text string
		o    Options
		want string
	}{
		{"Name,HP,Damage\nA,10,8-12\nB,10,2d6 + 1\nC,6–10,1.5-2", Options{}, "A hp=10 damage=7 1d5; B hp=10 damage=1 2d6; C hp=8 damage=1.75"},
		{"Name,HP,Damage (min),Damage (max)\nA,10,12,20\nB,10,3,3", Options{}, "A hp=10 damage=11 1d9; B hp=10 damage=3"},
		{"\uFEFFname,hp,damage,accuracy\nTotal,9,1.125,1\n'=1+1,1,0,1\n12,1,0,1", Options{}, "Total hp=9 damage=1.125; =1+1 hp=1; 12 hp=1"},
		{"name,hp,damage,accuracy\nA,9,1.125,1\nTotal,9,1.125,", Options{}, "A hp=9 damage=1.125"},
		{"Name,HP,Damage,Dice\nA,10,2,1d8", Options{}, "A hp=10 damage=2 1d8"},
		{"Name,HP,Damage,Attack speed (per sec)\nA,10,1,4", Options{}, "A hp=10 damage=1 interval=0.25"},
		{"Name,HP,Damage,Cooldown (ms),Crit x\nA,10,1,250,150%\nB,10,1,2 s,x3", Options{}, "A hp=10 damage=1 crit_multiplier=1.5 interval=0.25; B hp=10 damage=1 crit_multiplier=3 interval=2"},
		{"Name,HP,Damage,Accuracy,Crit\nA,10,1,0.9,5\nB,10,1,1,1", Options{}, "A hp=10 damage=1 accuracy=0.9 crit_chance=0.05; B hp=10 damage=1 crit_chance=0.01"},
		{"Name,HP,Damage,Crit\nA,10,1,0.5", choosing(project.ColumnChoice{Heading: "crit", Scale: project.OutOfHundred}), "A hp=10 damage=1 crit_chance=0.005"},
		{"Name,HP,Damage\nA,1.200,1", Options{Decimal: project.DecimalComma}, "A hp=1200 damage=1"},
		{"Name,HP,Damage\nA,1.200,1", Options{Decimal: project.DecimalPoint}, "A hp=1.2 damage=1"},
		{"Name,HP,Damage\nA,700/800,1/2/3\nB,5,6", Options{Second: true}, "A hp=800 damage=2; B hp=5 damage=6"},
		{"Name,HP,Damage\nA,700/800,1/2", choosing(project.ColumnChoice{Heading: "C", Second: true}), "A hp=700 damage=2"},
		{"Titel\nWer,Leben,Schaden\nA,10,3", choosing(project.ColumnChoice{Heading: "Leben", Key: "hp"}, project.ColumnChoice{Heading: "C", Key: "damage"}), "A hp=10 damage=3"},
		{"Name,HP,Damage,Attack\nA,10,3,4", choosing(project.ColumnChoice{Heading: "Damage", Key: project.Unused}), "A hp=10 damage=4"},
		{"Name,HP,Damage\nA,1,1\nB,oops,2\nC,3,3", Options{Skip: []string{"b"}}, "A hp=1 damage=1; C hp=3 damage=3"},
		{"Name,HP,Damage\nA,1,1\nB,oops,2\nC,3,3", Options{Only: []string{"C"}}, "C hp=3 damage=3"},
		{"Name,HP,Damage,,Name,HP,Damage\nA,1,1,,B,2,2\nC,3,3,,D,4,4", Options{Range: "e1:g2"}, "B hp=2 damage=2"},
		{"Name,HP,Damage\nA,1,1\nA,2,2\nA 2,3,3\n,4,4", Options{}, "A hp=1 damage=1; A 3 hp=2 damage=2; A 2 hp=3 damage=3; Row 5 hp=4 damage=4"},
		{"Name,HP,Damage\n\xC9p\xE9e,1,1", Options{Encoding: "windows-1252"}, "Épée hp=1 damage=1"},
	} {
		if got := Pasted(tt.text).Classes(tt.o, project.Design{}); got.Err() != nil || brief(got.Classes) != tt.want {
			t.Errorf("%q: got %s, %v; want %s", tt.text, brief(got.Classes), got.Err(), tt.want)
		}
	}
}

func TestDoubtsAreNamed(t *testing.T) {
	for _, tt := range []struct {
		text    string
		o       Options
		isError bool
		cause   Cause
		phrase  string
		remedy  Remedy
	}{
		{"Name,HP,Damage\nA,1.200,5", Options{}, true, DecimalDoubt, `B2: "1.200" could be 1.2 or 1200`, SetDecimal},
		{"Name;HP;Damage\nA;12,5;5", Options{Decimal: project.DecimalPoint}, true, Unreadable, "B2", SetDecimal},
		{"name\thp\tdamage\taccuracy\tarmour\tevasion\tshots\tcost\nA\t9\t1,125\t1\t0\t0\t1\t0", Options{}, true, DecimalDoubt, "C2", SetDecimal},
		{"name,hp,damage,accuracy\nA,1.200,5,1", Options{}, true, DecimalDoubt, "B2", SetDecimal},
		{"Name,HP,Speed\nA,1,5", Options{}, true, NoColumn, "no damage column", SetColumn},
		{"Name,HP,Top\nA,1,5", choosing(project.ColumnChoice{Heading: "Top", Key: "damage_max"}), true, NoColumn, "no least damage", SetColumn},
		{"Name,HP,Damage\nA,1,9-Jun", Options{}, true, DateCell, "C2", NoRemedy},
		{"Name,HP,Damage\nA,1,6/9/2026", Options{}, true, DateCell, "C2", NoRemedy},
		{"Name,HP,Damage\nA,1,12-8", Options{}, true, Unreadable, "C2", EditSheet},
		{"Name,HP,Damage\nA,1.2q,1", Options{}, true, Unreadable, "B2", EditSheet},
		{"Name,HP,Damage\nA,,1", Options{}, true, Filled, "B2", EditSheet},
		{"Name,HP,Damage\nA,-5,1", Options{}, true, OutOfRange, "B2", EditSheet},
		{"Name,HP,Damage\nA,100,12,5", Options{}, true, ShiftedRow, "D2", EditSheet},
		{"Name,HP,Damage,Dice\nA,1,1,2d", Options{}, true, Unreadable, "D2", EditSheet},
		{"Name,HP,Damage,Accuracy\nA,1,1,0.8\nB,1,1,0.9\nC,1,1,85", Options{}, true, OutOfRange, "D4", SetScale},
		{"Name,HP,Damage\nA,1,1\n\xC9p\xE9e,1,1", Options{}, true, BadFile, "line 3", SetEncoding},
		{"Name,HP,Damage\nA,1,1", Options{Range: "B2"}, true, BadOption, "B2:H11", SetRange},
		{"Name,HP,Damage\nA,1,1", choosing(project.ColumnChoice{Heading: "Life", Key: "hp"}), true, BadOption, `"Life"`, SetColumn},
		{"Name,HP,Damage\nA,1,1", choosing(project.ColumnChoice{Heading: "HP", Key: "armor"}), true, BadOption, `"armour"`, SetColumn},
		{"Name,HP,Damage\n", Options{}, true, NoTable, "no rows", SetRange},
		{"", Options{}, true, NoTable, "no table", SetRange},
		{"Name,HP,Damage,Accuracy\nA,1,1,85\nB,1,1,0.9", Options{}, false, ScaleDoubt, "D3", SetScale},
		{"Name,HP,Damage,Crit %\nA,1,1,0.5", Options{}, false, ScaleDoubt, "0.5 is 50%", SetScale},
		{"Name,HP,Damage,Attack speed\nA,1,1,2", Options{}, true, Asked, `what is "Attack speed"?`, NoRemedy},
		{"Name,HP,Damage,Attack\nA,1,1,2", Options{}, false, Kept, `D1: "Attack" is kept`, SetColumn},
		{"Name,HP,Damage,Curve\nA,1,1,Volley", Options{}, false, Unmatched, "Volley", NoRemedy},
		{"Name,HP,Damage\nA,100,1\nB,120,1\nC,9000,1\nD,90,1", Options{}, false, Slip, "B4", NoRemedy},
	} {
		got := Pasted(tt.text).Classes(tt.o, project.Design{})
		if n := wantNote(t, got.Notes, tt.cause, tt.phrase); n.IsError != tt.isError || n.Remedy != tt.remedy || (got.Err() != nil) != tt.isError {
			t.Errorf("%q: got %+v, %v", tt.text, n, got.Err())
		}
	}
}

func offsetWorkbook(t *testing.T) *Source {
	return workbook(t, func(f *excelize.File) {
		putRows(t, f, "Sheet1", 1, 1, []any{"Units", "See the next sheet"})
		_, err := f.NewSheet("Units")
		must(t, err)
		putRows(t, f, "Units", 2, 2, []any{"Autumn units"}, nil,
			[]any{"Unit", "Max HP", "ATK", "Hit %", "DPS"},
			[]any{"Fencer", 120, 12, 0.85}, []any{"Лучник", 80, "6-9", 0.9}, nil,
			[]any{"弓兵", 90, "2d6+1", 0.005}, []any{"Troll", 300, 46182, 0.6})
		putFormat(t, f, "Units", "E5", "E9", 10)
		putFormat(t, f, "Units", "D9", "D9", 16)
		must(t, f.SetCellFormula("Units", "F5", "D5*E5"))
	})
}

func TestWorkbook(t *testing.T) {
	s := offsetWorkbook(t)
	wantNote(t, s.Classes(Options{}, project.Design{}).Notes.Warnings(), DateCell, `Units!D9: "Troll" is left out: damage is a date (9 June 2026)`)

	got := s.Classes(Options{Skip: []string{"Troll"}}, project.Design{})
	const want = "Fencer hp=120 damage=12 accuracy=0.85; Лучник hp=80 damage=5 accuracy=0.9 1d4; 弓兵 hp=90 damage=1 accuracy=0.005 2d6"
	if got.Err() != nil || brief(got.Classes) != want || got.Area.String() != "B4:F9" || got.Grid().Name != "Units" {
		t.Errorf("got %s in %v, %v", brief(got.Classes), got.Area, got.Err())
	}
	wantNote(t, s.Classes(choosing(project.ColumnChoice{Heading: "DPS", Key: "armour"}), project.Design{}).Notes, FormulaCell, "F5")
	wantNote(t, s.Classes(Options{Sheet: "Bosses"}, project.Design{}).Notes.Errors(), BadOption, `"Sheet1", "Units"`)
}

func TestFileThatBeliesItsName(t *testing.T) {
	for name, phrase := range map[string]string{"a.xlsx": "damaged", "a.XLS": "old Excel"} {
		wantNote(t, NewSource(name, []byte("\x09\x08\x00\xFF")).Classes(Options{}, project.Design{}).Notes, BadFile, phrase)
	}
	wantNote(t, NewSource("a.json", []byte("units = []")).Classes(Options{}, project.Design{}).Notes, BadFile, "not a JSON list")
}
