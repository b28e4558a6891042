package balance

import (
	"cmp"
	"math"
	"slices"
)

// Coordinate descent makes up to maxSweeps, fewer in a sketch with many slopes.
const (
	maxSweeps  = 300
	minSweeps  = 12
	sketchWork = 5 * millisec
)

// sketch is the straight-line stand-in for the problem near one roster.
type sketch struct {
	*roster
	weights []float64 // by goal
	values  []float64 // by goal, straightened
	bands   []band    // likewise
	levers  []lever
}

// lever is a variable that the sketch may move.
type lever struct {
	v         int
	slopes    []float64
	stiffness float64 // the most that the penalty can curve along it
	position  float64
	room      band
	dearness  float64 // of its distance, beside the others'
}

// newSketch lets variables move by reach, and aims inside the bands by a share
// of their half-width. With fine set, a class that has a smooth variable moves no other.
func (p *repairer) newSketch(r *roster, s survey, reach, inset float64, fine bool) *sketch {
	sk := &sketch{roster: r, weights: p.weights}
	for i := range r.goals {
		g := &r.goals[i]
		in := inset * min(g.hi-g.lo, 0.06*g.unit) / 2
		aim := band{r.straighten(g, g.lo+in), r.straighten(g, g.hi-in)}
		value := r.straighten(g, r.values[i])
		if math.IsNaN(value) {
			value = aim.lo
		}
		if r.miss(i) == 0 && !fine { // What is just met need not be paid for.
			aim = band{min(aim.lo, value), max(aim.hi, value)}
		}
		sk.values, sk.bands = append(sk.values, value), append(sk.bands, aim)
	}
	steers := func(v int) bool { return r.vars[v].smooth() && s[v] != nil }
	for v, slopes := range s {
		variable := &r.vars[v]
		if fine && !variable.smooth() && (variable.knob < 0 || slices.ContainsFunc(r.varsOf[variable.class], steers)) {
			continue
		}
		l := lever{v: v, slopes: slopes, position: variable.position(r.at[v]), dearness: 1}
		for k, slope := range slopes {
			l.stiffness += p.weights[r.reach[v].goals[k]] * slope * slope
		}
		room := min(reach, 2*reach*max(math.Abs(variable.value(r.at[v]))/variable.width, 0.02))
		if variable.smooth() || variable.stat == Armour || variable.stat == Delay {
			room = reach
		}
		l.room = band{max(variable.position(0), l.position-room), min(variable.position(variable.size-1), l.position+room)}
		if variable.toll > 0 && r.at[v] == variable.home {
			l.dearness = 4
		}
		if l.stiffness > 0 {
			sk.levers = append(sk.levers, l)
		}
	}
	return sk
}

// solve minimises half the weighted squares of the misses, plus price times the
// distance, by coordinate descent. A high price at first picks the levers that
// do most for their distance.
func (sk *sketch) solve(price float64) work {
	perSweep := work(1)
	for _, l := range sk.levers {
		perSweep += work(len(l.slopes) + 2)
	}
	sweeps := max(minSweeps, min(sketchWork/perSweep, maxSweeps))
	for sweep := range sweeps {
		sk.sweep(sk.levers, price*math.Pow(30, max(0, 1-1.5*float64(sweep)/float64(sweeps))))
	}
	return sweeps * perSweep
}

func (sk *sketch) sweep(levers []lever, price float64) {
	for i := range levers {
		l, push := &levers[i], 0.0
		for k, g := range sk.reach[l.v].goals {
			if x, b := sk.values[g], sk.bands[g]; x < b.lo {
				push += sk.weights[g] * l.slopes[k] * (b.lo - x)
			} else if x > b.hi {
				push += sk.weights[g] * l.slopes[k] * (b.hi - x)
			}
		}
		to := l.position + push/l.stiffness
		to = math.Copysign(max(0, math.Abs(to)-price*l.dearness/l.stiffness), to)
		sk.shift(l, max(l.room.lo, min(to, l.room.hi)))
	}
}

func (sk *sketch) shift(l *lever, to float64) {
	if to == l.position {
		return
	}
	for k, g := range sk.reach[l.v].goals {
		sk.values[g] += l.slopes[k] * (to - l.position)
	}
	l.position = to
}

// round puts the levers on their grids, those with the coarsest steps first, so
// that the finer ones can make up for them.
func (sk *sketch) round(price float64) (at []int) {
	coarseness := func(l lever) float64 { return math.Sqrt(l.stiffness) * sk.vars[l.v].step / sk.vars[l.v].width }
	slices.SortStableFunc(sk.levers, func(a, b lever) int { return cmp.Compare(coarseness(b), coarseness(a)) })
	at = slices.Clone(sk.at)
	for i := range sk.levers {
		l := &sk.levers[i]
		variable := &sk.vars[l.v]
		at[l.v] = variable.indexAt(l.position)
		sk.shift(l, variable.position(at[l.v]))
		if i%(1+len(sk.levers)/32) == 0 {
			sk.sweep(sk.levers[i+1:], price)
			sk.sweep(sk.levers[i+1:], price)
		}
	}
	return at
}
