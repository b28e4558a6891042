package balance

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// walk is the local search. In each round, several tasks disturb the same
// roster and repair it, and every result that helps is kept.
//
// Until the goals are met, those that stay missed grow heavier, which gets the
// walk out of dead ends and evens out the misses. From then on it only accepts
// rosters that meet them at no more cost.
type walk struct {
	here    *roster
	weights []float64 // by goal
	rounds  uint64
	stint   work // a task makes attempts until it has done this much
	leaping bool // or else making attempts; it changes when the walk is stuck
	stuck   bool // the last round barely helped
}

func newWalk(start *roster) *walk {
	stint := min(4*millisec, 16*plainWork*work(len(start.vars)*len(start.goals)))
	return &walk{here: start, stint: stint, leaping: true, weights: slices.Repeat([]float64{1}, len(start.goals))}
}

func (w *walk) repairer(j *judge, task int) *repairer {
	return &repairer{judge: j, Rand: rand.New(rand.NewPCG(w.rounds, uint64(task))), weights: w.weights, barred: -1}
}

// round returns the best rosters that it came across.
func (w *walk) round(c *crew) (found []*roster, done work) {
	w.rounds++
	ends, found := make([]*roster, tasksPerRound), make([]*roster, tasksPerRound)
	task := w.attempts
	if w.leaping {
		var s survey
		s, done = newSurvey(c, w.repairer(nil, -1), w.here)
		task = func(p *repairer) (end, best *roster) { return w.leap(p, s) }
	}
	done += c.each(tasksPerRound, func(j *judge, i int) { ends[i], found[i] = task(w.repairer(j, i)) })
	done += c.alone(func(j *judge) { w.merge(w.repairer(j, tasksPerRound), ends) })
	return append(found, w.here), done
}

// leap is a task that leaps, and mends what that leaves missed if it is little.
func (w *walk) leap(p *repairer, s survey) (end, best *roster) {
	end = p.leap(w.here, s)
	bound := math.Inf(1)
	if w.here.met() {
		bound = w.here.cost()
	}
	if len(end.missed()) <= repairSteps && end.cost() < 1.1*bound {
		end = p.repair(end, 1.1*bound)
	}
	return end, end
}

// attempts is a task that disturbs and repairs. It returns where it ended, and
// the best roster on the way.
func (w *walk) attempts(p *repairer) (end, best *roster) {
	end, best = w.here, w.here
	for start := p.work; p.work-start < w.stint && p.ctx.Err() == nil; {
		p.work += plainWork + work(len(end.goals)+len(end.at))
		r, bound := end.clone(), math.Inf(1)
		p.barred, p.price = -1, 0
		switch {
		case end.met():
			bound = end.cost() + tie
			p.price = 0.1 * firmness * p.Float64() / (1 + end.vars[0].toll)
			p.unpick(r)
		case w.stuck && p.IntN(4) > 0:
			p.kick(r)
		default:
			p.price = 0.1 * firmness * p.Float64() / (1 + end.vars[0].toll)
		}
		if r = p.repair(r, bound); r.beats(best) {
			best = r
		}
		if p.compare(r, end) <= 0 {
			end = r
		}
	}
	return end, best
}

// compare puts rosters that meet the goals first, by cost, and the rest by energy.
func (p *repairer) compare(a, b *roster) int {
	switch metA, metB := a.met(), b.met(); {
	case metA && metB:
		return cmp.Compare(a.cost(), b.cost())
	case metA:
		return -1
	case metB:
		return 1
	}
	return cmp.Compare(p.energy(a), p.energy(b))
}

