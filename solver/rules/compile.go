package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
			if _, err := c.line(lineKey{name, of}); err != nil {
				return err
			}
		}
	}
	for _, driving := range DrivingLines {
		if err := c.checkDriving(driving); err != nil {
			return err
		}
	}
	c.addRoots()
	return nil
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
		c.game.lines[key] = c.game.program.Line(c.builtInDamage(key.side))
		return c.game.lines[key], nil
	}
	c.open = append(c.open, key)
	body, err := c.game.program.Bind(source.node, source.Name, func(name formula.Token) (*formula.Expr, error) {
		return c.resolve(name, key)
	})
	c.open = c.open[:len(c.open)-1]
	if err != nil {
		return nil, inLine(source.Name, err)
	}
	c.game.lines[key] = c.game.program.Line(body)
	return c.game.lines[key], nil
}

// resolve looks up a name that stands in a line.
func (c *compiler) resolve(name formula.Token, in lineKey) (*formula.Expr, error) {
	owner, key := SplitName(name.Text)
	key = formula.Fold(key)
	whose := in.side
	if owner == "b" {
		whose = whose.other()
	}
	if owner != "" && owner != "a" && owner != "b" {
		return nil, c.unknown(name, in)
	}
	if x := c.game.input(owner != "", whose, key); x != nil {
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

func (c *compiler) mistake(at formula.Token, in lineKey, format string, args ...any) *Error {
	return &Error{Line: c.sources[in.name].Name, Position: at.From, End: at.To, Problem: fmt.Sprintf(format, args...)}
}

// checkCircle refuses a line that needs itself. If it needs itself for the other unit, that in turn needs it for this one.
func (c *compiler) checkCircle(at formula.Token, in lineKey, named string) error {
	start := slices.IndexFunc(c.open, func(open lineKey) bool { return open.name == named })
	if start < 0 {
		return nil
	}
	var names []string
	for _, open := range c.open[start:] {
		names = append(names, c.sources[open.name].Name)
	}
	mistake := c.mistake(at, in, "it goes round in a circle: %s needs %s", strings.Join(names, " needs "), names[0])
	if c.game.findStat(named) >= 0 {
		mistake.Problem += "; for the stat, write a." + named
	}
	return mistake
}

func (c *compiler) unknown(name formula.Token, in lineKey) error {
	g := c.game
	owner, key := SplitName(name.Text)
	mistake := c.mistake(name, in, "%q is not known", name.Text)
	mistake.Unknown = name.Text
	isBare := g.findVariable(key) >= 0 || slices.Contains(FightNames, formula.Fold(key))
	switch {
	case owner != "" && owner != "a" && owner != "b":
		mistake.Problem += "; a is the unit that acts, and b its opponent"
	case owner == "" && g.findStat(key) >= 0:
		mistake.Suggestion = "a." + key
		mistake.Problem = fmt.Sprintf("%[1]s is a stat, so say whose: a.%[1]s for the unit that acts, or b.%[1]s for its opponent", key)
	case owner != "" && isBare:
		mistake.Suggestion = key
		mistake.Problem += "; the nearest is " + key
	default:
		if mistake.Suggestion = c.nearest(owner, key); mistake.Suggestion != "" {
			mistake.Problem += "; the nearest is " + mistake.Suggestion
		}
	}
	return mistake
}

// nearest returns the name that is spelt most like an unknown one, with a. or b. where it needs it, or "".
func (c *compiler) nearest(owner, key string) string {
	var known []string
	for _, stat := range c.game.stats {
		known = append(known, stat.key)
	}
	for _, line := range c.game.allLines() {
		known = append(known, line.Name)
	}
	bare := slices.Concat(c.game.definition.Variables, FightNames)
	nearest, alike := formula.Nearest(key, append(known, bare...))
	isShortened := func(name string) bool { return strings.HasPrefix(formula.Fold(name), formula.Fold(key)) }
	if i := slices.IndexFunc(known, isShortened); !alike && i >= 0 {
		nearest, alike = known[i], true
	}
	switch {
	case !alike:
		return ""
	case slices.Contains(bare, nearest), owner == "" && c.game.findStat(nearest) < 0:
		return nearest
	case owner == "":
		return "a." + nearest
	}
	return owner + "." + nearest
}

// checkDriving sees that a driving line reads only what is known when it is worked out. That holds through every line that it names.
func (c *compiler) checkDriving(driving DrivingLine) error {
	g := c.game
	x := g.line(driving.Name, actor)
	readsOpponent := x.Reads(g.bonusSlot(actor)) || x.Reads(g.bonusSlot(opponent)) || x.Reads(g.diceSlot(opponent))
	for stat := range g.stats {
		readsOpponent = readsOpponent || x.Reads(g.statSlot(opponent, stat))
	}
	var problem string
	switch {
	case x.IsText():
		problem = "it must give a number, and gives a text"
	case x.Rolls() && !driving.mayRoll:
		problem = "it may not roll dice, or name a line that does"
	case readsOpponent && !driving.readsOpponent:
		problem = "it may not read b or bonus, as it is the same against every opponent"
	case (g.readsClock(x) || x.Reads(shotSlot)) && !driving.readsClock:
		problem = "it may not read shot, attack or time, as it is worked out before the fight"
	default:
		return nil
	}
	return &Error{Line: c.sources[driving.Name].Name, Problem: problem}
}

// addRoots makes the formulas that a fight asks for, from the driving lines.
func (c *compiler) addRoots() {
	g := c.game
	named := map[string]*formula.Expr{
		"hit": g.line(Hit, actor), "damage": g.line(Damage, actor), "shots": g.line(Shots, actor),
		"own": g.line(Initiative, actor), "other": g.line(Initiative, opponent),
	}
	g.shot = c.internal(Damage, fmt.Sprintf("IF(CHANCE(hit), MAX(0, damage), %d)", missed), named)
	g.shots = c.internal(Shots, "MAX(0, FLOOR(shots))", named)
	g.lead = c.internal(Initiative, "(own > other) - (own < other)", named)
	g.readsBonus = g.shot.Reads(g.bonusSlot(actor))

	parts := []*formula.Expr{g.shot, g.shots, g.line(Delay, actor), g.line(Interval, actor), g.line(MaxHP, opponent), g.line(StartHP, opponent)}
	for slot := range g.slotCount() {
		if slices.ContainsFunc(parts, func(x *formula.Expr) bool { return x.Reads(slot) }) || slot == g.bonusSlot(actor) {
			g.strikeSlots = append(g.strikeSlots, slot)
		}
		if g.lead.Reads(slot) {
			g.leadSlots = append(g.leadSlots, slot)
		}
	}
}

// builtInDamage is the damage line of a game that has none of its own.
func (c *compiler) builtInDamage(of side) *formula.Expr {
	g := c.game
	stat := func(whose side, key string) *formula.Expr { return formula.Input(g.statSlot(whose, g.findStat(key))) }
	named := map[string]*formula.Expr{
		"damage": stat(of, "damage"), "dice": formula.DiceInput(g.diceSlot(of)), "armour": stat(of.other(), "armour"),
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
