package balance

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/solver"
	"ballast/solver/combat"
)

// maxSteps is the most steps that one set of [Limits] may have.
const maxSteps = 1_000_000_000

// Other faults in a problem are a *solver.RangeError or come from package combat.
var (
	errNoOpponent   = errors.New("a target needs another class to fight")
	errRepeatedKnob = errors.New("one stat has two sets of limits")
)

func (p Problem) validate() error {
	for i, u := range p.Units {
		if err := u.Check(); err != nil {
			return fmt.Errorf("class %d: %w", i+1, err)
		}
	}
	for i, t := range p.Targets {
		if err := p.checkTarget(t); err != nil {
			return fmt.Errorf("target %d: %w", i+1, err)
		}
	}
	for i, b := range p.Bonuses {
		if err := p.checkBonus(b); err != nil {
			return fmt.Errorf("bonus %d: %w", i+1, err)
		}
	}
	seen := map[Knob]bool{}
	for _, k := range p.Knobs {
		err := p.checkKnob(k)
		stat := Knob{Class: k.Class, Stat: k.Stat}
		if seen[stat] {
			err = errRepeatedKnob
		}
		if err != nil {
			return fmt.Errorf("limits of class %d: %w", k.Class+1, err)
		}
		seen[stat] = true
	}
	return nil
}

func (p Problem) checkClass(class int) error {
	return solver.CheckRange("class", float64(class), 0, float64(len(p.Units)-1))
}

func (p Problem) checkTarget(t Target) error {
	if t.Class == t.Against || len(p.Units) < 2 {
		return errNoOpponent
	}
	var against, value error
	if t.Against != Everyone {
		against = p.checkClass(t.Against)
	}
	switch t.Measure {
	case Win:
		value = solver.CheckRange("win", t.Value, 0, 1)
	case HPLeft:
		value = solver.CheckRange("hp_left", t.Value, -1, 1)
	case Seconds:
		value = solver.CheckRange("seconds", t.Value, 0, math.MaxFloat32)
	default:
		value = solver.CheckRange("measure", float64(t.Measure), float64(Win), float64(Seconds))
	}
	return cmp.Or(p.checkClass(t.Class), against, value, solver.CheckRange("tolerance", t.Tolerance, 0, math.MaxFloat32))
}

func (p Problem) checkBonus(b Bonus) error {
	for _, class := range slices.Concat(b.Attackers, b.Defenders) {
		if err := p.checkClass(class); err != nil {
			return err
		}
	}
	return cmp.Or(solver.CheckRange("multiplier", b.Multiplier, 0, math.MaxFloat32), b.Limits.check(0))
}

// checkKnob also checks the units at both ends of the grid.
func (p Problem) checkKnob(k Knob) error {
	stat := solver.CheckRange("stat", float64(k.Stat), 0, float64(statCount-1))
	if err := cmp.Or(p.checkClass(k.Class), stat, k.Limits.check(-math.MaxFloat32)); err != nil {
		return err
	}
	g, ok := p.gridOf(k)
	if !ok {
		return nil
	}
	ends := [2]combat.Unit{p.Units[k.Class], p.Units[k.Class]}
	k.Stat.set(&ends[0], g.value(0))
	k.Stat.set(&ends[1], g.value(g.size-1))
	return cmp.Or(ends[0].Check(), ends[1].Check())
}

func (l Limits) check(least float64) error {
	err := cmp.Or(
		solver.CheckRange("min", l.Min, least, math.MaxFloat32),
		solver.CheckRange("max", l.Max, l.Min, math.MaxFloat32),
	)
	if err != nil || l.Step == 0 {
		return err
	}
	return solver.CheckRange("step", l.Step, (l.Max-l.Min)/maxSteps, math.MaxFloat32)
}
