package sheet

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/project"
)

func TestUpdateWithoutEdits(t *testing.T) {
	o := Options{Skip: []string{"Troll"}}
	for _, s := range []*Source{fixture(t, "sections.csv"), fixture(t, "loose.csv"), fixture(t, "dice.csv"), fixture(t, "semicolons.csv"), offsetWorkbook(t)} {
		if got := overwritten(s, imported(t, s, o), true, project.Mapping{Kind: ClassKind, Reading: o}); !bytes.Equal(got.Data, s.data) || len(got.Notes)+len(got.Written) > 0 {
			t.Errorf("%s: got %+v, %q", s.Name, got.Written, got.Notes)
		}
	}
}

func TestUpdateWritesAsTheSheetDoes(t *testing.T) {
	type class = project.Class
	for _, tt := range []struct {
		before string
		change func(*class)
		after  string
	}{
		{"Name, HP, Dmg, Icon\r\nA, \"100\" , 5, a\"b\r\n", func(c *class) { c.HP = 90 }, "Name, HP, Dmg, Icon\r\nA, \"90\" , 5, a\"b\r\n"},
		{"\uFEFFName;HP;Dmg;Acc\nA;1.200;12,5;0,50", func(c *class) { c.HP, c.Damage, c.Accuracy = 1350, 11.25, 0.6 }, "\uFEFFName;HP;Dmg;Acc\nA;1.350;11,25;0,60"},
		{"Name,HP,Dmg\nA,10,\"1,5\"\nB,10,2", func(c *class) { c.HP = 9.5 }, "Name,HP,Dmg\nA,\"9,5\",\"1,5\"\nB,10,2"},
		{"Name,HP,Dmg\nA,10,2", func(c *class) { c.Damage = 1.125 }, "Name,HP,Dmg\nA,10,1.1250"},
		{"Name,HP,Dmg,Acc,Crit\nA,1,1,85 %,5", func(c *class) { c.Accuracy, c.CritChance = 0.57, 0.07 }, "Name,HP,Dmg,Acc,Crit\nA,1,1,57 %,7"},
		{"Name,HP,Dmg,Acc,Armor\nA,1,1\nB,1,1,80%,0", func(c *class) { c.Accuracy, c.Armour = 0.9, -2 }, "Name,HP,Dmg,Acc,Armor\nA,1,1,90%,-2\nB,1,1,80%,0"},
		{"Name,HP,Dmg,Armor\nA,700/800,None,0/6 (+12)", func(c *class) { c.HP, c.Damage, c.Armour = 720, 4, 1 }, "Name,HP,Dmg,Armor\nA,720/800,4,1/6 (+12)"},
		{"Name,HP,Dmg\nA,1D3+1,6 – 9", func(c *class) { c.HP, c.Damage = 5, 7 }, "Name,HP,Dmg\nA,1D3+3,8 – 11"},
		{"Name,HP,Dmg\nA,5,2D6+1", func(c *class) { c.Damage = -1 }, "Name,HP,Dmg\nA,5,2D6-1"},
		{"Name,HP,Dmg,Dice\nA,5,1,d6", func(c *class) { c.Dice = "2d4" }, "Name,HP,Dmg,Dice\nA,5,1,2d4"},
		{",A,B\nHP,5,6\nMin dmg,4,1\nMax dmg,8,2", func(c *class) { c.Damage = 5 }, ",A,B\nHP,5,6\nMin dmg,6,1\nMax dmg,10,2"},
		{"Name,HP,Dmg,Attacks/s,Delay\nA,5,1,2,250ms", func(c *class) { c.Interval, c.Delay = 0.25, 0.3 }, "Name,HP,Dmg,Attacks/s,Delay\nA,5,1,4,300ms"},
		{"Name,HP,Dmg,Enabled\nA,5,1,TRUE", func(c *class) { c.ID, c.Name, c.Benched = "A", "=B, too", true }, "Name,HP,Dmg,Enabled\n\"'=B, too\",5,1,FALSE"},
		{`[ {"name": "A", "hp":  5, "dmg": "6-9", "x": [1]} ]`, func(c *class) { c.HP, c.Damage = 7.5, 6 }, `[ {"name": "A", "hp":  7.5, "dmg": "7-10", "x": [1]} ]`},
	} {
		s := Pasted(tt.before)
		design := imported(t, s, Options{})
		tt.change(&design.Classes[0])
		if got := overwritten(s, design, false, classTable); string(got.Data) != tt.after || len(got.Notes) > 0 {
			t.Errorf("got  %q, %q\nwant %q", got.Data, got.Notes, tt.after)
		}
	}
}

