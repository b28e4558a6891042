package sheet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/project"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// classTable is the mapping of classes that were read with no help.
var classTable = project.Mapping{Kind: ClassKind}

func fixture(t testing.TB, name string) *Source {
	t.Helper()
	s, err := Load(filepath.Join("testdata", name))
	must(t, err)
	return s
}

// fataler is what tests and properties have in common.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbook returns an xlsx file whose first sheet is called "Sheet1".
func workbook(t fataler, fill func(*excelize.File)) *Source {
	t.Helper()
	f := excelize.NewFile()
	fill(f)
	data, err := f.WriteToBuffer()
	must(t, err)
	return NewSource("book.xlsx", data.Bytes())
}

func putRows(t fataler, f *excelize.File, sheet string, col, row int, rows ...[]any) {
	t.Helper()
	for i, cells := range rows {
		name, err := excelize.CoordinatesToCellName(col, row+i)
		must(t, err)
		must(t, f.SetSheetRow(sheet, name, &cells))
	}
}

func putFormat(t fataler, f *excelize.File, sheet, from, to string, format int) {
	t.Helper()
	style, err := f.NewStyle(&excelize.Style{NumFmt: format})
	must(t, err)
	must(t, f.SetCellStyle(sheet, from, to, style))
}

// brief gives each class as its name and all that is not at its default.
func brief(classes []project.Class) string {
	var rows []string
	for _, c := range classes {
		text := c.Name
		for _, f := range project.ClassFields {
			if f.Of(c) != f.Default || f.Required {
				text += fmt.Sprintf(" %s=%v", f.Key, f.Of(c))
			}
		}
		rows = append(rows, strings.Join(strings.Fields(strings.Join([]string{text, c.Dice, c.AttackType, c.ArmourType}, " ")), " "))
	}
	return strings.Join(rows, "; ")
}

// wantNote requires a note of that cause whose text, place included, holds a phrase.
func wantNote(t *testing.T, notes Notes, cause Cause, phrase string) Note {
	t.Helper()
	i := slices.IndexFunc(notes, func(n Note) bool { return n.Cause == cause && strings.Contains(n.String(), phrase) })
	if i < 0 {
		t.Fatalf("no note of cause %d with %q among %q", cause, phrase, notes)
	}
	return notes[i]
}

func imported(t fataler, s *Source, o Options) project.Design {
	t.Helper()
	result := s.Classes(o, project.Design{})
	must(t, result.Err())
	return project.Design{Roster: result.Roster}
}

// overwritten updates a sheet with every value of the design that differs from it.
func overwritten(s *Source, from project.Design, formulas bool, m project.Mapping) *Updated {
	o := UpdateOptions{OverwriteFormulas: formulas, Choices: Choices{Others: BallastSide}}
	return s.Update(project.Project{Design: from}, o, m)
}
