package markov

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
)

// Process is something that changes by chance, step by step. Its state is a list of numbers of a fixed length.
type Process interface {
	// Step moves a state on in place, and reports whether the process is then over. What it does must
	// depend on the state and the rolls alone. It puts the time that it took in the cell [Elapsed], and
	// time must pass on any way back to an earlier state.
	Step(state []float64, luck *Luck) (over bool, err error)
}

// Elapsed is the cell of a state that holds the time taken by the step that led to it.
const Elapsed = 0

// ErrTooLarge is the error for a chain that is past its [Limits].
var ErrTooLarge = errors.New("the chain has too many states")

// Limits bound the work and the memory of [Solve]. They are counts, so the answer is the same on any machine.
type Limits struct {
	Cells       int // the number of states, times the length of one
	Transitions int
}

const (
	// faint is the chance below which a state is not followed further.
	faint = 1e-19
	// Unresolved is the most chance that [Solve] leaves in states that it has not followed.
	Unresolved = 1e-12
	// movesPerTransition is how many times chance may be moved along a known transition, for each one that the limits allow.
	movesPerTransition = 200
	// earlyStates is the number of states at which a chain that is plainly too large is given up.
	earlyStates = 40_000
)

type stateKind uint8

const (
	unexplored stateKind = iota
	transient
	absorbing
	endless // in a set of states that the process never leaves
)

// isEnd reports whether the chance that reaches such a state stays there.
func (k stateKind) isEnd() bool { return k == absorbing || k == endless }

type node struct {
	first, end int32   // its transitions
	leaving    int32   // the first of them that leads out of its component, while that is drained
	waiting    float64 // the chance that has reached it and not yet moved on
	visits     float64 // the mean number of times that the process has left it
	kind       stateKind
}

// Chain is a process that has been solved.
type Chain struct {
	process Process
	limits  Limits
	states  stateSet
	nodes   []node
	// A transition leads to a state with a chance.
	targets []int32
	chances []float64
	runs    int // courses of the step that have been followed
	moves   int // of chance along a transition

	shortcuts shortcuts
	// The visits to the states of the component that is being drained, and the table in which they are solved for.
	visits, table []float64
}

// spareChains holds the memory of chains that have been released. Most are small, and making their lists anew takes a third of their time.
var spareChains = sync.Pool{New: func() any { return new(Chain) }}

// maxSpareCells is the size of the largest chain whose memory is kept.
const maxSpareCells = 1 << 20

// Release lets a later chain use this one's memory. Neither the chain nor the states of its ends may be used again.
func (c *Chain) Release() {
	c.process = nil
	if len(c.nodes)*c.states.width+len(c.targets)+cap(c.table) <= maxSpareCells {
		spareChains.Put(c)
	}
}

func (c *Chain) reset(process Process, start []float64, limits Limits) {
	c.process, c.limits, c.runs, c.moves = process, limits, 0, 0
	c.states.reset(len(start))
	c.states.number(start)
	c.nodes, c.targets, c.chances = append(c.nodes[:0], node{waiting: 1}), c.targets[:0], c.chances[:0]
	c.shortcuts.families.reset(len(start))
	c.shortcuts.known = c.shortcuts.known[:0]
}

// Solve follows a process from a state, until all but [Unresolved] of its chance has ended or is known never to.
// States are built as they are met, so there may be infinitely many if the far ones are unlikely.
func Solve(ctx context.Context, process Process, start []float64, limits Limits) (*Chain, error) {
	c := spareChains.Get().(*Chain) // The pool holds nothing else.
	c.reset(process, start, limits)
	for c.unexploredChance() > Unresolved {
		err := c.explore(ctx)
		if err == nil {
			err = c.settle(ctx)
		}
		if err != nil {
			c.Release()
			return nil, err
		}
	}
	return c, nil
}

// IsComplete reports whether every state was followed. If not, the process may have ends that are too rare to be listed.
func (c *Chain) IsComplete() bool { return c.unexploredChance() == 0 }

func (c *Chain) unexploredChance() (chance float64) {
	for i := range c.nodes {
		if c.nodes[i].kind == unexplored {
			chance += c.nodes[i].waiting
		}
	}
	return chance
}

