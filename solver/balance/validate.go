package balance

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// Other faults in a problem are a *solver.RangeError or come from package combat.
var (
	errNoOpponent   = errors.New("a target needs another class to fight")
	errRepeatedKnob = errors.New("one stat has two sets of limits")
	errStatRows     = errors.New("the designer's own stats need one row for each class")
)

func (p Problem) validate() error {
	err := solver.CheckRange("order", float64(p.Rules.Order), float64(combat.Coin), float64(combat.Simultaneous))
	if err != nil {
		return err
	}
	if p.Stats != nil && len(p.Stats) != len(p.Units) {
		return errStatRows
	}
	for i, u := range p.Units {
		if err := p.checkUnit(u); err != nil {
			return fmt.Errorf("class %d: %w", i+1, err)
		}
	}
	for i, v := range p.Variables {
		if err := cmp.Or(checkFinite("value", v.Value), v.Limits.check(-math.MaxFloat32)); err != nil {
			return fmt.Errorf("variable %d: %w", i+1, err)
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

// checkUnit leaves the units of a Game to it.
func (p Problem) checkUnit(u combat.Unit) error {
	if p.Game != nil {
		return nil
	}
	return u.Check()
}

func checkFinite(field string, x float64) error {
	return solver.CheckRange(field, x, -math.MaxFloat32, math.MaxFloat32)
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
	tolerance := solver.CheckRange("tolerance", t.Tolerance, 0, math.MaxFloat32)
	return cmp.Or(p.checkClass(t.Class), against, value, tolerance)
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
	least := -math.MaxFloat32
	if k.Positive {
		least = 0
	}
	if err := cmp.Or(p.checkClass(k.Class), k.Limits.check(least)); err != nil {
		return err
	}
	if index, own := k.Stat.Own(); own {
		if p.Stats == nil {
			return errStatRows
		}
		row := p.Stats[k.Class]
		if err := solver.CheckRange("stat", float64(index), 0, float64(len(row)-1)); err != nil {
			return err
		}
		return checkFinite("value", row[index])
	}
	if err := solver.CheckRange("stat", float64(k.Stat), 0, float64(len(builtInStats)-1)); err != nil {
		return err
	}
	lowest, highest := p.Units[k.Class], p.Units[k.Class]
	if err := checkFinite("value", k.Stat.of(&lowest)); err != nil || !k.Limits.open() {
		return err
	}
	g := p.gridOf(k)
	k.Stat.set(&lowest, g.Value(0))
	k.Stat.set(&highest, g.Value(g.Size-1))
	return cmp.Or(p.checkUnit(lowest), p.checkUnit(highest))
}

func (l Limits) check(least float64) error {
	err := cmp.Or(
		solver.CheckRange("min", l.Min, least, math.MaxFloat32),
		solver.CheckRange("max", l.Max, l.Min, math.MaxFloat32),
	)
	if err != nil || l.Step == 0 {
		return err
	}
	return solver.CheckRange("step", l.Step, (l.Max-l.Min)/tune.MaxSteps, math.MaxFloat32)
}
