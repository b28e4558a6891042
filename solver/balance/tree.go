package balance

import (
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

const (
	roundWork = 128 * tune.Millisecond // allowed to the branches of one round; most need far less
	maxBatch  = 32                     // branches in one task
)

// tree is the complete search. It has a trunk for each setting of the shared
// variables, and on each trunk a branch for each design of one class, cheapest first.
// A branch gets a small allowance of work, and if that is not enough it waits its
// turn for four times as much. So no hopeless corner can hold up the rest.
// Branches that got deep on little work are the first to be taken up again.
type tree struct {
	layout     *layout
	rounds     int
	trunks     int // settings that have been begun
	trunk      *trunk
	unfinished []branch
	allowance  tune.Work // of a new branch or trunk
	found      findings
	closed     float64 // the share of the whole tree that is finished
}

// trunk is a backtracker with the shared variables set and all classes placed that have no choice.
type trunk struct {
	state  *backtracker
	class  int
	fresh  queue
	others float64 // the least cost of all but that class
	share  float64 // of the whole tree, for each branch
}

type branch struct {
	trunk     *trunk
	choice    design
	allowance tune.Work
	retries   int
	promise   int // the depth that it reached, less its retries
}

func newTree(l *layout) *tree {
	if l.beside != nil { // A branch is one shortest path, which is of no use half done.
		return &tree{layout: l, allowance: roundWork * tune.Work(len(l.ranked))}
	}
	return &tree{layout: l, allowance: max(tune.Millisecond/2, 1000*l.fightWork)}
}

// newCountingTree visits every roster, so it has no need of allowances.
func newCountingTree(l *layout) *tree {
	l.counterLinks, l.counterAverages = l.link(l.model.counters)
	return &tree{layout: l, allowance: math.MaxInt64 / 8, found: findings{counting: true}}
}

// exhausted reports whether no branch is left.
func (t *tree) exhausted() bool {
	return t.trunks == len(t.layout.settings) && t.trunk == nil && len(t.unfinished) == 0
}

// round searches some branches for rosters that cost less than bound.
func (t *tree) round(pool *tune.Pool, bound float64) tune.Work {
	if t.trunk == nil && t.trunks < len(t.layout.settings) {
		return pool.Alone(func(e *tune.Evaluator) { t.beginTrunk(e, bound) })
	}
	batches := t.deal(bound)
	found := make([]findings, len(batches))
	left := make([][]branch, len(batches))
	done := pool.Each(len(batches), func(e *tune.Evaluator, i int) {
		found[i], left[i] = searchBranches(e, batches[i], bound)
	})
	for i := range batches {
		t.found.add(found[i])
		t.unfinished = append(t.unfinished, left[i]...)
		t.closed += shareOf(batches[i]) - shareOf(left[i])
	}
	return done
}

// deal shares out the next branches among the tasks of a round.
func (t *tree) deal(bound float64) [][]branch {
	batches := make([][]branch, tune.TasksPerRound)
	t.rounds++
	slices.SortStableFunc(t.unfinished, func(a, b branch) int { return b.promise - a.promise })
	var allowed tune.Work
	for i := range tune.TasksPerRound * maxBatch {
		if i%tune.TasksPerRound == 0 && allowed >= roundWork && !t.found.counting {
			break
		}
		b, ok := t.nextBranch(bound)
		if !ok {
			break
		}
		batches[i%tune.TasksPerRound] = append(batches[i%tune.TasksPerRound], b)
		allowed += min(b.allowance, roundWork)
	}
	return batches
}

func shareOf(branches []branch) (sum float64) {
	for _, b := range branches {
		sum += b.trunk.share
	}
	return sum
}

// nextBranch drops the branches that cost too much. While there are new ones, a
// round in three is for the unfinished, if there are enough to choose from.
func (t *tree) nextBranch(bound float64) (branch, bool) {
	retry := t.rounds%3 == 0 && len(t.unfinished) > 4*maxBatch
	if k := t.trunk; k != nil && !retry {
		if choice, ok := k.fresh.next(bound - k.others); ok {
			return branch{trunk: k, choice: choice, allowance: t.allowance}, true
		}
		t.trunk = nil
	}
	for (retry || t.trunks == len(t.layout.settings)) && len(t.unfinished) > 0 {
		b := t.unfinished[0]
		t.unfinished = t.unfinished[1:]
		if b.trunk.others+b.choice.cost < bound {
			return b, true
		}
	}
	return branch{}, false
}

// searchBranches searches branches, and returns those that need more work.
func searchBranches(e *tune.Evaluator, branches []branch, bound float64) (found findings, left []branch) {
	var d *backtracker
	for i, b := range branches {
		if i == 0 || b.trunk != branches[i-1].trunk {
			d = b.trunk.state.fork(e, bound)
		}
		d.deadline, d.deepest = e.Work+b.allowance, 0
		if !d.try(b.trunk.class, b.choice) {
			b.allowance = 4 * min(b.allowance, math.MaxInt64/32)
			b.retries++
			b.promise = d.deepest - b.retries
			left = append(left, b)
		}
		found.add(d.found)
		bound, d.found = d.bound, findings{counting: d.found.counting}
	}
	return found, left
}

func (f *findings) add(more findings) {
	f.solutions += more.solutions
	f.trueCycles += more.trueCycles
	if more.best != nil && (f.best == nil || more.bestCost < f.bestCost-tune.Tie) {
		f.best, f.bestCost = more.best, more.bestCost
	}
}

// beginTrunk begins the next trunk. If that takes too much work, it is tried again
// in a later round with more.
func (t *tree) beginTrunk(e *tune.Evaluator, bound float64) {
	setting := t.layout.settings[t.trunks]
	if setting.cost >= bound {
		t.trunks = len(t.layout.settings)
		return
	}
	d := t.start(setting, bound).fork(e, bound)
	d.deadline = e.Work + 4*t.allowance
	k := d.trunk()
	if d.outOfWork() {
		t.found.add(findings{best: d.found.best, bestCost: d.found.bestCost})
		t.allowance = 4 * min(t.allowance, math.MaxInt64/32)
		return
	}
	t.found.add(d.found)
	t.trunks++
	t.trunk = k
	if k == nil {
		t.closed += 1 / float64(len(t.layout.settings))
	}
}

// trunk places the classes that have no choice. It returns nil if that leaves
// nothing to branch on.
func (d *backtracker) trunk() *trunk {
	for alive := d.floor() < d.bound; alive; {
		if len(d.open) == 1 {
			d.finish(d.open[0])
			break
		}
		class, others := d.choose()
		dom, c := d.domains[class], d.layout.catalogues[class]
		if dom.size > 1 {
			share := 1 / float64(dom.size) / float64(len(d.layout.settings))
			k := &trunk{state: d, class: class, others: others, share: share}
			k.fresh.fill(c, dom.spans)
			return k
		}
		alive = dom.size == 1 && d.place(class, c.cheapest(dom.spans[0]))
	}
	return nil
}

// start returns a backtracker with the shared variables set and nothing placed.
func (t *tree) start(setting shape, bound float64) *backtracker {
	l, m := t.layout, t.layout.model
	n := len(m.Units)
	d := &backtracker{
		model: m, layout: l, point: m.tuning.Home(), spent: setting.cost, open: slices.Clone(l.ranked),
		domains: make([]domain, n), designs: make([]design, n), found: findings{counting: t.found.counting},
	}
	for k, v := range m.sharedVars {
		d.point[v] = setting.at[k]
	}
	for _, class := range l.ranked {
		d.domains[class].hold(l.catalogues[class], l.catalogues[class].everything(bound-d.spent))
	}
	if l.table != nil {
		values := m.valuesAt(d.point)
		d.hits = make([][]int32, n*n)
		for i, k := range l.links {
			if k != nil {
				d.hits[i] = l.table.hits(values.Bonus(i/n, i%n))
			}
		}
	}
	return d
}