// explore finds the transitions of every state that chance reaches, and moves the chance along them once.
func (c *Chain) explore(ctx context.Context) error {
	var luck Luck
	scratch := make([]float64, c.states.width)
	for from := int32(0); int(from) < len(c.nodes); from++ {
		if c.nodes[from].kind != unexplored || c.nodes[from].waiting < faint {
			continue
		}
		first, cells, known := len(c.targets), c.states.at(from), len(c.nodes)
		for more := true; more; more = luck.Next() {
			to, chance, err := c.follow(ctx, cells, scratch, &luck)
			if err != nil {
				return err
			}
			if last := len(c.targets) - 1; last >= first && c.targets[last] == to {
				c.chances[last] += chance
			} else {
				c.targets, c.chances = append(doubled(c.targets), to), append(doubled(c.chances), chance)
			}
			c.runs++
			if c.runs > c.limits.Transitions || len(c.nodes)*c.states.width > c.limits.Cells {
				return ErrTooLarge
			}
		}
		n := &c.nodes[from]
		n.first, n.end, n.kind = int32(first), int32(len(c.targets)), transient
		c.move(from)
		if known < earlyStates && len(c.nodes) >= earlyStates && c.isExploding() {
			return ErrTooLarge
		}
	}
	return nil
}

// isExploding reports whether the states still multiply with each step, although no course has yet come to an end.
// Such a chain would use up any limits long before it was solved.
func (c *Chain) isExploding() bool {
	waiting := 0
	for i := range c.nodes {
		n := &c.nodes[i]
		if n.kind.isEnd() {
			return false
		}
		if n.kind == unexplored && n.waiting >= faint {
			waiting++
		}
	}
	return 3*waiting > 2*len(c.nodes)
}

// follow returns the state to which luck's present course leads, and the chance of that course.
func (c *Chain) follow(ctx context.Context, from, scratch []float64, luck *Luck) (to int32, chance float64, err error) {
	known, chance := c.shortcuts.find(from, scratch, luck)
	if known != nil && known.to != 0 {
		return known.to, chance, nil
	}
	if err := ctx.Err(); err != nil { // One step of a large process can take long, so this is asked before each.
		return 0, 0, err
	}
	copy(scratch, from)
	over, err := c.process.Step(scratch, luck)
	if err != nil {
		return 0, 0, err
	}
	to, isNew := c.states.number(scratch)
	if isNew {
		c.nodes = append(doubled(c.nodes), node{})
		if over {
			c.nodes[to].kind = absorbing
		}
	}
	if known != nil {
		known.to = to
	}
	return to, luck.Weight(), nil
}

// doubled makes room in a full slice. Append alone grows a long one by only a quarter, and so copies far more.
func doubled[T any](list []T) []T {
	if len(list) == cap(list) {
		return slices.Grow(list, max(len(list), blockSize))
	}
	return list
}

// move passes on the chance that waits in a state.
func (c *Chain) move(from int32) {
	n := &c.nodes[from]
	moving := n.waiting
	n.waiting = 0
	n.visits += moving
	c.spread(moving, n.first, n.end)
}

// spread sends some chance along a range of transitions.
func (c *Chain) spread(chance float64, first, end int32) {
	nodes, chances := c.nodes, c.chances[first:end]
	for i, to := range c.targets[first:end] {
		nodes[to].waiting += chance * chances[i]
	}
}

// End is one way in which a process finishes.
type End struct {
	State  []float64 // must not be changed
	Chance float64
	// Endless says that the process goes on for ever. State is then one of those that it goes round.
	Endless bool
}

// Ends lists the ways in which the process finishes.
func (c *Chain) Ends() iter.Seq[End] {
	return func(yield func(End) bool) {
		for i, n := range c.nodes {
			if n.kind.isEnd() && n.waiting > 0 && !yield(End{c.states.at(int32(i)), n.waiting, n.kind == endless}) {
				return
			}
		}
	}
}

// MeanTime returns the mean time that the process takes. It has a meaning only if no end is endless.
func (c *Chain) MeanTime() (mean float64) {
	for i, n := range c.nodes {
		mean += (n.visits + n.waiting) * c.states.at(int32(i))[Elapsed]
	}
	return mean
}
