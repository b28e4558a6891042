package grid

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// maxJSONDepth bounds how far into a file tables are looked for, and how far into an item its values are.
const maxJSONDepth = 4

// jsonStart tells JSON from a table whose title is in brackets.
var jsonStart = regexp.MustCompile(`^(\s|//.*\n|/\*(?s:.*?)\*/)*(\[\s*([\[\]{"]|null\s*,|//|/\*|$)|\{\s*(["}]|//|/\*|$))`)

// openJSON makes a grid of each list of objects, and of each object that holds like
// objects under their names. The keys are row 0, and each item is a row below.
func (b *Book) openJSON() error {
	text := b.text.string
	isValid := json.Valid([]byte(text))
	if !isValid {
		text = withoutComments(text)
		isValid = json.Valid([]byte(text))
	}
	if b.plainJSON = text; !isValid {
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

// objectsAmong returns the members that are objects.
func objectsAmong(text string, all []member) []member {
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return text[m.start] != '{' })
}

// findTables adds the grids for a list or an object, and for those within it.
func (b *Book) findTables(name string, value span, depth int) error {
	text := b.plainJSON
	all := slices.Collect(members(text, value))
	objects := objectsAmong(text, all)
	isKeyed := len(objects) > 1 && 2*len(objects) > len(all) && shareAKey(text, objects[0].span, objects[len(objects)-1].span)
	if text[value.start] == '[' || isKeyed || len(all) == 1 && len(objects) == 1 && isItem(text, objects[0].span) {
		return b.addTables(name, objects)
	}
	earlier := len(b.Grids)
	if err := b.addJoinedLists(all); err != nil {
		return err
	}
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

// isItem reports whether an object is mostly numbers, and so no holder of tables.
func isItem(text string, object span) bool {
	all := slices.Collect(members(text, object))
	count := len(all)
	return 2*len(slices.DeleteFunc(all, func(m member) bool { return !strings.ContainsRune("-0123456789", rune(text[m.start])) })) > max(count, 4)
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

// AllLists is the name of the grid that joins the like lists of an object, such as one list of tiers for each tower.
const AllLists = "all lists"

// addJoinedLists adds that grid, if most of an object's members are lists whose first objects have much the same keys.
func (b *Book) addJoinedLists(all []member) error {
	text := b.plainJSON
	lists := slices.DeleteFunc(slices.Clone(all), func(m member) bool { return text[m.start] != '[' || text[pastJSONSpaces(text, m.start+1)] != '{' })
	firstKeys := func(list member) (keys []string) {
		for m := range members(text, span{start: pastJSONSpaces(text, list.start+1)}) {
			keys = append(keys, m.key)
		}
		return keys
	}
	if len(lists) < 2 || 2*len(lists) <= len(all) {
		return nil
	}
	usual := firstKeys(lists[0])
	for _, list := range lists[1:] {
		keys := firstKeys(list)
		fewer := min(len(keys), len(usual))
		if fewer > maxKeys || 4*len(slices.DeleteFunc(keys, func(key string) bool { return !slices.Contains(usual, key) })) < 3*fewer {
			return nil
		}
	}
	t := b.newJSONTable()
	for _, list := range lists {
		for _, item := range objectsAmong(text, slices.Collect(members(text, list.span))) {
			if err := t.startRow(item); err != nil {
				return err
			}
			t.addCopy("list", Cell{Text: list.key})
			t.addMembers("", item.span, 0)
		}
	}
	return b.addGrid(AllLists, t)
}
