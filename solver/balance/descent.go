package balance

import (
	"math"
	"slices"
)

// Nearly all branches die within a few placings. Until focusDepth classes are
// placed, only the focusClasses best-ranked ones are narrowed.
const (
	focusDepth   = 4
	focusClasses = 12
)

// domain is the designs that a class may still take.
type domain struct {
	spans    []span
	size     int     // designs
	floor    float64 // the cost of the cheapest
	narrowed int     // how many of the placed classes it has been narrowed by
}

// descent is one depth-first search. It places a class, narrows the domains of
// the others, and backs up when one is empty or the roster must cost too much.
type descent struct {
	*layout
	judge   *judge
	line    lineUp
	hits    [][]int32 // by attacker·classes + defender, with a table
	domains []domain  // by class
	designs []design  // by class, for those placed
	placed  []int     // classes, in order
	open    []int     // the other classes, in the order in which they are narrowed
	spent   float64   // the cost of the bonuses and placed classes

	bound    float64 // only cheaper rosters are wanted
	deadline work    // on the judge's count
	findings

	emptied []int // by class: how often its domain ran out
	arena   []span
	trail   []undo
	queues  []queue // by depth
}

// findings are what a descent brings back.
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

// fork returns a descent that carries on from d without disturbing it.
func (d *descent) fork(j *judge, bound float64) *descent {
	return &descent{
		layout: d.layout, judge: j, line: d.line.clone(), hits: d.hits,
		domains: slices.Clone(d.domains), designs: slices.Clone(d.designs),
		placed: slices.Clone(d.placed), open: slices.Clone(d.open), spent: d.spent,
		bound: bound, findings: findings{counting: d.counting},
		emptied: make([]int, len(d.Units)), queues: make([]queue, len(d.ranked)),
	}
}

func (d *descent) outOfWork() bool { return d.judge.work > d.deadline || d.judge.ctx.Err() != nil }

// explore searches below the present placing, and reports whether it finished.
func (d *descent) explore() bool {
	if len(d.open) == 1 {
		d.finish(d.open[0])
		return !d.outOfWork()
	}
	class := d.pick()
	q := &d.queues[len(d.placed)]
	q.fill(d.catalogues[class], d.domains[class].spans)
	others := d.floor() - d.domains[class].floor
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
func (d *descent) try(class int, choice design) bool {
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
func (d *descent) pick() int {
	best, bestScore := d.open[0], math.Inf(1)
	for _, class := range d.open {
		score := float64(d.domains[class].size) / float64(100+d.emptied[class])
		if score < bestScore || score == bestScore && d.rankOf[class] < d.rankOf[best] {
			best, bestScore = class, score
		}
	}
	return best
}

// floor is the least that a roster below the present placing can cost.
func (d *descent) floor() float64 {
	sum := d.spent
	for _, class := range d.open {
		sum += d.domains[class].floor
	}
	return sum
}

// place gives a class a design, and reports whether a roster may still follow.
func (d *descent) place(class int, choice design) bool {
	at := slices.Index(d.open, class)
	d.open, d.placed = slices.Delete(d.open, at, at+1), append(d.placed, class)
	d.designs[class] = choice
	d.spent += choice.cost
	d.judge.work += 10 * lookUpWork
	if !d.catchUp(class, choice) {
		return false
	}
	slack := d.bound - d.floor()
	for i, other := range d.open {
		if len(d.placed) < focusDepth && d.rankOf[other] >= focusClasses {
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

// catchUp tests a design against the placed classes that its domain had not
// been narrowed by, as happens outside the focus.
func (d *descent) catchUp(class int, choice design) bool {
	missed := d.placed[d.domains[class].narrowed : len(d.placed)-1]
	spans := []span{{choice.shape, choice.place, choice.place}}
	for _, other := range missed {
		spans = d.sieve(spans, other, class, d.links)
	}
	return len(spans) > 0
}

// narrow keeps the designs of a class that suit every placed class and cost
// less than bound, and reports whether there are any.
func (d *descent) narrow(class int, bound float64) bool {
	dom := &d.domains[class]
	d.trail = append(d.trail, undo{class, *dom})
	news := d.placed[dom.narrowed:]
	dom.narrowed = len(d.placed)
	if !slices.ContainsFunc(news, func(other int) bool { return d.links[pair{other, class}.in(d.model)] != nil }) {
		return true
	}
	start, c := len(d.arena), d.catalogues[class]
	for _, s := range dom.spans {
		if c.shapes[s.shape].cost < bound {
			d.arena = append(d.arena, s)
		}
	}
	spans := d.arena[start:]
	for _, other := range news {
		spans = d.sieve(spans, other, class, d.links)
	}
	d.arena = d.arena[:start+len(spans)]
	dom.hold(c, spans)
	return dom.floor < bound
}

func (dom *domain) hold(c *catalogue, spans []span) {
	dom.spans, dom.size, dom.floor = spans, 0, math.Inf(1)
	for _, s := range spans {
		dom.size += int(s.hi-s.lo) + 1
		dom.floor = min(dom.floor, c.cheapest(s).cost)
	}
}

// finish deals with the last open class, whose designs are each a whole roster.
func (d *descent) finish(class int) {
	c, start := d.catalogues[class], len(d.arena)
	d.arena = append(d.arena, d.domains[class].spans...)
	spans := d.arena[start:]
	d.arena = d.arena[:start]
	for _, other := range d.placed[d.domains[class].narrowed:] {
		spans = d.sieve(spans, other, class, d.links)
	}
	if d.counting {
		spans = d.sieveAll(spans, class, d.averages)
		d.solutions += designsIn(spans)
		d.trueCycles += designsIn(d.trueCounters(spans, class))
		return
	}
	for i, s := range spans {
		if d.spent+c.cheapest(s).cost >= d.bound {
			continue
		}
		for _, s := range d.sieveAll(spans[i:i+1], class, d.averages) {
			if choice := c.cheapest(s); d.spent+choice.cost < d.bound {
				d.dress(d.placed...)
				c.dress(&d.line, choice)
				d.best, d.bestCost = slices.Clone(d.line.at), d.spent+choice.cost
				d.bound = d.bestCost - tie
			}
		}
	}
}

// trueCounters keeps the last class's designs with which every favourite also
// wins when firing second.
func (d *descent) trueCounters(spans []span, class int) []span {
	for i, a := range d.placed {
		only := []span{{d.designs[a].shape, d.designs[a].place, d.designs[a].place}}
		for _, b := range d.placed[:i] {
			only = d.sieve(only, b, a, d.counterLinks)
		}
		if len(only) == 0 {
			return nil
		}
		spans = d.sieve(spans, a, class, d.counterLinks)
	}
	return d.sieveAll(spans, class, d.counterAverages)
}

func designsIn(spans []span) (n float64) {
	for _, s := range spans {
		n += float64(s.hi-s.lo) + 1
	}
	return n
}

// dress writes the designs of placed classes into the line-up, which only
// fights outside the table need.
func (d *descent) dress(classes ...int) {
	for _, class := range classes {
		d.catalogues[class].dress(&d.line, d.designs[class])
	}
}
