package rules

import (
	"fmt"
	"slices"
	"strings"

	"ballast/solver/formula"
)

func (c *compiler) mistake(at formula.Token, in scope, format string, args ...any) *Error {
	return &Error{Line: in.name, Position: at.From, End: at.To, Problem: fmt.Sprintf(format, args...)}
}

// checkCircle refuses a line that needs itself. If it needs itself for the other unit, that in turn needs it for this one.
func (c *compiler) checkCircle(at formula.Token, in scope, named string) error {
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

func (c *compiler) unknown(name formula.Token, in scope) error {
	g := c.game
	owner, key := SplitName(name.Text)
	mistake := c.mistake(name, in, "%q is not known", name.Text)
	mistake.Unknown = name.Text
	isBare := g.findVariable(key) >= 0 || slices.Contains(FightNames, formula.Fold(key))
	const sayWhose = "%[1]s is a %[2]s, so say whose: a.%[1]s for the unit that acts, or b.%[1]s for its opponent"
	switch _, isOwner := in.view.of(owner); {
	case !isOwner:
		mistake.Problem += "; a is the unit that acts, and b its opponent"
	case owner == "" && g.findStat(key) >= 0:
		mistake.Suggestion, mistake.Problem = "a."+key, fmt.Sprintf(sayWhose, key, "stat")
	case owner == "" && g.findCounter(key) >= 0:
		mistake.Suggestion, mistake.Problem = "a."+key, fmt.Sprintf(sayWhose, key, "counter")
	case owner == "" && formula.Fold(key) == dealtName:
		mistake.Unknown, mistake.Problem = "", "dealt can be read only in an effect that runs after damage is dealt"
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
	known := slices.Clone(c.game.counters)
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
	case slices.Contains(bare, nearest), owner == "" && c.game.findStat(nearest) < 0 && c.game.findCounter(nearest) < 0:
		return nearest
	case owner == "":
		return "a." + nearest
	}
	return owner + "." + nearest
}

const givesText = "it must give a number, and gives a text"

// misuse says how a formula reads what is not known when it is worked out, or returns "". That holds through every line that it names.
func (g *Game) misuse(x *formula.Expr, may DrivingLine) string {
	var readsOpponent, readsAlly, readsCounter bool
	for _, slot := range g.slotsRead(x) {
		of, input, owned := g.owner(slot)
		_, _, isCounter := g.counterOf(slot)
		readsOpponent = readsOpponent || owned && input != attackInput && (of == opponent || input == bonusInput)
		readsAlly = readsAlly || owned && of.isAlly()
		readsCounter = readsCounter || isCounter
	}
	switch {
	case x.IsText():
		return givesText
	case x.Rolls() && !may.mayRoll:
		return "it may not roll dice, or name a line that does"
	case readsAlly && !may.readsClock:
		return "it may not read ally, as it is worked out before the fight"
	case readsCounter && !may.readsCounters:
		return "it may not read hp_now or another counter"
	case readsOpponent && !may.readsOpponent:
		return "it may not read b or bonus, as it is the same against every opponent"
	case (g.readsClock(x) || x.Reads(shotSlot)) && !may.readsClock:
		return "it may not read shot, attack or time, as it is worked out before the fight"
	}
	return ""
}
