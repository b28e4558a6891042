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

// MaxParts is the most parts that the targets of one problem may have together.
const MaxParts = 1_000_000

// ErrNoCost is wrapped by the error for an Edge target that takes in a class with no cost.
var ErrNoCost = errors.New("value for cost needs a cost above 0 for every class that it compares")

// Other faults in a problem are a *solver.RangeError or come from package combat.
var (
	errNoOpponent   = errors.New("a target needs another class to fight")
	errRepeatedKnob = errors.New("one stat has two sets of limits")
	errStatRows     = errors.New("the designer's own stats need one row for each class")
	errCostRows     = errors.New("the costs need one entry for each class")
)

func (p Problem) validate() error {
	err := solver.CheckRange("order", float64(p.Rules.Order), float64(combat.Coin), float64(combat.Simultaneous))
	if err != nil {
		return err
	}
	if p.Stats != nil && len(p.Stats) != len(p.Units) {
		return errStatRows
	}
	if p.Costs != nil && len(p.Costs) != len(p.Units) {
		return errCostRows
	}
	if err := solver.CheckRange("change", float64(p.Sizing), float64(ByRange), float64(Relative)); err != nil {
		return err
	}
	for i, u := range p.Units {
		err := cmp.Or(p.checkUnit(u), checkFinite("cost", p.stats().cost(i)))
		for _, stat := range p.KeepOrder {
			err = cmp.Or(err, p.checkStat(i, stat))
		}
		if err != nil {
			return fmt.Errorf("class %d: %w", i+1, err)
		}
	}
	for i, v := range p.Variables {
		if err := cmp.Or(checkFinite("value", v.Value), v.Limits.check(-math.MaxFloat32)); err != nil {
			return fmt.Errorf("variable %d: %w", i+1, err)
		}
	}
	allParts := 0.0
	for i, t := range p.Targets {
		parts, err := p.checkTarget(t)
		allParts += parts
		if err := cmp.Or(err, solver.CheckRange("matchups", allParts, 0, MaxParts)); err != nil {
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

// measureRanges names each measure, and gives the values that it can take.
var measureRanges = [...]struct {
	name string
	Band
}{
	Win: {"win", Band{0, 1}}, HPLeft: {"hp_left", Band{-1, 1}},
	Seconds: {"seconds", Band{0, math.MaxFloat32}}, Attacks: {"attacks", Band{0, math.MaxFloat32}},
	Edge: {"edge", Band{-math.MaxFloat32, math.MaxFloat32}},
}

// checkTarget also returns the number of the target's parts.
func (p Problem) checkTarget(t Target) (parts float64, err error) {
	if err := cmp.Or(t.checkAim(), p.checkSides(t)); err != nil {
		return 0, err
	}
	matchups := p.matchups(t)
	if len(matchups) == 0 {
		return 0, errNoOpponent
	}
	unpriced := func(class int) bool { return p.stats().cost(class) <= 0 }
	hasUnpriced := func(matchup Target) bool { return slices.ContainsFunc(p.classesIn(matchup), unpriced) }
	if t.Measure == Edge && slices.ContainsFunc(matchups, hasUnpriced) {
		return 0, ErrNoCost
	}
	parts = float64(len(matchups))
	for _, at := range t.At {
		err = cmp.Or(err, solver.CheckRange("variable", float64(at.Variable), 0, float64(len(p.Variables)-1)))
		err = cmp.Or(err, solver.CheckRange("values", float64(len(at.Values)), 1, MaxParts))
		for _, value := range at.Values {
			err = cmp.Or(err, checkFinite("at", value))
		}
		parts *= float64(len(at.Values))
	}
	return parts, err
}

func (t Target) checkAim() error {
	last := Edge
	if t.Encounter != nil {
		last = HPLeft
	}
	if err := solver.CheckRange("measure", float64(t.Measure), float64(Win), float64(last)); err != nil {
		return err
	}
	r, aim := measureRanges[t.Measure], t.aim()
	if t.Band != nil && math.IsInf(aim.Min, -1) {
		aim.Min = r.Min
	}
	if t.Band != nil && math.IsInf(aim.Max, 1) {
		aim.Max = r.Max
	}
	return cmp.Or(
		solver.CheckRange(r.name, aim.Min, r.Min, r.Max),
		solver.CheckRange(r.name, aim.Max, aim.Min, r.Max),
		solver.CheckRange("tolerance", t.Tolerance, 0, math.MaxFloat32),
	)
}

func (p Problem) checkSides(t Target) error {
	classes := slices.Concat(t.Group, t.AgainstGroup)
	if len(t.Group) == 0 {
		classes = append(classes, t.Class)
	}
	if len(t.AgainstGroup) == 0 && t.Against != Everyone {
		classes = append(classes, t.Against)
	}
	if t.Encounter != nil {
		classes = t.Encounter.Classes()
	}
	if len(classes) == 0 {
		return errNoOpponent
	}
	for _, class := range classes {
		if err := p.checkClass(class); err != nil {
			return err
		}
	}
	return nil
}

// checkStat checks that a class has a stat, with a finite value.
func (p Problem) checkStat(class int, stat Stat) error {
	var err error
	switch index, own := stat.Own(); {
	case own && p.Stats == nil:
		err = errStatRows
	case own:
		err = solver.CheckRange("stat", float64(index), 0, float64(len(p.Stats[class])-1))
	case stat == Cost && p.Costs == nil:
		err = ErrNoCost
	default:
		err = solver.CheckRange("stat", float64(stat), 0, float64(Cost))
	}
	if err != nil {
		return err
	}
	return checkFinite("value", p.stats().Of(Number{ClassStat, class, stat}))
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
	if k.Positive || k.Stat == Cost {
		least = 0
	}
	if err := cmp.Or(p.checkClass(k.Class), k.Limits.check(least)); err != nil {
		return err
	}
	if err := cmp.Or(p.checkStat(k.Class, k.Stat), checkFinite("offset", k.Offset)); err != nil {
		return err
	}
	if _, own := k.Stat.Own(); own || k.Stat == Cost || !k.Limits.open() {
		return nil
	}
	lowest, highest := p.Units[k.Class], p.Units[k.Class]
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
