package rules

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/formula"
)

// Targeting says which living enemy a shot picks.
type Targeting int

// The ways to pick.
const (
	FirstListed Targeting = iota
	Weakest               // the one with the least hit points, and the first of equals
	Random
)

// MaxUnits is the most units on one side of an [Encounter].
const MaxUnits = 100

// Encounter is a fight between two sides of any size.
type Encounter struct {
	Fighters []*Fighter // the classes that take part
	// Sides lists the units of A and of B, each as an index into Fighters.
	Sides [2][]int
	// Bonus returns the product of one fighter's bonuses on another. It is called only by [Game.Encounter].
	Bonus     func(attacker, defender int) float64
	Variables []float64
	Targeting Targeting
}

// FightError is a failure of a formula in a fight with state. It names the two classes that it was worked out for.
type FightError struct {
	Actor, Opponent string
	Err             error
}

func (e *FightError) Error() string {
	return fmt.Sprintf("%s against %s: %v", e.Actor, e.Opponent, e.Err)
}
func (e *FightError) Unwrap() error { return e.Err }

// battle is an [Encounter] with all that is settled before the fight. It never changes, and
// implements [combat.Encounter].
type battle struct {
	game      *Game
	key       string
	fighters  []*Fighter
	bonuses   []float64 // [attacker*len(fighters) + defender]
	variables []float64
	targeting Targeting
	maxHP     []float64 // by fighter
	units     []unit
	firstOfB  int // the units before it are side A's
	// changes says, by fighter and counter, whether a fight can change it. Those that it cannot are put
	// into the formulas as constants, which needs a fighter to be only one unit.
	changes [][]bool
}

type unit struct {
	fighter  int
	side     int
	delay    float64
	deadAt   float64   // hit points so few that they are only a rounding error
	counters []float64 // at the start
}

// Encounter applies the rules to two sides. The error for a line that has no value is a *[FightError].
func (g *Game) Encounter(e Encounter) (combat.Encounter, error) {
	for _, units := range e.Sides {
		if err := solver.CheckRange("units", float64(len(units)), 1, MaxUnits); err != nil {
			return nil, err
		}
	}
	classes := func(units []int) int { return len(slices.Compact(slices.Sorted(slices.Values(units)))) }
	if 2*classes(e.Sides[0])*classes(e.Sides[1]) > g.maxPairings() {
		return nil, errTooVaried
	}
	b, err := g.newBattle(e)
	if err != nil {
		return nil, err
	}
	for range b.fighters {
		b.changes = append(b.changes, slices.Repeat([]bool{true}, len(g.counters)))
	}
	b.key = b.identity()
	return b, nil
}

