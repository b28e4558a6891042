// Package task runs the work behind the window, and hands the results back to
// the window's thread.
package task

import (
	"context"
	"fmt"
	"sync"
)

// Runner starts background work and delivers its results.
type Runner struct {
	post    func(func())
	ctx     context.Context
	stop    context.CancelFunc
	working sync.WaitGroup
}

// NewRunner returns a runner that delivers through post, which must run a
// function on the window's thread, soon and in order: fyne.Do.
func NewRunner(post func(func())) *Runner {
	ctx, stop := context.WithCancel(context.Background())
	return &Runner{post: post, ctx: ctx, stop: stop}
}

// Post runs f on the window's thread, unless the runner has stopped by then.
func (r *Runner) Post(f func()) {
	r.post(func() {
		if r.ctx.Err() == nil {
			f()
		}
	})
}

// Stop cancels all work. Nothing is delivered afterwards.
func (r *Runner) Stop() { r.stop() }

// Wait returns when all work that was started has ended and posted its result.
func (r *Runner) Wait() { r.working.Wait() }

// start runs work on a goroutine of its own and posts done.
func start[T any](r *Runner, work func(context.Context) (T, error), done func(T, error)) context.CancelFunc {
	ctx, cancel := context.WithCancel(r.ctx)
	r.working.Go(func() {
		defer cancel()
		result, err := guarded(ctx, work)
		r.Post(func() { done(result, err) })
	})
	return cancel
}

// guarded turns a panic into an error, so that a fault in a solver cannot take
// the designer's unsaved work with it.
func guarded[T any](ctx context.Context, work func(context.Context) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work(ctx)
}
