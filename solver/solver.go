// Package solver holds the two things that all of Ballast's solvers share: the
// error for a number out of range, and the way that long work reports progress.
//
// The solvers are in the packages below this one. They know nothing of files,
// windows or charts, and return an error, never a panic, for bad input.
package solver

import "fmt"

// RangeError reports an input outside Min..Max, both included.
type RangeError struct {
	Field         string // in lower case, with underscores: "crit_chance"
	Got, Min, Max float64
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%s is %g, outside %g to %g", e.Field, e.Got, e.Min, e.Max)
}

// CheckRange returns a *RangeError unless lo ≤ got ≤ hi. NaN is in no range.
func CheckRange[N ~int | ~float64](field string, got, lo, hi N) error {
	if got >= lo && got <= hi {
		return nil
	}
	return &RangeError{Field: field, Got: float64(got), Min: float64(lo), Max: float64(hi)}
}

// Progress receives the share of the work that is done, from 0 to 1. It may be
// called often and from any goroutine. A nil Progress is valid.
type Progress func(done float64)

// Report passes done on, unless p is nil.
func (p Progress) Report(done float64) {
	if p != nil {
		p(done)
	}
}
