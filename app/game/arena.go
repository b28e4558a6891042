// Package game is the model of the designer's game: it turns a design into the
// solvers' inputs, and their answers into patches. It words and draws nothing;
// that is for the reports above it.
package game

import (
	"fmt"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"ballast/app/project"
	"ballast/solver/combat"
	"ballast/solver/curve"
	"ballast/solver/rules"
)

// MaxInPlay is the most classes whose matchups are worked out.
const MaxInPlay = 2000

// Arena is a design's classes in play, ready to fight. They are counted from 0
// in the roster's order, leaving out those that are benched. An Arena never
// changes, so any goroutine may use it.
type Arena struct {
	design   project.Design
	fighters []fighter
	byName   map[string]int
	bonuses  []float64 // [attacker*n + defender]; nil if there are none
	engine   *combat.Engine
	// game holds the designer's own rules. It is nil under the built-in ones, which need no formulas.
	game      *rules.Game
	variables []float64
}

// fighter is a class together with the solver's form of it.
type fighter struct {
	class project.Class
	row   int // in the roster
	rules.Fighter
}

// NewArena prepares a valid design. The engine works out and remembers the fights:
// keep one from edit to edit, so that only the fights that changed cost anything.
// A nil engine remembers nothing.
func NewArena(d project.Design, engine *combat.Engine) (*Arena, error) {
	a := &Arena{design: d, byName: map[string]int{}, engine: engine, variables: d.VariableValues()}
	if d.HasOwnRules() {
		var err error
		if a.game, err = d.Game(); err != nil {
			return nil, err
		}
	}
	for row, class := range d.Classes {
		if class.Benched {
			continue
		}
		if len(a.fighters) == MaxInPlay {
			return nil, fmt.Errorf("more than %s classes are in play; take some out of play", thousands(MaxInPlay))
		}
		table, err := curveTable(class.Curve, d.Curves)
		if err != nil {
			return nil, fmt.Errorf("class %q: %w", class.Name, err)
		}
		a.byName[class.Name] = len(a.fighters)
		a.fighters = append(a.fighters, fighter{class, row, a.fighterOf(class, table)})
	}
	a.multiplyBonuses()
	return a, nil
}

func thousands(n int64) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

// curveTable returns the named curve's damage for each number of particles that land, or nil for no curve.
func curveTable(name string, curves []project.Curve) ([]float64, error) {
	i := project.Index(curves, name)
	if i < 0 {
		return nil, nil
	}
	shape, err := curves[i].Solver()
	if err != nil {
		return nil, err
	}
	table, err := shape.WholeTable()
	if err != nil {
		return nil, err
	}
	if most := slices.Max(table); most > curve.MaxDamage {
		return nil, fmt.Errorf("curve %q deals up to %s, past the limit of %s for one shot",
			name, thousands(int64(most)), thousands(curve.MaxDamage))
	}
	return table, nil
}

// fighterOf hands a class to the solver. curveTable is that of its damage curve, if it has one.
func (a *Arena) fighterOf(c project.Class, curveTable []float64) rules.Fighter {
	f := rules.Fighter{
		Unit: combat.Unit{
			HP: c.HP, Damage: c.Damage, Accuracy: c.Accuracy,
			CritChance: c.CritChance, CritMultiplier: c.CritMultiplier, Armour: c.Armour, Evasion: c.Evasion,
			Interval: c.Interval, Delay: c.Delay, Shots: int(c.Shots),
		},
		Cost: c.Cost, Name: c.Name, AttackType: c.AttackType, ArmourType: c.ArmourType, Tags: c.Tags,
	}
	if a.design.ReadsDice() {
		flat, dice, _ := combat.ParseDice(c.Dice) // The design is valid.
		f.Damage, f.Dice, f.Curve = c.Damage+flat, dice, curveTable
	}
	f.Numbers, f.Texts = make([]float64, len(c.Own)), make([]string, len(c.Own))
	for i, own := range c.Own {
		f.Numbers[i], f.Texts[i] = own.Number, own.Text
	}
	return f
}

// builtInRules are those that hold where the designer has typed no others.
func (a *Arena) builtInRules() combat.Rules {
	r := &a.design.Rules
	return combat.Rules{Order: r.Order, MinDamage: r.MinDamage, ArmourScale: r.ArmourScale}
}

// bonusSides lists the classes that deal a bonus, and those that take it.
func (a *Arena) bonusSides(b *project.Bonus) (attackers, defenders []int) {
	for i := range a.fighters {
		if b.DealtBy(a.Class(i)) {
			attackers = append(attackers, i)
		}
		if b.TakenBy(a.Class(i)) {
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
	for _, bonus := range a.design.Bonuses {
		attackers, defenders := a.bonusSides(&bonus)
		for _, i := range attackers {
			for _, j := range defenders {
				a.bonuses[i*a.Len()+j] *= bonus.Multiplier
			}
		}
	}
}

// Bonus returns the product of all the bonuses that one class has against another.
func (a *Arena) Bonus(attacker, defender int) float64 {
	if a.bonuses == nil {
		return 1
	}
	return a.bonuses[attacker*a.Len()+defender]
}

// Roster returns the whole roster, benched classes too. It must not be changed.
func (a *Arena) Roster() *project.Roster { return &a.design.Roster }

// Order returns the turn order of every fight.
func (a *Arena) Order() combat.Order { return a.design.Rules.Order }

// Len returns the number of classes in play.
func (a *Arena) Len() int { return len(a.fighters) }

// Class returns class i. It must not be changed.
func (a *Arena) Class(i int) *project.Class { return &a.fighters[i].class }

// Name returns the name of class i.
func (a *Arena) Name(i int) string { return a.fighters[i].class.Name }

// Row returns the place of class i in the whole roster.
func (a *Arena) Row(i int) int { return a.fighters[i].row }

// Names lists the classes in play.
func (a *Arena) Names() []string {
	names := make([]string, a.Len())
	for i := range names {
		names[i] = a.Name(i)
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

// IndexOf returns the class in play with that identity, or -1.
func (a *Arena) IndexOf(identity string) int {
	for i := range a.fighters {
		if a.Class(i).Identity() == identity {
			return i
		}
	}
	return -1
}

// TargetPair returns the two classes that a target names. ok is false if it names
// only one, or if either is not in play.
func (a *Arena) TargetPair(t project.Target) (class, against int, ok bool) {
	class, inPlay := a.byName[t.Class]
	against, opposed := a.byName[t.Against]
	return class, against, inPlay && opposed
}

// Harmless reports whether class i can hurt nobody, as it has no accuracy or no damage.
// Where the designer's formulas take the place of those, or effects may hurt, it is never so.
func (a *Arena) Harmless(i int) bool {
	if !a.design.ReadsDice() || a.design.HasFormula(rules.Hit) || len(a.design.Effects) > 0 {
		return false
	}
	u := &a.fighters[i].Unit
	rolls := len(u.Dice) > 0 || len(u.Curve) > 0
	return u.Accuracy == 0 || !rolls && u.Damage <= 0 && a.design.Rules.MinDamage == 0
}
