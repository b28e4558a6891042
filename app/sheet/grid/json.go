package grid

import (
	"encoding/json"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// maxKeys bounds the width of a JSON list, whose items may each bring new keys.
const maxKeys = 1000

// jsonStart tells JSON from a table whose title is in brackets.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*([\[\]{"]|$)|\{\s*(["}]|$))`)

// openJSON makes a grid of each list of objects: the whole file, or a member of
// its top object. The keys are row 0, and each item is a row below.
func (b *Book) openJSON() error {
	text := b.text.string
	if !json.Valid([]byte(text)) {
		err := json.Unmarshal([]byte(text), new(json.RawMessage))
		place := ""
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			place = lineAt(text, int(syntax.Offset))
		}
		return &Error{Damaged, place, "the JSON is broken: " + err.Error()}
	}
	b.Format = JSON
	top := span{strings.IndexAny(text, "[{"), len(text)}
	if text[top.start] == '{' {
		for key, member := range members(text, top) {
			if text[member.start] == '[' {
				if err := b.addList(key, member); err != nil {
					return err
				}
			}
		}
	}
	if len(b.Grids) == 0 {
		if err := b.addList("", top); err != nil {
			return err
		}
	}
	if len(b.Grids) == 0 {
		return &Error{Fault: OtherFormat, Text: `the JSON holds no list of objects, such as [{"name": "Knight", "hp": 100}]`}
	}
	return nil
}

// members yields the values in a valid JSON object or list, with their keys if they have any.
func members(text string, of span) iter.Seq2[string, span] {
	return func(yield func(string, span) bool) {
		decoder := json.NewDecoder(strings.NewReader(text[of.start:of.end]))
		opening, _ := decoder.Token() // The text is valid, so nothing here fails.
		for decoder.More() {
			key := ""
			if opening == json.Delim('{') {
				token, _ := decoder.Token()
				key, _ = token.(string)
			}
			var raw json.RawMessage
			if decoder.Decode(&raw) != nil {
				return
			}
			end := of.start + int(decoder.InputOffset())
			if !yield(key, span{end - len(raw), end}) {
				return
			}
		}
	}
}

// jsonList is a grid in the making.
type jsonList struct {
	text    string
	columns map[string]int
	cells   []Cell
	rows    [][]span
}

// addList adds a grid for a list of objects, or for an object of them, whose keys are then a column.
func (b *Book) addList(name string, list span) error {
	l := jsonList{text: b.text.string, columns: map[string]int{}, rows: [][]span{nil}}
	size := 0
	for key, item := range members(l.text, list) {
		if l.text[item.start] != '{' {
			continue
		}
		l.rows = append(l.rows, nil)
		if key != "" {
			l.cells = append(l.cells, Cell{Ref: l.ref("key"), Text: key})
		}
		l.addMembers("", item)
		if size += len(l.columns); size > maxCells || len(l.columns) > maxKeys {
			return errTooManyCells
		}
	}
	if len(l.rows) > 1 {
		slices.SortStableFunc(l.cells, readingOrder)
		b.Grids, b.spans = append(b.Grids, Grid{Name: name, Cells: l.cells}), append(b.spans, l.rows)
	}
	return nil
}

// ref returns the place of a key in the newest row.
func (l *jsonList) ref(key string) Ref {
	col, known := l.columns[key]
	if !known {
		col = len(l.columns)
		l.columns[key] = col
		l.cells = append(l.cells, Cell{Ref: Ref{0, col}, Text: key})
	}
	return Ref{len(l.rows) - 1, col}
}

// addMembers fills the newest row. The members of an inner object are headed "stats.hp".
func (l *jsonList) addMembers(prefix string, item span) {
	for key, at := range members(l.text, item) {
		raw := l.text[at.start:at.end]
		if raw[0] == '{' && prefix == "" {
			l.addMembers(key+".", at)
			continue
		}
		cell := Cell{Ref: l.ref(prefix + key), Text: raw}
		row := &l.rows[cell.Row]
		for len(*row) <= cell.Col {
			*row = append(*row, span{})
		}
		if (*row)[cell.Col] != (span{}) {
			continue // A key given twice.
		}
		(*row)[cell.Col] = at
		switch raw[0] {
		case 'n':
			continue
		case '"':
			_ = json.Unmarshal([]byte(raw), &cell.Text) // It is valid.
		case 't', 'f', '[', '{':
		default:
			cell.Kind = Number
		}
		l.cells = append(l.cells, cell)
	}
}

func (b *Book) jsonPatches(grid int, edits []Edit) []patch {
	patches := make([]patch, len(edits))
	for i, e := range edits {
		at, text := b.spans[grid][e.Row][e.Col], e.Text
		if !e.Numeric || b.text.string[at.start] == '"' {
			quoted, _ := json.Marshal(text) // Any string can be marshalled.
			text = string(quoted)
		}
		patches[i] = patch{at, text}
	}
	return patches
}
