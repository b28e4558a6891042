package task

import (
	"context"
	"errors"
	"time"
)

// patience is how long a running request may keep a newer one waiting.
// Cancelling on every move would mean that a drag never draws.
const patience = 250 * time.Millisecond

// Latest is for whatever follows a slider: one request runs, one waits, and a
// new one replaces the one waiting. Its methods are for the window's thread.
type Latest[T any] struct {
	runner  *Runner
	deliver func(T, error)
	waiting func(context.Context) (T, error)
	cancel  context.CancelFunc // of the running request; nil if none runs
	started time.Time
}

// NewLatest returns a Latest that hands each result to deliver, in order.
// A request that was cancelled delivers nothing.
func NewLatest[T any](r *Runner, deliver func(T, error)) *Latest[T] {
	return &Latest[T]{runner: r, deliver: deliver}
}

// Submit asks for work to be done.
func (l *Latest[T]) Submit(work func(context.Context) (T, error)) {
	first := l.waiting == nil
	l.waiting = work
	switch {
	case l.cancel == nil:
		l.next()
	case first:
		time.AfterFunc(patience-time.Since(l.started), l.cancel)
	}
}

// Busy reports whether a newer result is still to come.
func (l *Latest[T]) Busy() bool { return l.cancel != nil }

// Cancel drops the waiting request and cancels the running one.
func (l *Latest[T]) Cancel() {
	l.waiting = nil
	if l.cancel != nil {
		l.cancel()
	}
}

func (l *Latest[T]) next() {
	work := l.waiting
	l.waiting, l.cancel = nil, nil
	if work == nil {
		return
	}
	l.started = time.Now()
	l.cancel = start(l.runner, work, func(result T, err error) {
		l.next()
		if !errors.Is(err, context.Canceled) {
			l.deliver(result, err)
		}
	})
}