func (g *Game) newBattle(e Encounter) (*battle, error) {
	b := &battle{
		game: g, variables: slices.Clone(e.Variables), targeting: e.Targeting, firstOfB: len(e.Sides[0]),
		maxHP: make([]float64, len(e.Fighters)),
	}
	for attacker, fighter := range e.Fighters {
		b.fighters = append(b.fighters, fighter.clone())
		for defender := range e.Fighters {
			b.bonuses = append(b.bonuses, e.Bonus(attacker, defender))
		}
	}
	for side, fighters := range e.Sides {
		for i, fighter := range fighters {
			if i > 0 && fighter == fighters[i-1] {
				b.units = append(b.units, b.units[len(b.units)-1])
			} else if err := b.addUnit(fighter, side, e.Sides[1-side][0]); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

// clone shares no memory with the fighter, which its owner may change.
func (f Fighter) clone() *Fighter {
	f.Dice, f.Curve, f.Tags = slices.Clone(f.Dice), slices.Clone(f.Curve), slices.Clone(f.Tags)
	f.Numbers, f.Texts = slices.Clone(f.Numbers), slices.Clone(f.Texts)
	return &f
}

func (b *battle) bonus(attacker, defender int) float64 {
	return b.bonuses[attacker*len(b.fighters)+defender]
}

func (b *battle) pair(a, enemy int) Pair {
	return Pair{b.fighters[a], b.fighters[enemy], b.bonus(a, enemy), b.bonus(enemy, a), b.variables}
}

func (b *battle) addUnit(fighter, side, firstEnemy int) (err error) {
	g, pair := b.game, b.pair(fighter, firstEnemy)
	u := unit{fighter: fighter, side: side}
	if u.counters, err = g.startingCounters(pair); err == nil {
		e := g.evaluator(g.fixedInputs(pair.participants(), g.startSlots))
		_, b.maxHP[fighter], _ = g.hitPoints(e, actor) // The counters have met any failure of it.
		u.deadAt = noise * b.maxHP[fighter]
		u.delay, err = g.within(e, Delay, actor, 0, maxNumber)
	}
	if err != nil {
		return &FightError{pair.A.Name, pair.B.Name, err}
	}
	b.units = append(b.units, u)
	return nil
}

// identity covers all that the fight can read. Names are in it too, as errors give them.
func (b *battle) identity() string {
	g := b.game
	hash := sha256.New()
	for i, fighter := range b.fighters {
		fmt.Fprint(hash, g.key(g.fixedInputs(b.pair(i, i).participants(), g.fightSlots)), strconv.Quote(fighter.Name))
	}
	for _, u := range b.units {
		fmt.Fprint(hash, u.fighter, u.side, " ")
	}
	fmt.Fprint(hash, b.bonuses, b.targeting)
	return string(hash.Sum(nil)[:16])
}

// Key implements [combat.Encounter].
func (b *battle) Key() string { return b.key }

// Mirrors implements [combat.Encounter]. With rolled turns, periodic effects run for the side that is named first.
func (b *battle) Mirrors() bool { return b.game.definition.Turns != Rolled || len(b.game.periods) == 0 }

func (b *battle) sideOf(side int) (first, end int) {
	if side == 0 {
		return 0, b.firstOfB
	}
	return b.firstOfB, len(b.units)
}

// stateDuel holds both halves of a duel that has state.
type stateDuel struct{ a, b combat.Strike }

func (d *stateDuel) bout() combat.Bout {
	if d == nil {
		return combat.Bout{}
	}
	return combat.Bout{A: d.a, B: d.b}
}

// stateDuel returns nil if nothing changes in the pair's fight but that hit points are lost.
func (g *Game) stateDuel(p Pair) (*stateDuel, error) {
	if !g.mayHaveState && len(g.counters) == 1 {
		return nil, nil
	}
	half := func(p Pair) string {
		return g.key(g.fixedInputs(p.participants(), g.fightSlots)) + strconv.Quote(p.A.Name)
	}
	own, other := half(p), half(p.Swapped())
	if own <= other {
		return g.recallDuel(p, own+other)
	}
	// A grid asks for each pair both ways round, and one working-out serves the two.
	duel, err := g.recallDuel(p.Swapped(), other+own)
	if duel == nil || err != nil {
		return nil, err
	}
	return &stateDuel{duel.b, duel.a}, nil
}

func (g *Game) recallDuel(p Pair, key string) (*stateDuel, error) {
	bytes := func(d *stateDuel) int {
		if d == nil {
			return len(key)
		}
		return len(key) + 4096 + 16*(len(d.a.Rolls)+len(d.b.Rolls)+2*len(p.A.Curve)+2*len(p.B.Curve))
	}
	return g.duels.Recall(context.Background(), key, func() (*stateDuel, error) { return g.newStateDuel(p) }, bytes)
}

func (g *Game) newStateDuel(p Pair) (*stateDuel, error) {
	forA, err := g.duelBattle(p)
	if err != nil {
		return nil, err
	}
	if hasState := forA.findChanges(); !hasState {
		return nil, nil
	}
	forB, err := g.duelBattle(p.Swapped())
	if err != nil {
		return nil, err
	}
	forB.changes = [][]bool{forA.changes[1], forA.changes[0]}

	duel := &stateDuel{}
	if duel.a, err = forA.strike(g.definition.Order); err != nil {
		return nil, err
	}
	duel.b, err = forB.strike(g.definition.Order)
	return duel, err
}

func (g *Game) duelBattle(p Pair) (*battle, error) {
	bonus := func(attacker, _ int) float64 { return [2]float64{p.BonusA, p.BonusB}[attacker] }
	return g.newBattle(Encounter{Fighters: []*Fighter{p.A, p.B}, Sides: [2][]int{{0}, {1}}, Bonus: bonus, Variables: p.Variables})
}

// findChanges finds the counters that a duel can change, and reports whether it has state. It
// supposes that none changes, and gives up that belief for each counter that a statement then sets.
func (b *battle) findChanges() (hasState bool) {
	b.changes = make([][]bool, len(b.fighters))
	for i := range b.changes {
		b.changes[i] = make([]bool, len(b.game.counters))
		b.changes[i][0] = true
	}
	for found := true; found; {
		found = false
		for own := range b.fighters {
			c := b.newPairing(pairingKey{own, 1 - own, own, 1 - own}, noAllies)
			for _, s := range c.scripts() {
				hasState = hasState || s.hasState()
				for _, set := range s.stores {
					changes := &b.changes[c.key[set.of]][set.counter]
					found = found || !*changes
					*changes = true
				}
			}
		}
	}
	return hasState
}

// strike returns A's half of a duel with state.
func (b *battle) strike(order combat.Order) (combat.Strike, error) {
	b.key = b.identity()
	outcomes, err := b.firstShot()
	if err != nil {
		return combat.Strike{}, err
	}
	hp := b.units[1].counters[0]
	s := combat.Strike{
		Toughness: hp, HP: hp, Missing: 1 - hp/b.maxHP[1], Shots: 1, Interval: 1, Delay: b.units[0].delay,
		Encounter: b, Order: order,
	}
	// The first attack's pace is only for estimates, so a failure of it is left for the fight to meet.
	g := b.game
	e := g.evaluator(g.inputs(b.pair(0, 1), g.strikeSlots))
	g.setClock(e, combat.Moment{Attack: 1, Seconds: s.Delay}, 0)
	if interval, err := g.within(e, Interval, actor, minInterval, maxNumber); err == nil {
		s.Interval = interval
	}
	if shots, err := e.Outcomes(g.shots); err == nil {
		s.Shots = int(min(max(shots[len(shots)-1].Value, 1), MaxShots))
	}

	outcomes = formula.Merged(outcomes)
	if outcomes[0].Value == missed {
		outcomes = outcomes[1:]
	}
	s.Rolls, s.Lands = asPoints(outcomes)
	s.Lands = min(s.Lands, 1)
	return s, nil
}
