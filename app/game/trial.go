package game

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"ballast/app/project"
)

// noticedShift is the least change in a win chance that counts as a side effect.
const noticedShift = 0.005

// Trial is what a patch would do.
type Trial struct {
	// Roster is the roster after the patch.
	Roster project.Roster
	// Before and After judge the old stats and the new by the new targets, so that their rows match.
	Before, After []Check
	// SideEffects are the matchups that move although no target names them, largest first.
	SideEffects []Shift
	// Swing is the largest that any patched class has in a matchup that a target covers.
	Swing Swing
	// OutOfTime says that the deadline came before SideEffects and Swing were complete.
	OutOfTime bool
}

// Shift is a change in the chance that one class beats another.
type Shift struct {
	Class, Against string
	Before, After  float64
}

// By returns how far the chance moves.
func (s Shift) By() float64 { return s.After - s.Before }

// Swing is how far one step of one stat, up or down, moves a class's chance against another.
type Swing struct {
	Class, Against string
	Stat           project.Quantity
	Step, Size     float64
}

// Patched returns the arena as a patch would leave it.
func (a *Arena) Patched(patch Patch) (*Arena, error) {
	design := a.design.Clone()
	patch.Apply(&design.Roster)
	return NewArena(design, a.engine)
}

// Try works out what a patch would do. If ctx reaches a deadline first, it makes do with the fights that are known.
func (a *Arena) Try(ctx context.Context, patch Patch) (Trial, error) {
	patched, err := a.Patched(patch)
	if err != nil {
		return Trial{}, err
	}
	unpatched := *a
	unpatched.design.Targets = patched.design.Targets

	t := Trial{Roster: patched.design.Roster}
	if t.Before, err = unpatched.Checks(ctx); isFault(err) {
		return Trial{}, err
	}
	if t.After, err = patched.Checks(ctx); isFault(err) {
		return Trial{}, err
	}
	if patch.Len() == 0 {
		return t, nil
	}
	if t.SideEffects, err = a.sideEffects(ctx, patched); isFault(err) {
		return Trial{}, err
	}
	t.Swing = patched.LargestSwing(ctx, patched.patchedClasses(patch))
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		t.OutOfTime = true
		return t, nil
	}
	return t, ctx.Err()
}

func (a *Arena) sideEffects(ctx context.Context, patched *Arena) ([]Shift, error) {
	was, err := a.Matrix(ctx)
	if err != nil {
		return nil, err
	}
	now, err := patched.Matrix(ctx)
	if err != nil {
		return nil, err
	}
	targeted := map[[2]string]bool{}
	for _, t := range patched.design.Targets {
		targeted[[2]string{t.Class, t.Against}] = true
		targeted[[2]string{t.Against, t.Class}] = true
	}
	var shifts []Shift
	for i := range a.Len() {
		for j := i + 1; j < a.Len(); j++ {
			s := Shift{a.Name(i), a.Name(j), was.Win[i][j], now.Win[i][j]}
			if math.Abs(s.By()) >= noticedShift && !targeted[[2]string{s.Class, s.Against}] {
				shifts = append(shifts, s)
			}
		}
	}
	slices.SortStableFunc(shifts, func(x, y Shift) int { return cmp.Compare(math.Abs(y.By()), math.Abs(x.By())) })
	return shifts, nil
}

// patchedClasses lists the classes in play whose stats a patch changes.
func (a *Arena) patchedClasses(patch Patch) (classes []int) {
	for _, change := range patch.Stats {
		if i := a.IndexOf(change.Class.Identity()); i >= 0 && !slices.Contains(classes, i) {
			classes = append(classes, i)
		}
	}
	return classes
}

// LargestSwing looks at each of the classes, against each opponent that a target gives it.
func (a *Arena) LargestSwing(ctx context.Context, classes []int) (largest Swing) {
	for _, i := range classes {
		for _, j := range a.targetedOpponents(i) {
			if ctx.Err() != nil {
				return Swing{}
			}
			if swing := a.swing(ctx, i, j); swing.Size > largest.Size {
				largest = swing
			}
		}
	}
	return largest
}

// targetedOpponents lists the classes that share a target with class i, or whose average includes it.
func (a *Arena) targetedOpponents(i int) (opponents []int) {
	for _, t := range a.design.Targets {
		classes, others := a.members(t.Subject(), t.Measure), a.members(t.Opponent(), t.Measure)
		// An average of the class itself spreads over too many fights for one of them to matter.
		if slices.Contains(classes, i) && (t.Against != "" || t.Each) && !t.IfPossible {
			opponents = append(opponents, others...)
		}
		if slices.Contains(others, i) && t.Measure != project.Edge && !t.IfPossible {
			opponents = append(opponents, classes...)
		}
	}
	opponents = slices.DeleteFunc(opponents, func(j int) bool { return j == i })
	slices.Sort(opponents)
	return slices.Compact(opponents)
}

// swing tries one step up and down of each of class i's stats that has limits, and returns the largest.
func (a *Arena) swing(ctx context.Context, i, j int) Swing {
	largest := Swing{Class: a.Name(i), Against: a.Name(j)}
	pair := a.Pair(i, j)
	now, err := pair.Measure(ctx, project.Win)
	if err != nil {
		return largest
	}
	for _, stat := range a.design.FightStats() {
		field := a.design.Field(stat)
		limits, value := a.design.LimitsOf(a.Class(i), stat), *field.Ref(a.Class(i))
		if limits.Min == limits.Max {
			continue
		}
		for _, v := range []float64{project.Tidy(value - limits.Step), project.Tidy(value + limits.Step)} {
			if field.Check(v) != nil {
				continue
			}
			win, err := pair.With(stat, v).Measure(ctx, project.Win)
			if size := math.Abs(win - now); err == nil && size > largest.Size {
				largest.Stat, largest.Step, largest.Size = field.Quantity, limits.Step, size
			}
		}
	}
	return largest
}
