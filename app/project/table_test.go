package project

import (
	"strings"
	"testing"
)

func TestATableIsPastedAsPeopleCopyIt(t *testing.T) {
	want := Table{Columns: []string{"Fire", "Water"}, Rows: []TableRow{
		{"Fire", []TableCell{{0.5, true}, {}}}, {"Ice", []TableCell{{2, true}, {1.5, true}}},
	}}
	for _, copied := range []string{
		"\tFire\tWater\nFire\t0.5\t\nIce\t2\t1.5\n",
		"Type chart\t\t\r\n\t\t\r\nAttack\tFire\tWater\t\r\nFire\t0,5\t-\t\r\n\r\nIce\t×2\t150%\t\r\n",
		"\t\"Fire\"\t Water \nFire\t½\nIce\t2x\t1,50",
	} {
		var got Table
		if err := got.Paste(copied); err != nil || !got.equal(want) {
			t.Errorf("%q gives %v, %v", copied, got, err)
		}
	}
}

func TestAPasteThatCouldBeMisreadIsRefused(t *testing.T) {
	for copied, want := range map[string]string{
		"Fire\tWater\nFire\t0.5\t2\n": "copy the corner cell too",
		"\tFire\nIce\tstrong\n":       `the cell of "Ice" and "Fire" must be a number`,
		"just a word":                 "copy the whole table",
	} {
		if err := new(Table).Paste(copied); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", copied, err, want)
		}
	}
}

func FuzzPastedTable(f *testing.F) {
	f.Add("\tFire\tWater\nFire\t0.5\t\nIce\t×2\t150%\n")
	f.Fuzz(func(t *testing.T, copied string) {
		var table Table
		if table.Paste(copied) != nil {
			return
		}
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Columns) {
				t.Fatalf("the row %v does not fit the columns %q", row, table.Columns)
			}
		}
	})
}
