package grid

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func opened(data []byte) *Book { return must(Open(data, "", "")) }

func sample(name string) []byte { return must(os.ReadFile("testdata/" + name + ".xlsx")) }

func unzipped(data []byte) map[string]string {
	parts := map[string]string{}
	for _, part := range must(openArchive(data)).File {
		parts[part.Name] = string(must(io.ReadAll(must(part.Open()))))
	}
	return parts
}

// edits reads edits such as "B2=7". What is no number is text.
func edits(written ...string) []Edit {
	var all []Edit
	for _, edit := range written {
		cell, text, _ := strings.Cut(edit, "=")
		_, err := strconv.ParseFloat(text, 64)
		all = append(all, Edit{Ref: must(parseRef(cell)), Text: text, Numeric: err == nil})
	}
	return all
}

// rowsOf writes rows of cells that are parted by "|". A formula comes with its stored result: "=A1*2→4".
func rowsOf(rows ...string) string {
	var out strings.Builder
	for _, row := range rows {
		out.WriteString("<row>")
		for cell := range strings.SplitSeq(row, "|") {
			formula, stored, isFormula := strings.Cut(escapeXML(cell), "→")
			if formula = "<f>" + strings.TrimPrefix(formula, "=") + "</f>"; !isFormula {
				formula, stored = "", escapeXML(cell)
			}
			kind := "n"
			if _, err := strconv.ParseFloat(stored, 64); err != nil {
				kind = "str"
			}
			fmt.Fprintf(&out, `<c t=%q>%s<v>%s</v></c>`, kind, formula, stored)
		}
		out.WriteString("</row>")
	}
	return out.String()
}

// withMerges returns a workbook with those rows, in which some ranges are merged.
func withMerges(t testing.TB, rows string, ranges ...string) []byte {
	parts, merges := partsOf(rows), ""
	for _, r := range ranges {
		merges += `<mergeCell ref="` + r + `"/>`
	}
	parts["xl/one.xml"] = strings.Replace(parts["xl/one.xml"], "</worksheet>", "<mergeCells>"+merges+"</mergeCells></worksheet>", 1)
	return zipped(t, parts)
}

