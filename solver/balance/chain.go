package balance

import (
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// In a ring of counters each class is bound to two others only. Placing them one
// by one finds out too late that the ring will not close. But with one class
// placed the rest form a chain, whose cheapest designs are a shortest path.

const (
	minChained      = 6       // classes; fewer are quicker to place one by one
	maxChainDesigns = 100_000 // of one class
)

// neighbours returns the classes that each is bound to, or nil if the targets
// are not long rings and chains that the table answers.
func (l *layout) neighbours() [][]int {
	if l.fightWork != lookUpWork || len(l.ranked) < minChained {
		return nil
	}
	beside := make([][]int, len(l.model.Units))
	for _, class := range l.ranked {
		for _, other := range l.ranked {
			if l.links[pair{class, other}.in(l.model)] != nil {
				beside[class] = append(beside[class], other)
			}
		}
		if len(beside[class]) > 2 || l.catalogues[class].designs() > maxChainDesigns {
			return nil
		}
	}
	return beside
}

// chains splits the open classes into chains, or returns nil if some form a ring.
func (d *backtracker) chains() (chains [][]int) {
	left := slices.Clone(d.open)
	linked := func(class int) []int {
		gone := func(other int) bool { return !slices.Contains(left, other) }
		return slices.DeleteFunc(slices.Clone(d.layout.beside[class]), gone)
	}
	for len(left) > 0 {
		end := slices.IndexFunc(left, func(class int) bool { return len(linked(class)) < 2 })
		if end < 0 {
			return nil
		}
		var chain []int
		for next := []int{left[end]}; len(next) > 0; next = linked(next[0]) {
			chain = append(chain, next[0])
			left = slices.DeleteFunc(left, func(class int) bool { return class == next[0] })
		}
		chains = append(chains, chain)
	}
	return chains
}

// finishChains finds the cheapest roster below the present placing.
func (d *backtracker) finishChains(chains [][]int) {
	for _, class := range d.open {
		if !d.narrow(class, math.Inf(1)) {
			return
		}
	}
	cost := d.floor()
	for _, chain := range chains {
		extra, ok := d.shortestPath(chain, d.bound-cost)
		if !ok {
			return
		}
		cost += extra
	}
	d.assign(d.open...)
	d.record(cost)
}

// pathNode is the cheapest way along a chain to one design of one class.
type pathNode struct {
	design
	extra  float64 // the cost so far, over the floors of the domains
	before int     // among the nodes of the class before
}

// shortestPath gives a chain's classes their cheapest designs, if these cost less
// than slack over the floors of their domains.
func (d *backtracker) shortestPath(chain []int, slack float64) (extra float64, ok bool) {
	nodes := [][]pathNode{{{}}}
	for i := range chain {
		next := d.extend(chain[:i+1], nodes[i], slack)
		if len(next) == 0 {
			return 0, false
		}
		nodes = append(nodes, next)
	}
	last, at := nodes[len(chain)], 0
	for i, b := range last {
		if b.extra < last[at].extra-tune.Tie {
			at = i
		}
	}
	extra = last[at].extra
	for i, class := range slices.Backward(chain) {
		d.designs[class], at = nodes[i+1][at].design, nodes[i+1][at].before
	}
	return extra, true
}

// extend returns the nodes of a chain's last class, from those of the one before.
// It returns none once the work has run out.
func (d *backtracker) extend(chain []int, from []pathNode, slack float64) (nodes []pathNode) {
	class := chain[len(chain)-1]
	c, dom := d.layout.catalogues[class], d.domains[class]
	slots := make([]int32, c.designs()) // by design: its node, counted from 1
	var spans []span
	for i, b := range from {
		if i%64 == 0 && d.outOfWork() {
			return nil
		}
		if spans = append(spans[:0], dom.spans...); len(chain) > 1 {
			before := chain[len(chain)-2]
			d.designs[before] = b.design
			spans = d.prune(spans, before, class, d.layout.links)
		}
		for _, s := range spans {
			for place := s.lo; place <= s.hi; place++ {
				choice, slot := c.design(s.shape, place), &slots[int(s.shape)*c.axis.Size+int(place)]
				switch next := (pathNode{choice, b.extra + choice.cost - dom.floor, i}); {
				case next.extra >= slack:
				case *slot == 0:
					nodes = append(nodes, next)
					*slot = int32(len(nodes))
				case next.extra < nodes[*slot-1].extra:
					nodes[*slot-1] = next
				}
			}
		}
	}
	return nodes
}
