package export

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/width"

	"ballast/app/report"
)

// Text writes a report's tables and verdict for a terminal. The verdict comes
// last, where the eye is when the command ends.
func Text(w io.Writer, r report.Report) error {
	var out strings.Builder
	for _, block := range r.Blocks {
		if block.Table != nil && len(block.Table.Rows) > 0 {
			fmt.Fprintf(&out, "%s\n%s\n", strings.TrimSpace(block.Title+"\n"+block.Caption), alignedTable(block.Table))
		}
	}
	if v := r.Verdict; v.Headline != "" {
		fmt.Fprintln(&out, strings.TrimSpace(strings.TrimSuffix(v.Headline, ".")+". "+v.Detail))
	}
	_, err := fmt.Fprintln(w, strings.TrimRight(out.String(), "\n"))
	return err
}

// alignedTable sets numbers flush right and text flush left, which text/tabwriter cannot mix.
func alignedTable(t *report.Table) string {
	lines := make([]strings.Builder, len(t.Rows)+1)
	texts := make([]string, len(lines))
	for c, column := range t.Columns {
		texts[0] = column.Heading
		widest := columnsOf(texts[0])
		for r, row := range t.Rows {
			texts[r+1] = strings.Join(strings.Fields(row[c].String()), " ")
			widest = max(widest, columnsOf(texts[r+1]))
		}
		numeric := t.IsNumeric(c)
		for r, text := range texts {
			room := strings.Repeat(" ", widest-columnsOf(text))
			if numeric {
				text, room = room, text
			}
			lines[r].WriteString("  " + text + room)
		}
	}
	var out strings.Builder
	for r := range lines {
		out.WriteString(strings.TrimRight(lines[r].String(), " ") + "\n")
	}
	return out.String()
}

// columnsOf returns how many columns of a terminal or spreadsheet the text takes.
func columnsOf(text string) (n int) {
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
