package task

import "sync"

// Queue stands in for the window's thread where there is none, as under Fyne's
// test driver, which would run a posted function on the goroutine that posts it.
type Queue struct {
	mu     sync.Mutex
	posted []func()
}

// Post adds f to the queue. It is what [NewRunner] takes.
func (q *Queue) Post(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.posted = append(q.posted, f)
}

// Settle runs what is posted until all the runners' work, and the work that this
// starts in turn, has been delivered.
func (q *Queue) Settle(runners func() []*Runner) {
	for {
		for _, r := range runners() {
			r.Wait()
		}
		q.mu.Lock()
		posted := q.posted
		q.posted = nil
		q.mu.Unlock()
		if len(posted) == 0 {
			return
		}
		for _, f := range posted {
			f()
		}
	}
}
