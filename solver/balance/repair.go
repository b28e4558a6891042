package balance

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	repairSteps   = 6             // classes tuned in one repair
	repairWork    = 30 * millisec // after which a repair tunes, or trims, no more
	tunedPerClass = 3             // variables tried in each
	firmness      = 0.04          // how much the least miss pulls, beside twice its size
)

// repairer changes a roster, a variable at a time, towards meeting its goals.
type repairer struct {
	*judge
	*rand.Rand
	weights []float64 // by goal
	price   float64   // of cost, in penalty
	barred  int       // a variable to leave alone, or -1
}

// penalty measures a roster's misses of some goals.
func (p *repairer) penalty(r *roster, goals ...int) float64 {
	sum := 0.0
	for _, g := range goals {
		miss := r.miss(g)
		sum += p.weights[g] * miss * (firmness + miss)
	}
	return sum
}

// energy is what a repair lowers.
func (p *repairer) energy(r *roster) float64 {
	sum := p.price * r.cost()
	for g := range r.goals {
		sum += p.penalty(r, g)
	}
	return sum
}

// repair returns r, or a copy, changed so that it meets its goals at less cost
// than bound, or failing that misses them by less.
func (p *repairer) repair(r *roster, bound float64) *roster {
	start := p.work
	for range repairSteps {
		missed := r.missed()
		if len(missed) == 0 || p.complete(r, missed, bound) || p.work-start > repairWork || p.ctx.Err() != nil {
			break
		}
		best, least := r, p.energy(r)
		for _, v := range p.culprits(r, missed) {
			if tuned := p.tune(r, v); p.energy(tuned) < least-tie {
				best, least = tuned, p.energy(tuned)
			}
			if p.work-start > repairWork {
				break
			}
		}
		if r = best; r.cost() > 1.5*bound {
			break
		}
	}
	if r.met() {
		p.trim(r)
	}
	return r
}

// complete makes the cheapest single change that meets every goal, if any does.
func (p *repairer) complete(r *roster, missed []int, bound float64) bool {
	best, bestAt, cost := -1, 0, r.cost()
	start := p.work
	for _, v := range p.shuffled(r.suspects(missed)) {
		if v == p.barred || p.work-start > repairWork/4 {
			continue
		}
		rest := cost - r.vars[v].cost(r.at[v])
		if at, ok := r.fix(p.judge, v, bound-rest, briefScan); ok {
			best, bestAt, bound = v, at, rest+r.vars[v].cost(at)-tie
		}
	}
	if best >= 0 {
		r.move(p.judge, best, bestAt)
	}
	return best >= 0
}

// trim takes each change back as far as the goals allow.
func (p *repairer) trim(r *roster) {
	start := p.work
	for _, v := range p.shuffled(r.moved()) {
		if p.work-start > repairWork {
			break
		}
		if at, ok := r.fix(p.judge, v, r.vars[v].cost(r.at[v])-tie, briefScan); ok {
			r.move(p.judge, v, at)
		}
	}
}

// culprits picks a class or a bonus, the likelier the more it is to blame for
// the misses, and returns a few of its variables.
func (p *repairer) culprits(r *roster, missed []int) []int {
	penalties := make([]float64, len(r.goals))
	for _, g := range missed {
		penalties[g] = p.penalty(r, g)
	}
	var chosen []int
	total := 0.0
	consider := func(vars []int) {
		blame := 0.0
		for _, g := range r.reach[vars[0]].goals {
			blame += penalties[g] * r.involvement(&r.vars[vars[0]], &r.goals[g])
		}
		if total += blame * blame; p.Float64()*total < blame*blame {
			chosen = vars
		}
	}
	for _, vars := range r.varsOf {
		if len(vars) > 0 {
			consider(vars)
		}
	}
	for i := range r.bonusVars {
		consider(r.bonusVars[i : i+1])
	}
	chosen = p.shuffled(slices.DeleteFunc(slices.Clone(chosen), func(v int) bool { return v == p.barred }))
	return chosen[:min(len(chosen), tunedPerClass)]
}

func (p *repairer) shuffled(vars []int) []int {
	p.Shuffle(len(vars), func(a, b int) { vars[a], vars[b] = vars[b], vars[a] })
	return vars
}

// involvement is about the share of a goal's terms that a variable touches,
// given that it touches some.
func (m *model) involvement(v *variable, g *goal) float64 {
	if v.knob >= 0 && v.class == m.terms[g.from].a {
		return 1
	}
	return 1 / float64(g.to-g.from)
}

// tune returns r with one variable moved to where the goals that want it higher
// and those that want it lower balance. Their net pull only falls as the
// variable rises, so galloping and bisection find the spot.
func (p *repairer) tune(r *roster, v int) *roster {
	variable, goals := &r.vars[v], r.reach[v].goals
	trial := r.clone()
	best, least := r, math.Inf(1)
	pull := func(at int) int {
		trial.move(p.judge, v, at)
		if energy := p.penalty(trial, goals...) + p.price*variable.cost(at); energy < least {
			if least = energy; at != r.at[v] {
				best = trial.clone()
			}
		}
		return p.pull(trial, v)
	}
	near := r.at[v]
	way := pull(near)
	if way == 0 {
		return r
	}
	far := near
	for stride := max(1, variable.size/16); ; stride *= 2 {
		if near, far = far, variable.clamp(far+way*stride); far == near {
			return best
		}
		if pull(far) != way {
			break
		}
	}
	for far != near+way {
		if mid := (near + far) / 2; pull(mid) == way {
			near = mid
		} else {
			far = mid
		}
	}
	return best
}

// pull says whether the missed goals want a variable higher (+1) or lower (-1).
// If they do not mind, it is drawn home.
func (p *repairer) pull(r *roster, v int) int {
	variable, sum := &r.vars[v], 0.0
	for _, index := range r.reach[v].goals {
		g := &r.goals[index]
		if miss := r.miss(index); miss > 0 && !math.IsNaN(r.values[index]) {
			way := -g.side(r.values[index]) * r.goalTrend(variable, g)
			sum += float64(way) * p.weights[index] * r.involvement(variable, g) * (firmness + 2*miss)
		}
	}
	if sum == 0 {
		sum = float64(variable.home - r.at[v])
	}
	return cmp.Compare(sum, 0)
}
