// Package shootout is the game model of a duel: a design's duel as the solver takes it, its best
// play, its flaws, and its enemies. It words and draws nothing.
package shootout

import (
	"errors"
	"fmt"
	"reflect"

	"ballast/app/project"
	"ballast/solver/duel"
)

// Duel is a duel that is ready to be solved. It never changes.
type Duel struct {
	project.Duel
	Duellists duel.Duel
	Rules     duel.Rules
}

// New checks a valid duel for the conflicts that its values can have.
func New(d project.Duel) (Duel, error) {
	if d.NeedsSeconds() {
		return Duel{}, fmt.Errorf("duel %q has reload times or enemies, which are in seconds; set how many seconds it lasts", d.Name)
	}
	ready := Duel{Duel: d}.Heard(d.Noisy)
	for side, s := range d.Sides {
		ready.Duellists[side] = duel.Duellist{Accuracy: s.Accuracy(), Bullets: int(s.Bullets), Reload: s.Reload / d.Length()}
	}
	return ready, ready.blame(ready.Rules.CheckSize(ready.Duellists))
}

// Heard returns the same duel with its misses heard, or not. That may be too large to solve.
func (d Duel) Heard(noisy bool) Duel {
	d.Noisy = noisy
	d.Rules = duel.Rules{Clock: duel.Clock{Ticks: int(d.Ticks), Volley: d.Volley && !noisy}, Noisy: noisy}
	return d
}

// ReloadTicks returns the least number of ticks from one of a side's shots to the next.
func (d Duel) ReloadTicks(side duel.Side) int { return d.Rules.Clock.ReloadTicks(d.Duellists[side]) }

// AccuracyOn returns the chance that a shot fired on a tick hits.
func (d Duel) AccuracyOn(side duel.Side, tick int) float64 {
	return d.Duellists[side].Accuracy(d.Rules.Clock.Time(tick))
}

// Quick reports whether [Duel.Solve] takes no more than a few tenths of a second.
func (d Duel) Quick() bool {
	work := d.Rules.Work(d.Duellists)
	if d.Noisy {
		return work <= 300_000
	}
	rowsPerTick := d.Sides[duel.A].Bullets + 2*d.Sides[duel.B].Bullets + 2
	return d.Ticks*rowsPerTick*rowsPerTick <= 50_000 && work <= 3e7
}

// Alike reports whether two duels differ in nothing that bears on their best play.
func Alike(a, b project.Duel) bool {
	a.Name, a.Sides[duel.A].Name, a.Sides[duel.B].Name = b.Name, b.Sides[duel.A].Name, b.Sides[duel.B].Name
	a.Player, a.Enemies = b.Player, b.Enemies
	return reflect.DeepEqual(a, b)
}

// blame names the duel in a solver's error.
func (d Duel) blame(err error) error {
	// Validation has tried each formula at many times, but it can still fail on a tick that falls between them.
	if bad, ok := errors.AsType[*duel.AccuracyError](err); ok {
		return fmt.Errorf("duel %q: %s’s accuracy has no value at t = %.4g", d.Name, d.SideName(bad.Side), bad.WorstTime)
	}
	if _, ok := errors.AsType[*duel.SizeError](err); ok {
		return fmt.Errorf("duel %q: %w; let the game decide on every second or third frame, and count those as the ticks", d.Name, err)
	}
	return err
}
