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
	e, line := outlineOf(string(text)).root, 0
	for step := range strings.SplitSeq(strings.ToLower(path), ".") {
		if i, err := strconv.Atoi(step); err == nil && e.isList && i >= 0 && i < len(e.children) {
			e = e.children[i]
		} else if e = e.child(step); e == nil {
			break
		}
		line = e.line + 1
	}
	return line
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
