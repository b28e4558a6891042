package form

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
)

// classGrid edits the hit points and intervals of two classes.
func classGrid(t *testing.T) (*Grid, *document.Document) {
	var p project.Project
	p.Classes = []project.Class{project.NewClass("A", 10, 1, 1), project.NewClass("B", 20, 1, 1)}
	doc, grid := document.New(p), NewGrid()
	var columns []GridColumn
	for _, field := range []project.Field[project.Class]{project.BuiltIn(project.HP), project.BuiltIn(project.Interval)} {
		columns = append(columns, GridColumn{
			Heading: field.Label, Numeric: true,
			Text:  func(row int) string { return field.Format(field.Of(doc.Project().Classes[row])) },
			Value: func(row int) float64 { return field.Of(doc.Project().Classes[row]) },
			Enter: func(row int, text string) error {
				v, err := field.Parse(text)
				if err != nil {
					return err
				}
				return doc.Edit("change", func(p *project.Project) { *field.Ref(&p.Classes[row]) = v })
			},
		})
	}
	show(t, grid.View)
	grid.SetContent(columns, 2)
	return grid, doc
}

func TestABlockIsPastedAsOneEditAndCopiedBack(t *testing.T) {
	grid, doc := classGrid(t)
	PasteInto(grid.Cells(), "30\t1,5\r\n40\t\r\n", doc)
	if got := grid.copied(); got != "30\t1.5\n40\t1\n" {
		t.Errorf("got %q", got)
	}
	if doc.Undo(); doc.UndoLabel() != "" || doc.Project().Classes[1].HP != 20 {
		t.Errorf("one Undo leaves %+v", doc.Project().Classes)
	}
	grid.MoveTo(report.GridPlace{}, 0)
	grid.MoveTo(report.GridPlace{Row: 1}, fyne.KeyModifierShift)
	if PasteInto(grid.Cells(), "7\n", doc); grid.copied() != "7\n7\n" {
		t.Errorf("one cell fills the selection with %q", grid.copied())
	}
}

func TestSecondsThatShowRoundedAreCopiedInFull(t *testing.T) {
	grid, doc := classGrid(t)
	PasteInto(grid.Cells(), "30\t0.588235294118\n", doc)
	if shown, copied := grid.columns[1].Text(0), grid.copied(); shown != "0.5882 s" || copied != "30\t0.588235294118\n" {
		t.Errorf("it shows as %q and is copied as %q", shown, copied)
	}
}

func TestABlockIsPastedWholeOrNotAtAll(t *testing.T) {
	grid, doc := classGrid(t)
	for text, phrase := range map[string]string{"30\t2\nlots\t2\n": "hit points in row 2", "1\n2\n3\n": "does not fit"} {
		PasteInto(grid.Cells(), text, doc)
		if doc.UndoLabel() != "" || doc.Project().Classes[0].HP != 10 || !strings.Contains(grid.Fault.View.Text, phrase) {
			t.Errorf("%q gives %+v and %q", text, doc.Project().Classes, grid.Fault.View.Text)
		}
	}
	if PasteInto(grid.Cells(), "Name\tHP\nA\t5\n", doc) {
		t.Error("a table with headings was not left to the importer")
	}
}
