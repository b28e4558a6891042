package balance

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

const (
	gapSuspects = 3                      // of the strongest classes, and of the weakest
	gapWork     = 400 * tune.Millisecond // for one pair
	widestReach = 400                    // percent
	leastShare  = 0.05                   // of today's value, to which widened limits go down
)

// gap is two targets on averages that are proved not to be met together: high's value cannot come
// down far enough with low's up far enough.
type gap struct{ high, low int }

// suspectedGaps pairs the averages that a roster misses worst on either side.
func (r roster) suspectedGaps() []gap {
	var highs, lows []int
	for _, target := range r.missedTargets() {
		switch g := &r.model.goals[target]; {
		case g.Terms() < 2:
		case r.Values[target] > g.Hi && len(highs) < gapSuspects:
			highs = append(highs, target)
		case r.Values[target] < g.Lo && len(lows) < gapSuspects:
			lows = append(lows, target)
		}
	}
	var suspects []gap
	for _, high := range highs {
		for _, low := range lows {
			a, b := r.model.Targets[high], r.model.Targets[low]
			if a.Class != b.Class && a.Measure == b.Measure {
				suspects = append(suspects, gap{high, low})
			}
		}
	}
	return suspects
}

// firstProved returns the first of some gaps for which a proof is found.
func (m *model) firstProved(pool *tune.Pool, suspects []gap) (gap, bool) {
	for batch := range slices.Chunk(suspects, gapSuspects) {
		proved := make([]bool, len(batch))
		pool.Each(len(batch), func(e *tune.Evaluator, i int) { proved[i] = m.proves(e, batch[i]) })
		if i := slices.Index(proved, true); i >= 0 {
			return batch[i], true
		}
	}
	return gap{}, false
}

// proves couples the two classes' fights against each opponent, and looks for the proof.
func (m *model) proves(e *tune.Evaluator, g gap) bool {
	couples := slices.Repeat([]tune.Couple{{High: tune.NoTerm, Low: tune.NoTerm}}, len(m.Units))
	for term := m.goals[g.high].From; term < m.goals[g.high].To; term++ {
		couples[m.terms[term].b].High = term
	}
	for term := m.goals[g.low].From; term < m.goals[g.low].To; term++ {
		couples[m.terms[term].b].Low = term
	}
	couples = slices.DeleteFunc(couples, func(c tune.Couple) bool { return c.High == tune.NoTerm && c.Low == tune.NoTerm })
	return tune.Apart(e, m.tuning, g.high, g.low, couples, gapWork)
}

// measureGap names a gap's classes, and finds by bisection how far the limits may widen with some gap left.
func (s *session) measureGap(g gap) *Gap {
	p := s.main.model.Problem
	found := &Gap{Strong: p.Targets[g.high].Class, Weak: p.Targets[g.low].Class}
	if measure := p.Targets[g.high].Measure; measure == Seconds || measure == Attacks {
		found.Strong, found.Weak = found.Weak, found.Strong
	}
	suspects := s.main.start.suspectedGaps()
	falls := func(percent int) bool {
		s.tick()
		_, stands := newModel(p.reaching(float64(percent)/100), Nearest, s.Engine).firstProved(s.pool, suspects)
		return !stands
	}
	if percent := tune.FirstTrue(1, widestReach, falls); percent <= widestReach && !s.pool.Stopped() {
		found.Reach = float64(percent) / 100
	}
	return found
}

// reaching returns p with the limits of every free knob widened to at least a share of today's
// value either way, as far as the stat can go. The steps stay where they were.
func (p Problem) reaching(share float64) Problem {
	p.Knobs = slices.Clone(p.Knobs)
	for i, k := range p.Knobs {
		if !k.free() {
			continue
		}
		seen := p.stats().Of(Number{ClassStat, k.Class, k.Stat}) - k.Offset
		ends := []float64{k.Offset + seen*max(1-share, leastShare), k.Offset + seen*(1+share)}
		wider := k
		wider.Limits.Max = max(k.Limits.Max, k.Stat.nearest(slices.Max(ends)))
		if below := k.Limits.Min - slices.Min(ends); below > 0 {
			step := cmp.Or(k.Limits.Step, below)
			wider.Limits.Min = math.Round((k.Limits.Min-step*math.Floor(below/step+tune.Edge))*1e9) / 1e9
		}
		if p.checkKnob(wider) == nil {
			p.Knobs[i] = wider
		}
	}
	return p
}

// reachOf returns the least whole percent, as a share, at which [Problem.reaching] allows some changes.
func (p Problem) reachOf(changes []Change) (reach float64) {
	for _, c := range changes {
		if l := p.limitsOf(c); c.Knob >= 0 && (c.To < l.Min || c.To > l.Max) {
			reach = max(reach, math.Abs((c.To-c.From)/(c.From-p.Knobs[c.Knob].Offset)))
		}
	}
	return math.Ceil(100*reach-tune.Edge) / 100
}
