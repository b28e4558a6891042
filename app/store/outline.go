package store

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// element is a table, list or value of a TOML file, with its place in the text. A table is the same
// element whether it is written under a heading, inline or with dotted keys.
type element struct {
	key      string // in lower case; empty for an item of a list
	value    string // of a text, number or flag
	line     int    // where it first appears, from 0
	isList   bool
	parent   *element
	children []*element
}

// outline is the elements of a valid TOML file.
type outline struct {
	root *element
	// starts holds the element that each line is about, or nil if none starts there.
	starts     []*element
	lineStarts []int // the offset of each line
}

func outlineOf(text string) outline {
	o := outline{root: &element{}}
	offset := 0
	for line := range strings.Lines(text) {
		o.lineStarts = append(o.lineStarts, offset)
		offset += len(line)
	}
	o.starts = make([]*element, len(o.lineStarts))

	var parser unstable.Parser
	table := o.root
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			o.addKeyValue(table, node)
		} else {
			table = o.addHeading(node)
		}
	}
	return o
}

func (o outline) lineAt(offset int) int {
	next, _ := slices.BinarySearch(o.lineStarts, offset+1)
	return next - 1
}

// mark makes e what a line is about, unless something starts before it on that line.
func (o outline) mark(line int, e *element) {
	if o.starts[line] == nil {
		o.starts[line] = e
	}
}

// follow returns the element that the dotted key of node names within table, and the key's line.
func (o outline) follow(table *element, node *unstable.Node) (e *element, line int) {
	e = table
	for keys := node.Key(); keys.Next(); {
		if e.isList && len(e.children) > 0 {
			e = e.children[len(e.children)-1] // [level.plan] is in the last [[level]].
		}
		key := strings.ToLower(string(keys.Node().Data))
		line = o.lineAt(int(keys.Node().Raw.Offset))
		if child := e.child(key); child != nil {
			e = child
		} else {
			e = e.add(key, line)
		}
	}
	return e, line
}

func (o outline) addHeading(node *unstable.Node) *element {
	table, line := o.follow(o.root, node)
	if node.Kind == unstable.ArrayTable {
		table.isList = true
		table = table.add("", line)
	}
	o.mark(line, table)
	return table
}

func (o outline) addKeyValue(table *element, node *unstable.Node) {
	e, line := o.follow(table, node)
	o.mark(line, e)
	o.addValue(e, node.Value())
}

func (o outline) addValue(e *element, value *unstable.Node) {
	switch value.Kind {
	case unstable.InlineTable:
		for members := value.Children(); members.Next(); {
			o.addKeyValue(e, members.Node())
		}
	case unstable.Array:
		e.isList = true
		for items := value.Children(); items.Next(); {
			item := e.add("", max(e.line, o.lineAt(firstOffset(items.Node()))))
			o.mark(item.line, item)
			o.addValue(item, items.Node())
		}
	default:
		e.value = string(value.Data)
		if number, err := strconv.ParseFloat(e.value, 64); err == nil && value.Kind != unstable.String {
			e.value = numberText(number) // So that 0.50 is 0.5.
		}
	}
}

// firstOffset returns where a value is. The parser gives a list no place, so its first item stands for it.
func firstOffset(value *unstable.Node) int {
	for value.Kind == unstable.Array && value.Child() != nil {
		value = value.Child()
	}
	return int(value.Raw.Offset)
}

func (e *element) add(key string, line int) *element {
	child := &element{key: key, line: line, parent: e}
	e.children = append(e.children, child)
	return child
}

// child returns the member of a table with that key, or nil.
func (e *element) child(key string) *element {
	if i := slices.IndexFunc(e.children, func(c *element) bool { return c.key == key }); i >= 0 {
		return e.children[i]
	}
	return nil
}

// name returns the name of a row, or nothing.
func (e *element) name() string {
	if name := e.child("name"); name != nil {
		return name.value
	}
	return ""
}

// lastLine returns the last line on which anything within e starts.
func (e *element) lastLine() int {
	last := e.line
	for _, child := range e.children {
		last = max(last, child.lastLine())
	}
	return last
}
