package game

import (
	"context"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/solver/balance"
)

// typicalCost is what the classes of a roster without costs are priced around.
const typicalCost = 100

// ValueForCost works out what the classes give for their cost, in a model of large armies.
// A roster that has no costs has no edges, and fair costs around 100.
func (a *Arena) ValueForCost(ctx context.Context) (balance.Value, error) {
	p := a.problem()
	if a.design.HasCosts() {
		return p.ValueForCost(ctx, a.engine)
	}
	p.Costs = slices.Repeat([]float64{typicalCost}, a.Len())
	value, err := p.ValueForCost(ctx, a.engine)
	value.Edge, value.MeanEdge = nil, slices.Repeat([]float64{math.NaN()}, a.Len())
	return value, err
}

// Repricing returns the patch that changes only costs, each to the round number nearest to the fair one.
// It leaves out the costs that are locked and, in a roster that has costs, the classes that are free.
func (a *Arena) Repricing(value balance.Value) (patch Patch) {
	hasCosts := a.design.HasCosts()
	for i, fair := range a.RoundCosts(value) {
		cost := a.ClassStat(i, project.Cost)
		mayChange := (cost.Value > 0 || !hasCosts) && !cost.Class.Locked.Of(project.Cost)
		if mayChange && fair != cost.Value && cost.Quantity.Check(fair) == nil {
			patch.Stats = append(patch.Stats, StatChange{cost, fair})
		}
	}
	return patch
}

// RoundCosts returns the fair costs in the steps that the roster's costs use. One that is not known is NaN.
func (a *Arena) RoundCosts(value balance.Value) []float64 {
	step := a.design.ColumnStep(project.Cost)
	costs := make([]float64, len(value.FairCosts))
	for i, fair := range value.FairCosts {
		costs[i] = project.Tidy(step * max(1, math.Round(fair/step)))
	}
	return costs
}

// Gain is what a little more of one stat does for a class, on average over its opponents.
type Gain struct {
	Stat project.Quantity
	// From and To are the stat's values.
	From, To float64
	// Win, HPLeft and Edge are the changes in those measures.
	Win, HPLeft, Edge float64
	// Simulated says that one of the fights is, before the change or after it.
	Simulated bool
}

// Gains returns what 5% more of each stat that fights read does for class i. It leaves
// out switches, and the stats that cannot grow so: see [balance.Problem.Gains].
func (a *Arena) Gains(ctx context.Context, i int) ([]Gain, error) {
	stats := slices.DeleteFunc(slices.Clone(a.design.FightStats()), func(s project.Stat) bool {
		isUnused := s.IsBuiltIn() && !slices.Contains(a.design.UsedStats(), s)
		return isUnused || !s.IsBuiltIn() && a.design.IsSwitch(s) || s == project.Damage && a.fighters[i].Curve != nil
	})
	asked := make([]balance.Stat, len(stats))
	for k, stat := range stats {
		asked[k] = a.solverStat(stat)
	}
	found, err := a.problem().Gains(ctx, a.engine, i, asked)
	gains := make([]Gain, len(found))
	for k, g := range found {
		stat := stats[slices.Index(asked, g.Stat)]
		offset := a.fighters[i].solverOffset(stat)
		from, to := project.Tidy(g.From-offset), project.Tidy(g.To-offset)
		gains[k] = Gain{a.design.Field(stat).Quantity, from, to, g.Win, g.HPLeft, g.Edge, a.isGainSimulated(ctx, i, stat, to)}
	}
	return gains, err
}

func (a *Arena) isGainSimulated(ctx context.Context, class int, stat project.Stat, to float64) bool {
	if !a.design.MayHaveState() {
		return false
	}
	// A fight has more states than either side's attacks alone, so its win chance is the first to be simulated.
	isSimulated := func(p Pair) bool { return p.Sampling(ctx, project.Win).Simulated() }
	for opponent := range a.Len() {
		today := a.Pair(class, opponent)
		if opponent != class && (isSimulated(today) || isSimulated(today.With(stat, to))) {
			return true
		}
	}
	return false
}
