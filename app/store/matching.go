package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// matching maps each element of an old file to what it has become in a new one, if it is still there.
type matching map[*element]*element

// add matches old to next, and then all that is within them.
func (m matching) add(old, next *element) {
	m[old] = next
	if old.isList {
		m.addRows(old.children, next.children)
		return
	}
	for _, member := range old.children {
		if counterpart := next.child(member.key); counterpart != nil {
			m.add(member, counterpart)
		}
	}
}

// mostComparisons bounds the work of comparing each changed row of a list with each other.
const mostComparisons = 250_000

// addRows matches the rows of a list: by name, or as a whole if they have none; then the renamed
// and edited ones by the values that they share; and those that are left by their position.
func (m matching) addRows(old, next []*element) {
	taken := map[*element]bool{}
	pair := func(a, b *element) {
		if m[a] == nil && !taken[b] {
			taken[b] = true
			m.add(a, b)
		}
	}

	waiting := map[string][]*element{}
	for _, row := range next {
		id := identity(row)
		waiting[id] = append(waiting[id], row)
	}
	for _, row := range old {
		if id := identity(row); len(waiting[id]) > 0 {
			pair(row, waiting[id][0])
			waiting[id] = waiting[id][1:]
		}
	}

	oldLeft := slices.DeleteFunc(slices.Clone(old), func(row *element) bool { return m[row] != nil })
	nextLeft := slices.DeleteFunc(slices.Clone(next), func(row *element) bool { return taken[row] })
	if len(oldLeft)*len(nextLeft) <= mostComparisons {
		for _, p := range similarPairs(oldLeft, nextLeft) {
			pair(p.old, p.next)
		}
	}

	for i := range min(len(old), len(next)) {
		pair(old[i], next[i])
	}
}

func identity(row *element) string {
	if name := row.name(); name != "" {
		return name
	}
	return strings.Join(valuesIn(row), "\n")
}

type similarPair struct {
	old, next *element
	shared    int // how many values they have in common
}

// similarPairs lists the pairs in which at least half of the old row's values live on, the most alike first.
func similarPairs(old, next []*element) []similarPair {
	nextValues := make([][]string, len(next))
	for i, row := range next {
		nextValues[i] = valuesIn(row)
	}
	var pairs []similarPair
	for _, row := range old {
		values := valuesIn(row)
		for i, candidate := range next {
			shared := 0
			for _, value := range values {
				if _, found := slices.BinarySearch(nextValues[i], value); found {
					shared++
				}
			}
			if shared > 0 && 2*shared >= len(values) {
				pairs = append(pairs, similarPair{row, candidate, shared})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b similarPair) int { return cmp.Compare(b.shared, a.shared) })
	return pairs
}

// valuesIn lists every value within e with the way to it, such as ".limits.hp.min=10", in sorted order.
func valuesIn(e *element) []string {
	var values []string
	var collect func(e *element, path string)
	collect = func(e *element, path string) {
		if len(e.children) == 0 {
			values = append(values, path+"="+e.value)
		}
		for i, child := range e.children {
			if e.isList {
				collect(child, fmt.Sprint(path, ".", i))
			} else {
				collect(child, path+"."+child.key)
			}
		}
	}
	collect(e, "")
	slices.Sort(values)
	return values
}