func TestRewriteChangesNothingElse(t *testing.T) {
	for _, name := range []string{"strict", "protected", "shared-formula", "array", "merged", "dependent"} {
		want := unzipped(sample(name))
		const sheet = "xl/worksheets/sheet1.xml"
		want[sheet] = strings.Replace(want[sheet], `<c r="C2"><v>15</v>`, `<c r="C2"><v>30</v>`, 1)
		if got := unzipped(must(opened(sample(name)).Rewrite(0, edits("C2=30")))); !maps.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRewriteLeavesNoStaleResult(t *testing.T) {
	data := must(opened(sample("formulas")).Rewrite(0, edits("C2=30")))
	got, before, after := listed(opened(data).Grids[0]), unzipped(sample("formulas")), unzipped(data)
	for _, want := range []string{"E2=15(number) F2=3000(number)", "E3=7.7(number)"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if !strings.Contains(after["xl/workbook.xml"], `iterateDelta="0.0001" fullCalcOnLoad="1"/>`) {
		t.Errorf("got %s", after["xl/workbook.xml"])
	}
	for _, part := range []string{"xl/styles.xml", "xl/comments1.xml", "xl/tables/table1.xml", "[Content_Types].xml"} {
		if before[part] != after[part] {
			t.Errorf("%s is changed", part)
		}
	}
}

func TestResultsFollow(t *testing.T) {
	const unknown = ""
	for formula, want := range map[string]string{ // A1 goes from 2 to 5, and B1 stays 10.
		"=A1*B1→20":                      "50",
		"=SUM(A:B)→12":                   "15",
		"=ROUND('One'!$A$1/3,1)→0.7":     "1.7",
		"=D1+1→5":                        "11",
		"=Power*Rate→6":                  "15",
		"=Units[[#This Row],[HP]]+1→3":   "6",
		"=SUM(Units[[HP]:[Damage]])→12":  "15",
		`=IF(A1>3,"high","low")→low`:     "high",
		`=UNHEARD(B1,"A1")→7`:            "7",
		"=UNHEARD(Units[Damage])→7":      "7",
		"=[1]Other!A1→7":                 "7",
		"=UNHEARD(A1)→7":                 unknown,
		"=A1+1→99":                       unknown, // The stored result is not what the formula gives here.
		`=INDIRECT("A1")→2`:              unknown,
		"=1/(A1-5)→-0.33333333333333333": unknown,
		"=A1:B1*2→4":                     unknown,
		"=A1+C1→2":                       unknown,
	} {
		parts := partsOf(rowsOf("2|10|" + formula + "|=A1*2→4"))
		parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "</sheets>", `</sheets><definedNames>`+
			`<definedName name="Power">One!$A$1</definedName><definedName name="Rate">3</definedName></definedNames>`, 1)
		parts["xl/_rels/one.xml.rels"] = `<Relationships><Relationship Type="x/table" Target="table.xml"/></Relationships>`
		parts["xl/table.xml"] = `<table displayName="Units" ref="A1:B1" headerRowCount="0">` +
			`<tableColumns><tableColumn name="HP"/><tableColumn name="Damage"/></tableColumns></table>`
		data := must(opened(zipped(t, parts)).Rewrite(0, edits("A1=5")))
		if got := opened(data).Grids[0].At(Ref{0, 2}); got.Text != want || !got.Formula || (got.Kind == Uncomputed) != (want == unknown) {
			t.Errorf("%s: got %+v, want %q", formula, got, want)
		}
		if index := unzipped(data)["xl/workbook.xml"]; !strings.Contains(index, `</definedNames><calcPr fullCalcOnLoad="1">`) {
			t.Errorf("got %s", index)
		}
	}
}

// TestSumsFollow compares chains of formulas with the same sums done in Go.
func TestSumsFollow(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before, after := []int{3, 4}, []int{rapid.IntRange(-99, 99).Draw(r, "new"), 4}
		rows := []string{"3", "4"}
		for range 6 {
			from := rapid.IntRange(0, len(rows)-1).Draw(r, "from")
			to := rapid.IntRange(from, len(rows)-1).Draw(r, "to")
			was, is := -before[to], -after[to]
			for i := from; i <= to; i++ {
				was, is = was+2*before[i], is+2*after[i]
			}
			before, after = append(before, was), append(after, is)
			rows = append(rows, fmt.Sprintf("=2*SUM(A%d:A%d)-A%d→%d", from+1, to+1, to+1, was))
		}
		copied := must(opened(workbookOf(t, rowsOf(rows...))).Rewrite(0, edits(fmt.Sprint("A1=", after[0]))))
		for i, c := range opened(copied).Grids[0].Cells {
			if c.Text != strconv.Itoa(after[i]) {
				r.Fatalf("%q: %s is %q, want %d", rows, c.Ref, c.Text, after[i])
			}
		}
	})
}

func TestChartsAndPivotTablesKeepNoStaleCopy(t *testing.T) {
	const kept = `<c:numRef><c:f>One!$B$1</c:f><c:numCache>10</c:numCache></c:numRef>`
	parts := partsOf(rowsOf("2|10"))
	parts["xl/charts/chart1.xml"] = `<c:chart><c:numRef><c:f>One!$A$1:$A$2</c:f><c:numCache>2</c:numCache></c:numRef>` + kept + `</c:chart>`
	parts["xl/pivotCacheDefinition1.xml"] = `<pivot><worksheetSource ref="A1:B1" sheet="One"/></pivot>`
	got := unzipped(must(opened(zipped(t, parts)).Rewrite(0, edits("A1=5"))))
	if got["xl/charts/chart1.xml"] != `<c:chart><c:numRef><c:f>One!$A$1:$A$2</c:f></c:numRef>`+kept+`</c:chart>` ||
		!strings.HasPrefix(got["xl/pivotCacheDefinition1.xml"], `<pivot refreshOnLoad="1">`) {
		t.Errorf("got %q", got)
	}
}

