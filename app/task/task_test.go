package task

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

func newRunner() (runner *Runner, settle func()) {
	queue := &Queue{}
	runner = NewRunner(queue.Post)
	return runner, func() { queue.Settle(func() []*Runner { return []*Runner{runner} }) }
}

func gives(v int) func(context.Context) (int, error) {
	return func(context.Context) (int, error) { return v, nil }
}

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 0, ctx.Err()
}

func TestLatestSkipsWhatWasOvertaken(t *testing.T) {
	runner, settle := newRunner()
	var got []int
	latest := NewLatest(runner, func(v int, _ error) { got = append(got, v) })
	for v := range 5 {
		latest.Submit(gives(v))
	}
	if settle(); !slices.Equal(got, []int{0, 4}) || latest.Busy() {
		t.Errorf("%v was delivered", got)
	}
}

func TestLatestCancelsWhatKeepsItWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runner, settle := newRunner()
		var got []int
		latest := NewLatest(runner, func(v int, _ error) { got = append(got, v) })
		latest.Submit(untilCancelled)
		latest.Submit(gives(7))
		if settle(); !slices.Equal(got, []int{7}) {
			t.Errorf("%v was delivered", got)
		}
	})
}

func TestACancelledJobSaysNothing(t *testing.T) {
	runner, settle := newRunner()
	Job[int]{
		Work: func(ctx context.Context, progress func(float64)) (int, error) {
			progress(0.5)
			return untilCancelled(ctx)
		},
		Progress: func(float64) { t.Error("progress was shown") },
		Done:     func(int, error) { t.Error("a result was delivered") },
	}.Start(runner)()
	settle()
}

func TestAPanicBecomesAnError(t *testing.T) {
	runner, settle := newRunner()
	var got error
	Job[int]{
		Work: func(context.Context, func(float64)) (int, error) { panic("bad index") },
		Done: func(_ int, err error) { got = err },
	}.Start(runner)
	if settle(); got == nil || !strings.Contains(got.Error(), "bad index") {
		t.Errorf("the job ended with %v", got)
	}
}
