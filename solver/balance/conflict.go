package balance

import (
	"cmp"
	"slices"
)

const (
	proofWork    = 1500 * millisec // for one test of a smaller conflict
	conflictWork = 4 * proofWork   // for one stage of shrinking
	maxLocks     = 24              // that are tested
)

// conflict is a set of targets that is proved impossible.
type conflict struct {
	*session
	targets []int
	spent   work
}

// impossible reports whether a variant of the problem can be proved so.
func (c *conflict) impossible(p Problem) bool {
	if c.spent > conflictWork || c.crew.stopped() {
		return false
	}
	variant := c.side(p, c.main.best, proofWork, func(v *search) bool { return v.best.met() || v.tree == nil })
	if variant == nil {
		return false
	}
	c.spent += variant.work()
	return variant.status() == Impossible
}

// drop removes some targets if the rest still conflict, and reports whether it did.
func (c *conflict) drop(unwanted func(t Target, index int) bool) bool {
	fewer := slices.DeleteFunc(slices.Clone(c.targets), func(i int) bool { return unwanted(c.main.Targets[i], i) })
	if len(fewer) == len(c.targets) || !c.impossible(c.main.withOnly(fewer)) {
		return false
	}
	c.targets = fewer
	return true
}

// newConflict keeps the targets among the fewest of the hardest classes that
// still conflict. Small sets that do not are quickly solved, so this costs
// little more than one proof.
func (s *session) newConflict() *conflict {
	c := &conflict{session: s, targets: s.crew.hopeless(s.main.best)}
	if c.targets != nil {
		return c
	}
	c.targets = indices(len(s.main.Targets))
	ranked, rankOf := rank(s.main.model)
	for size := 2; size < len(ranked); size += 1 + size/8 {
		if c.drop(func(t Target, _ int) bool {
			return t.Against == Everyone || max(rankOf[t.Class], rankOf[t.Against]) >= size
		}) {
			break
		}
	}
	return c
}

// shrink drops the targets of whole classes, and then single targets. Those
// that the closest roster meets most easily go first.
func (c *conflict) shrink(closest *roster) {
	c.spent = 0
	easiestFirst := slices.Clone(c.targets)
	slices.SortStableFunc(easiestFirst, func(a, b int) int { return cmp.Compare(closest.slack(b), closest.slack(a)) })
	var classes []int // hardest first
	for _, t := range slices.Backward(easiestFirst) {
		for _, class := range []int{c.main.Targets[t].Class, c.main.Targets[t].Against} {
			if class != Everyone && !slices.Contains(classes, class) {
				classes = append(classes, class)
			}
		}
	}
	slices.Reverse(classes)
	for size := len(classes) / 2; size > 0; size /= 2 {
		for group := range slices.Chunk(classes, size) {
			c.drop(func(t Target, _ int) bool {
				return slices.Contains(group, t.Class) || slices.Contains(group, t.Against)
			})
		}
	}
	c.spent = 0
	for _, target := range easiestFirst {
		c.drop(func(_ Target, index int) bool { return index == target })
	}
}

// locks lists the locks on the conflict's classes, less those that can be
// opened with the proof still standing.
func (c *conflict) locks() []int {
	c.spent = 0
	p, tested := c.main.withOnly(c.targets), 0
	return slices.DeleteFunc(c.main.locksOn(c.targets), func(lock int) bool {
		tested++
		needless := tested <= maxLocks && c.impossible(p.withLock(lock, false))
		if needless {
			p = p.withLock(lock, false)
		}
		return needless
	})
}

// locksOn lists the locked knobs of the classes in some targets, in their order.
func (p Problem) locksOn(targets []int) []int {
	var locks []int
	seen := make([]bool, len(p.Units))
	for _, t := range p.withOnly(targets).Targets {
		for _, class := range []int{t.Class, t.Against} {
			if class != Everyone && seen[class] {
				continue
			}
			for i, k := range p.Knobs {
				if k.Locked && k.Limits.Min < k.Limits.Max && (k.Class == class || class == Everyone) && !slices.Contains(locks, i) {
					locks = append(locks, i)
				}
			}
			if class != Everyone {
				seen[class] = true
			}
		}
	}
	return locks
}

// indices returns 0 to n-1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
