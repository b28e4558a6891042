package rules

import (
	"context"
	"slices"

	"ballast/solver/balance"
	"ballast/solver/combat"
	"ballast/solver/formula"
)

// ForSearch returns the game as a [balance.Problem] takes it. fighters holds the classes, in the
// order of the problem's Units. Their units and numbers are read from the problem, whose Stats are
// by the index of [Definition.Stats] and whose Variables are by that of [Definition.Variables].
func (g *Game) ForSearch(fighters []Fighter) balance.Game {
	return &searchGame{game: g, fighters: slices.Clone(fighters)}
}

type searchGame struct {
	game     *Game
	fighters []Fighter
}

// searchStats names the built-in stats that a search can move.
var searchStats = map[string]balance.Stat{
	"hp": balance.HP, "damage": balance.Damage, "accuracy": balance.Accuracy, "crit_chance": balance.CritChance,
	"crit_multiplier": balance.CritMultiplier, "armour": balance.Armour, "evasion": balance.Evasion,
	"interval": balance.Interval, "delay": balance.Delay, "shots": balance.Shots, "cost": balance.Cost,
}

func (s *searchGame) fighter(v *balance.Values, class int) *Fighter {
	fighter := s.fighters[class]
	fighter.Unit = v.Units[class]
	if class < len(v.Stats) {
		fighter.Numbers = v.Stats[class]
	}
	if class < len(v.Costs) {
		fighter.Cost = v.Costs[class]
	}
	return &fighter
}

func (s *searchGame) pair(v *balance.Values, a, b int) Pair {
	return Pair{A: s.fighter(v, a), B: s.fighter(v, b), BonusA: v.Bonus(a, b), BonusB: v.Bonus(b, a), Variables: v.Variables}
}

// Bout implements [balance.Game].
func (s *searchGame) Bout(v *balance.Values, a, b int) (combat.Bout, error) {
	return s.game.Bout(s.pair(v, a, b))
}

// Trend implements [balance.Game]. It rests on one argument. Play the same rolls before and after a
// change that lets no shot deal less, come later or be left out, and that gives the defender no more
// hit points: the attacker kills no later, and at each instant has dealt no less.
func (s *searchGame) Trend(
	r *balance.Ranges, n balance.Number, attacker, defender int, measure balance.Measure,
) (sign int, proved bool) {
	g := s.game
	bounds, moving := s.bounds(r, n, attacker, defender)
	if !slices.ContainsFunc(moving, g.drivenBy) {
		return 0, true
	}
	analysis := g.program.Analyse(bounds)
	trendOf := func(x *formula.Expr) formula.Trend { return analysis.Of(x).Trend }
	duel := measure == balance.Win || measure == balance.HPLeft
	proved = !g.mayHaveState // Effects can reverse any direction, so what follows is then only a guess.

	shot := trendOf(g.shot)
	if !g.ownDamage && len(r.Today.Units[attacker].Curve) > 0 {
		// The formula that was analysed stands in for the curve, which may fall.
		proved = proved && !slices.ContainsFunc(moving, g.shot.Reads)
	}
	if !g.readsBonus {
		shot |= bounds[g.bonusSlot(actor)].Trend
	}

	timing := (trendOf(g.line(Delay, actor)) | trendOf(g.line(Interval, actor))).Reversed()
	if timing != formula.Steady && (g.anyReadsClock() || duel && g.definition.Turns == Swap) {
		proved = false // An earlier attack may be another attack, or may turn the order round.
	}

	toughness := trendOf(g.line(MaxHP, opponent)) | trendOf(g.line(StartHP, opponent))
	if toughness != formula.Steady && measure == balance.HPLeft && g.isTyped(StartHP) {
		proved = false // More hit points may leave a smaller share of them.
	}

	lead := formula.Steady
	if duel {
		lead = trendOf(g.lead)
	}
	if lead != formula.Steady && (g.definition.Turns == Swap || g.definition.AlternateShots) {
		// Under swap the leader follows in the next round. With alternate shots under the order
		// simultaneous, a follower that needs fewer shots wins where equal initiative would draw.
		proved = false
	}

	switch shot | trendOf(g.shots) | timing | toughness.Reversed() | lead {
	case formula.Steady:
		return 0, proved
	case formula.Rises:
		return 1, proved
	case formula.Falls:
		return -1, proved
	}
	return 0, false
}

