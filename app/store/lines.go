package store

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lineOf returns the line of a key in valid TOML, given its path as in
// project.Fault. For a key that is absent it returns the line of the nearest
// table around it, or 0.
func lineOf(text []byte, path string) int {
	root := outlineOf(string(text)).root
	if e := root.nearest(path); e != root {
		return e.line + 1
	}
	return 0
}

// nearest follows a path, as in project.Fault, for as far as it leads.
func (e *element) nearest(path string) *element {
	for step := range strings.SplitSeq(strings.ToLower(path), ".") {
		next := e.child(step)
		if i, err := strconv.Atoi(step); err == nil && e.isList && i >= 0 && i < len(e.children) {
			next = e.children[i]
		}
		if next == nil {
			break
		}
		e = next
	}
	return e
}

// mostKeys is well above the keys of the format and the most stats and formulas that a designer may add.
const mostKeys = 2000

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
