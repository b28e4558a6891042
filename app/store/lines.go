package store

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lineOf returns the line of a key in valid TOML, given its path as in
// project.Fault. For a key that is absent it returns the line of the nearest
// table around it, or 0.
func lineOf(text []byte, path string) int {
	offsets := keyOffsets(text)
	for path = "." + strings.ToLower(path); path != ""; path = path[:strings.LastIndex(path, ".")] {
		if offset, ok := offsets[path]; ok {
			return bytes.Count(text[:offset], []byte("\n")) + 1
		}
	}
	return 0
}

// offsets maps a path, with a leading dot, to where it first appears.
type offsets map[string]uint32

func keyOffsets(text []byte) offsets {
	found, rows := offsets{}, map[string]int{}
	var parser unstable.Parser
	parser.Reset(text)
	table := ""
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			found.addKeyValue(table, node)
			continue
		}
		table = ""
		for keys := node.Key(); keys.Next(); {
			table = found.add(table, keys.Node())
			if keys.IsLast() && node.Kind == unstable.ArrayTable {
				rows[table]++
			}
			if count := rows[table]; count > 0 {
				table = fmt.Sprint(table, ".", count-1)
				found.note(table, keys.Node())
			}
		}
	}
	return found
}

func (o offsets) note(path string, node *unstable.Node) {
	if _, seen := o[path]; !seen {
		o[path] = node.Raw.Offset
	}
}

func (o offsets) add(parent string, key *unstable.Node) string {
	path := parent + "." + strings.ToLower(string(key.Data))
	o.note(path, key)
	return path
}

func (o offsets) addKeyValue(path string, node *unstable.Node) {
	for keys := node.Key(); keys.Next(); {
		path = o.add(path, keys.Node())
	}
	o.addValue(path, node.Value())
}

func (o offsets) addValue(path string, value *unstable.Node) {
	items := value.Children()
	for i := 0; items.Next(); i++ {
		switch item := items.Node(); item.Kind {
		case unstable.KeyValue:
			o.addKeyValue(path, item)
		case unstable.InlineTable:
			o.note(fmt.Sprint(path, ".", i), item)
			o.addValue(fmt.Sprint(path, ".", i), item)
		}
	}
}

// mostKeys is several times the number of different keys that the format has.
const mostKeys = 1000

// hasTooManyKeys spots another program's large TOML file, which would take the
// decoder minutes: its time grows with the square of a table's keys.
func hasTooManyKeys(text []byte) bool {
	seen := map[string]bool{}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression() && len(seen) <= mostKeys; {
		for keys := parser.Expression().Key(); keys.Next(); {
			if key := keys.Node().Data; !seen[string(key)] {
				seen[string(key)] = true
			}
		}
	}
	return len(seen) > mostKeys
}
