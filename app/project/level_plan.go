package project

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// Plan is what the wave planner is asked for, and how the automatic players play.
type Plan struct {
	Waves, Total, Count, CountGrowth, Gap float64
	// Lever is what the planner changes. In a new level it is counts and gaps.
	Lever tower.Lever
	// NoBudget frees a plan of counts and gaps from Total. It is set in a new level.
	NoBudget bool
	// Creep is what new waves are made of. For an empty one, see [Plan.ChoosesCreeps].
	Creep string
	// KeepGroups leaves each wave that exists its groups, so that only what the
	// lever changes is planned. It is set in a new level.
	KeepGroups bool
	// KeepTowers gives the automatic players the level's towers, free of charge.
	KeepTowers bool
	// Order names the turrets that the automatic players buy, over and over.
	// See [Defence.BuildOrder] for an empty one.
	Order []string
	// Difficulty is empty for the usual curve; see [Plan.Curve].
	Difficulty []Knot
}

// Levers describes each tower.Lever.
var Levers = []Choice{
	tower.Health:        {"health", "Health and bounty"},
	tower.CountsAndGaps: {"counts", "Counts and gaps"},
}

// PlanFields describes the numbers of a plan.
var PlanFields = []Field[Plan]{
	{Quantity{
		Key: "waves", Label: "Waves", Help: "How many waves the level should have.",
		Min: 1, Max: MaxWaves, Whole: true, Span: Limits{1, 50, 1}, Default: 20,
	}, func(p *Plan) *float64 { return &p.Waves }},
	{Quantity{
		Key: "total", Label: "Total budget", Help: "The coins, starting ones included, that the player has received by the last wave.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{300, 4000, 20}, Default: 1800,
	}, func(p *Plan) *float64 { return &p.Total }},
	{Quantity{
		Key: "count", Label: "Creeps in wave 1", Help: "How many creeps the first wave has.",
		Min: 1, Max: hexsim.MaxCreeps, Whole: true, Span: Limits{1, 30, 1}, Default: 7,
	}, func(p *Plan) *float64 { return &p.Count }},
	{Quantity{
		Key: "count_growth", Label: "More each wave", Help: "The creeps added with each wave: 0.5 is one on every other wave.",
		Max: 1000, Span: Limits{0, 5, 0.25}, Default: 0.5,
	}, func(p *Plan) *float64 { return &p.CountGrowth }},
	{gapQuantity, func(p *Plan) *float64 { return &p.Gap }},
}

// HasBudget reports whether the plan keeps to its Total. One that scales health always does, as it sets the bounties.
func (p Plan) HasBudget() bool { return !p.NoBudget || p.Lever == tower.Health }

// ChoosesCreeps reports whether new waves are mixed from all the creeps. If not,
// they are made of the plan's Creep or, without one, of the first.
func (p Plan) ChoosesCreeps() bool { return p.Creep == "" && p.Lever == tower.CountsAndGaps }

// makes reports whether the wave with that index is, but for its health and bounty,
// just what the plan would make afresh of that creep.
func (p Plan) makes(i int, wave Wave, creep string) bool {
	if len(wave.Groups) != 1 || p.Lever != tower.Health {
		return false
	}
	g, count := wave.Groups[0], math.Floor(Tidy(p.Count+p.CountGrowth*float64(i)))
	return g.Creep == creep && g.Count == count && g.Start == 0 && g.Gap == p.Gap && (g.HP > 0 || i < int(p.Waves))
}

// KeepsGroups reports whether planning leaves wave i its groups.
// New waves are made of creep. A wave that the plan would make anyway is not kept,
// so that planning a second time starts from the same place as the first.
func (l *Level) KeepsGroups(i int, creep string) bool {
	wave := l.Waves[i]
	return l.Plan.KeepGroups && len(wave.Groups) > 0 && !l.Plan.makes(i, wave, creep)
}

// BuildOrder returns what the automatic players buy on a level: its plan's order, less
// the turrets that it does not allow. If that leaves none, they buy one of each
// family in turn, but for any that is far dearer than the rest or, where the plan scales health, only the first turret.
func (d *Defence) BuildOrder(l *Level) []string {
	order := slices.DeleteFunc(slices.Clone(l.Plan.Order), func(turret string) bool { return !l.Allows(turret) })
	if len(order) > 0 {
		return order
	}
	if l.Plan.Lever == tower.Health {
		allowed := slices.DeleteFunc(Names(d.Turrets), func(turret string) bool { return !l.Allows(turret) })
		return allowed[:min(1, len(allowed))]
	}
	for _, family := range d.Families() {
		if i := slices.IndexFunc(family, func(t Tier) bool { return l.Allows(d.Turrets[t.Turret].Name) }); i >= 0 {
			order = append(order, d.Turrets[family[i].Turret].Name)
		}
	}
	return d.withoutDearest(order)
}

