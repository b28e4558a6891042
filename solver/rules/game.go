package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/internal/cache"
)

// Error is a mistake in a [Definition].
type Error struct {
	Line          string // the line, or the part of a counter or an effect, that it is in; or empty
	Position, End int    // as in [formula.Error]; 0 if it is not at one place
	Problem       string // a phrase for the designer
	// Unknown is a name that means nothing, as it was typed. Suggestion is then what was
	// probably meant by it, or empty.
	Unknown, Suggestion string
}

func (e *Error) Error() string {
	switch {
	case e.Line == "":
		return e.Problem
	case e.Position == 0:
		return fmt.Sprintf("%s: %s", e.Line, e.Problem)
	}
	return fmt.Sprintf("%s, at character %d: %s", e.Line, e.Position, e.Problem)
}

// Game is a checked [Definition], ready to give fights. It is safe for concurrent use. It remembers
// the halves of fights by the numbers that they read, so keep it for as long as its Definition holds.
type Game struct {
	definition Definition
	id         string // the same for equal definitions
	characters int    // in all its formulas
	stats      []statReader
	program    *formula.Program
	lines      map[lineKey]*formula.Expr

	counters []string        // their keys, with hp_now first
	starts   []*formula.Expr // by counter
	periods  []float64
	sides    side // how many have inputs: all four only if a formula names ally

	roots                           // of a duel
	byAllies [bothAllies + 1]*roots // only the first is set unless a formula names ally
	// ownDamage says that a line takes the place of the built-in damage. readsBonus says that
	// the lines apply the bonus themselves.
	ownDamage, readsBonus bool

	strikeSlots, leadSlots []int // the inputs that a strike, and the initiative, read
	startSlots, fightSlots []int // those that the counters' starts, and any part of a fight, read
	mayHaveState           bool  // there are effects, or the lines read a counter
	duels                  cache.Cache[string, *stateDuel]
	strikes                cache.Cache[string, combat.Strike]
	initiatives            cache.Cache[string, combat.Initiative]
}

// roots are the formulas that a fight asks for, for the actor.
type roots struct {
	shot    *formula.Expr // what its shot deals before any automatic bonus, or missed
	shots   *formula.Expr // in its attack, a whole number from 0 up
	lead    *formula.Expr // 1 if its initiative is the higher, -1 if its opponent's, and else 0
	driving map[string]*formula.Expr
	effects []effect
}

// missed is the value of Game.shot for a shot that does not land.
const missed = -1

// lineKey is a line as it is worked out for one unit. The name is folded.
type lineKey struct {
	name string
	view view
}

// Compile checks a Definition. A mistake in a name or a formula gives an *[Error].
func Compile(d Definition) (*Game, error) {
	if err := d.checkSize(); err != nil {
		return nil, err
	}
	if err := cmp.Or(
		solver.CheckRange("min_damage", d.MinDamage, 0, math.MaxFloat32),
		solver.CheckRange("armour_scale", d.ArmourScale, 0, math.MaxFloat32),
		solver.CheckRange("time_limit", d.TimeLimit, 0, math.MaxFloat32),
		solver.CheckRange("turns", float64(d.Turns), float64(Fixed), float64(Swap)),
	); err != nil {
		return nil, err
	}
	if err := d.checkKeys(); err != nil {
		return nil, err
	}
	d.Effects = slices.Clone(d.Effects) // The compiled effects point into the list.
	id := sha256.Sum256(fmt.Appendf(nil, "%#v", d))
	g := &Game{
		definition: d, id: string(id[:16]), characters: d.characters(), stats: d.allStats(),
		program: formula.NewProgram(d.Tables), lines: map[lineKey]*formula.Expr{},
		counters: []string{HPNow}, periods: d.periods(), sides: opponent + 1,
	}
	for _, counter := range d.Counters {
		g.counters = append(g.counters, counter.Key)
	}
	if d.namesAlly() {
		g.sides = sideCount
	}
	g.ownDamage = g.isTyped(Damage)
	c := compiler{game: g, sources: map[string]source{}}
	if err := c.compile(); err != nil {
		return nil, err
	}
	return g, nil
}

func (d *Definition) characters() (characters int) {
	for _, line := range d.Lines {
		characters += utf8.RuneCountInString(line.Formula)
	}
	for _, text := range d.stateFormulas() {
		characters += utf8.RuneCountInString(text)
	}
	return characters
}

func (d *Definition) checkSize() error {
	switch {
	case len(d.Counters) > MaxCounters:
		return &Error{Problem: fmt.Sprintf("there may be at most %d counters", MaxCounters)}
	case len(d.Effects) > MaxEffects:
		return &Error{Problem: fmt.Sprintf("there may be at most %d effects", MaxEffects)}
	case len(d.Lines) > MaxLines:
		return &Error{Problem: fmt.Sprintf("there may be at most %d formulas", MaxLines)}
	case d.characters() > MaxCharacters:
		return &Error{Problem: fmt.Sprintf("the formulas may have at most %d characters in all", MaxCharacters)}
	}
	return nil
}

// line returns a line that has been compiled, by its folded name.
func (g *Game) line(name string, of side) *formula.Expr { return g.lines[lineKey{name, duelView(of)}] }

// Reads reports whether any fight can depend on a stat or a variable.
func (g *Game) Reads(key string) bool {
	if variable := g.findVariable(key); variable >= 0 {
		return g.drivenBy(g.variableSlot(variable))
	}
	stat := g.findStat(key)
	return stat >= 0 && (g.drivenBy(g.statSlot(actor, stat)) || g.drivenBy(g.statSlot(opponent, stat)))
}

func (g *Game) drivenBy(slot int) bool { return slices.Contains(g.fightSlots, slot) }

// MayHaveState reports whether any duel may have state: there are effects, or the lines read hit points or a counter.
func (g *Game) MayHaveState() bool { return g.mayHaveState }

func (g *Game) findCounter(key string) int {
	return slices.IndexFunc(g.counters, func(known string) bool { return strings.EqualFold(known, key) })
}

func (g *Game) findStat(key string) int {
	return slices.IndexFunc(g.stats, func(stat statReader) bool { return strings.EqualFold(stat.key, key) })
}

func (g *Game) findVariable(key string) int {
	return slices.IndexFunc(g.definition.Variables, func(known string) bool { return strings.EqualFold(known, key) })
}

// allLines lists the typed lines, and then the defaults of the driving lines that were left out.
func (g *Game) allLines() []Line {
	lines := slices.Clone(g.definition.Lines)
	for _, driving := range DrivingLines {
		if !g.isTyped(driving.Name) {
			lines = append(lines, Line{driving.Name, driving.Default})
		}
	}
	return lines
}

func (g *Game) isTyped(name string) bool {
	return slices.ContainsFunc(g.definition.Lines, func(line Line) bool { return strings.EqualFold(line.Name, name) })
}

// readsClock reports whether a formula may differ from one attack to the next.
func (g *Game) readsClock(x *formula.Expr) bool {
	return x.Reads(timeSlot) || x.Reads(g.attackSlot(actor)) || x.Reads(g.attackSlot(opponent))
}