// merge moves to the best of the tasks' results, and adds the changes of the
// others where that is better still, as it often is in a large roster.
func (w *walk) merge(p *repairer, ends []*roster) {
	p.price = 0.01 * firmness / (1 + w.here.vars[0].toll)
	slices.SortStableFunc(ends, p.compare)
	start, merged := w.here, ends[0]
	for _, end := range ends[1:] {
		if p.compare(end, start) >= 0 {
			break
		}
		at := slices.Clone(merged.at)
		for v := range at {
			if end.at[v] != start.at[v] {
				at[v] = end.at[v]
			}
		}
		both := merged.clone()
		if both.moveTo(p.judge, at); p.compare(both, merged) < 0 {
			merged = both
		}
	}
	w.stuck = p.energy(merged) > 0.8*p.energy(start)
	if merged.met() {
		w.stuck = start.met() && merged.cost() > 0.98*start.cost()
	}
	if p.compare(merged, start) <= 0 {
		w.here = merged
	}
	if w.stuck {
		w.leaping = !w.leaping
		w.reweigh()
	}
}

func (w *walk) reweigh() {
	worst := w.here.worstMiss()
	for g := range w.weights {
		w.weights[g] = 0.9*w.weights[g] + 0.1
		if worst > 0 {
			w.weights[g] += math.Pow(w.here.miss(g)/worst, 2)
		}
	}
}

// unpick takes back some of a roster's changes, so that a repair may find a
// cheaper way to the same end.
func (p *repairer) unpick(r *roster) {
	moved := r.moved()
	if len(moved) == 0 {
		return
	}
	v := moved[p.IntN(len(moved))]
	at, home := slices.Clone(r.at), r.vars[v].home
	kin := []int{v}
	if r.vars[v].knob >= 0 {
		kin = r.varsOf[r.vars[v].class]
	}
	switch p.IntN(5) {
	case 0: // Do without it.
		at[v], p.barred = home, v
	case 1: // Make do with less of it.
		at[v], p.barred = home+int(float64(at[v]-home)*p.Float64()), v
	case 2: // Start its class again, from a nudge to any stat.
		for _, k := range kin {
			at[k] = r.vars[k].home
		}
		p.barred = kin[p.IntN(len(kin))]
		at[p.barred] = p.nudge(&r.vars[p.barred], at[p.barred], r.vars[v].distance(r.at[v]))
	case 3: // Start two classes again.
		other := &r.vars[moved[p.IntN(len(moved))]]
		for _, k := range moved {
			if slices.Contains(kin, k) || r.vars[k].class == other.class {
				at[k] = r.vars[k].home
			}
		}
	default: // Let something else give way.
		at[v] = home + int(float64(at[v]-home)*p.Float64())
		k := p.neighbour(r, v)
		at[k], p.barred = p.nudge(&r.vars[k], at[k], r.vars[v].distance(r.at[v])/2), k
	}
	r.moveTo(p.judge, at)
}

// neighbour picks a variable of v's class, or of a class that it fights.
func (p *repairer) neighbour(r *roster, v int) int {
	terms := r.reach[v].terms
	if len(terms) == 0 {
		return v
	}
	t := r.terms[terms[p.IntN(len(terms))]]
	vars := slices.Concat(r.varsOf[t.a], r.varsOf[t.b], r.bonusVars)
	return vars[p.IntN(len(vars))]
}

// kick throws a stat or two of a class that is to blame far off, so that a
// repair may find it another shape.
func (p *repairer) kick(r *roster) {
	culprits := p.culprits(r, r.missed())
	if len(culprits) == 0 {
		return
	}
	at := slices.Clone(r.at)
	reach := p.Float64()
	for _, v := range culprits[:1+p.IntN(max(1, len(culprits)-1))] {
		at[v], p.barred = p.nudge(&r.vars[v], at[v], reach), v
	}
	r.moveTo(p.judge, at)
}

// nudge returns an index at least one step from at, and at most about a
// distance of reach.
func (p *repairer) nudge(v *variable, at int, reach float64) int {
	steps := 1 + int(p.Float64()*min(reach, 1)*float64(v.size))
	if at == v.size-1 || at > 0 && p.IntN(2) == 0 {
		steps = -steps
	}
	return v.clamp(at + steps)
}
