package balance

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"ballast/solver/combat"
)

// crew spreads work over all cores. A task's result must depend only on its
// number, never on which judge it was lent, so that any machine gives the same
// answer.
type crew struct {
	ctx    context.Context // when it ends, readings are NaN and tasks return early
	judges []*judge
	pulse  func() // is called every beat while the caller waits for tasks
}

// newCrew uses an engine of its own if it is given nil.
func newCrew(ctx context.Context, engine *combat.Engine) *crew {
	if engine == nil {
		engine = new(combat.Engine)
	}
	c := &crew{pulse: func() {}}
	for range runtime.GOMAXPROCS(0) {
		c.judges = append(c.judges, &judge{engine: engine})
	}
	c.stopWith(ctx)
	return c
}

func (c *crew) stopWith(ctx context.Context) {
	c.ctx = ctx
	for _, j := range c.judges {
		j.ctx = ctx
	}
}

func (c *crew) stopped() bool { return c.ctx.Err() != nil }

// each runs tasks 0 to n-1 and returns the work that they did. A task's panic
// is passed on to the caller's goroutine, where it can be recovered.
func (c *crew) each(n int, task func(j *judge, i int)) (done work) {
	var next atomic.Int64
	var wg sync.WaitGroup
	busy := c.judges[:min(n, len(c.judges))]
	panics := make([]any, len(busy))
	for k, j := range busy {
		j.work = 0
		wg.Go(func() {
			defer func() { panics[k] = recover() }()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				task(j, i)
			}
		})
	}
	c.await(&wg)
	for k, j := range busy {
		if panics[k] != nil {
			panic(panics[k])
		}
		done += j.work
	}
	return done
}

const beat = 100 * time.Millisecond

func (c *crew) await(tasks *sync.WaitGroup) {
	finished := make(chan struct{})
	go func() {
		tasks.Wait()
		close(finished)
	}()
	for {
		select {
		case <-finished:
			return
		case <-time.After(beat):
			c.pulse()
		}
	}
}

// alone runs one task and returns the work that it did.
func (c *crew) alone(task func(j *judge)) work {
	j := c.judges[0]
	j.work = 0
	task(j)
	return j.work
}

// readAll reads the first n terms of a line-up. A fight that is too large, or
// that there is no time left for, reads as NaN. Any other fault is an error.
func (c *crew) readAll(l lineUp, n int) (*roster, error) {
	const batch = 8
	r := &roster{l, make([]float64, n), make([]float64, len(l.goals))}
	errs := make([]error, (n+batch-1)/batch)
	c.each(len(errs), func(j *judge, i int) {
		for t := i * batch; t < min(n, (i+1)*batch) && errs[i] == nil; t++ {
			x, err := j.try(&l, l.terms[t])
			if err != nil && (errors.Is(err, combat.ErrTooLarge) || errors.Is(err, c.ctx.Err())) {
				x, err = math.NaN(), nil
			}
			r.readings[t], errs[i] = x, err
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	r.average()
	return r, nil
}

// readGoals reads the terms that a line-up's goals use.
func (c *crew) readGoals(l lineUp) (*roster, error) {
	return c.readAll(l, l.goalTerms())
}

// refusals counts the fights so far that the evaluator would not work out.
func (c *crew) refusals() (n int) {
	for _, j := range c.judges {
		n += j.refusals
	}
	return n
}
