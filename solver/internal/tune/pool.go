package tune

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// TasksPerRound is how many tasks share the work of one round. It is fixed, so
// that no answer depends on the number of cores.
const TasksPerRound = 8

// heartbeat is how often a waiting Pool calls its OnWait.
const heartbeat = 100 * time.Millisecond

// Evaluator reads terms, and counts the work. It belongs to one goroutine.
type Evaluator struct {
	Work Work

	ctx      context.Context
	problem  *Problem // that the reader is for
	reader   Reader
	failures int
}

// NewEvaluator returns an Evaluator that stops when ctx ends.
func NewEvaluator(ctx context.Context) *Evaluator { return &Evaluator{ctx: ctx} }

// Stopped reports whether the context has ended, so that every reading is NaN.
func (e *Evaluator) Stopped() bool { return e.ctx.Err() != nil }

// Mean reads a goal's value afresh. It is NaN if a term cannot be worked out.
func (e *Evaluator) Mean(p *Problem, point []int, g *Goal) float64 {
	sum := 0.0
	for term := g.From; term < g.To; term++ {
		sum += e.read(p, point, term)
	}
	return sum / float64(g.Terms())
}

// read gives NaN for a term that cannot be worked out, and counts it as a failure.
func (e *Evaluator) read(p *Problem, point []int, term int) float64 {
	if !e.Stopped() {
		if x, err := e.try(p, point, term); err == nil && !math.IsNaN(x) {
			return x
		}
	}
	e.failures++
	return math.NaN()
}

func (e *Evaluator) try(p *Problem, point []int, term int) (float64, error) {
	if e.problem != p {
		e.problem, e.reader = p, p.Model.NewReader()
	}
	x, work, err := e.reader(e.ctx, point, term)
	e.Work += work
	return x, err
}

// Pool spreads tasks over all cores, with an Evaluator for each core. A task's
// result must depend only on its number, never on which Evaluator it is given.
type Pool struct {
	// OnWait, if set, is called ten times a second on the goroutine that is
	// waiting for tasks, so that it can report progress.
	OnWait func()

	evaluators []*Evaluator
}

// NewPool returns a pool whose tasks return early once ctx ends.
func NewPool(ctx context.Context) *Pool {
	p := &Pool{}
	for range runtime.GOMAXPROCS(0) {
		p.evaluators = append(p.evaluators, NewEvaluator(ctx))
	}
	return p
}

// ForShare returns a pool that also stops once a share of the time that p has left is gone.
// The caller must release it.
func (p *Pool) ForShare(share float64) (part *Pool, release func()) {
	ctx := p.evaluators[0].ctx
	deadline, ok := ctx.Deadline()
	if !ok {
		return p, func() {}
	}
	ctx, release = context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
	part = NewPool(ctx)
	part.OnWait = p.OnWait
	return part, release
}

// Stopped reports whether the context has ended.
func (p *Pool) Stopped() bool { return p.evaluators[0].Stopped() }

// Failures counts the readings so far that could not be worked out. A search
// during which the count rose has proved nothing.
func (p *Pool) Failures() (n int) {
	for _, e := range p.evaluators {
		n += e.failures
	}
	return n
}

// Each runs tasks 0 to n−1 and returns the work that they did. A task's panic
// is passed on to the caller's goroutine, where it can be recovered.
func (p *Pool) Each(n int, task func(e *Evaluator, i int)) (done Work) {
	var next atomic.Int64
	var tasks sync.WaitGroup
	busy := p.evaluators[:min(n, len(p.evaluators))]
	panics := make([]any, len(busy))
	for k, e := range busy {
		e.Work = 0
		tasks.Go(func() {
			defer func() { panics[k] = recover() }()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				task(e, i)
			}
		})
	}
	p.await(&tasks)
	for k, e := range busy {
		if panics[k] != nil {
			panic(panics[k])
		}
		done += e.Work
	}
	return done
}

func (p *Pool) await(tasks *sync.WaitGroup) {
	finished := make(chan struct{})
	go func() {
		tasks.Wait()
		close(finished)
	}()
	for {
		select {
		case <-finished:
			return
		case <-time.After(heartbeat):
			if p.OnWait != nil {
				p.OnWait()
			}
		}
	}
}

// Alone runs one task on the caller's goroutine, and returns the work that it did.
func (p *Pool) Alone(task func(e *Evaluator)) Work {
	e := p.evaluators[0]
	e.Work = 0
	task(e)
	return e.Work
}

// Today reads every term with today's values, and returns the model's first
// error if it has any. The model is asked even after the context has ended, as it
// may know some terms already. Those that it gives up on for that reason are NaN.
func (p *Pool) Today(problem *Problem) (*Candidate, error) {
	const batch = 8
	terms := problem.termCount()
	c := &Candidate{problem, problem.Home(), make([]float64, terms), make([]float64, len(problem.Goals))}
	errs := make([]error, (terms+batch-1)/batch)
	p.Each(len(errs), func(e *Evaluator, i int) {
		for term := i * batch; term < min(terms, (i+1)*batch) && errs[i] == nil; term++ {
			x, err := e.try(problem, c.Point, term)
			if err != nil && errors.Is(err, e.ctx.Err()) {
				x, err = math.NaN(), nil
			}
			c.readings[term], errs[i] = x, err
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	c.average()
	return c, nil
}
