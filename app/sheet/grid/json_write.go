package grid

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// jsonList says where the rows of a JSON grid are.
type jsonList struct {
	// items has the object of each row, from row 1.
	items []member
	// copies has the headings of the cells that have no place of their own in the file.
	copies []string
	// grows is set if the items are all of one list or object, so that another can follow them.
	grows bool
}

// jsonSpan returns where a row of the file has a cell, if it has.
func (b *Book) jsonSpan(grid int, r Ref) (at span, has bool) {
	if row := b.spans[grid][r.Row]; r.Col < len(row) {
		at = row[r.Col]
	}
	return at, at != span{}
}

// isJSONWritable is [Book.Writable] for JSON. A cell of row 0 past the last key names a new one,
// and a row past the last is made from a copy of that.
func (b *Book) isJSONWritable(grid int, r Ref) bool {
	list, heading := b.lists[grid], b.Grids[grid].At(Ref{0, r.Col})
	switch isNew := r.Row > len(list.items); {
	case r.Row == 0:
		return heading.Blank()
	case isNew && !list.grows:
		return false
	case slices.Contains(list.copies, heading.Text):
		return isNew
	}
	r.Row = min(r.Row, len(list.items))
	if _, has := b.jsonSpan(grid, r); has {
		return true
	}
	_, _, fits := b.placeForKey(list.items[r.Row-1].span, heading.Text)
	return fits
}

// placeForKey finds the member after which an item can get a key that it lacks, such as "stats.hp", and that key's last part.
func (b *Book) placeForKey(object span, path string) (last member, key string, fits bool) {
	text := b.plainJSON
	for m := range members(text, object) {
		if rest, isWithin := strings.CutPrefix(path, m.key+"."); isWithin && text[m.start] == '{' {
			return b.placeForKey(m.span, rest)
		}
		if last = m; m.key == path {
			return last, path, false
		}
	}
	return last, path, last.end > 0 && !strings.ContainsAny(path, ".[")
}

func (b *Book) jsonPatches(grid int, edits []Edit) (patches []patch) {
	rows, list := map[int][]Edit{}, b.lists[grid]
	for _, e := range slices.SortedFunc(slices.Values(edits), func(x, y Edit) int { return x.compare(y.Ref) }) {
		rows[e.Row] = append(rows[e.Row], e)
	}
	heading := func(col int) string {
		if i := slices.IndexFunc(rows[0], func(e Edit) bool { return e.Col == col }); i >= 0 {
			return rows[0][i].Text
		}
		return b.Grids[grid].At(Ref{0, col}).Text
	}
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		if row > len(list.items) {
			patches = append(patches, b.newItem(grid, rows[row], heading))
		} else if row > 0 {
			patches = append(patches, b.itemPatches(grid, row, rows[row], heading)...)
		}
	}
	return patches
}

// itemPatches changes the values that a row's item has, and adds the keys that it lacks.
func (b *Book) itemPatches(grid, row int, edits []Edit, heading func(col int) string) (patches []patch) {
	text, list := b.plainJSON, b.lists[grid]
	for _, e := range edits {
		if at, has := b.jsonSpan(grid, Ref{row, e.Col}); has {
			patches = append(patches, patch{at, jsonValue(e, text[at.start:at.end])})
		} else if last, key, fits := b.placeForKey(list.items[row-1].span, heading(e.Col)); fits && !slices.Contains(list.copies, key) {
			patches = append(patches, b.after(last, key, jsonValue(e, "null")))
		}
	}
	return patches
}

// newItem adds a copy of the last item, with the values of some edits and all others emptied.
func (b *Book) newItem(grid int, edits []Edit, heading func(col int) string) patch {
	text, list := b.plainJSON, b.lists[grid]
	row, last := len(list.items), list.items[len(list.items)-1]
	patches := b.itemPatches(grid, row, edits, heading)
	for col, at := range b.spans[grid][row] {
		if at != (span{}) && !slices.ContainsFunc(edits, func(e Edit) bool { return e.Col == col }) {
			patches = append(patches, patch{at, cmp.Or(map[byte]string{'"': `""`, '[': "[]"}[text[at.start]], "null")})
		}
	}
	slices.SortStableFunc(patches, func(x, y patch) int { return x.start - y.start })
	var item strings.Builder
	done := last.start
	for _, p := range patches {
		item.WriteString(text[done:p.start] + p.text)
		done = p.end
	}
	key := ""
	if last.key != "" {
		key = edits[0].Text // It is under "key" if there is such an edit, and otherwise most likely the name.
	}
	return b.after(last, key, item.String()+text[done:last.end])
}

// after adds a member that follows the last of an object or, with no key, of a list, and is laid out like it.
func (b *Book) after(last member, key, value string) patch {
	if key != "" {
		before := b.plainJSON[:last.start]
		value = jsonQuoted(key) + before[strings.LastIndexByte(before, ':'):] + value
	}
	return patch{span{last.end, last.end}, "," + last.indent + value}
}

// jsonValue writes an edit as a value of the old one's type, if its text can be one.
func jsonValue(e Edit, old string) string {
	isFlag := e.Text == "true" || e.Text == "false"
	isList := old[0] == '[' && strings.HasPrefix(e.Text, "[") && json.Valid([]byte(e.Text))
	if old[0] != '"' && (e.Numeric || isFlag || isList) {
		return e.Text
	}
	return jsonQuoted(e.Text)
}

func jsonQuoted(text string) string {
	quoted, _ := json.Marshal(text) // Any string can be marshalled.
	return string(quoted)
}
