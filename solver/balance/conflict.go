package balance

import (
	"cmp"
	"slices"

	"ballast/solver/internal/tune"
)

const (
	proofWork    = 1500 * tune.Millisecond // for one test of a smaller conflict
	conflictWork = 4 * proofWork           // for one stage of shrinking
	maxLocks     = 24                      // that are tested
)

// conflict is a set of targets that is proved impossible.
type conflict struct {
	session *session
	problem Problem
	targets []int
	spent   tune.Work
}

// impossible reports whether a variant of the problem can be proved so.
func (c *conflict) impossible(p Problem) bool {
	if c.spent > conflictWork || c.session.pool.Stopped() {
		return false
	}
	noProofToCome := func(v *search) bool { return v.best.Met() || v.tree == nil }
	variant := c.session.side(p, c.session.main.best, proofWork, noProofToCome)
	if variant == nil {
		return false
	}
	c.spent += variant.work()
	return variant.status() == Impossible
}

// drop removes some targets if the rest still conflict, and reports whether it did.
func (c *conflict) drop(unwanted func(t Target, index int) bool) bool {
	if c.spent > conflictWork || c.session.pool.Stopped() {
		return false
	}
	fewer := slices.DeleteFunc(slices.Clone(c.targets), func(i int) bool { return unwanted(c.problem.Targets[i], i) })
	if len(fewer) == len(c.targets) || !c.impossible(c.problem.withOnly(fewer)) {
		return false
	}
	c.targets = fewer
	return true
}

// newConflict keeps the targets among the fewest of the hardest classes that
// still conflict. Small sets that do not are quickly solved, so this costs
// little more than one proof.
func (s *session) newConflict() *conflict {
	c := &conflict{session: s, problem: s.main.model.Problem, targets: s.main.refutation.targets}
	if c.targets != nil {
		return c
	}
	c.targets = indices(len(c.problem.Targets))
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
func (c *conflict) shrink(closest roster) {
	c.spent = 0
	easiestFirst := slices.Clone(c.targets)
	slices.SortStableFunc(easiestFirst, func(a, b int) int { return cmp.Compare(closest.Slack(b), closest.Slack(a)) })
	var classes []int // hardest first
	for _, t := range slices.Backward(easiestFirst) {
		for _, class := range []int{c.problem.Targets[t].Class, c.problem.Targets[t].Against} {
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
	p, tested := c.problem.withOnly(c.targets), 0
	return slices.DeleteFunc(c.problem.locksOn(c.targets), func(lock int) bool {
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
	lockedOf := make([][]int, len(p.Units))
	for i, k := range p.Knobs {
		if k.Locked && k.Limits.open() {
			lockedOf[k.Class] = append(lockedOf[k.Class], i)
		}
	}
	var locks []int
	for _, t := range p.withOnly(targets).Targets {
		for _, class := range p.classesIn(t) {
			locks, lockedOf[class] = append(locks, lockedOf[class]...), nil
		}
	}
	return locks
}