func TestOverwritingASharedFormula(t *testing.T) {
	parts := unzipped(sample("shared-formula"))
	want := maps.Clone(parts)
	parts["xl/calcChain.xml"] = `<calcChain><c r="B2" i="1"/></calcChain>`
	for name, entry := range map[string]string{
		"xl/_rels/workbook.xml.rels": `<Relationship Id="rId9" Type="x/calcChain" Target="calcChain.xml"/>`,
		"[Content_Types].xml":        `<Override PartName="/xl/calcChain.xml"/>`,
	} {
		end := strings.LastIndex(parts[name], "</")
		parts[name] = parts[name][:end] + entry + parts[name][end:]
	}
	const sheet = "xl/worksheets/sheet1.xml"
	want[sheet] = strings.NewReplacer(
		`<f t="shared" ref="B2:B4" si="0">E2*10</f><v>200</v>`, `<v>250</v>`,
		`<f t="shared" si="0"/><v>130`, `<f>E3*10</f><v>130`,
		`<f t="shared" si="0"/><v>70`, `<f>E4*10</f><v>70`,
	).Replace(want[sheet])
	if got := unzipped(must(opened(zipped(t, parts)).Rewrite(0, edits("B2=250")))); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFilled(t *testing.T) {
	const formula = `LOG10(A1)+$A1+A$1+SUM(A:A,1:2,'A1 ''x'!Z9:$B$2)&"A1"&Units[A1]&A1_bonus&1E3`
	const want = `LOG10(B3)+$A3+B$1+SUM(B:B,3:4,'A1 ''x'!AA11:$B$2)&"A1"&Units[A1]&A1_bonus&1E3`
	if got := filled(formula, Ref{0, 0}, Ref{2, 1}); got != want {
		t.Errorf("got %s", got)
	}
}

func TestArrayFormula(t *testing.T) {
	b := opened(sample("array"))
	if !b.Grids[0].At(Ref{2, 1}).Formula || b.Obstacles(0, edits("B3=1"))[Ref{2, 1}] != "one formula fills B2:B4" {
		t.Errorf("B3 is taken for a constant")
	}
	after := opened(must(b.Rewrite(0, edits("E3=14")))).Grids[0]
	for row := 1; row <= 3; row++ {
		if c := after.At(Ref{row, 1}); c.Kind != Uncomputed {
			t.Errorf("got %+v", c)
		}
	}
}

func TestMergedCells(t *testing.T) {
	b := opened(sample("merged"))
	if got := b.Grids[0].At(Ref{2, 3}); got.Text != "0.5" || got.Kind != Number {
		t.Errorf("got %+v", got)
	}
	for _, alone := range [][]Edit{edits("D2=0.6"), edits("D3=0.6"), edits("D2=0.6", "D3=0.7")} {
		if _, err := b.Rewrite(0, alone); err == nil || !strings.Contains(err.Error(), "D2:D3 is merged") {
			t.Errorf("%v: got %v", alone, err)
		}
	}
	got := unzipped(must(b.Rewrite(0, edits("D2=0.6", "D3=0.6"))))["xl/worksheets/sheet1.xml"]
	if !strings.Contains(got, `<c r="D2"><v>0.6</v></c>`) || !strings.Contains(got, `<c r="D3"/>`) {
		t.Errorf("got %s", got)
	}

	// A title, a column and a row that are merged only for their looks, and a value that a merge hides.
	b = opened(withMerges(t, rowsOf("Units", "Name|HP||Dmg", "a|x||y", "", "b|z||hidden"), "A1:D1", "B3:C4", "A3:A4", "B5:D5"))
	if got, want := listed(b.Grids[0]), "A1=Units A2=Name B2=HP D2=Dmg A3=a B3=x D3=y A5=b B5=z D5=z"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := b.Obstacles(0, edits("B3=1")); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestRewriteAddsCells(t *testing.T) {
	parts := partsOf("")
	parts["xl/one.xml"] = `<x:worksheet><x:cols><x:col min="2" max="2" style="1"/></x:cols><x:sheetData>` +
		`<x:row r="2"><x:c><x:v>1</x:v></x:c><x:c r="C2" s="2" t="s"><x:v>0</x:v></x:c></x:row><x:row r="4"/></x:sheetData></x:worksheet>`
	data := must(opened(zipped(t, parts)).Rewrite(0, edits("A1= <a&\x01_x0041_ ", "B2=0.5", "C2=7", "D2==1+1", "A3=TRUE", "A4=4", "A9=9")))
	const want = "A1= <a&\x01_x0041_  A2=1(number) B2=0.5(percent) C2=7(number) D2==1+1 A3=TRUE A4=4(number) A9=9(number)"
	if got := listed(opened(data).Grids[0]); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if sheet := unzipped(data)["xl/one.xml"]; strings.Count(sheet, "<") != strings.Count(sheet, "<x:")+strings.Count(sheet, "</x:") {
		t.Errorf("got %s", sheet)
	}
}

func TestUnusualWorkbooks(t *testing.T) {
	usual := partsOf(rowsOf("2|=A1*2→4"))
	longName, inUTF16, elsewhere := maps.Clone(usual), map[string]string{}, map[string]string{}
	longName["xl/workbook.xml"] = strings.Replace(usual["xl/workbook.xml"], "One", strings.Repeat("Long ", 9), 1)
	elsewhere["_rels/.rels"] = `<Relationships><Relationship Type="x/officeDocument" Target="/book/main.xml"/></Relationships>`
	move := strings.NewReplacer("xl/", "book/", "workbook.xml", "main.xml")
	for name, text := range usual {
		inUTF16[name] = wide(`<?xml version="1.0" encoding="UTF-16"?>` + text)
		elsewhere[move.Replace(name)] = move.Replace(text)
	}
	for name, parts := range map[string]map[string]string{"long name": longName, "UTF-16": inUTF16, "elsewhere": elsewhere} {
		data := must(opened(zipped(t, parts)).Rewrite(0, edits("A1=5")))
		if got := listed(opened(data).Grids[0]); got != "A1=5(number) B1=10(number)" {
			t.Errorf("%s: got %s", name, got)
		}
	}

	usual["xl/one.xml"] = `<?xml version="1.0" encoding="KOI8-R"?><worksheet/>`
	elsewhere["book/main.xml"] = "<document/>"
	for phrase, parts := range map[string]map[string]string{"written in KOI8-R": usual, "not an .xlsx": elsewhere} {
		if _, err := Open(zipped(t, parts), "", ""); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %q", err, phrase)
		}
	}
}

// FuzzWorksheet checks that any rows are read in order or refused, and that a copy of them opens.
func FuzzWorksheet(f *testing.F) {
	f.Add(everyKindOfCell)
	f.Add(rowsOf("2|=SUM(A1:A2,'One'!A1)→4", `=IF(B1>1,"a",T[[#All],[x]])→a`))
	f.Add(`<row><c><f t="shared" si="0" ref="A1:B1">A2</f></c><c><f t="shared" si="0"/></c><c><f t="array" ref="C1:C2">A1</f></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		b, err := Open(withMerges(t, rows, "B2:C3"), "", "")
		if err != nil {
			return
		}
		if !slices.IsSortedFunc(b.Grids[0].Cells, readingOrder) {
			t.Errorf("out of order: %s", listed(b.Grids[0]))
		}
		if data, err := b.Rewrite(0, edits("A1=5")); err == nil {
			opened(data)
		}
	})
}
