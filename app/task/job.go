package task

import (
	"context"
	"sync/atomic"
	"time"
)

// progressEvery is the least time between two reports of progress.
const progressEvery = 100 * time.Millisecond

// Job is for whatever has a button: it reports progress and can be cancelled.
type Job[T any] struct {
	// Work may call progress, with 0 to 1, as often as it likes and from any goroutine.
	Work func(ctx context.Context, progress func(done float64)) (T, error)
	// Progress, if set, and Done run on the window's thread.
	Progress func(done float64)
	Done     func(T, error)
}

// Start begins the job. Once cancel has been called, on the window's thread,
// neither Progress nor Done is called again.
func (j Job[T]) Start(r *Runner) (cancel func()) {
	over := false
	var due atomic.Int64
	progress := func(done float64) {
		now, next := time.Now().UnixNano(), due.Load()
		if j.Progress == nil || now < next || !due.CompareAndSwap(next, now+int64(progressEvery)) {
			return
		}
		r.Post(func() {
			if !over {
				j.Progress(done)
			}
		})
	}
	stop := start(r, func(ctx context.Context) (T, error) { return j.Work(ctx, progress) }, func(result T, err error) {
		if !over {
			over = true
			j.Done(result, err)
		}
	})
	return func() {
		over = true
		stop()
	}
}
