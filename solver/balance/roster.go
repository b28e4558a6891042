package balance

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// roster is a candidate of the search, with the model that gives it a meaning.
type roster struct {
	*tune.Candidate
	model *model
}

// today reads the roster as it stands.
func (m *model) today(pool *tune.Pool) (roster, error) {
	c, err := pool.Today(m.tuning)
	return roster{c, m}, err
}

// movedTo returns a copy of the roster at another point.
func (r roster) movedTo(e *tune.Evaluator, point []int) roster {
	r.Candidate = r.Clone()
	r.MoveTo(e, point)
	return r
}

func (r roster) proposal() Proposal {
	p := Proposal{WorstMiss: r.WorstMiss()}
	for v, index := range r.Point {
		if distance := r.model.vars[v].Distance(index); distance > 0 {
			p.Changes = append(p.Changes, r.model.change(v, index))
			p.Distance += distance
		}
	}
	return p
}

// missedTargets lists the targets that are not met, worst first.
func (r roster) missedTargets() []int {
	missed := r.Missed()
	slices.SortStableFunc(missed, func(a, b int) int { return cmp.Compare(r.Miss(b), r.Miss(a)) })
	var targets []int
	listed := make([]bool, len(r.model.Targets))
	for _, g := range missed {
		if t := r.model.goals[g].target; t != noTarget && !listed[t] {
			targets, listed[t] = append(targets, t), true
		}
	}
	return targets
}

// unknownTargets lists the targets whose fights were not all worked out.
func (r roster) unknownTargets() []int {
	var unknown []int
	for target := range r.model.Targets {
		if math.IsNaN(r.Values[target]) {
			unknown = append(unknown, target)
		}
	}
	return unknown
}

// surelyMisses reports whether a goal is missed for some other reason than that it is unknown.
func (r roster) surelyMisses() bool {
	return slices.ContainsFunc(r.Missed(), func(goal int) bool { return !math.IsNaN(r.Values[goal]) })
}

// tolerances returns those with which the roster meets the targets, if any do.
func (r roster) tolerances() ([]float64, bool) {
	targets := r.model.Targets
	tolerances := make([]float64, len(targets))
	for i, t := range targets {
		tolerances[i] = t.Tolerance
	}
	for _, index := range r.Missed() {
		g := &r.model.goals[index]
		if g.counter || g.Firm || r.Miss(index) >= tune.FarMiss {
			return nil, false
		}
		aim := targets[g.target].aim()
		off := max(aim.Min-r.Values[index], r.Values[index]-aim.Max)
		off += searchErrors * targets[g.target].expectedError
		tolerances[g.target] = math.Ceil(off*1000-tune.Edge) / 1000
	}
	return tolerances, true
}
