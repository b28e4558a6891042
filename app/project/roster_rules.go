package project

import (
	"math"
	"slices"
	"strings"
	"sync"

	"ballast/solver/formula"
	"ballast/solver/rules"
)

// Formula is one line of the designer's rules, like a named cell of a spreadsheet.
type Formula struct{ Name, Text string }

// RowName returns the line's name.
func (f Formula) RowName() string { return f.Name }

// The lines that free a class from needing hit points, and damage.
const (
	MaxHPLine  = rules.MaxHP
	DamageLine = rules.Damage
)

// The limits on the designer's own rules, besides those of package rules.
const (
	MaxOwnStats  = 500
	maxVariables = 50
	MaxOwnText   = 2000 // characters in one class's text stat
)

// FormulaIndex returns the place of the line with a name in any letter case, or -1.
func (r *Roster) FormulaIndex(name string) int { return indexFold(r.Formulas, name) }

// HasFormula reports whether the designer has typed a line of that name.
func (r *Roster) HasFormula(name string) bool { return r.FormulaIndex(name) >= 0 }

// HasOwnRules reports whether fights follow anything but the built-in rules.
func (r *Roster) HasOwnRules() bool {
	return r.Rules.Turns != rules.Fixed || r.Rules.AlternateShots || r.Rules.TimeLimit > 0 || len(r.Effects) > 0 ||
		slices.ContainsFunc(rules.DrivingLines, func(line rules.DrivingLine) bool { return r.HasFormula(line.Name) })
}

// MayHaveState reports whether anything but the loss of hit points may change in the course of a fight.
func (r *Roster) MayHaveState() bool {
	game, err := r.Game()
	return err == nil && game.MayHaveState()
}

// Definition returns the rules in the solver's terms.
func (r *Roster) Definition() rules.Definition {
	d := rules.Definition{
		Variables: Names(r.Variables),
		Turns:     r.Rules.Turns, AlternateShots: r.Rules.AlternateShots, TimeLimit: r.Rules.TimeLimit,
		MinDamage: r.Rules.MinDamage, ArmourScale: r.Rules.ArmourScale, Order: r.Rules.Order,
	}
	for _, s := range r.Stats {
		d.Stats = append(d.Stats, rules.Stat{Key: s.Key, IsText: s.Kind == TextStat})
	}
	for _, f := range r.Formulas {
		d.Lines = append(d.Lines, rules.Line{Name: f.Name, Formula: f.Text})
	}
	for _, c := range r.Counters {
		d.Counters = append(d.Counters, rules.Counter(c))
	}
	for _, e := range r.Effects {
		d.Effects = append(d.Effects, rules.Effect(e.clone()))
	}
	for _, t := range r.Tables {
		d.Tables = append(d.Tables, t.solver())
	}
	return d
}

// Game returns the compiled rules. The error is a [*rules.Error], and a valid roster has none.
func (r *Roster) Game() (*rules.Game, error) {
	c := r.compiled()
	return c.game, c.err
}

// compiledRules is a roster's rules, with what follows from them alone.
type compiledRules struct {
	source Roster // without classes, bonuses or targets
	game   *rules.Game
	err    error
	// fightStats and mainStats are as the Roster's methods of those names give them.
	fightStats, mainStats []Stat
}

// recentRules holds the rules that were compiled last, the latest first. Every edit validates a new copy
// of the project, and a game remembers its shots, so the copies must find the same game again.
var recentRules struct {
	sync.Mutex
	list []*compiledRules
}

const keptRules = 8

func (r *Roster) compiled() *compiledRules {
	recentRules.Lock()
	defer recentRules.Unlock()
	list := recentRules.list
	var c *compiledRules
	if i := slices.IndexFunc(list, func(c *compiledRules) bool { return r.sameRules(&c.source) }); i >= 0 {
		c = list[i]
		list = slices.Delete(list, i, i+1)
	} else {
		c, list = r.compile(), list[:min(len(list), keptRules-1)]
	}
	recentRules.list = slices.Insert(list, 0, c)
	return c
}

// sameRules reports whether two rosters compile to the same game. The variables' values play no part in that.
func (r *Roster) sameRules(other *Roster) bool {
	return r.Rules == other.Rules && slices.Equal(r.Stats, other.Stats) && slices.Equal(r.Formulas, other.Formulas) &&
		slices.EqualFunc(r.Variables, other.Variables, func(a, b Variable) bool { return a.Key == b.Key }) &&
		slices.EqualFunc(r.Tables, other.Tables, Table.equal) &&
		slices.Equal(r.Counters, other.Counters) && slices.EqualFunc(r.Effects, other.Effects, Effect.equal)
}