func TestUpdateReportsWhatItCannotWrite(t *testing.T) {
	s := Pasted(`[{"name":"A","hp":5,"dmg":1},{"name":"B","hp":5,"dmg":1,"armor":1}]`)
	design := imported(t, s, Options{})
	design.Classes[0].Armour, design.Classes[1].Accuracy, design.Classes[1].Dice = 2, 0.5, "1d6"
	design.Classes = append(design.Classes, project.NewClass("C", 1, 1, 1))
	got := overwritten(s, design, false, classTable)
	for _, phrase := range []string{`accuracy of "B"`, `dice of "B"`, `row for "C"`} {
		wantNote(t, got.Notes, NoCell, phrase)
	}
	if !bytes.HasPrefix(got.Data, []byte(`[{"name":"A","hp":5,"dmg":1,"armor":2},{"name":"B","hp":5,"dmg":1,"armor":1}]`)) {
		t.Errorf("got %s", got.Data)
	}

	s = Pasted("Name,HP,Dmg,Crit\nA,1,1,5")
	design = imported(t, s, Options{})
	design.Classes[0].CritChance = 0.01
	wantNote(t, overwritten(s, design, false, classTable).Notes, ScaleDoubt, "in doubt")
}

func TestUpdateWorkbook(t *testing.T) {
	s := workbook(t, func(f *excelize.File) {
		putRows(t, f, "Sheet1", 1, 1, []any{"Name", "HP", "Damage", "Accuracy", "Level"}, []any{"A", 30, "6-9", 0.85, 3}, []any{"B", 40, 5, 0.5, 4})
		putFormat(t, f, "Sheet1", "D2", "D3", 9)
		must(t, f.SetCellFormula("Sheet1", "B2", "E2*10", excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("B2:B3")}))
		_, err := f.NewSheet("Lore")
		must(t, err)
		putRows(t, f, "Lore", 1, 1, []any{"Long ago"})
	})
	design := imported(t, s, Options{})
	design.Classes[0].HP, design.Classes[0].Damage, design.Classes[0].Accuracy = 35, 6, 0.66

	for overwrite, want := range map[bool]string{false: "=E2*10 7-10 66% =E3*10 Long ago", true: "35 7-10 66% =E3*10 Long ago"} {
		got := overwritten(s, design, overwrite, classTable)
		must(t, got.Err())
		f, err := excelize.OpenReader(bytes.NewReader(got.Data))
		must(t, err)
		var cells []string
		for _, at := range [][2]string{{"Sheet1", "B2"}, {"Sheet1", "C2"}, {"Sheet1", "D2"}, {"Sheet1", "B3"}, {"Lore", "A1"}} {
			shown, err := f.GetCellValue(at[0], at[1])
			must(t, err)
			if formula, _ := f.GetCellFormula(at[0], at[1]); formula != "" {
				shown = "=" + formula
			}
			cells = append(cells, shown)
		}
		if strings.Join(cells, " ") != want {
			t.Errorf("overwrite %v: got %q", overwrite, cells)
		}
		if !overwrite && wantNote(t, got.Notes, FormulaCell, "B2").Remedy != OverwriteFormulas {
			t.Errorf("got %+v", got.Notes)
		}
	}
}
