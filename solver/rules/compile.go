package rules

import (
	"errors"
	"fmt"
	"slices"

	"ballast/solver/formula"
)

// source is a line that has been parsed.
type source struct {
	Line
	node *formula.Node
}

// compiler looks up the names of one Definition.
type compiler struct {
	game    *Game
	sources map[string]source // by folded name
	open    []lineKey         // the lines that are being compiled, each named by the one before it
}

func (c *compiler) compile() error {
	g := c.game
	var names []string
	for _, line := range g.allLines() {
		source := source{Line: line}
		if line.Name != Damage || g.ownDamage {
			var err error
			if source.node, err = formula.Parse(line.Formula); err != nil {
				return inLine(line.Name, err)
			}
		}
		names = append(names, formula.Fold(line.Name))
		c.sources[formula.Fold(line.Name)] = source
	}
	for _, name := range names {
		for _, of := range []side{actor, opponent} {
			if _, err := c.line(lineKey{name, duelView(of)}); err != nil {
				return err
			}
		}
	}
	// Only where the allies are other units can it be seen whether a line reads them.
	widest := noAllies
	if g.sides == sideCount {
		widest = bothAllies
	}
	for _, driving := range DrivingLines {
		x, err := c.line(lineKey{driving.Name, view{actor, opponent, widest}})
		if err != nil {
			return err
		}
		if problem := g.misuse(x, driving); problem != "" {
			return &Error{Line: c.sources[driving.Name].Name, Problem: problem}
		}
	}
	if err := c.compileCounters(); err != nil {
		return err
	}
	for with := range widest + 1 {
		var err error
		if g.byAllies[with], err = c.roots(with); err != nil {
			return err
		}
	}
	g.roots = *g.byAllies[noAllies]
	g.listSlots()
	return nil
}

// scope is where a formula stands.
type scope struct {
	name   string // for messages
	view   view
	effect *Effect // nil outside one
}

// inLine places an error of package formula in a line. An *Error has its place already.
func inLine(name string, err error) error {
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		return &Error{Line: name, Position: mistake.Position, End: mistake.End, Problem: mistake.Problem}
	}
	return err
}

func (c *compiler) line(key lineKey) (*formula.Expr, error) {
	if x, done := c.game.lines[key]; done {
		return x, nil
	}
	source := c.sources[key.name]
	if source.node == nil {
		c.game.lines[key] = c.game.program.Line(c.builtInDamage(key.view))
		return c.game.lines[key], nil
	}
	c.open = append(c.open, key)
	body, err := c.bind(source.node, scope{name: source.Name, view: key.view})
	c.open = c.open[:len(c.open)-1]
	if err != nil {
		return nil, err
	}
	c.game.lines[key] = c.game.program.Line(body)
	return c.game.lines[key], nil
}

func (c *compiler) bind(node *formula.Node, in scope) (*formula.Expr, error) {
	x, err := c.game.program.Bind(node, in.name, func(name formula.Token) (*formula.Expr, error) { return c.resolve(name, in) })
	return x, inLine(in.name, err)
}

// resolve looks up a name that stands in a formula.
func (c *compiler) resolve(name formula.Token, in scope) (*formula.Expr, error) {
	g := c.game
	owner, key := SplitName(name.Text)
	key = formula.Fold(key)
	whose, isOwner := in.view.of(owner)
	if !isOwner {
		return nil, c.unknown(name, in)
	}
	if in.effect != nil {
		if slot, isRunning := runningAmount(key, in.effect.When); isRunning && owner == "" {
			return formula.Input(slot), nil
		}
		if counter := g.findCounter(key); counter >= 0 && owner != "" {
			return formula.Input(g.runningSlot(whose.self, counter)), nil
		}
	}
	if x := g.input(owner != "", whose, key); x != nil {
		return x, nil
	}
	if _, isLine := c.sources[key]; !isLine {
		return nil, c.unknown(name, in)
	}
	if err := c.checkCircle(name, in, key); err != nil {
		return nil, err
	}
	return c.line(lineKey{key, whose})
}

