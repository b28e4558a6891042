package game

import (
	"context"
	"errors"

	"ballast/app/project"
	"ballast/solver/balance"
)

// Check is how the roster does on one target.
type Check struct {
	Target project.Target
	balance.Verdict
	// OutOfTime says that the verdict is unknown for want of time, and not because a fight is too large.
	OutOfTime bool
}

// Checks judges each target whose classes are in play. If ctx ends first, they
// come with its error, and those that there was no time for are unknown.
func (a *Arena) Checks(ctx context.Context) ([]Check, error) {
	p := a.problem()
	verdicts, err := p.Check(ctx, a.engine)
	checks := make([]Check, len(verdicts))
	for i, v := range verdicts {
		checks[i] = Check{Target: p.targets[i], Verdict: v, OutOfTime: v.Unknown() && err != nil}
	}
	return checks, err
}

// HasTargets reports whether any target is between classes in play.
func (a *Arena) HasTargets() bool { return len(a.problem().Targets) > 0 }

// QuickFix looks briefly for one change that meets every target. It returns nil if it
// finds none, which includes limits that reach past what can be worked out.
func (a *Arena) QuickFix(ctx context.Context) *Patch {
	p := a.problem()
	change, found, err := balance.QuickFix(ctx, p.Problem, a.engine)
	if err != nil || !found {
		return nil
	}
	return new(p.patch([]balance.Change{change}))
}

// isFault is true of any error but running out of time.
func isFault(err error) bool { return err != nil && !errors.Is(err, context.DeadlineExceeded) }