// withoutDearest leaves out the turrets that cost over three times the median price.
// A player who saved up for one of them would build nothing for much of the level.
func (d *Defence) withoutDearest(turrets []string) []string {
	const mostTimes = 3
	price := func(turret string) float64 { return d.Turrets[Index(d.Turrets, turret)].Price }
	byPrice := slices.SortedFunc(slices.Values(turrets), func(a, b string) int { return cmp.Compare(price(a), price(b)) })
	isTooDear := func(turret string) bool {
		median := byPrice[len(byPrice)/2]
		return price(turret) > mostTimes*price(median)
	}
	return slices.DeleteFunc(turrets, isTooDear)
}

// LargestGroup returns the wave's group with the most creeps, whose gap
// the planner scales the others by. It is empty if the wave has none.
func (w Wave) LargestGroup() (largest Group) {
	for _, g := range w.Groups {
		if g.Count > largest.Count {
			largest = g
		}
	}
	return largest
}

// DropWavesBeyondPlan removes the last waves until the level has no more than its plan asks for.
// It stops at a pinned wave.
func (l *Level) DropWavesBeyondPlan() {
	for last := len(l.Waves) - 1; last >= int(l.Plan.Waves) && !l.Waves[last].Pinned; last-- {
		l.Waves = l.Waves[:last]
	}
}

// Knot is a point of the difficulty curve.
type Knot struct{ Wave, Share float64 }

// KnotFields describes the numbers of a knot.
var KnotFields = []Field[Knot]{
	{Quantity{
		Key: "wave", Label: "Wave", Help: "The wave that this point of the curve is on.",
		Min: 1, Max: MaxWaves, Whole: true, Span: Limits{1, 20, 1}, Default: 1, Required: true,
	}, func(k *Knot) *float64 { return &k.Wave }},
	{Quantity{
		Key: "share", Label: "Difficulty", Help: "The wave's health as a share of the most that the careful player stops.",
		Unit: Percent, Min: 0.01, Max: tower.MaxDifficulty / 100, Span: Limits{0.1, 1.5, 0.01}, Default: 0.7, Required: true,
	}, func(k *Knot) *float64 { return &k.Share }},
}

// Curve returns the knots of the difficulty curve, in order of wave.
func (p Plan) Curve() []Knot {
	knots := slices.Clone(p.Difficulty)
	if len(knots) == 0 {
		for _, k := range tower.DefaultDifficulty(int(p.Waves)) {
			knots = append(knots, Knot{float64(k.Wave), k.Value / 100})
		}
	}
	slices.SortFunc(knots, func(a, b Knot) int { return cmp.Compare(a.Wave, b.Wave) })
	return knots
}

// Percentages returns the curve as the planner takes it.
func (p Plan) Percentages() (curve tower.Curve) {
	for _, k := range p.Curve() {
		curve = append(curve, tower.Knot{Wave: int(k.Wave), Value: Tidy(100 * k.Share)})
	}
	return curve
}

// ShareAt returns the curve's value on a wave, in whole percentage points.
func (p Plan) ShareAt(wave float64) float64 { return float64(p.Percentages().At(int(wave))) / 100 }

// SetKnot puts a point on the curve, in place of any on the same wave.
func (p *Plan) SetKnot(k Knot) {
	p.Difficulty = append(slices.DeleteFunc(p.Curve(), func(old Knot) bool { return old.Wave == k.Wave }), k)
	p.Difficulty = p.Curve()
}

func (p *Plan) validate(at place, d *Defence) error {
	if len(p.Order) > maxBuildOrder {
		return at.fault("order", fmt.Errorf("must not name more than %d turrets", maxBuildOrder))
	}
	for _, name := range p.Order {
		if err := checkRefers("turret", d.Turrets, name); err != nil {
			return at.fault("order", err)
		}
	}
	for i := range p.Difficulty {
		k, in := &p.Difficulty[i], place{parent: &at, kind: "difficulty", index: i}
		if err := checkFields(in, KnotFields, k); err != nil {
			return err
		}
		if slices.ContainsFunc(p.Difficulty[:i], func(other Knot) bool { return other.Wave == k.Wave }) {
			return in.fault("wave", fmt.Errorf("%v is used twice", k.Wave))
		}
	}
	if p.Creep != "" {
		if err := checkRefers("creep", d.Creeps, p.Creep); err != nil {
			return at.fault("creep", err)
		}
	}
	return cmp.Or(at.fault("adjust", checkListed(Levers, int(p.Lever))), checkFields(at, PlanFields, p))
}
