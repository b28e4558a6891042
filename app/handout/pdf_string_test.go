package handout

import (
	"bytes"
	"testing"

	"ballast/app/report"
)

func TestPDFTitlesAndBookmarksKeepEmoji(t *testing.T) {
	const (
		name = "É🐉👩\u200d🚀"
		// The same in UTF-16, after its byte order mark. A carriage return's byte is escaped.
		want = "/Title (\xfe\xff\x00\xc9\xd8\x3d\xdc\x09\xd8\x3d\xdc\x69\x20\\r\xd8\x3d\xde\x80)"
	)
	table := &report.Table{Columns: []report.Column{{Heading: "Class"}}}
	table.Add(report.Text("Imp"))
	deck := Deck{Title: name, Reports: []report.Report{{Title: name, Blocks: []report.Block{{Title: name, Table: table}}}}}
	var file bytes.Buffer
	if err := WritePDF(&file, deck); err != nil {
		t.Fatal(err)
	}
	if got := bytes.Count(file.Bytes(), []byte(want)); got != 3 {
		t.Errorf("%d of the title and the two bookmarks are whole", got)
	}
}
