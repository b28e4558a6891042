package balance

import (
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// Nearly all branches die within a few placings, so at first only the
// best-ranked classes are narrowed: focus[n] of them once n are placed.
var focus = [...]int{1: 4, 2: 4, 3: 6, 4: 8}

// domain is the designs that a class may still take.
type domain struct {
	spans    []span
	size     int     // designs
	floor    float64 // the cost of the cheapest
	narrowed int     // how many of the placed classes it has been narrowed by
}

// backtracker is one depth-first search. It places a class, narrows the domains of
// the others, and backs up when one is empty or the roster must cost too much.
type backtracker struct {
	model   *model
	layout  *layout
	eval    *tune.Evaluator
	point   []int     // holds the shared variables, and the designs that were last assigned
	hits    [][]int32 // by attacker·classes + defender, with a table
	domains []domain  // by class
	designs []design  // by class, for those placed
	placed  []int     // classes, in order
	open    []int     // the other classes, in the order in which they are narrowed
	spent   float64   // the cost of the shared variables and placed classes

	bound    float64   // only cheaper rosters are wanted
	deadline tune.Work // on the evaluator's count
	found    findings

	deepest int   // the most classes that were placed at once
	emptied []int // by class: how often its domain ran out
	arena   []span
	trail   []undo
	queues  []queue // by depth
}

// findings are what a backtracker brings back.
type findings struct {
	best                  []int // the cheapest roster found, or nil
	bestCost              float64
	counting              bool
	solutions, trueCycles float64
}

type undo struct {
	class int
	was   domain
}

// fork returns a backtracker that carries on from d without disturbing it.
func (d *backtracker) fork(e *tune.Evaluator, bound float64) *backtracker {
	return &backtracker{
		model: d.model, layout: d.layout, eval: e, point: slices.Clone(d.point), hits: d.hits,
		domains: slices.Clone(d.domains), designs: slices.Clone(d.designs),
		placed: slices.Clone(d.placed), open: slices.Clone(d.open), spent: d.spent,
		bound: bound, found: findings{counting: d.found.counting},
		emptied: make([]int, len(d.model.Units)), queues: make([]queue, len(d.layout.ranked)),
	}
}

func (d *backtracker) outOfWork() bool { return d.eval.Work > d.deadline || d.eval.Stopped() }

// explore searches below the present placing, and reports whether it finished.
func (d *backtracker) explore() bool {
	if len(d.open) == 1 {
		d.finish(d.open[0])
		return !d.outOfWork()
	}
	if d.layout.beside != nil && !d.found.counting {
		if chains := d.chains(); chains != nil {
			d.finishChains(chains)
			return !d.outOfWork()
		}
	}
	d.deepest = max(d.deepest, len(d.placed))
	class, others := d.choose()
	q := &d.queues[len(d.placed)]
	q.fill(d.layout.catalogues[class], d.domains[class].spans)
	for {
		next, ok := q.next(d.bound - others)
		if !ok {
			return true
		}
		if !d.try(class, next) {
			return false
		}
	}
}

// try searches below one more placing, takes it back, and reports whether it finished.
func (d *backtracker) try(class int, choice design) bool {
	trail, arena, spent := len(d.trail), len(d.arena), d.spent
	finished := !d.place(class, choice) || d.explore()
	for _, u := range slices.Backward(d.trail[trail:]) {
		d.domains[u.class] = u.was
	}
	d.trail, d.arena, d.spent = d.trail[:trail], d.arena[:arena], spent
	d.placed, d.open = d.placed[:len(d.placed)-1], append(d.open, class)
	return finished && !d.outOfWork()
}

// pick returns the open class with the fewest designs for its record of failing.
// The first is the best-ranked one, unless another has far fewer.
func (d *backtracker) pick() int {
	best, bestScore := d.open[0], math.Inf(1)
	for _, class := range d.open {
		size := float64(d.domains[class].size)
		if len(d.placed) == 0 && d.layout.rankOf[class] == 0 {
			size = (size + 3) / 4
		}
		score := size / float64(100+d.emptied[class])
		if score < bestScore || score == bestScore && d.layout.rankOf[class] < d.layout.rankOf[best] {
			best, bestScore = class, score
		}
	}
	return best
}

// floor is the least that a roster below the present placing can cost.
func (d *backtracker) floor() float64 {
	sum := d.spent
	for _, class := range d.open {
		sum += d.domains[class].floor
	}
	return sum
}

// place gives a class a design, and reports whether a roster may still follow.
func (d *backtracker) place(class int, choice design) bool {
	at := slices.Index(d.open, class)
	d.open, d.placed = slices.Delete(d.open, at, at+1), append(d.placed, class)
	d.designs[class] = choice
	d.spent += choice.cost
	d.eval.Work += 10 * lookUpWork
	slack := d.bound - d.floor()
	for i, other := range d.open {
		if len(d.placed) < len(focus) && d.layout.rankOf[other] >= focus[len(d.placed)] {
			continue
		}
		was := d.domains[other].floor
		if !d.narrow(other, was+slack) {
			d.emptied[other]++
			copy(d.open[1:], d.open[:i]) // It is the likeliest to fail next time too.
			d.open[0] = other
			return false
		}
		slack -= d.domains[other].floor - was
	}
	return slack > 0
}

// choose picks the class to place next, and brings its domain up to date. It
// also returns the least cost of everything else.
func (d *backtracker) choose() (class int, others float64) {
	class = d.pick()
	others = d.floor() - d.domains[class].floor
	d.narrow(class, d.bound-others)
	return class, others
}

// narrow keeps the designs of a class that suit every placed class and cost
// less than bound, and reports whether there are any.
func (d *backtracker) narrow(class int, bound float64) bool {
	dom := &d.domains[class]
	d.trail = append(d.trail, undo{class, *dom})
	news := d.placed[dom.narrowed:]
	dom.narrowed = len(d.placed)
	if !slices.ContainsFunc(news, func(other int) bool { return d.layout.links[pair{other, class}.in(d.model)] != nil }) {
		return true
	}
	start, c := len(d.arena), d.layout.catalogues[class]
	d.arena = append(d.arena, dom.spans...)
	spans := d.arena[start:]
	if !math.IsInf(bound, 1) {
		spans = slices.DeleteFunc(spans, func(s span) bool { return c.shapes[s.shape].cost >= bound })
	}
	for _, other := range news {
		spans = d.prune(spans, other, class, d.layout.links)
	}
	d.arena = d.arena[:start+len(spans)]
	dom.hold(c, spans)
	return dom.floor < bound
}

func (dom *domain) hold(c *catalogue, spans []span) {
	size, floor := 0, math.Inf(1)
	for _, s := range spans {
		size += int(s.hi-s.lo) + 1
		if c.shapes[s.shape].cost < floor {
			floor = min(floor, c.cheapest(s).cost)
		}
	}
	dom.spans, dom.size, dom.floor = spans, size, floor
}

// finish deals with the last open class, whose designs are each a whole roster.
func (d *backtracker) finish(class int) {
	c, start := d.layout.catalogues[class], len(d.arena)
	d.arena = append(d.arena, d.domains[class].spans...)
	spans := d.arena[start:]
	d.arena = d.arena[:start]
	for _, other := range d.placed[d.domains[class].narrowed:] {
		spans = d.prune(spans, other, class, d.layout.links)
	}
	if d.found.counting {
		spans = d.pruneAll(spans, class, d.layout.averages)
		d.found.solutions += designsIn(spans)
		d.found.trueCycles += designsIn(d.trueCounters(spans, class))
		return
	}
	for i, s := range spans {
		if d.spent+c.cheapest(s).cost >= d.bound {
			continue
		}
		for _, s := range d.pruneAll(spans[i:i+1], class, d.layout.averages) {
			if choice := c.cheapest(s); d.spent+choice.cost < d.bound {
				c.assign(d.point, choice)
				d.record(d.spent + choice.cost)
			}
		}
	}
}

// record keeps the roster of the placed classes and, for the others, the point.
func (d *backtracker) record(cost float64) {
	d.assign(d.placed...)
	d.found.best, d.found.bestCost, d.bound = slices.Clone(d.point), cost, cost-tune.Tie
}

// trueCounters keeps the last class's designs with which every favourite also
// wins when firing second.
func (d *backtracker) trueCounters(spans []span, class int) []span {
	for i, a := range d.placed {
		only := []span{{d.designs[a].shape, d.designs[a].place, d.designs[a].place}}
		for _, b := range d.placed[:i] {
			only = d.prune(only, b, a, d.layout.counterLinks)
		}
		if len(only) == 0 {
			return nil
		}
		spans = d.prune(spans, a, class, d.layout.counterLinks)
	}
	return d.pruneAll(spans, class, d.layout.counterAverages)
}

func designsIn(spans []span) (n float64) {
	for _, s := range spans {
		n += float64(s.hi-s.lo) + 1
	}
	return n
}

// assign writes the designs of placed classes into the point, which only
// fights outside the table need.
func (d *backtracker) assign(classes ...int) {
	for _, class := range classes {
		d.layout.catalogues[class].assign(d.point, d.designs[class])
	}
}
