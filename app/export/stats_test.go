package export_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/export"
	"ballast/app/game"
	"ballast/app/project"
)

// exported writes two classes with awkward names, which kill in one hit, to a file of that name.
func exported(t *testing.T, name string) (path string, content []byte) {
	t.Helper()
	var d project.Design
	d.Classes = []project.Class{project.NewClass("=1+1", 10, 10, 0.5), project.NewClass("Épée Ёж 火", 10, 10.5, 1)}
	d.TargetRing()
	path = filepath.Join(t.TempDir(), name)
	if _, err := export.Write(t.Context(), d, export.Request{Path: path}, nil); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func TestWorkbookHasRealNumbersAndNoFormulas(t *testing.T) {
	path, _ := exported(t, "stats.xlsx")
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if sheets := book.GetSheetList(); !slices.Equal(sheets[:3], []string{"Stats", "Matchups", "Targets"}) {
		t.Errorf("the sheets are %v", sheets)
	}
	for _, tt := range []struct{ sheet, cell, stored, shown string }{
		{"Stats", "A2", "=1+1", "=1+1"}, {"Stats", "A3", "Épée Ёж 火", "Épée Ёж 火"}, {"Stats", "C3", "10.5", "10.5"}, {"Stats", "D2", "0.5", "50%"},
		{"Matchups", "C2", "0.25", "25.0%"}, // It must win the coin and then hit.
	} {
		stored, _ := book.GetCellValue(tt.sheet, tt.cell, excelize.Options{RawCellValue: true})
		shown, _ := book.GetCellValue(tt.sheet, tt.cell)
		if formula, _ := book.GetCellFormula(tt.sheet, tt.cell); stored != tt.stored || shown != tt.shown || formula != "" {
			t.Errorf("%s!%s stores %q, shows %q and has the formula %q", tt.sheet, tt.cell, stored, shown, formula)
		}
	}
}

func TestCSVKeepsANameFromBeingAFormula(t *testing.T) {
	if _, got := exported(t, "stats.csv"); string(got) != "\ufeffname,hp,damage,accuracy\n'=1+1,10,10,0.5\nÉpée Ёж 火,10,10.5,1\n" {
		t.Errorf("the file holds %q", got)
	}
}

func TestJSONListsTheClasses(t *testing.T) {
	_, content := exported(t, "stats.json")
	var got struct {
		Classes []struct {
			Name     string
			Accuracy float64
		}
	}
	if err := json.Unmarshal(content, &got); err != nil || len(got.Classes) != 2 || got.Classes[0].Name != "=1+1" || got.Classes[0].Accuracy != 0.5 {
		t.Errorf("the file holds %s, %v", content, err)
	}
}

func TestPicturesAreOfTheirKind(t *testing.T) {
	for name, mark := range map[string]string{"chart.png": "\x89PNG", "chart.SVG": "<svg"} {
		if _, got := exported(t, name); !strings.Contains(string(got[:200]), mark) {
			t.Errorf("%s starts with %q", name, got[:20])
		}
	}
}

func TestFileNameStaysInItsFolder(t *testing.T) {
	for title, want := range map[string]string{"../../etc/passwd": "etc passwd", `A: "B"?`: "A B", "..": "Untitled", "Ёж": "Ёж"} {
		if got := export.FileName(title); got != want {
			t.Errorf("FileName(%q) = %q, not %q", title, got, want)
		}
	}
}

// The names are from Microsoft's page "Naming Files, Paths, and Namespaces".
func TestFileNameIsNoneThatWindowsForbids(t *testing.T) {
	long := strings.Repeat("a", 119)
	for title, want := range map[string]string{
		"Con": "Con_", "AUX.v2": "AUX_.v2", "nul .x": "nul_.x", "LPT1": "LPT1_", "com²": "com²_", "PRN?": "PRN_", "CONOUT$": "CONOUT$_",
		"Conquest": "Conquest", "Aux tank": "Aux tank", "The end...": "The end", long + " b": long, long + ".b": long,
	} {
		if got := export.FileName(title); got != want {
			t.Errorf("FileName(%q) = %q, not %q", title, got, want)
		}
	}
}

func TestStatsAloneNeedNoFights(t *testing.T) {
	var d project.Design
	for i := range game.MaxInPlay + 1 {
		d.Classes = append(d.Classes, project.NewClass(fmt.Sprint("Unit ", i), 10, 1, 1))
	}
	for name, what := range map[string]string{"a.csv": "", "a.json": "", "b.csv": "Stats", "b.json": "stats", "b.xlsx": "stats", "b.html": "stats"} {
		path := filepath.Join(t.TempDir(), name)
		if _, err := export.Write(t.Context(), d, export.Request{Path: path, What: what}, nil); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, _ := os.ReadFile(path); name != "b.xlsx" && !strings.Contains(string(got), fmt.Sprint("Unit ", game.MaxInPlay)) {
			t.Errorf("%s lacks the last class", name)
		}
	}
}
