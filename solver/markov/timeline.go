package markov

import (
	"cmp"
	"context"
	"slices"
)

// maxInstants is the most instants that [Chain.Timeline] goes through.
const maxInstants = 100_000

// arrival is some chance that reaches a state.
type arrival struct {
	state  int32
	chance float64
}

// instant holds all that arrives at one time.
type instant struct {
	time     float64
	arrivals []arrival
	chance   float64
}

// calendar holds the instants to come, the latest first.
type calendar []instant

func (c *calendar) add(time float64, a arrival) {
	i, found := slices.BinarySearchFunc(*c, time, func(known instant, time float64) int {
		if difference := known.time - time; max(difference, -difference) <= 1e-10*time {
			return 0
		}
		return cmp.Compare(time, known.time)
	})
	if !found {
		*c = slices.Insert(*c, i, instant{time: time})
	}
	(*c)[i].arrivals = append((*c)[i].arrivals, a)
	(*c)[i].chance += a.chance
}

func (c calendar) chance() (sum float64) {
	for _, at := range c {
		sum += at.chance
	}
	return sum
}

// Timeline follows the process through time. It calls visit for each instant at which anything may
// happen, with the ways in which the process may end then. It reports false if it reached its limit on
// work while more than [Unresolved] of the chance was still to end.
func (c *Chain) Timeline(ctx context.Context, visit func(time float64, ends []End)) (complete bool, err error) {
	future := calendar{{arrivals: []arrival{{0, 1}}, chance: 1}}
	waiting := make([]float64, len(c.nodes))
	elapsed := make([]float64, len(c.nodes))
	for i := range elapsed {
		elapsed[i] = c.states.at(int32(i))[Elapsed]
	}
	later := make([]float64, len(c.nodes)) // what leaves the present instant, by state
	var queue, leaving []int32
	var ends []End
	gather := func(chances []float64, list *[]int32, a arrival) {
		if chances[a.state] == 0 {
			*list = append(*list, a.state)
		}
		chances[a.state] += a.chance
	}
	moves := 0
	for instants := 0; future.chance() > Unresolved; instants++ {
		if ctx.Err() != nil || instants == maxInstants || moves > 20*c.limits.Transitions {
			return false, ctx.Err()
		}
		now := future[len(future)-1]
		future = future[:len(future)-1]
		queue, leaving, ends = queue[:0], leaving[:0], ends[:0]
		for _, a := range now.arrivals {
			gather(waiting, &queue, a)
		}
		for next := 0; next < len(queue); { // The queue grows as it is worked through.
			state := queue[next]
			next++
			n, chance := &c.nodes[state], waiting[state]
			waiting[state] = 0
			if n.kind.isEnd() {
				ends = append(ends, End{c.states.at(state), chance, n.kind == endless})
				continue
			}
			if chance < faint {
				continue
			}
			for t := n.first; t < n.end; t++ {
				if a := (arrival{c.targets[t], chance * c.chances[t]}); elapsed[a.state] == 0 {
					gather(waiting, &queue, a)
				} else {
					gather(later, &leaving, a)
				}
			}
			moves += int(n.end - n.first)
		}
		for _, state := range leaving {
			future.add(now.time+elapsed[state], arrival{state, later[state]})
			later[state] = 0
		}
		moves += len(future) + 8*len(leaving)
		visit(now.time, ends)
	}
	return true, nil
}
