package balance

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// walk is the local search. In each round, several tasks leap from the same
// roster, or disturb and repair it, and every result that helps is kept.
//
// Until the goals are met, those that stay missed grow heavier, which gets the
// walk out of dead ends and evens out the misses. From then on it only accepts
// rosters that meet them at no more cost.
type walk struct {
	here     *roster
	weights  []float64 // by goal
	rounds   uint64
	stint    work // a task makes attempts until it has done this much
	leaping  bool // or else making attempts
	leapDebt work // wasted on leaps, less that wasted on attempts
	stuck    bool // the last round of attempts barely helped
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
	start := w.here
	var ends []*roster
	if w.leaping {
		ends, done = w.leaps(c)
		found = slices.Clone(ends)
	} else {
		ends, found = make([]*roster, tasksPerRound), make([]*roster, tasksPerRound)
		done = c.each(tasksPerRound, func(j *judge, i int) { ends[i], found[i] = w.attempts(w.repairer(j, i)) })
	}
	p := w.repairer(nil, tasksPerRound)
	p.price = 0.01 * firmness / (1 + start.vars[0].toll)
	done += c.alone(func(j *judge) {
		p.judge = j
		w.here = p.merge(start, ends)
	})

	left := p.energy(w.here) / p.energy(start) // the share of the trouble that remains
	if w.here.met() && (!start.met() || w.here.cost() < 0.98*start.cost()) {
		left = 0
	}
	w.steer(left, done)
	return append(found, w.here), done
}

// steer keeps to a kind of round while it gains well, and otherwise turns to
// the kind that has wasted less work.
func (w *walk) steer(left float64, done work) {
	if !w.leaping {
		w.stuck = left > 0.95
	}
	if left < 0.8 {
		return
	}
	switch {
	case !w.leaping:
		w.leapDebt -= done
	case w.here.plain: // Its odds jump, so slopes say less.
		w.leapDebt += 4 * done
	default:
		w.leapDebt += done
	}
	w.leaping = w.leapDebt <= 0
	w.reweigh()
}

// leaps makes a survey and then leaps of several lengths, fewer if reading the
// roster is slow. What a leap leaves missed is repaired, if it is little.
func (w *walk) leaps(c *crew) (ends []*roster, done work) {
	s, done := newSurvey(c, w.repairer(nil, -1), w.here)
	reading := w.here.effortOfFight() * work(len(w.here.readings))
	ends = make([]*roster, max(2, min(surveyWork/2/reading, tasksPerRound)))
	bound := math.Inf(1)
	if w.here.met() {
		bound = 1.1 * w.here.cost() // Trimming may bring it under.
	}
	return ends, done + c.each(len(ends), func(j *judge, i int) {
		p := w.repairer(j, i)
		ends[i] = p.leap(w.here, s, (float64(i)+p.Float64())/float64(len(ends)))
		if len(ends[i].missed()) <= repairSteps && ends[i].cost() < bound {
			ends[i] = p.repair(ends[i], bound)
		}
	})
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

// merge returns the best of some rosters that came from start, with the changes
// of the others added where that is better still, as it often is in a large roster.
func (p *repairer) merge(start *roster, ends []*roster) *roster {
	slices.SortStableFunc(ends, p.compare)
	merged := ends[0]
	if p.compare(merged, start) > 0 {
		return start
	}
	for _, end := range ends[1:] {
		at, differences := slices.Clone(merged.at), 0
		for v := range at {
			if end.at[v] != start.at[v] {
				at[v], differences = end.at[v], differences+1
			}
		}
		if differences > 2*repairSteps || p.compare(end, start) >= 0 {
			continue
		}
		both := merged.clone()
		if both.moveTo(p.judge, at); p.compare(both, merged) < 0 {
			merged = both
		}
	}
	return merged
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
