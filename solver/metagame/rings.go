package metagame

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
)

// maxRings is the most rings in a [Result].
const maxRings = 20

// counterRate is the win rate from which one class counts as countering another.
const counterRate = 0.505

const counterMargin = counterRate - 0.5 - tie

// Ring is classes that each counter the next, and the last the first.
type Ring struct {
	Classes []int   // starting from the lowest index
	Weakest float64 // the lowest win rate on the way round
}

func rings(margins *mat.Dense) []Ring {
	counters := counterGraph(margins)
	var found []Ring
	for _, group := range topo.TarjanSCC(counters) {
		if len(group) == 1 {
			continue
		}
		for _, class := range group {
			classes := strongestTriangle(margins, int(class.ID()))
			if classes == nil {
				classes = shortestRing(counters, class)
			}
			found = append(found, newRing(margins, classes))
		}
	}
	slices.SortFunc(found, func(a, b Ring) int {
		return cmp.Or(cmp.Compare(b.Weakest, a.Weakest), slices.Compare(a.Classes, b.Classes))
	})
	found = slices.CompactFunc(found, func(a, b Ring) bool { return slices.Equal(a.Classes, b.Classes) })
	return found[:min(len(found), maxRings)]
}

// counterGraph has an edge from each class to those that it counters. An edge
// weighs a hair under 1, so paths are short first and decisive second.
func counterGraph(margins *mat.Dense) *simple.DirectedMatrix {
	n, _ := margins.Dims()
	counters := simple.NewDirectedMatrix(n, 0, 0, 0)
	for i := range n {
		for j, margin := range margins.RawRowView(i) {
			if margin >= counterMargin {
				counters.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(i), T: simple.Node(j), W: 1 - margin/MaxClasses})
			}
		}
	}
	return counters
}

// strongestTriangle returns the ring of three through a class whose weakest
// link is strongest, or nil.
func strongestTriangle(margins *mat.Dense, class int) (ring []int) {
	best, own := counterMargin, margins.RawRowView(class)
	for second, lead := range own {
		if lead <= best {
			continue
		}
		for third, next := range margins.RawRowView(second) {
			if next > best && -own[third] > best && lead > best {
				best, ring = min(lead, next, -own[third]), []int{class, second, third}
			}
		}
	}
	return ring
}

// shortestRing needs a class that is in some ring.
func shortestRing(counters *simple.DirectedMatrix, class graph.Node) (ring []int) {
	paths := path.DijkstraFrom(class, counters)
	last := slices.MinFunc(graph.NodesOf(counters.To(class.ID())), func(a, b graph.Node) int {
		return cmp.Compare(paths.WeightTo(a.ID()), paths.WeightTo(b.ID()))
	})
	nodes, _ := paths.To(last.ID())
	for _, node := range nodes {
		ring = append(ring, int(node.ID()))
	}
	return ring
}

func newRing(margins *mat.Dense, classes []int) Ring {
	start := slices.Index(classes, slices.Min(classes))
	r := Ring{Classes: slices.Concat(classes[start:], classes[:start]), Weakest: 1}
	for i, class := range classes {
		r.Weakest = min(r.Weakest, 0.5+margins.At(class, classes[(i+1)%len(classes)]))
	}
	return r
}
