// Package parallel shares numbered pieces of work among the cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for 0 to count-1 on all cores. Calls start in order, and none
// starts after a failure or once ctx ends, so the error is always the same one:
// the context's, or else that of the lowest number. A panic is passed on to the
// caller's goroutine, where it can be recovered.
func For(ctx context.Context, count int, work func(i int) error) error {
	errs, panics := make([]error, count), make([]any, min(count, runtime.GOMAXPROCS(0)))
	var next atomic.Int64
	var workers sync.WaitGroup
	for worker := range panics {
		workers.Go(func() {
			defer func() {
				panics[worker] = recover()
				next.Store(int64(count)) // Whatever ends one worker ends the rest.
			}()
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				if errs[i] = work(i); errs[i] != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	if cause := cmp.Or(panics...); cause != nil {
		panic(cause)
	}
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
