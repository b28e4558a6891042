package tune

import (
	"math"
	"slices"
)

// This file proves that two goals cannot both be met: that one cannot come down to its band
// while the other comes up to its own.
//
// If both were met, high − w·low would be at most high's top less w times low's bottom, for any
// w > 0. But that difference is a sum over couples of terms, and can be no less than the sum of
// each couple's own least value. Those are bounded by branch and bound on boxes of the grids.

// proofWeights are the values of w that are tried.
var proofWeights = [...]float64{0.125, 0.25, 0.35, 0.5, 0.6, 0.7, 0.85, 1, 1.2, 1.4, 1.7, 2, 2.8, 4, 8}

// byWeight holds a number for each of proofWeights.
type byWeight [len(proofWeights)]float64

// proofMargin is far more than the rounding error of a sum of readings.
const proofMargin = 1e-7

// NoTerm stands for the missing half of a [Couple].
const NoTerm = -1

// Couple is a term of the high goal and one of the low goal that have variables in common.
type Couple struct{ High, Low int }

// Apart reports whether it is proved, within some work, that the goal high cannot be brought down to
// its band with the goal low up to its own. Each term of the two must be in exactly one couple.
func Apart(e *Evaluator, p *Problem, high, low int, couples []Couple, most Work) bool {
	proof := &apartProof{eval: e, problem: p, high: &p.Goals[high], low: &p.Goals[low], point: p.Home()}
	for _, couple := range couples {
		b, ok := proof.newBound(couple)
		if !ok {
			return false
		}
		proof.bounds = append(proof.bounds, b)
	}
	deadline, failures := e.Work+most, e.failures
	// Terms at the extremes can be slow to read, and one stride that way mostly shows that no proof exists.
	for _, steps := range []func(*Grid, int) int{(*Grid).stride, func(g *Grid, _ int) int { return g.Size }} {
		for _, b := range proof.bounds {
			proof.begin(b, steps)
		}
		if _, hopeful := proof.bestWeight(); !hopeful || e.failures > failures {
			return false
		}
	}
	for _, b := range proof.bounds {
		proof.cover(b)
	}
	for e.failures == failures && e.Work < deadline {
		w, hopeful := proof.bestWeight()
		if !hopeful {
			return false
		}
		if proof.excess(w, func(b *coupleBound) float64 { return b.floor[w] }) > proofMargin {
			return true
		}
		widest := proof.bounds[0]
		for _, b := range proof.bounds {
			if b.seen[w]-b.floor[w] > widest.seen[w]-widest.floor[w] {
				widest = b
			}
		}
		if !proof.split(widest, w) {
			return false
		}
	}
	return false
}

type apartProof struct {
	eval      *Evaluator
	problem   *Problem
	high, low *Goal
	bounds    []*coupleBound
	point     []int
}

// coupleBound brackets the least value of one couple's part of the difference.
type coupleBound struct {
	Couple
	// A settled variable lowers the difference at one end of its grid, whatever the others are.
	// A contested one moves both terms the same way.
	settled, contested []lever
	boxes              []box    // they cover the grids of the contested variables
	floor              byWeight // no value is less
	seen               byWeight // the least that was read
}

// lever is a variable, with the way in which it raises the high term or lowers the difference.
type lever struct {
	variable int
	way      int // +1 or −1
	at       int // the index of a settled variable
}

// box is a range of indices for each contested variable, between the corner at which both terms are
// least and that at which they are greatest.
type box struct {
	least, greatest []int
	high, low       float64 // the least share of the high goal, and the greatest of the low one
}

// newBound fails unless every direction that matters is proved.
func (a *apartProof) newBound(couple Couple) (*coupleBound, bool) {
	var inputs []int
	for _, term := range []int{couple.High, couple.Low} {
		if term != NoTerm {
			inputs = append(inputs, a.problem.Model.Inputs(term)...)
		}
	}
	slices.Sort(inputs)
	b := &coupleBound{Couple: couple}
	for _, v := range slices.Compact(inputs) {
		onHigh, highProved := a.trend(v, couple.High)
		onLow, lowProved := a.trend(v, couple.Low)
		switch {
		case !highProved || !lowProved:
			return nil, false
		case onHigh == onLow && onHigh != 0:
			b.contested = append(b.contested, lever{variable: v, way: onHigh})
		case onHigh != onLow:
			b.settled = append(b.settled, lever{variable: v, way: max(-1, min(onLow-onHigh, 1))})
		}
	}
	return b, true
}

