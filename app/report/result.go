package report

import "math"

// With is a report together with the typed result that it puts into words.
//
// A command's result has JSON tags and is what --json prints, so rewording a heading breaks no
// script. A page's result is what its inputs need to know, and is never printed.
type With[T any] struct {
	Report
	Result T
}

// WithResult pairs a report with its result.
func WithResult[T any](r Report, result T) With[T] { return With[T]{r, result} }

// Printable is a [With] of any result, for the code that only encodes it.
type Printable interface {
	Parts() (words Report, result any)
}

// Parts implements [Printable].
func (w With[T]) Parts() (words Report, result any) { return w.Report, w.Result }

// OrNull returns v for a JSON field, or nil if v is not finite, which JSON cannot say.
func OrNull(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}