// roots makes the formulas that a fight asks for, from the driving lines and the effects.
func (c *compiler) roots(with allies) (r *roots, err error) {
	own, other := view{actor, opponent, with}, view{opponent, actor, with}
	r = &roots{driving: map[string]*formula.Expr{}}
	for _, driving := range DrivingLines {
		if r.driving[driving.Name], err = c.line(lineKey{driving.Name, own}); err != nil {
			return nil, err
		}
	}
	r.shot = c.internal(Damage, fmt.Sprintf("IF(CHANCE(hit), MAX(0, damage), %d)", missed), r.driving)
	r.shots = c.internal(Shots, "MAX(0, FLOOR(shots))", r.driving)
	othersInitiative, err := c.line(lineKey{Initiative, other})
	if err != nil {
		return nil, err
	}
	r.lead = c.game.program.Compare(r.driving[Initiative], othersInitiative, Initiative)
	for i := range c.game.definition.Effects {
		compiled, err := c.compileEffect(&c.game.definition.Effects[i], own)
		if err != nil {
			return nil, err
		}
		r.effects = append(r.effects, compiled)
	}
	return r, nil
}

// effectFormulas lists every condition and statement.
func (r *roots) effectFormulas() []*formula.Expr {
	var formulas []*formula.Expr
	for _, e := range r.effects {
		formulas = append(formulas, e.formulas()...)
	}
	return formulas
}

// listSlots notes which inputs each part of a duel reads.
func (g *Game) listSlots() {
	bonus := formula.Input(g.bonusSlot(actor))
	strike := []*formula.Expr{
		g.shot, g.shots, g.line(Delay, actor), g.line(Interval, actor), g.line(MaxHP, opponent),
		g.line(StartHP, opponent), bonus,
	}
	starts := append([]*formula.Expr{g.line(MaxHP, actor), g.line(Delay, actor)}, g.starts...)
	effects := g.effectFormulas()
	g.strikeSlots, g.leadSlots, g.startSlots = g.slotsRead(strike...), g.slotsRead(g.lead), g.slotsRead(starts...)
	g.fightSlots = g.slotsRead(slices.Concat(strike, starts, effects, []*formula.Expr{g.lead, g.line(Targets, actor)})...)

	g.readsBonus = slices.ContainsFunc(append(effects, g.shot), func(x *formula.Expr) bool { return x.Reads(g.bonusSlot(actor)) })
	g.mayHaveState = len(g.effects) > 0 || slices.ContainsFunc(g.strikeSlots, func(slot int) bool {
		_, _, isCounter := g.counterOf(slot)
		return isCounter
	})
}

// builtInDamage is the damage line of a game that has none of its own.
func (c *compiler) builtInDamage(v view) *formula.Expr {
	g, of := c.game, v.self
	stat := func(whose side, key string) *formula.Expr { return formula.Input(g.statSlot(whose, g.findStat(key))) }
	named := map[string]*formula.Expr{
		"damage": stat(of, "damage"), "dice": formula.DiceInput(g.diceSlot(of)), "armour": stat(v.other, "armour"),
		"crit_chance": stat(of, "crit_chance"), "crit_multiplier": stat(of, "crit_multiplier"),
	}
	named["roll"] = g.program.Line(c.internal(Damage, "damage + dice", named))
	armour := "- armour"
	if scale := g.definition.ArmourScale; scale != 0 {
		armour = fmt.Sprintf("/ MAX(0, 1 + %v * armour)", scale)
	}
	text := fmt.Sprintf("MAX(%v, IF(CHANCE(crit_chance), FLOOR(roll * crit_multiplier), roll) %s)", g.definition.MinDamage, armour)
	return c.internal(Damage, text, named)
}

// internal compiles a formula of this package's own, which is known to be sound.
func (c *compiler) internal(line, text string, named map[string]*formula.Expr) *formula.Expr {
	node, err := formula.Parse(text)
	if err != nil {
		panic(err)
	}
	x, err := c.game.program.Bind(node, line, func(name formula.Token) (*formula.Expr, error) { return named[name.Text], nil })
	if err != nil {
		panic(err)
	}
	return x
}
