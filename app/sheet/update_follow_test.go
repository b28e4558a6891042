package sheet

import (
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/project"
)

// updateSample imports a workbook of Knight, Archer and Mage, changes them, and updates it.
func updateSample(t *testing.T, name string, o UpdateOptions, change func([]project.Class)) (*Source, *Updated) {
	t.Helper()
	s, err := Load("grid/testdata/" + name + ".xlsx")
	must(t, err)
	design := imported(t, s, Options{})
	change(design.Classes)
	o.Choices.Others = BallastSide
	u := s.Update(project.Project{Design: design}, o, classTable)
	must(t, u.Err())
	return s, u
}

func TestUpdateMergedCells(t *testing.T) {
	_, u := updateSample(t, "merged", UpdateOptions{}, func(c []project.Class) { c[1].Accuracy, c[1].HP = 0.6, 140 })
	wantNote(t, u.Notes, NoCell, `accuracy of "Archer" has no cell of its own, as D2:D3 is merged`)
	got := imported(t, NewSource("copy", u.Data), Options{}).Classes
	if got[0].Accuracy != 0.5 || got[1].Accuracy != 0.5 || got[1].HP != 140 || len(u.Written) != 1 || len(u.Notes) != 1 {
		t.Errorf("got %+v, %+v, %q", got, u.Written, u.Notes)
	}

	_, u = updateSample(t, "merged", UpdateOptions{}, func(c []project.Class) { c[0].Accuracy, c[1].Accuracy = 0.6, 0.6 })
	got = imported(t, NewSource("copy", u.Data), Options{}).Classes
	if got[0].Accuracy != 0.6 || got[1].Accuracy != 0.6 || len(u.Notes) > 0 {
		t.Errorf("got %+v, %q", got, u.Notes)
	}
}

func TestUpdateLeavesAnArrayFormulaWhole(t *testing.T) {
	for overwrite, cause := range map[bool]Cause{false: FormulaCell, true: NoCell} {
		s, u := updateSample(t, "array", UpdateOptions{OverwriteFormulas: overwrite}, func(c []project.Class) { c[1].HP = 140 })
		if wantNote(t, u.Notes, cause, "B3"); !bytes.Equal(u.Data, s.data) {
			t.Errorf("overwrite %v: the workbook is changed", overwrite)
		}
	}
}

func TestUpdateShowsStatsThatFollow(t *testing.T) {
	_, u := updateSample(t, "dependent", UpdateOptions{}, func(c []project.Class) { c[1].HP = 150 })
	wantNote(t, u.Notes, Follows, `B4: hit points of "Mage" is a formula that moves with the changed cells, from 70 to 90`)
	if got := imported(t, NewSource("copy", u.Data), Options{}).Classes[2].HP; got != 90 || len(u.Notes) != 1 {
		t.Errorf("got %v, %q", got, u.Notes)
	}
	if _, u = updateSample(t, "dependent", UpdateOptions{}, func(c []project.Class) { c[0].HP = 150 }); len(u.Notes) > 0 {
		t.Errorf("got %q", u.Notes)
	}
}

func TestUpdateShowsStatsThatMayFollow(t *testing.T) {
	s := workbook(t, func(f *excelize.File) {
		putRows(t, f, "Sheet1", 1, 1, []any{"Name", "HP", "Damage"}, []any{"A", 30, 6}, []any{"B", 40, 5})
		must(t, f.SetCellFormula("Sheet1", "B3", "UNHEARD(B2)"))
	})
	design := imported(t, s, Options{})
	design.Classes[0].HP = 35
	u := s.Update(project.Project{Design: design}, UpdateOptions{Choices: Choices{Others: BallastSide}}, classTable)
	if wantNote(t, u.Notes, Follows, "may move"); len(u.Notes) != 1 {
		t.Errorf("got %q", u.Notes)
	}
}
