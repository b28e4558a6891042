package grid

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// maxKeys bounds the width of a JSON table, whose items may each bring new keys.
	maxKeys = 1000
	// maxSpread is the longest list within an item whose values each get a column. A longer one stays one cell.
	maxSpread = 16
)

// jsonTable is a grid in the making.
type jsonTable struct {
	jsonList
	text    string
	columns map[string]int
	// headings is row 0, and cells has the other rows.
	headings, cells []Cell
	rows            [][]span
	// innerLists has the keys under which an item has a list of objects.
	innerLists []string
}

func (b *Book) newJSONTable() *jsonTable {
	return &jsonTable{text: b.plainJSON, columns: map[string]int{}, rows: [][]span{nil}}
}

// addTables adds a grid with a row for each item, whose keys, if they have any, are a column.
// A list of objects within the items, such as the groups of each wave, gets a grid as well.
func (b *Book) addTables(name string, items []member) error {
	t := b.newJSONTable()
	t.grows = true
	for _, item := range items {
		if err := t.startRow(item); err != nil {
			return err
		}
		if item.key != "" {
			t.addCopy("key", Cell{Text: item.key})
		}
		t.addMembers("", item.span, 0)
	}
	if err := b.addGrid(name, t); err != nil {
		return err
	}
	for _, key := range t.innerLists[:min(len(t.innerLists), maxJSONDepth)] {
		if err := b.addInnerTable(key, items); err != nil {
			return err
		}
	}
	return nil
}

// addInnerTable adds a grid with a row for each object that the items list under a key.
// Each row has the number of its item and a copy of the item's plain values.
func (b *Book) addInnerTable(key string, items []member) error {
	t := b.newJSONTable()
	for i, item := range items {
		outer := slices.Collect(members(t.text, item.span))
		list := slices.IndexFunc(outer, func(m member) bool { return m.key == key && t.text[m.start] == '[' })
		if list < 0 {
			continue
		}
		for _, inner := range objectsAmong(t.text, slices.Collect(members(t.text, outer[list].span))) {
			if err := t.startRow(inner); err != nil {
				return err
			}
			t.addCopy("no.", Cell{Text: strconv.Itoa(i + 1), Kind: Number})
			t.addMembers("", inner.span, 1)
			for _, m := range outer {
				if !strings.ContainsRune("[{n", rune(t.text[m.start])) {
					t.addCopy("outer."+m.key, t.cellOf(m.span))
				}
			}
		}
	}
	return b.addGrid(key, t)
}

func (b *Book) addGrid(name string, t *jsonTable) error {
	if t.isTooLarge() || len(b.Grids) > maxKeys {
		return errTooManyCells
	}
	if len(t.rows) > 1 {
		t.cells = slices.Concat(t.headings, t.cells)
		if !slices.IsSortedFunc(t.cells, readingOrder) {
			slices.SortFunc(t.cells, readingOrder)
		}
		b.Grids, b.spans = append(b.Grids, Grid{Name: name, Cells: t.cells}), append(b.spans, t.rows)
		b.lists = append(b.lists, t.jsonList)
	}
	return nil
}

func (t *jsonTable) isTooLarge() bool {
	return len(t.columns) > maxKeys || len(t.columns)*(len(t.rows)-1) > maxCells
}

func (t *jsonTable) startRow(item member) error {
	if t.isTooLarge() {
		return errTooManyCells
	}
	t.rows, t.items = append(t.rows, make([]span, 0, len(t.columns))), append(t.items, item)
	return nil
}

// ref returns the place of a key in the newest row.
func (t *jsonTable) ref(key string) Ref {
	col, known := t.columns[key]
	if !known {
		col = len(t.columns)
		t.columns[key] = col
		t.headings = append(t.headings, Cell{Ref: Ref{0, col}, Text: key})
	}
	return Ref{len(t.rows) - 1, col}
}

// addCopy adds a cell that has no place of its own in the file, and so cannot be written.
func (t *jsonTable) addCopy(key string, cell Cell) {
	if _, known := t.columns[key]; !known {
		t.copies = append(t.copies, key)
	}
	cell.Ref = t.ref(key)
	t.cells = append(t.cells, cell)
}

// addMembers fills the newest row. What is in an inner object is headed "stats.hp", and in an inner list "params[0]".
func (t *jsonTable) addMembers(prefix string, item span, depth int) {
	for m := range members(t.text, item) {
		t.addValue(prefix+m.key, m.span, depth)
	}
}

func (t *jsonTable) addValue(key string, at span, depth int) {
	first := t.text[at.start]
	if first == '{' && depth < maxJSONDepth {
		t.addMembers(key+".", at, depth+1)
		return
	}
	if first == '[' && depth < maxJSONDepth && t.spreadList(key, at, depth) {
		return
	}
	ref := t.ref(key)
	row := &t.rows[ref.Row]
	for len(*row) <= ref.Col {
		*row = append(*row, span{})
	}
	if (*row)[ref.Col] != (span{}) {
		return // A key given twice.
	}
	if (*row)[ref.Col] = at; first != 'n' {
		cell := t.cellOf(at)
		cell.Ref = ref
		t.cells = append(t.cells, cell)
	}
}

// spreadList gives each value of a short list a column. A list of words, such as tags, stays one cell.
func (t *jsonTable) spreadList(key string, list span, depth int) (spread bool) {
	if strings.TrimSpace(t.text[list.start+1:list.end-1]) == "" {
		return true
	}
	values := slices.Collect(members(t.text, list))
	first := t.text[values[0].start]
	if first == '{' && depth == 0 && !slices.Contains(t.innerLists, key) {
		t.innerLists = append(t.innerLists, key)
	}
	if first == '"' || len(values) > maxSpread {
		return false
	}
	for i, value := range values {
		t.addValue(key+"["+strconv.Itoa(i)+"]", value.span, depth+1)
	}
	return true
}

func (t *jsonTable) cellOf(at span) Cell {
	cell := Cell{Text: t.text[at.start:at.end]}
	switch cell.Text[0] {
	case '"':
		cell.Text = jsonString(cell.Text)
	case 't', 'f', '[', '{':
	default:
		cell.Kind = Number
	}
	return cell
}