func (g *Game) anyReadsClock() bool {
	return slices.ContainsFunc([]*formula.Expr{g.shot, g.shots, g.lead, g.line(Interval, actor)}, g.readsClock)
}

// bounds returns, by slot, what the inputs may be in a search while one number rises. It also lists
// the slots that rise with that number.
func (s *searchGame) bounds(
	r *balance.Ranges, n balance.Number, attacker, defender int,
) (bounds []formula.Bounds, moving []int) {
	g := s.game
	today := g.inputs(s.pair(r.Today, attacker, defender), g.allSlots())
	bounds = g.bounds(today)
	g.boundClock(bounds, combat.Moment{})
	bounds[shotSlot] = formula.Bounds{Max: MaxShots}

	set := func(slot int, within balance.Range, rises bool) {
		bounds[slot] = formula.Bounds{Min: within.Min, Max: within.Max}
		if rises {
			bounds[slot].Trend = formula.Rises
			moving = append(moving, slot)
		}
	}
	setNumber := func(slot int, number balance.Number) { set(slot, r.Of(number), number == n) }

	classes := [2]int{actor: attacker, opponent: defender}
	for _, of := range []side{actor, opponent} {
		own, other := classes[of], classes[of.other()]
		set(g.bonusSlot(of), r.Bonus(own, other), n.Kind == balance.BonusMultiplier && r.Today.Applies(n.Index, own, other))
		for i, reader := range g.stats {
			stat, known := searchStats[reader.key]
			if index := i - len(builtInStats); index >= 0 {
				stat, known = balance.OwnStat(index), reader.text == nil && index < len(at(r.Today.Stats, own))
			}
			if known && (stat != balance.Cost || r.Today.Costs != nil) {
				setNumber(g.statSlot(of, i), balance.Number{Kind: balance.ClassStat, Index: own, Stat: stat})
			}
		}
	}
	for i := range min(len(g.definition.Variables), len(r.Today.Variables)) {
		setNumber(g.variableSlot(i), balance.Number{Kind: balance.GameVariable, Index: i})
	}
	return bounds, moving
}

// MayHaveState tells a search that a fight may be slow, or simulated.
func (s *searchGame) MayHaveState() bool { return s.game.mayHaveState }

// EncounterForSearch returns an encounter as a [balance.Target] takes it. fighters is as for
// [Game.ForSearch], and sides lists each side's units by their index in it.
func (g *Game) EncounterForSearch(fighters []Fighter, sides [2][]int, targeting Targeting) balance.Encounter {
	e := &searchEncounter{searchGame: searchGame{g, slices.Clone(fighters)}, targeting: targeting}
	for side, classes := range sides {
		for _, class := range classes {
			if !slices.Contains(e.classes, class) {
				e.classes = append(e.classes, class)
			}
			e.sides[side] = append(e.sides[side], slices.Index(e.classes, class))
		}
	}
	return e
}

type searchEncounter struct {
	searchGame
	classes   []int
	sides     [2][]int // by index into classes
	targeting Targeting
}

// Classes implements [balance.Encounter].
func (s *searchEncounter) Classes() []int { return s.classes }

// Measure implements [balance.Encounter].
func (s *searchEncounter) Measure(
	ctx context.Context, engine *combat.Engine, v *balance.Values, measure balance.Measure, effort combat.Effort,
) (combat.Estimate, error) {
	e := Encounter{Sides: s.sides, Variables: v.Variables, Targeting: s.targeting}
	e.Bonus = func(attacker, defender int) float64 { return v.Bonus(s.classes[attacker], s.classes[defender]) }
	for _, class := range s.classes {
		e.Fighters = append(e.Fighters, s.fighter(v, class))
	}
	encounter, err := s.game.Encounter(e)
	if err != nil {
		return combat.Estimate{}, err
	}
	summary, err := engine.Summary(ctx, encounter, combat.Question{Order: s.game.definition.Order, Effort: effort})
	switch {
	case err != nil:
		return combat.Estimate{}, err
	case measure == balance.HPLeft:
		return summary.HPLeft, nil
	}
	return combat.Estimate{Value: summary.Win, Sampling: summary.Sampling}, nil
}