func (a *apartProof) trend(v, term int) (sign int, proved bool) {
	if _, reached := slices.BinarySearch(a.problem.Variables[v].Reach.Terms, term); !reached {
		return 0, true
	}
	return a.problem.Model.Trend(v, term)
}

// begin moves the settled variables by some steps, and reads the couple with the others at today's values.
func (a *apartProof) begin(b *coupleBound, steps func(g *Grid, from int) int) {
	for i, l := range b.settled {
		g := &a.problem.Variables[l.variable].Grid
		b.settled[i].at = g.clamp(g.Home + l.way*steps(g, g.Home))
	}
	var today []int
	for _, l := range b.contested {
		today = append(today, a.problem.Variables[l.variable].Home)
	}
	for w := range b.seen {
		b.seen[w] = math.Inf(1)
	}
	a.read(b, today)
}

// cover gives a couple its first box, of the whole grids.
func (a *apartProof) cover(b *coupleBound) {
	var whole box
	for _, l := range b.contested {
		g := &a.problem.Variables[l.variable].Grid
		whole.least = append(whole.least, g.clamp(g.Home-l.way*g.Size))
		whole.greatest = append(whole.greatest, g.clamp(g.Home+l.way*g.Size))
	}
	whole.high, _ = a.read(b, whole.least)
	_, whole.low = a.read(b, whole.greatest)
	b.boxes = []box{whole}
	b.findFloor()
}

// read returns the couple's shares of the two goals, with the contested variables at a corner.
func (a *apartProof) read(b *coupleBound, corner []int) (high, low float64) {
	for _, l := range b.settled {
		a.point[l.variable] = l.at
	}
	for i, l := range b.contested {
		a.point[l.variable] = corner[i]
	}
	if b.High != NoTerm {
		high = a.eval.read(a.problem, a.point, b.High) / float64(a.high.Terms())
	}
	if b.Low != NoTerm {
		low = a.eval.read(a.problem, a.point, b.Low) / float64(a.low.Terms())
	}
	for w, weight := range proofWeights {
		b.seen[w] = min(b.seen[w], high-weight*low)
	}
	return high, low
}

func (x *box) floor(w int) float64 { return x.high - proofWeights[w]*x.low }

// findFloor also drops the boxes in which nothing can be less than what was seen.
func (b *coupleBound) findFloor() {
	b.floor = b.seen
	b.boxes = slices.DeleteFunc(b.boxes, func(x box) bool {
		useless := true
		for w := range b.floor {
			useless = useless && x.floor(w) >= b.seen[w]
			b.floor[w] = min(b.floor[w], x.floor(w))
		}
		return useless
	})
}

// split halves the box that holds a couple's floor, across the variable that changes by the largest
// share in it. It reports whether there was anything to halve.
func (a *apartProof) split(b *coupleBound, w int) bool {
	lowest := slices.IndexFunc(b.boxes, func(x box) bool { return x.floor(w) == b.floor[w] })
	if lowest < 0 {
		return false
	}
	lower, across, widest := b.boxes[lowest], -1, 0.0
	for i, l := range b.contested {
		g := &a.problem.Variables[l.variable].Grid
		from, to := g.Value(lower.least[i]), g.Value(lower.greatest[i])
		if share := math.Abs(to-from) / (math.Abs(from) + math.Abs(to) + g.width/4); share > widest {
			across, widest = i, share
		}
	}
	if across < 0 {
		return false
	}
	upper := lower
	lower.greatest, upper.least = slices.Clone(lower.greatest), slices.Clone(lower.least)
	lower.greatest[across] = lower.least[across] + (upper.greatest[across]-lower.least[across])/2
	upper.least[across] = lower.greatest[across] + b.contested[across].way
	_, lower.low = a.read(b, lower.greatest)
	upper.high, _ = a.read(b, upper.least)
	b.boxes[lowest] = lower
	b.boxes = append(b.boxes, upper)
	a.eval.Work += Work(3 * len(b.boxes))
	b.findFloor()
	return true
}

// excess is how far a sum over the couples is above what the two bands allow, for one weight.
func (a *apartProof) excess(w int, part func(*coupleBound) float64) float64 {
	sum := proofWeights[w]*a.low.Lo - a.high.Hi
	for _, b := range a.bounds {
		sum += part(b)
	}
	return sum / (1 + proofWeights[w])
}

// bestWeight returns the weight that leaves the most room for a proof, and whether there is any.
func (a *apartProof) bestWeight() (best int, hopeful bool) {
	most := proofMargin
	for w := range proofWeights {
		if excess := a.excess(w, func(b *coupleBound) float64 { return b.seen[w] }); excess > most {
			best, most, hopeful = w, excess, true
		}
	}
	return best, hopeful
}
