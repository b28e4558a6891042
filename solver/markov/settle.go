package markov

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// settledShare is how much of the chance that enters a loop of states may be left going round in it.
	settledShare = 1e-14
	// maxEliminated is the most states that are solved for directly, which takes a square table of them.
	maxEliminated = 1500
)

// settle moves all chance on to states that are absorbing, endless or unexplored. It takes the
// strongly connected components in an order in which chance never comes back to an earlier one.
func (c *Chain) settle(ctx context.Context) error {
	members, sizes := c.components()
	c.moves += 4 * len(c.targets)
	place := make([]int32, len(c.nodes)) // in the component at hand, from 1
	for _, size := range slices.Backward(sizes) {
		component := members[len(members)-int(size):]
		members = members[:len(members)-int(size)]
		slices.Reverse(component)
		for i, state := range component {
			place[state] = int32(i + 1)
		}
		if err := c.drain(ctx, component, place); err != nil {
			return err
		}
		for _, state := range component {
			place[state] = 0
		}
	}
	return nil
}

// components is Tarjan's algorithm on the transient states, without recursion. It returns the
// members of each component one after another. A component comes before any that leads to it, and
// within it the states come in the order in which the search left them.
func (c *Chain) components() (members, sizes []int32) {
	type frame struct{ state, transition, found, leftBefore int32 }
	const done = 1<<31 - 1
	lowest := make([]int32, len(c.nodes)) // the earliest find that a state is known to reach; 0 before it is found
	members = make([]int32, 0, len(c.nodes))
	var path []frame
	var left []int32 // states that the search has left, whose component is not yet complete
	finds := int32(0)
	enter := func(state int32) {
		finds++
		lowest[state] = finds
		path = append(path, frame{state, c.nodes[state].first, finds, int32(len(left))})
	}
	for root := range int32(len(c.nodes)) {
		if lowest[root] == 0 && c.nodes[root].kind == transient {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.transition < c.nodes[top.state].end {
				switch to := c.targets[top.transition]; {
				case lowest[to] != 0:
					lowest[top.state] = min(lowest[top.state], lowest[to])
					top.transition++
				case c.nodes[to].kind == transient:
					enter(to)
				default:
					lowest[to] = done
				}
				continue
			}
			left = append(left, top.state)
			if lowest[top.state] == top.found {
				component := left[top.leftBefore:]
				for _, state := range component {
					lowest[state] = done
				}
				members, sizes = append(members, component...), append(sizes, int32(len(component)))
				left = left[:top.leftBefore]
			}
			path = path[:len(path)-1]
		}
	}
	return members, sizes
}

// drain moves the chance out of one component. It sweeps through the states until that has cost
// as much as solving for them directly would, and then does so.
func (c *Chain) drain(ctx context.Context, component, place []int32) error {
	inside, outside := c.sortTransitions(component, place)
	switch {
	case inside == 0:
		c.move(component[0])
		return nil
	case outside == 0:
		for _, state := range component {
			c.nodes[state].kind = endless
		}
		return nil
	}
	size, sweep := len(component), inside+len(component)
	direct := size * size * size / 16
	enough := max(c.waitingIn(component)*settledShare, faint)

	// The sweeps follow only the transitions that stay inside. What leaves is sent on once, when the visits are known.
	c.visits = zeroed(c.visits, size)
	for spent := 0; c.waitingIn(component) > enough; spent += sweep {
		if size <= maxEliminated && spent+sweep > direct {
			c.eliminate(component, place)
			c.moves += direct
			break
		}
		if err := c.countMoves(ctx, sweep); err != nil {
			return err
		}
		for i, state := range component {
			n := &c.nodes[state]
			moving := n.waiting
			n.waiting = 0
			c.visits[i] += moving
			c.spread(moving, n.first, n.leaving)
		}
	}
	for i, state := range component {
		n := &c.nodes[state]
		n.visits += c.visits[i]
		c.spread(c.visits[i], n.leaving, n.end)
	}
	return c.countMoves(ctx, outside)
}

// sortTransitions puts first those of each state that stay in its component, and counts both kinds.
func (c *Chain) sortTransitions(component, place []int32) (inside, outside int) {
	for _, state := range component {
		n := &c.nodes[state]
		n.leaving = n.first
		for t := n.first; t < n.end; t++ {
			if place[c.targets[t]] != 0 {
				c.targets[t], c.targets[n.leaving] = c.targets[n.leaving], c.targets[t]
				c.chances[t], c.chances[n.leaving] = c.chances[n.leaving], c.chances[t]
				n.leaving++
			}
		}
		inside += int(n.leaving - n.first)
		outside += int(n.end - n.leaving)
	}
	return inside, outside
}

func (c *Chain) waitingIn(component []int32) (chance float64) {
	for _, state := range component {
		chance += c.nodes[state].waiting
	}
	return chance
}

func (c *Chain) countMoves(ctx context.Context, moves int) error {
	if c.moves += moves; c.moves/movesPerTransition > c.limits.Transitions {
		return ErrTooLarge
	}
	return ctx.Err()
}

// eliminate adds the visits that are still to come to each state of a component, by the state reduction of Grassmann,
// Taksar and Heyman. Unlike an LU solve it never subtracts, so it stays exact however rare the way out is.
func (c *Chain) eliminate(component, place []int32) {
	size := len(component)
	c.table = zeroed(c.table, (size+2)*size)
	row := func(i int) []float64 { return c.table[i*size : (i+1)*size] }
	leaves, visits := row(size), row(size+1)
	for i, state := range component {
		n := &c.nodes[state]
		visits[i] = n.waiting
		for t := n.first; t < n.end; t++ {
			if j := place[c.targets[t]]; j != 0 {
				row(i)[j-1] += c.chances[t]
			} else {
				leaves[i] += c.chances[t]
			}
		}
	}

	// Take out the states from the last, and send what would have entered each to where it leads.
	for k := size - 1; k >= 0; k-- {
		onward := row(k)[:k]
		escapes := leaves[k] + floats.Sum(onward)
		visits[k] /= escapes
		floats.AddScaled(visits[:k], visits[k], onward)
		for i := range k {
			if row(i)[k] != 0 {
				row(i)[k] /= escapes
				floats.AddScaled(row(i)[:k], row(i)[k], onward)
				leaves[i] += row(i)[k] * leaves[k]
			}
		}
	}

	// Put them back from the first. The visits to a state are then complete, and add to those of later ones.
	for k, state := range component {
		floats.AddScaled(visits[k+1:], visits[k], row(k)[k+1:])
		c.visits[k] += visits[k]
		c.nodes[state].waiting = 0
	}
}