// withoutClasses returns a copy of the rules alone.
func (r *Roster) withoutClasses() Roster {
	rulesAlone := *r
	rulesAlone.Classes, rulesAlone.Bonuses, rulesAlone.Targets, rulesAlone.Encounters = nil, nil, nil, nil
	return rulesAlone.clone()
}

func (r *Roster) compile() *compiledRules {
	c := &compiledRules{source: r.withoutClasses()}
	if c.game, c.err = rules.Compile(r.Definition()); c.err != nil {
		return c
	}
	for _, s := range r.NumberStats() {
		if !c.game.Reads(string(s)) {
			continue
		}
		if s != Cost {
			c.fightStats = append(c.fightStats, s)
		}
		if s.IsPlain() || !s.IsBuiltIn() || len(r.FormulasReading(string(s), rules.StatKey)) > 0 {
			c.mainStats = append(c.mainStats, s)
		}
	}
	return c
}

// FightStats lists the stats that fights depend on, and so that Balance may change. A cost is never one.
// The caller must not change the list.
func (r *Roster) FightStats() []Stat { return r.compiled().fightStats }

// MainStats lists the stats that are always on show: the plain ones that fights depend on, and those
// that the designer's formulas bring into a fight. The caller must not change the list.
func (r *Roster) MainStats() []Stat { return r.compiled().mainStats }

// Reads reports whether fights depend on the stat or variable with that key.
func (r *Roster) Reads(key string) bool {
	game, err := r.Game()
	return err == nil && game.Reads(key)
}

// ReadsDice reports whether the classes' dice and curves count. A damage formula takes their place.
func (r *Roster) ReadsDice() bool { return !r.HasFormula(DamageLine) }

// StatOrFirst returns s if the roster has it, and otherwise the first stat that matters.
func (r *Roster) StatOrFirst(s Stat) Stat {
	if r.HasStat(s) {
		return s
	}
	return append(slices.Concat(r.MainStats(), r.FightStats()), HP)[0]
}

// FormulasReading lists the lines that name a key which is put to that use.
func (r *Roster) FormulasReading(key string, use rules.KeyUse) []string {
	return r.formulasChangedBy(func(text string) string { return rules.Rename(text, key, key+"_", use) })
}

// formulasChangedBy lists the lines, counters and effects that a renaming would touch, and so that mention what it renames.
func (r *Roster) formulasChangedBy(rename func(text string) string) (names []string) {
	for _, f := range r.Formulas {
		if rename(f.Text) != f.Text {
			names = append(names, f.Name)
		}
	}
	for _, c := range r.Counters {
		if rename(c.Start) != c.Start {
			names = append(names, c.Key)
		}
	}
	for _, e := range r.Effects {
		if slices.ContainsFunc(e.formulaTexts(), func(text *string) bool { return rename(*text) != *text }) {
			names = append(names, e.Name)
		}
	}
	return names
}

// lucklessUnderOwnRules is [Roster.Luckless] where there are formulas. A typed chance
// to hit may depend on the pair, so it counts as luck.
func (r *Roster) lucklessUnderOwnRules() bool {
	if r.HasFormula(rules.Hit) || slices.ContainsFunc(r.formulaTexts(), func(text *string) bool { return rollsDice(*text) }) {
		return false
	}
	chances := slices.DeleteFunc([]Stat{Accuracy, CritChance, Evasion}, func(s Stat) bool { return !r.Reads(string(s)) })
	readsDice := r.ReadsDice()
	return !slices.ContainsFunc(r.Classes, func(c Class) bool {
		uncertain := slices.ContainsFunc(chances, func(s Stat) bool { return math.Mod(*BuiltIn(s).Ref(&c), 1) > 0 })
		return !c.Benched && (uncertain || readsDice && c.Dice != "")
	})
}

func rollsDice(text string) bool {
	return slices.ContainsFunc(formula.Tokens(text), func(token formula.Token) bool {
		isRoll := func(f formula.Function) bool { return f.Rolls && strings.EqualFold(f.Name, token.Text) }
		return token.Kind == formula.DiceToken || slices.ContainsFunc(formula.Functions, isRoll)
	})
}
