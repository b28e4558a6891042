package handout

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"ballast/app/chart/charttest"
	"ballast/app/project"
	"ballast/app/report"
)

var (
	pageContent = regexp.MustCompile(`(?s)/Type /Page\n.*?stream\n(.*?)\nendstream`)
	shownText   = regexp.MustCompile(`(?s)Td \(((?:\\.|[^\\])*?)\) Tj`)
	escaped     = regexp.MustCompile(`(?s)\\.`)
)

// readPDF returns each page's operators and its text, with a | after each string.
func readPDF(t *testing.T, deck Deck) (operators, texts []string) {
	t.Helper()
	var file bytes.Buffer
	if err := WritePDF(&file, deck); err != nil {
		t.Fatal(err)
	}
	for _, page := range pageContent.FindAllSubmatch(file.Bytes(), -1) {
		stream, err := zlib.NewReader(bytes.NewReader(page[1]))
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(stream)
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for _, shown := range shownText.FindAllSubmatch(content, -1) {
			raw := escaped.ReplaceAllFunc(shown[1], func(pair []byte) []byte { return bytes.Replace(pair[1:], []byte("r"), []byte("\r"), 1) })
			units := make([]uint16, len(raw)/2)
			if _, err := binary.Decode(raw, binary.BigEndian, units); err != nil {
				t.Fatal(err)
			}
			text.WriteString(string(utf16.Decode(units)) + "|")
		}
		operators, texts = append(operators, string(content)), append(texts, text.String())
	}
	return operators, texts
}

func tableDeck(table *report.Table) Deck {
	return Deck{Reports: []report.Report{{Verdict: report.Verdict{Headline: "All is well"}, Blocks: []report.Block{{Title: "Stats", Table: table}}}}}
}

func TestPDFPages(t *testing.T) {
	deck := madeUpDeck(3)
	_, pages := readPDF(t, deck)
	want := [][]string{
		{"Three ships", "Class balance", "2 of 3 targets are missed", "Wave 4 breaks through", "page 2", "page 8", "page 9", "page 10"},
		{"Who beats whom", "2 of 3 targets are missed", "only when it fires first", project.Chance.Format(charttest.Win(2, 1))},
		{"Stats", "1002", "66%"},
		{"Win chances"}, {"v Battleship"}, {"still undecided", "exact 60.00%"}, {"How often each class is picked"},
		{"Fire volley deals 50", "Крейсер", "≥"}, {"Hold fire until 0.33"}, {"Stadium", "Cannon", "→"}, {"Coins by wave"},
	}
	if len(pages) != len(want) {
		t.Fatalf("there are %d pages, want %d", len(pages), len(want))
	}
	for i, page := range pages {
		for _, text := range append(want[i], fmt.Sprintf("|%d / %d|", i+1, len(pages))) {
			if !strings.Contains(page, text) {
				t.Errorf("page %d lacks %q: %s", i+1, text, page)
			}
		}
	}
}

func TestPDFChartsAreVectorsAndForeignLettersCanBeFound(t *testing.T) {
	operators, pages := readPDF(t, Deck{Reports: []report.Report{{Blocks: []report.Block{charttest.Matchups(9)}}}})
	if strings.Contains(operators[1], " Do ") {
		t.Error("the heat map is an image")
	}
	if !strings.Contains(pages[1], "|Épée légère|") || !strings.Contains(operators[1], "/ActualText <FEFF6226>") {
		t.Errorf("Épée or 戦 cannot be found: %s", pages[1])
	}
}

func TestLargeTableLosesNoCell(t *testing.T) {
	const rows, columns = 70, 30
	table := &report.Table{}
	for column := range columns {
		table.Columns = append(table.Columns, report.Column{Heading: fmt.Sprint("Head", column)})
	}
	for row := range rows {
		var cells []report.Cell
		for column := range columns {
			cells = append(cells, report.Text(fmt.Sprintf("r%dc%d", row, column)))
		}
		table.Add(cells...)
	}
	_, pages := readPDF(t, tableDeck(table))
	seen := map[string]int{}
	cell := regexp.MustCompile(`r(\d+)c([1-9]\d*)`)
	for _, page := range pages[1:] {
		for _, match := range cell.FindAllStringSubmatch(page, -1) {
			seen[match[0]]++
			if !strings.Contains(page, "|Head"+match[2]+"|") || !strings.Contains(page, "|r"+match[1]+"c0|") {
				t.Fatalf("%s is without its heading or its row's name", match[0])
			}
		}
	}
	for text, times := range seen {
		if times != 1 {
			t.Errorf("%s is shown %d times", text, times)
		}
	}
	if len(seen) != rows*(columns-1) {
		t.Errorf("%d cells are shown", len(seen))
	}
}

func TestLongTextRunsOn(t *testing.T) {
	table := &report.Table{Columns: []report.Column{{Heading: "Class"}, {Heading: "Notes"}}}
	table.Add(report.Text("Cruiser"), report.Text(strings.Repeat("knot ", 3000)+"\nend"))
	deck := tableDeck(table)
	for range 60 {
		deck.Reports[0].Warnings = append(deck.Reports[0].Warnings, strings.Repeat("beware ", 40))
	}
	for i := range 12 {
		deck.Reports = append(deck.Reports, report.Report{Title: fmt.Sprint("More ", i), Verdict: report.Verdict{Headline: "Ahoy"}})
	}
	_, pages := readPDF(t, deck)
	all := strings.Join(pages, "")
	for text, want := range map[string]int{"knot": 3000, "|end|": 1, "beware": 60 * 40, "Ahoy": 2 * 12} {
		if got := strings.Count(all, text); got != want {
			t.Errorf("%q is shown %d times, want %d", text, got, want)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestEmptyDecksAndFailedWrites(t *testing.T) {
	for _, write := range []func(io.Writer, Deck) error{WritePDF, WriteHTML} {
		for _, deck := range []Deck{{}, {Reports: []report.Report{{Blocks: []report.Block{{}, {Table: &report.Table{}}, {Chart: &report.Chart{}}}}}}} {
			var file bytes.Buffer
			if err := write(&file, deck); err != nil || file.Len() == 0 {
				t.Errorf("%+v gives %d bytes and %v", deck, file.Len(), err)
			}
		}
		if err := write(fullDisk{}, Deck{}); !errors.Is(err, errFull) {
			t.Errorf("a full disk gives %v", err)
		}
	}
}

func BenchmarkPDFOf12Classes(b *testing.B)  { benchmarkWrite(b, WritePDF) }
func BenchmarkHTMLOf12Classes(b *testing.B) { benchmarkWrite(b, WriteHTML) }

func benchmarkWrite(b *testing.B, write func(io.Writer, Deck) error) {
	deck := madeUpDeck(12)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if err := write(io.Discard, deck); err != nil {
				b.Fatal(err)
			}
		}
	})
}
