package balance

import (
	"math"
	"slices"
)

// A repair moves one variable at a time, which is slow when many must move
// together. A leap moves them all at once: it measures how each goal responds to
// each variable, finds the cheapest changes that would meet the goals if those
// responses were straight lines, and corrects for their not being so.

const (
	surveyWork  = 300 * millisec // about the most for one survey
	corrections = 4
)

// survey holds each variable's slopes at some roster: for each goal that it
// reaches, the change of the straightened value per unit of distance. A
// variable that was not measured has none.
type survey [][]float64

// straighten maps a goal's value to a scale on which it responds about linearly.
func (m *model) straighten(g *goal, x float64) float64 {
	const margin = 1e-3
	switch m.terms[g.from].measure {
	case Seconds:
		return 5 * math.Log(max(margin, min(x, 1e9)))
	case HPLeft:
		x = (x + 1) / 2
	}
	x = max(margin, min(x, 1-margin))
	return math.Log(x / (1 - x))
}

// newSurvey measures as many variables as it can afford.
func newSurvey(c *crew, p *repairer, r *roster) (survey, work) {
	chosen := p.worthMeasuring(r)
	probes := make([]int, len(chosen))
	for i, v := range chosen {
		probes[i] = p.probe(&r.vars[v], r.at[v])
	}
	s := make(survey, len(r.vars))
	done := c.each(len(chosen), func(j *judge, i int) { s[chosen[i]] = r.slopes(j, chosen[i], probes[i]) })
	return s, done
}

// worthMeasuring picks a smooth variable of each class that is much to blame, and
// then, while work is left, variables that have moved, the rest of those
// classes' variables, and any others.
func (p *repairer) worthMeasuring(r *roster) (chosen []int) {
	blame := make([]float64, len(r.Units))
	for class, goals := range r.goalsOf {
		for _, g := range goals {
			blame[class] += r.miss(g) * r.involvement(&variable{class: class}, &r.goals[g])
		}
	}
	much := slices.Max(blame) / 8
	if r.met() { // Then it is for the distance that classes are to blame.
		for _, v := range r.moved() {
			blame[r.vars[v].class] = 1
		}
	}
	var cost work
	fight, order := r.effortOfFight(), p.Perm(len(r.vars))
	take := func(wanted func(v *variable, at int) bool) {
		order = slices.DeleteFunc(order, func(v int) bool {
			taken := wanted(&r.vars[v], r.at[v])
			if taken {
				chosen, cost = append(chosen, v), cost+fight*work(len(r.reach[v].terms))
			}
			return taken
		})
	}
	steered := make([]bool, len(r.Units))
	take(func(v *variable, _ int) bool {
		wanted := v.smooth() && v.stat != CritChance && blame[v.class] > much && !steered[v.class]
		steered[v.class] = steered[v.class] || wanted
		return wanted
	})
	cost = 0
	take(func(v *variable, at int) bool { return cost < surveyWork && at != v.home })
	take(func(v *variable, _ int) bool { return cost < surveyWork && (v.bonus >= 0 || blame[v.class] > much) })
	take(func(*variable, int) bool { return cost < surveyWork })
	return chosen
}

// smooth reports whether the variable moves the odds without jumps, as chances do.
func (v *variable) smooth() bool {
	return v.knob >= 0 && traits[v.stat].smooth
}

// probe picks a value at which to measure a slope: far enough to average over a
// jump or two in the hits to kill.
func (p *repairer) probe(v *variable, at int) int {
	span := (0.1 + 0.1*p.Float64()) * min(v.width, max(math.Abs(v.value(at)), v.width/50))
	if v.smooth() {
		span = min(0.04, span)
	}
	steps := max(1, int(span/v.step))
	if at+steps >= v.size || at >= steps && p.IntN(2) == 0 {
		steps = -steps
	}
	return v.clamp(at + steps)
}

func (r *roster) slopes(j *judge, v, probe int) []float64 {
	variable, trial := &r.vars[v], r.clone()
	trial.move(j, v, probe)
	run := variable.position(probe) - variable.position(r.at[v])
	var slopes []float64
	for _, index := range r.reach[v].goals {
		g := &r.goals[index]
		slope := (r.straighten(g, trial.values[index]) - r.straighten(g, r.values[index])) / run
		if math.IsNaN(slope) {
			return nil
		}
		slopes = append(slopes, slope)
	}
	return slopes
}

// position is the signed distance of an index from today's value.
func (g *grid) position(i int) float64 { return (g.value(i) - g.current) / g.width }

// indexAt returns the index whose position is nearest.
func (g *grid) indexAt(position float64) int {
	i := g.clamp(firstTrue(0, g.size-1, func(i int) bool { return g.position(i) >= position }))
	if i > 0 && position-g.position(i-1) < g.position(i)-position {
		i--
	}
	return i
}

// leap returns the best roster that a few steps along the slopes lead to.
// Boldness, from 0 to 1, sets their length.
func (p *repairer) leap(r *roster, s survey, boldness float64) *roster {
	reach, price := 0.03*math.Pow(20, boldness), 0.01*math.Pow(30, p.Float64())
	inset := 0.1 + 0.5*p.Float64()
	var best *roster
	for step := range corrections {
		// Stats that jump settle first, and leave the last word to the smooth ones.
		sk := p.newSketch(r, s, reach, inset, step >= corrections/2)
		p.work += sk.solve(price)
		r = r.clone()
		r.moveTo(p.judge, sk.round(price))
		if best == nil || p.compare(r, best) < 0 {
			best = r
		}
		if reach /= 2; r.met() || p.ctx.Err() != nil {
			break
		}
	}
	return best
}
