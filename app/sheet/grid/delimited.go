package grid

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Separators lists those that are guessed, the least likely to be met by chance first.
var Separators = []string{"\t", ";", ",", "|"}

// separatorLine is Excel's way to state the separator. Excel does not count it as a row.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([^\r\n"])"?[,;\t]*(\r\n|\r|\n)`)

// scanner splits delimited text. Unlike encoding/csv, it says where each cell
// ends, counts blank rows, and takes bare quotes without letting a stray one
// swallow the rest of the file.
type scanner struct {
	text      string
	separator byte
	at        int
}

// row reads the cells up to the next line end.
func (s *scanner) row() ([]span, error) {
	var cells []span
	for {
		cell, err := s.cell()
		if err != nil {
			return nil, err
		}
		if cells = append(cells, cell); len(cells) > maxCells {
			return nil, errTooManyCells
		}
		if strings.HasPrefix(s.text[s.at:], "\r\n") {
			s.at++
		}
		s.at++
		if s.at > len(s.text) || s.text[s.at-1] != s.separator {
			return cells, nil
		}
	}
}

// cell reads one cell and stops at the separator or line end after it.
func (s *scanner) cell() (span, error) {
	start := s.pastSpaces(s.at)
	if strings.HasPrefix(s.text[start:], `"`) {
		end := closingQuote(s.text, start)
		if next := s.pastSpaces(end); end > start && s.endsCell(next) {
			s.at = next
			return span{start, end}, nil
		}
		if end == start || strings.ContainsAny(s.text[start:end], "\r\n"+string(s.separator)) {
			return span{}, &Error{Damaged, lineAt(s.text, start), "a cell opens with a quotation mark that is never closed; close it or take it out"}
		}
	}
	for s.at = start; !s.endsCell(s.at); {
		s.at++
	}
	return span{start, s.at}, nil
}

func (s *scanner) pastSpaces(i int) int {
	for i < len(s.text) && s.text[i] == ' ' {
		i++
	}
	return i
}

func (s *scanner) endsCell(i int) bool {
	return i == len(s.text) || s.text[i] == s.separator || s.text[i] == '\n' || s.text[i] == '\r'
}

// closingQuote returns the offset after the quote that closes the one at start, or start.
func closingQuote(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		if text[i] == '"' {
			if i++; i == len(text) || text[i] != '"' {
				return i
			}
		}
	}
	return start
}

func isQuoted(raw string) bool {
	return len(raw) > 1 && raw[0] == '"' && closingQuote(raw, 0) == len(raw)
}

func unquote(raw string) string {
	if isQuoted(raw) {
		return strings.ReplaceAll(raw[1:len(raw)-1], `""`, `"`)
	}
	return raw
}

// guessSeparator picks the one that gives the most rows of one width and the most clean numbers.
func guessSeparator(text string) string {
	const sampleRows = 200
	best, bestScore := ",", 0
	for _, separator := range Separators {
		s := scanner{text: text, separator: separator[0]}
		numbers, widths, commonest := 0, map[int]int{}, 0
		for n := 0; n < sampleRows && s.at < len(text); n++ {
			row, err := s.row()
			if err != nil {
				break
			}
			if len(row) < 2 {
				continue
			}
			widths[len(row)]++
			commonest = max(commonest, widths[len(row)])
			for _, cell := range row {
				if raw := text[cell.start:cell.end]; raw != "" && strings.Trim(unquote(raw), "0123456789.,%- ") == "" {
					numbers++
				}
			}
		}
		if score := numbers + 2*commonest; score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

func (b *Book) openDelimited(separator string) error {
	s := scanner{text: b.text.string}
	if m := separatorLine.FindStringSubmatch(s.text); m != nil {
		if s.at = len(m[0]); separator == "" {
			separator = m[1]
		}
	}
	if separator == "" {
		separator = guessSeparator(s.text)
	}
	if len(separator) != 1 || strings.ContainsAny(separator, "\" \r\n") {
		return &Error{Fault: OtherFormat, Text: fmt.Sprintf("%q cannot separate cells; use a comma, a semicolon or a tab", separator)}
	}
	s.separator = separator[0]

	cells := make([]Cell, 0, min(strings.Count(s.text, separator)+strings.Count(s.text, "\n")+1, maxCells))
	var rows [][]span
	for scanned := 0; s.at < len(s.text); {
		row, err := s.row()
		if err != nil {
			return err
		}
		for col, at := range row {
			if text := unquote(s.text[at.start:at.end]); text != "" {
				cells = append(cells, Cell{Ref: Ref{len(rows), col}, Text: unguardText(text)})
			}
		}
		if scanned += len(row); len(cells) > maxCells || scanned > 4*maxCells {
			return errTooManyCells
		}
		rows = append(rows, row)
	}
	b.Format, b.Separator, b.Grids, b.spans = Delimited, separator, []Grid{{Cells: cells}}, [][][]span{rows}
	return nil
}

func (b *Book) delimitedPatches(edits []Edit) []patch {
	edits = slices.SortedFunc(slices.Values(edits), func(x, y Edit) int { return x.compare(y.Ref) })
	patches := make([]patch, len(edits))
	added := map[int]int{} // cells put on the end of each short row
	body := strings.TrimSuffix(strings.TrimSuffix(b.text.string, "\n"), "\r")
	last := Ref{Row: len(b.spans[0]) - 1} // the newest cell past the file's last row
	for i, e := range edits {
		var at span
		padding := ""
		if e.Row >= len(b.spans[0]) {
			if e.Row > last.Row {
				padding, last.Col = strings.Repeat(b.lineEnd(), e.Row-last.Row), 0
			}
			at, padding, last = span{len(body), len(body)}, padding+strings.Repeat(b.Separator, e.Col-last.Col), e.Ref
		} else if row := b.spans[0][e.Row]; e.Col < len(row) {
			at = row[e.Col]
		} else {
			s := scanner{text: b.text.string}
			end := s.pastSpaces(row[len(row)-1].end)
			at, padding = span{end, end}, strings.Repeat(b.Separator, e.Col+1-len(row)-added[e.Row])
			added[e.Row] += len(padding)
		}
		text := e.Text
		if !e.Numeric {
			text = GuardText(text)
		}
		if isQuoted(b.text.string[at.start:at.end]) || strings.ContainsAny(text, b.Separator+"\"\r\n") || strings.HasPrefix(text, " ") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		if endsRow := i+1 == len(edits) || edits[i+1].Row > e.Row; endsRow && e.Row >= len(b.spans[0]) {
			text += strings.Repeat(b.Separator, max(0, b.widthWith(added)-1-e.Col))
		}
		patches[i] = patch{at, padding + text}
	}
	return patches
}

// widthWith counts the cells of the widest row, once some rows have had cells added.
func (b *Book) widthWith(added map[int]int) (width int) {
	for row, cells := range b.spans[0] {
		width = max(width, len(cells)+added[row])
	}
	return width
}

// lineEnd is the file's first, or else a line feed.
func (b *Book) lineEnd() string { return cmp.Or(anyLineEnd.FindString(b.text.string), "\n") }

var anyLineEnd = regexp.MustCompile(`\r\n|\r|\n`)
