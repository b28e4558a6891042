package game

import (
	"context"
	"errors"

	"ballast/app/project"
	"ballast/solver/balance"
	"ballast/solver/combat"
)

// Check is how the roster does on one target. For a target that asks for several things, the
// figures are those of the worst: see [balance.Verdict].
type Check struct {
	Target project.Target
	balance.Verdict
	// OutOfTime says that the verdict is unknown for want of time, and not because a fight is too large.
	OutOfTime bool
	// Clock is what the game's time is counted in.
	Clock project.Clock

	names []string // of the classes in play
}

// Checks judges each target whose classes are in play. If ctx ends first, they
// come with its error, and those that there was no time for are unknown.
func (a *Arena) Checks(ctx context.Context) ([]Check, error) {
	p, names := a.problem(), a.Names()
	verdicts, err := p.Check(ctx, a.engine)
	err = a.withPairNamed(ctx, err)
	checks := make([]Check, len(verdicts))
	for i, v := range verdicts {
		if p.targets[i].Measure == project.Win && v.Error > 0 {
			v.Actual = combat.Uncertain(v.Actual)
		}
		checks[i] = Check{
			Target:    p.targets[i],
			Verdict:   v,
			OutOfTime: v.Unknown() && err != nil,
			Clock:     a.design.Rules.Clock,
			names:     names,
		}
	}
	return checks, err
}

// Fails reports whether the target is missed, and is more than a wish.
func (c Check) Fails() bool { return !c.Met && !c.Target.IfPossible }

// Unit is the unit in which the result is shown.
func (c Check) Unit() project.Unit { return c.Target.Measure.Shown(c.Clock) }

// Tally counts the things that the target asks for, and those of them that are met.
func (c Check) Tally() (met, total int) {
	for _, part := range c.Parts {
		if part.Met {
			met++
		}
	}
	return met, len(c.Parts)
}

// Range returns the least and the greatest result among the things that the target asks for.
func (c Check) Range() (least, most float64) {
	least, most = c.Actual, c.Actual
	for _, part := range c.Parts {
		least, most = min(least, part.Actual), max(most, part.Actual)
	}
	return least, most
}

// Mean returns the mean of those results.
func (c Check) Mean() (mean float64) {
	for _, part := range c.Parts {
		mean += part.Actual / float64(len(c.Parts))
	}
	return mean
}

// Split returns a check for each thing that the target asks for. Each has a target
// of its own, about one class, with one value of each variable.
func (c Check) Split() []Check {
	parts := make([]Check, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = c.narrowed(part)
	}
	return parts
}

// WorstPart returns the one of [Check.Split] that the check's figures are about.
func (c Check) WorstPart() Check { return c.narrowed(c.Verdict) }

func (c Check) narrowed(v balance.Verdict) Check {
	c.Target = narrowed(c.Target, v.Worst, c.names)
	v.Parts = nil
	c.Verdict, c.OutOfTime = v, c.OutOfTime && v.Unknown()
	c.Parts = []balance.Verdict{v}
	return c
}

// narrowed returns a target that asks for just one part of t. names are those of the classes in play.
func narrowed(t project.Target, part balance.Part, names []string) project.Target {
	if part.Class != balance.Everyone {
		t.Class, t.Group = names[part.Class], ""
	}
	if part.Against != balance.Everyone {
		t.SetOpponent(project.Side{Class: names[part.Against]})
	}
	settings := t.At.All()
	for i := range settings {
		settings[i].Values = part.At[i : i+1]
	}
	t.At = project.NewSettings(settings...)
	return t
}

// HasTargets reports whether any target is between classes in play.
func (a *Arena) HasTargets() bool { return len(a.problem().Targets) > 0 }

// QuickFix looks briefly for one change that meets every target. It returns nil if it
// finds none, which includes limits that reach past what can be worked out.
func (a *Arena) QuickFix(ctx context.Context) *Patch {
	p, err := a.searchProblem()
	if err != nil {
		return nil
	}
	change, found, err := balance.QuickFix(ctx, p.Problem, a.engine)
	if err != nil || !found {
		return nil
	}
	return new(p.patch([]balance.Change{change}))
}

// isFault is true of any error but running out of time.
func isFault(err error) bool { return err != nil && !errors.Is(err, context.DeadlineExceeded) }
