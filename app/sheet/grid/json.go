package grid

import (
	"encoding/json"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// maxJSONDepth bounds how far into a file tables are looked for, and how far into an item its values are.
const maxJSONDepth = 4

// jsonStart tells JSON from a table whose title is in brackets.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*([\[\]{"]|null\s*,|$)|\{\s*(["}]|$))`)

// openJSON makes a grid of each list of objects, and of each object that holds like
// objects under their names. The keys are row 0, and each item is a row below.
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
	if err := b.findTables("", span{strings.IndexAny(text, "[{"), len(text)}, 0); err != nil {
		return err
	}
	if len(b.Grids) == 0 {
		return &Error{Fault: OtherFormat, Text: `the JSON holds no list of objects, such as [{"name": "Knight", "hp": 100}]`}
	}
	return nil
}

// member is a value in a list, or in an object under a key.
type member struct {
	key string
	span
}

// members yields the values in a valid JSON object or list.
func members(text string, of span) iter.Seq[member] {
	return func(yield func(member) bool) {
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
			if !yield(member{key, span{end - len(raw), end}}) {
				return
			}
		}
	}
}

// objectsAmong returns the members that are objects.
func objectsAmong(text string, all []member) []member {
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return text[m.start] != '{' })
}

// findTables adds the grids for a list or an object, and for those within it.
func (b *Book) findTables(name string, value span, depth int) error {
	text := b.text.string
	all := slices.Collect(members(text, value))
	objects := objectsAmong(text, all)
	isKeyed := len(objects) > 1 && 2*len(objects) > len(all) && shareAKey(text, objects[0].span, objects[len(objects)-1].span)
	if text[value.start] == '[' || isKeyed {
		return b.addTables(name, objects)
	}
	earlier := len(b.Grids)
	for _, m := range all {
		if first := text[m.start]; depth < maxJSONDepth && (first == '[' || first == '{') {
			if err := b.findTables(m.key, m.span, depth+1); err != nil {
				return err
			}
		}
	}
	if len(b.Grids) == earlier && (depth == 0 || len(objects) == len(all)) {
		return b.addTables(name, objects)
	}
	return nil
}

func shareAKey(text string, a, b span) bool {
	keys := map[string]bool{}
	for m := range members(text, a) {
		keys[m.key] = true
	}
	for m := range members(text, b) {
		if keys[m.key] {
			return true
		}
	}
	return false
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
