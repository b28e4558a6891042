// Package tune is a local search: it moves variables along their grids, as
// little as it can, until every goal is met. It knows nothing of what they
// stand for. A [Model] turns the variables into numbers, called terms, and a
// [Goal] asks that the mean of some terms lie in a band.
//
// All searches are paced by counting [Work] and draw from fixed seeds, so they
// take the same course on any machine.
package tune

import (
	"context"
	"slices"
	"sync"
)

// Work counts effort in steps of about ten nanoseconds.
type Work int64

// Millisecond is about the work that one core does in that time.
const Millisecond Work = 100_000

// Model is what is being tuned. Its methods are called from several goroutines.
type Model interface {
	// NewReader returns a Reader for one goroutine, which may keep state in it.
	NewReader() Reader
	// Trend returns +1 if a term never falls as a variable rises, whatever the
	// other variables are, −1 if it never rises, and 0 if it does not move. If
	// that is not proved, the sign is a guess that only steers the search, and 0
	// means that the direction is unknown.
	Trend(variable, term int) (sign int, proved bool)
	// Inputs lists the variables that may alter a term.
	Inputs(term int) []int
}

// Reader works out one term at a point, which holds an index into each variable's
// grid. The work must depend only on the point and the term. A term that cannot
// be worked out is NaN or an error: it meets no goal, and nothing is proved from it.
type Reader func(ctx context.Context, point []int, term int) (float64, Work, error)

// Variable is a number that the search may move.
type Variable struct {
	Grid
	Reach Reach
	Toll  float64 // the cost of moving it at all
	// Group says which variables belong together, as the stats of one class do.
	// A Shared variable serves several groups, and is tuned by itself. Its Group
	// then only says with which others it is sometimes reset.
	Group  int
	Shared bool

	// The rest are hints, on which no proof depends.
	Smooth   bool // it moves the terms without jumps, as a chance does
	Fine     bool // it is smooth, and strong enough to be its group's fine adjustment
	Additive bool // a useful move is as large near 0 as anywhere, and not a share of its value
}

// Reach lists, in rising order, the terms and the goals that a variable may alter.
type Reach struct{ Terms, Goals []int }

// ReachOf returns the reach of a variable that may alter the terms for which alters is true.
func ReachOf(goals []Goal, alters func(term int) bool) Reach {
	var r Reach
	for i, g := range goals {
		before := len(r.Terms)
		for term := g.From; term < g.To; term++ {
			if alters(term) {
				r.Terms = append(r.Terms, term)
			}
		}
		if len(r.Terms) > before {
			r.Goals = append(r.Goals, i)
		}
	}
	return r
}

// termsOf returns the terms of one goal that are within reach.
func (r *Reach) termsOf(g *Goal) []int {
	from, _ := slices.BinarySearch(r.Terms, g.From)
	count, _ := slices.BinarySearch(r.Terms[from:], g.To)
	return r.Terms[from : from+count]
}

// Cost is what the search minimises: the distance of index i, plus the toll for a change.
func (v *Variable) Cost(i int) float64 {
	if d := v.Distance(i); d > 0 {
		return d + v.Toll
	}
	return 0
}

// CheaperThan returns the range of indices that cost less than bound, which may be empty.
func (v *Variable) CheaperThan(bound float64) (lo, hi int) {
	lo = FirstTrue(0, v.Home, func(i int) bool { return v.Cost(i) < bound })
	hi = FirstTrue(v.Home, v.Size-1, func(i int) bool { return v.Cost(i) >= bound }) - 1
	return lo, hi
}

// Problem is variables, goals and the model that joins them. Pass it through
// [NewProblem], and do not change it afterwards.
type Problem struct {
	Model     Model
	Variables []Variable
	// Goals use the terms from 0 up, in order, with none shared or left out.
	Goals []Goal
	// GroupGoals lists, for each group, the goals that its variables may alter.
	// There must be at least one group.
	GroupGoals [][]int
	ReadWork   Work // what one reading is expected to take
	Jumpy      bool // the terms move in large jumps, so that slopes say little
	// NewEstimator returns an Estimator for one goroutine. It is nil if the model has none.
	NewEstimator func() Estimator

	allTerms []int
	members  [][]int  // by group: its variables, less the shared ones
	shared   []int    // the variables that are shared
	trends   []trends // by variable
}

// NewProblem prepares a problem for searching.
func NewProblem(p Problem) *Problem {
	p.members, p.trends = make([][]int, len(p.GroupGoals)), make([]trends, len(p.Variables))
	for v := range p.Variables {
		if variable := &p.Variables[v]; variable.Shared {
			p.shared = append(p.shared, v)
		} else {
			p.members[variable.Group] = append(p.members[variable.Group], v)
		}
	}
	for term := range p.termCount() {
		p.allTerms = append(p.allTerms, term)
	}
	return &p
}

// Home returns the point at which every variable has today's value.
func (p *Problem) Home() []int {
	point := make([]int, len(p.Variables))
	for v := range point {
		point[v] = p.Variables[v].Home
	}
	return point
}

// cost is the sum of the variables' costs at a point.
func (p *Problem) cost(point []int) float64 {
	sum := 0.0
	for v, i := range point {
		sum += p.Variables[v].Cost(i)
	}
	return sum
}

// termCount is the number of terms that the goals use.
func (p *Problem) termCount() int {
	if len(p.Goals) == 0 {
		return 0
	}
	return p.Goals[len(p.Goals)-1].To
}

// involvement is about the share of a goal's terms that a variable alters,
// given that it alters some.
func (p *Problem) involvement(v, goal int) float64 {
	variable, g := &p.Variables[v], &p.Goals[goal]
	if variable.Shared {
		return 1 / float64(g.Terms())
	}
	return g.shareOf(variable.Group)
}

// trends is what the model says of one variable, summed up by goal. It is
// filled in when first wanted.
type trends struct {
	once     sync.Once
	signs    []int8 // for each goal within reach
	monotone bool   // every sign is proved
	unknown  bool   // for some goal there is not even a guess
}

func (p *Problem) trendsOf(v int) *trends {
	t := &p.trends[v]
	t.once.Do(func() { p.fillTrends(v, t) })
	return t
}

func (p *Problem) fillTrends(v int, t *trends) {
	reach := &p.Variables[v].Reach
	t.monotone = true
	for _, goal := range reach.Goals {
		sum, rises, falls, proved := 0, false, false, true
		for _, term := range reach.termsOf(&p.Goals[goal]) {
			sign, certain := p.Model.Trend(v, term)
			sum += sign
			rises, falls, proved = rises || sign > 0, falls || sign < 0, proved && certain
		}
		proved = proved && (!rises || !falls)
		t.signs = append(t.signs, int8(max(-1, min(sum, 1))))
		t.monotone = t.monotone && proved
		t.unknown = t.unknown || sum == 0 && !proved
	}
}

// Monotone reports whether it is proved that every goal moves only one way along
// a variable's grid. No proof may rely on the direction of any other variable.
func (p *Problem) Monotone(v int) bool { return p.trendsOf(v).monotone }

// Direction is +1 if a goal's value rises with a variable, −1 if it falls, and
// otherwise 0. It is only a guess unless the variable is [Problem.Monotone].
func (p *Problem) Direction(v, goal int) int {
	k, reached := slices.BinarySearch(p.Variables[v].Reach.Goals, goal)
	if !reached {
		return 0
	}
	return int(p.trendsOf(v).signs[k])
}
