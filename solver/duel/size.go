package duel

import (
	"fmt"
	"sort"
)

// The most Work that is taken on. Only a duel with reload times can come to more.
const (
	maxSilentWork = 1e10
	maxNoisyWork  = 2e6
)

// SizeError says that reload times make a duel too large to solve on so many ticks.
type SizeError struct {
	MostTicks int // on which it can be solved
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("with these bullets and reload times, a duel can have at most %d ticks", e.MostTicks)
}

// Work measures what solving d on the rules' ticks takes. For a silent duel it is in proportion to
// the multiplications of one step of the search, and for a noisy one to the number of situations.
func (r Rules) Work(d Duel) float64 {
	ticks, a, b := float64(r.Clock.Ticks), float64(d[A].Bullets), float64(d[B].Bullets)
	reloadA, reloadB := float64(max(1, r.Clock.ReloadTicks(d[A]))), float64(max(1, r.Clock.ReloadTicks(d[B])))
	if r.Noisy {
		return ticks * (a + 1) * (b + 1) * (reloadA + reloadB - 1)
	}
	rowsPerTick := a + 2*b + 2
	band := rowsPerTick * max(reloadA, reloadB)
	return ticks * rowsPerTick * band * band
}

// CheckSize returns a *SizeError if d is too large to solve on the rules' ticks.
func (r Rules) CheckSize(d Duel) error {
	tooLarge := func(ticks int) bool {
		work := Rules{Clock{ticks, r.Clock.Volley}, r.Noisy}.Work(d)
		return work > maxSilentWork || r.Noisy && work > maxNoisyWork
	}
	if !tooLarge(r.Clock.Ticks) {
		return nil
	}
	return &SizeError{MostTicks: sort.Search(r.Clock.Ticks, tooLarge) - 1}
}
