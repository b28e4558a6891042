package markov

import (
	"context"
	"errors"
	"iter"
	"slices"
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
	checkEvery         = 1 << 12 // transitions, between looks at the context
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
	runs    int // of the step
	moves   int // of chance along a transition
}

// Solve follows a process from a state, until all but [Unresolved] of its chance has ended or is known never to.
// States are built as they are met, so there may be infinitely many if the far ones are unlikely.
func Solve(ctx context.Context, process Process, start []float64, limits Limits) (*Chain, error) {
	c := &Chain{process: process, limits: limits, states: stateSet{width: len(start)}}
	c.states.number(start)
	c.nodes = append(make([]node, 0, blockSize), node{waiting: 1})
	for c.unexploredChance() > Unresolved {
		if err := c.explore(ctx); err != nil {
			return nil, err
		}
		if err := c.settle(ctx); err != nil {
			return nil, err
		}
	}
	return c, nil
}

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
		first, cells := len(c.targets), c.states.at(from)
		for more := true; more; more = luck.Next() {
			copy(scratch, cells)
			over, err := c.process.Step(scratch, &luck)
			if err != nil {
				return err
			}
			c.addTransition(scratch, over, luck.Weight())
			if err := c.countRun(ctx); err != nil {
				return err
			}
		}
		n := &c.nodes[from]
		n.first, n.end, n.kind = int32(first), int32(len(c.targets)), transient
		c.move(from)
	}
	return nil
}

func (c *Chain) addTransition(cells []float64, over bool, chance float64) {
	to, isNew := c.states.number(cells)
	if isNew {
		c.nodes = append(doubled(c.nodes), node{})
		if over {
			c.nodes[to].kind = absorbing
		}
	}
	c.targets, c.chances = append(doubled(c.targets), to), append(doubled(c.chances), chance)
}

// doubled makes room in a full slice. Append alone grows a long one by only a quarter, and so copies far more.
func doubled[T any](list []T) []T {
	if len(list) == cap(list) {
		return slices.Grow(list, max(len(list), blockSize))
	}
	return list
}

func (c *Chain) countRun(ctx context.Context) error {
	c.runs++
	switch {
	case c.runs > c.limits.Transitions || len(c.nodes)*c.states.width > c.limits.Cells:
		return ErrTooLarge
	case c.runs%checkEvery == 0:
		return ctx.Err()
	}
	return nil
}

// move passes on the chance that waits in a state.
func (c *Chain) move(from int32) {
	n := &c.nodes[from]
	moving := n.waiting
	n.waiting = 0
	n.visits += moving
	chances := c.chances[n.first:n.end]
	for i, to := range c.targets[n.first:n.end] {
		c.nodes[to].waiting += moving * chances[i]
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
