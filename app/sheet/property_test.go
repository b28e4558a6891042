package sheet

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

var awkwardNames = []string{"=1+1", "# 1", "12", "None", "'tis", "''", "-", "@a", "Total", "Name", "hp", " a ", `"Big", Joe`, "a;b", "1/2", "Épée", "épée", "6-9", "sep=;"}

func anyClasses(t *rapid.T) []project.Class {
	names := rapid.SliceOfNDistinct(rapid.SampledFrom(awkwardNames), 1, 6, rapid.ID).Draw(t, "names")
	classes := make([]project.Class, len(names))
	for i, name := range names {
		c := &classes[i]
		for _, f := range project.ClassFields {
			v := rapid.OneOf(rapid.Float64Range(f.Min, f.Max), rapid.SampledFrom([]float64{f.Default, 1, min(1.125, f.Max)})).Draw(t, f.Key)
			if *f.Ref(c) = project.Tidy(v); f.Whole {
				*f.Ref(c) = float64(int(v))
			}
		}
		c.Name, c.Benched = name, rapid.Bool().Draw(t, "benched")
		c.Dice = rapid.SampledFrom([]string{"", "2d6", "1D4 + d8", "+1d6"}).Draw(t, "dice")
		c.AttackType = rapid.SampledFrom([]string{"", "None", "a/b", "=x"}).Draw(t, "type")
		c.Notes = rapid.SampledFrom([]string{"", "two\nlines", "1,5", "-; ;|;"}).Draw(t, "notes")
	}
	return classes
}

// exported lays classes out as Ballast's own files do, under keys or labels.
func exported(classes []project.Class, labels bool) [][]any {
	keys := []string{NameKey}
	for _, f := range project.ClassFields {
		keys = append(keys, f.Key)
	}
	rows := [][]any{nil}
	for _, key := range append(keys, diceKey, "attack_type", "notes", inPlayKey) {
		if labels {
			key = ClassSchema.Columns[ClassSchema.Index(key)].Label
		}
		rows[0] = append(rows[0], key)
	}
	for _, c := range classes {
		row := []any{c.Name}
		for _, f := range project.ClassFields {
			row = append(row, f.Of(c))
		}
		rows = append(rows, append(row, c.Dice, c.AttackType, c.Notes, !c.Benched))
	}
	return rows
}

func asCSV(t fataler, classes []project.Class) *Source {
	out := bytes.NewBufferString("\uFEFF")
	w := csv.NewWriter(out)
	for _, row := range exported(classes, false) {
		var cells []string
		for _, cell := range row {
			switch cell := cell.(type) {
			case string:
				cells = append(cells, grid.GuardText(cell))
			case float64:
				cells = append(cells, strconv.FormatFloat(cell, 'f', -1, 64))
			default:
				cells = append(cells, fmt.Sprint(cell))
			}
		}
		must(t, w.Write(cells))
	}
	w.Flush()
	return NewSource("own.csv", out.Bytes())
}

func asJSON(t fataler, classes []project.Class) *Source {
	rows := exported(classes, false)
	var items []map[string]any
	for _, row := range rows[1:] {
		item := map[string]any{"locked": []string{}, "limits": map[string]any{}}
		for i, cell := range row {
			item[rows[0][i].(string)] = cell
		}
		items = append(items, item)
	}
	data, err := json.Marshal(map[string]any{"classes": items})
	must(t, err)
	return NewSource("own.json", data)
}

func asWorkbook(t fataler, classes []project.Class) *Source {
	return workbook(t, func(f *excelize.File) {
		must(t, f.SetSheetName("Sheet1", "Stats"))
		putRows(t, f, "Stats", 1, 1, exported(classes, true)...)
		putFormat(t, f, "Stats", "D2", fmt.Sprint("E", len(classes)+1), 10)
	})
}

var ownFormats = []func(fataler, []project.Class) *Source{asCSV, asJSON, asWorkbook}

func TestOwnFilesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := anyClasses(t)
		for _, write := range ownFormats {
			s := write(t, want)
			if got := imported(t, s, Options{}).Classes; !reflect.DeepEqual(got, want) || s.guess(Options{}, project.Sheets{}) != ClassKind {
				t.Fatalf("%s:\ngot  %+v\nwant %+v", s.Name, got, want)
			}
		}
	})
}

func TestUpdatedFilesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyClasses(t)
		want := slices.Clone(before)
		for range 3 {
			f := rapid.SampledFrom(project.ClassFields).Draw(t, "field")
			*f.Ref(&want[rapid.IntRange(0, len(want)-1).Draw(t, "class")]) = f.Span.Snap(rapid.Float64Range(f.Span.Min, f.Span.Max).Draw(t, "value"))
		}
		s := rapid.SampledFrom(ownFormats).Draw(t, "format")(t, before)
		updated := overwritten(s, project.Design{Roster: project.Roster{Classes: want}}, false, classTable)
		must(t, updated.Err())
		for i, got := range imported(t, NewSource(s.Name, updated.Data), Options{}).Classes {
			if changes := modelOf(&project.Roster{}).changes(got, want[i]); len(changes)+len(updated.Notes) > 0 {
				t.Fatalf("%s: %+v, %q", s.Name, changes, updated.Notes)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	files, err := filepath.Glob("testdata/*.csv")
	must(f, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(f, err)
		f.Add(data)
	}
	f.Add([]byte(`{"a":[{"name":"A","hp":"1d4","min dmg":1,"max dmg":3,"aps":2,"id":1,"active":true}]}`))
	kinds, err := filepath.Glob("testdata/kinds/*.[cj]s*")
	must(f, err)
	for _, file := range kinds {
		f.Add(fixture(f, filepath.Join("kinds", filepath.Base(file))).data)
	}
	f.Add([]byte("wave,creep,count,hp,level,pinned\n1,A,2,3,L,no\n,B,1,,,\n4,A,1,5,M,yes\n"))
	f.Add([]byte("name,price,damage,reload,range,hits,upgrade,hp,speed\nA,1,2,3,4,air,B,1,1\nB,1,2,3,4,,,2,2\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := NewSource("fuzz", data)
		s.guess(Options{}, project.Sheets{})
		for _, kind := range Kinds {
			m := project.Mapping{Kind: kind.Key}
			design := s.Import(Request{Mapping: m, Mode: Prune}, twoShips()).Design
			must(t, design.Validate())
			overwritten(s, design, true, m)
		}
		got := s.Classes(Options{}, project.Design{})
		design := project.Design{Roster: got.Roster}
		if must(t, design.Validate()); got.Err() != nil {
			return
		}
		if same := overwritten(s, design, true, classTable); !bytes.Equal(same.Data, data) {
			t.Fatalf("changed without edits: %+v, %v", same.Written, same.Err())
		}
		must(t, s.Update(project.Project{Design: grown(design.Clone())}, UpdateOptions{Add: true, Choices: Choices{Others: BallastSide}}, classTable).Err())
		c := &design.Classes[0]
		c.HP, c.Damage, c.Accuracy, c.Interval, c.Benched = 77, 3, 0.5, 2, !c.Benched
		must(t, overwritten(s, design, true, classTable).Err())
	})
}

func FuzzNumeral(f *testing.F) {
	for _, seed := range []string{"1,200.5", "1.200", "1 200", "-.5", "1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		swapped := newNumeral(strings.NewReplacer(".", ",", ",", ".").Replace(text))
		if n := newNumeral(text); n.isPoint != swapped.isComma || n.isPoint && n.point != swapped.comma {
			t.Errorf("%q: %+v, but with the marks swapped %+v", text, n, swapped)
		}
	})
}
