// Package classes reports on a roster: who beats whom, whether the targets are
// met, and what would meet them.
package classes

import (
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
	"ballast/solver/curve"
)

// MaxInPlay is the most classes whose matchups are worked out.
const MaxInPlay = 2000

// Arena is a design's classes in play, ready to fight. They are counted from 0
// in the roster's order, leaving out those that are benched.
type Arena struct {
	design   project.Design
	fighters []fighter
	byName   map[string]int
	rules    combat.Rules
	bonuses  []float64 // [attacker*n + defender]; nil if there are none
	memo     *Memo
}

// fighter is a class as the solver sees it.
type fighter struct {
	class project.Class
	row   int // in the roster, which also gives its colour
	unit  combat.Unit
	curve project.Curve
}

// NewArena prepares a valid design. memo may be nil.
func NewArena(d project.Design, memo *Memo) (*Arena, error) {
	a := &Arena{
		design: d, byName: map[string]int{}, memo: memo,
		rules: combat.Rules{Order: d.Rules.Order, MinDamage: d.Rules.MinDamage, ArmourScale: d.Rules.ArmourScale},
	}
	for row, class := range d.Classes {
		if class.Benched {
			continue
		}
		if len(a.fighters) == MaxInPlay {
			return nil, fmt.Errorf("more than %s classes are in play; take some out of play", report.Thousands(MaxInPlay))
		}
		f, err := newFighter(class, row, d.Curves)
		if err != nil {
			return nil, fmt.Errorf("class %q: %w", class.Name, err)
		}
		a.byName[class.Name] = len(a.fighters)
		a.fighters = append(a.fighters, f)
	}
	a.multiplyBonuses()
	return a, nil
}

func newFighter(class project.Class, row int, curves []project.Curve) (fighter, error) {
	f := fighter{class: class, row: row}
	if i := project.Index(curves, class.Curve); i >= 0 {
		f.curve = curves[i]
		c, err := f.curve.Solver()
		if err != nil {
			return fighter{}, err
		}
		table, err := c.WholeTable()
		if err != nil {
			return fighter{}, err
		}
		if most := slices.Max(table); most > curve.MaxDamage {
			return fighter{}, fmt.Errorf("curve %q deals up to %s, past the limit of %s for one shot", class.Curve, report.Thousands(int64(most)), report.Thousands(curve.MaxDamage))
		}
		f.unit.Curve = table
	}
	return f.withClass(class), nil
}

// withClass returns the fighter with other stats.
func (f fighter) withClass(c project.Class) fighter {
	flat, dice, _ := combat.ParseDice(c.Dice) // The design is valid.
	f.class, f.unit = c, combat.Unit{
		HP: c.HP, Damage: c.Damage + flat, Accuracy: c.Accuracy, Dice: dice, Curve: f.unit.Curve,
		CritChance: c.CritChance, CritMultiplier: c.CritMultiplier, Armour: c.Armour, Evasion: c.Evasion,
		Interval: c.Interval, Delay: c.Delay, Shots: int(c.Shots),
	}
	return f
}

// with returns the fighter with one stat changed.
func (f fighter) with(stat project.Stat, value float64) fighter {
	class := f.class
	*stat.Field().Ref(&class) = value
	return f.withClass(class)
}

// sides lists the classes that deal a bonus, and those that take it.
func (a *Arena) sides(b *project.Bonus) (attackers, defenders []int) {
	for i := range a.fighters {
		if b.DealtBy(&a.fighters[i].class) {
			attackers = append(attackers, i)
		}
		if b.TakenBy(&a.fighters[i].class) {
			defenders = append(defenders, i)
		}
	}
	return attackers, defenders
}

func (a *Arena) multiplyBonuses() {
	if len(a.design.Bonuses) == 0 {
		return
	}
	a.bonuses = slices.Repeat([]float64{1}, a.Len()*a.Len())
	for b := range a.design.Bonuses {
		attackers, defenders := a.sides(&a.design.Bonuses[b])
		for _, i := range attackers {
			for _, j := range defenders {
				a.bonuses[i*a.Len()+j] *= a.design.Bonuses[b].Multiplier
			}
		}
	}
}

// Len returns the number of classes in play.
func (a *Arena) Len() int { return len(a.fighters) }

// class returns class i.
func (a *Arena) class(i int) project.Class { return a.fighters[i].class }

// Names lists the classes in play.
func (a *Arena) Names() []string {
	names := make([]string, a.Len())
	for i := range names {
		names[i] = a.name(i)
	}
	return names
}

// Find returns the class in play that a person means by name.
func (a *Arena) Find(name string) (int, error) {
	row, err := project.Find("class", a.design.Classes, name)
	if err != nil {
		return 0, err
	}
	i, inPlay := a.byName[a.design.Classes[row].Name]
	if !inPlay {
		return 0, fmt.Errorf("class %q is not in play", name)
	}
	return i, nil
}

// indexOf returns the class in play with that identity, or -1.
func (a *Arena) indexOf(identity string) int {
	for i := range a.fighters {
		if a.fighters[i].class.Identity() == identity {
			return i
		}
	}
	return -1
}

func (a *Arena) name(i int) string    { return a.fighters[i].class.Name }
func (a *Arena) ink(i int) report.Ink { return report.Ink(a.fighters[i].row) }

func (a *Arena) bonus(attacker, defender int) float64 {
	if a.bonuses == nil {
		return 1
	}
	return a.bonuses[attacker*a.Len()+defender]
}

// pair is class i against class j, from i's side.
func (a *Arena) pair(i, j int) pair {
	return pair{&a.fighters[i], &a.fighters[j], a.bonus(i, j), a.bonus(j, i), a.rules, a.memo}
}
