package balance

import (
	"math"
	"slices"
)

const (
	tasksPerRound = 8              // fixed, so that the answer does not depend on the cores
	roundWork     = 128 * millisec // allowed to the branches of one round; most need far less
	maxBatch      = 32             // branches in one task
)

// tree is the complete search. It has a trunk for each setting of the bonuses,
// and on each trunk a branch for each design of one class, cheapest first. A
// branch gets a small allowance of work, and if that is not enough it waits its
// turn for four times as much. So no hopeless corner can hold up the rest.
// Branches that got deep on little work are the first to be taken up again.
type tree struct {
	*layout
	rounds     int
	trunks     int // settings of the bonuses that have been begun
	trunk      *trunk
	unfinished []branch
	allowance  work // of a new branch or trunk
	findings
	closed float64 // the share of the whole tree that is finished
}

// trunk is a descent with the bonuses set and all classes placed that have no choice.
type trunk struct {
	*descent
	class  int
	fresh  queue
	others float64 // the least cost of all but that class
	share  float64 // of the whole tree, for each branch
}

type branch struct {
	*trunk
	choice    design
	allowance work
	retries   int
	promise   int // the depth that it reached, less its retries
}

func newTree(l *layout) *tree {
	if l.beside != nil { // A branch is one shortest path, which is of no use half done.
		return &tree{layout: l, allowance: roundWork * work(len(l.ranked))}
	}
	return &tree{layout: l, allowance: max(millisec/2, 1000*l.fightWork)}
}

// newCountingTree visits every roster, so it has no need of allowances.
func newCountingTree(l *layout) *tree {
	l.counterLinks, l.counterAverages = l.link(l.counters)
	return &tree{layout: l, allowance: math.MaxInt64 / 8, findings: findings{counting: true}}
}

// exhausted reports whether no branch is left.
func (t *tree) exhausted() bool {
	return t.trunks == len(t.bonuses) && t.trunk == nil && len(t.unfinished) == 0
}

// round searches some branches for rosters that cost less than bound.
func (t *tree) round(c *crew, bound float64) work {
	if t.trunk == nil && t.trunks < len(t.bonuses) {
		return c.alone(func(j *judge) { t.plant(j, bound) })
	}
	batches := t.deal(bound)
	found := make([]findings, len(batches))
	left := make([][]branch, len(batches))
	done := c.each(len(batches), func(j *judge, i int) { found[i], left[i] = climb(j, batches[i], bound) })
	for i := range batches {
		t.add(found[i])
		t.unfinished = append(t.unfinished, left[i]...)
		t.closed += shareOf(batches[i]) - shareOf(left[i])
	}
	return done
}

// deal shares out the next branches among the tasks of a round.
func (t *tree) deal(bound float64) [][]branch {
	batches := make([][]branch, tasksPerRound)
	t.rounds++
	slices.SortStableFunc(t.unfinished, func(a, b branch) int { return b.promise - a.promise })
	var allowed work
	for i := 0; i < tasksPerRound*maxBatch && (i%tasksPerRound > 0 || allowed < roundWork || t.counting); i++ {
		b, ok := t.nextBranch(bound)
		if !ok {
			break
		}
		batches[i%tasksPerRound] = append(batches[i%tasksPerRound], b)
		allowed += min(b.allowance, roundWork)
	}
	return batches
}

func shareOf(branches []branch) (sum float64) {
	for _, b := range branches {
		sum += b.share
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
	for (retry || t.trunks == len(t.bonuses)) && len(t.unfinished) > 0 {
		b := t.unfinished[0]
		if t.unfinished = t.unfinished[1:]; b.others+b.choice.cost < bound {
			return b, true
		}
	}
	return branch{}, false
}

// climb searches branches, and returns those that need more work.
func climb(j *judge, branches []branch, bound float64) (found findings, left []branch) {
	var d *descent
	for i, b := range branches {
		if i == 0 || b.trunk != branches[i-1].trunk {
			d = b.fork(j, bound)
		}
		d.deadline, d.deepest = j.work+b.allowance, 0
		if !d.try(b.class, b.choice) {
			b.allowance = 4 * min(b.allowance, math.MaxInt64/32)
			b.retries++
			b.promise = d.deepest - b.retries
			left = append(left, b)
		}
		found.add(d.findings)
		bound, d.findings = d.bound, findings{counting: d.counting}
	}
	return found, left
}

func (f *findings) add(more findings) {
	f.solutions += more.solutions
	f.trueCycles += more.trueCycles
	if more.best != nil && (f.best == nil || more.bestCost < f.bestCost-tie) {
		f.best, f.bestCost = more.best, more.bestCost
	}
}

// plant begins the next trunk. If that takes too much work, it is tried again
// in a later round with more.
func (t *tree) plant(j *judge, bound float64) {
	setting := t.bonuses[t.trunks]
	if setting.cost >= bound {
		t.trunks = len(t.bonuses)
		return
	}
	d := t.start(setting, bound).fork(j, bound)
	d.deadline = j.work + 4*t.allowance
	k := d.trunk()
	if d.outOfWork() {
		t.add(findings{best: d.best, bestCost: d.bestCost})
		t.allowance = 4 * min(t.allowance, math.MaxInt64/32)
		return
	}
	t.add(d.findings)
	t.trunks++
	if t.trunk = k; k == nil {
		t.closed += 1 / float64(len(t.bonuses))
	}
}

// trunk places the classes that have no choice. It returns nil if that leaves
// nothing to branch on.
func (d *descent) trunk() *trunk {
	for alive := d.floor() < d.bound; alive; {
		if len(d.open) == 1 {
			d.finish(d.open[0])
			break
		}
		class, others := d.choose()
		dom, c := d.domains[class], d.catalogues[class]
		if dom.size > 1 {
			k := &trunk{descent: d, class: class, others: others, share: 1 / float64(dom.size) / float64(len(d.bonuses))}
			k.fresh.fill(c, dom.spans)
			return k
		}
		alive = dom.size == 1 && d.place(class, c.cheapest(dom.spans[0]))
	}
	return nil
}

// start returns a descent with the bonuses set and nothing placed.
func (t *tree) start(setting shape, bound float64) *descent {
	n := len(t.Units)
	d := &descent{
		layout: t.layout, line: t.today(), spent: setting.cost, open: slices.Clone(t.ranked),
		domains: make([]domain, n), designs: make([]design, n), findings: findings{counting: t.counting},
	}
	for k, v := range t.bonusVars {
		d.line.set(v, setting.at[k])
	}
	for _, v := range t.vars {
		if v.knob >= 0 && t.catalogues[v.class] == nil {
			d.spent += v.cost(v.home)
		}
	}
	for _, class := range t.ranked {
		d.domains[class].hold(t.catalogues[class], t.catalogues[class].everything(bound-d.spent))
	}
	if t.table != nil {
		d.hits = make([][]int32, n*n)
		for i, k := range t.links {
			if k != nil {
				d.hits[i] = t.table.hits(d.line.multiplier(i/n, i%n))
			}
		}
	}
	return d
}
