package classes

import (
	"context"
	"fmt"
	"math"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// The chart of what each class gives for its cost, and the table of what each should cost.
const (
	ValueID     = "value-for-cost"
	FairCostsID = "fair-costs"
)

// valueIsAModel goes with every figure of value for cost.
const valueIsAModel = "It is a model of large armies with focus fire, not exact odds"

// Values is what the classes give for their cost. A figure is NaN where a class has no cost, or a fight is too large to work out.
type Values struct {
	Classes []string `json:"classes"`
	// MeanEdge is the logarithm of what each gives for its cost, over what the others give.
	MeanEdge Figures `json:"mean_edge"`
	// FairCosts would make every MeanEdge 0. If the roster has no costs, their geometric mean is 100.
	FairCosts Figures `json:"fair_costs"`
	// Repricing gives every class its fair cost, as a round number.
	Repricing game.Patch `json:"-"`
	// Simulated says that some of the times to kill, which the model starts from, are.
	Simulated bool `json:"simulated"`
}

// Value reports what the classes in play give for their cost, and what they should cost.
func (a *Arena) Value(ctx context.Context) (report.With[Values], error) {
	if a.Len() < 2 {
		return report.WithResult(report.Report{Title: "Value for cost", Verdict: tooFew},
			Values{a.Names(), Figures{}, Figures{}, game.Patch{}, false}), nil
	}
	value, err := a.ValueForCost(ctx)
	if err != nil {
		return report.With[Values]{}, err
	}
	r := report.Report{
		Title: "Value for cost", Verdict: a.valueVerdict(value.MeanEdge), Warnings: a.TooLargeWarnings(value.Worth),
		Blocks: []report.Block{a.valueChart(value.MeanEdge), a.fairCostsTable(value.MeanEdge, a.RoundCosts(value))},
	}
	simulated := len(a.simulatedFights(ctx, project.Edge)) > 0
	r.MarkSimulated(simulated)
	return report.WithResult(r, Values{a.Names(), value.MeanEdge, value.FairCosts, a.Repricing(value), simulated}), nil
}

func (a *Arena) valueVerdict(edges []float64) report.Verdict {
	if !a.Roster().HasCosts() {
		return report.Verdict{
			Headline: "These classes have no costs yet",
			Detail:   "The table says what each should cost if a typical one costs 100. " + valueIsAModel + ".",
		}
	}
	best, worst, uneven := -1, -1, 0
	for i, edge := range edges {
		if math.IsNaN(edge) {
			continue
		}
		if best < 0 || edge > edges[best] {
			best = i
		}
		if worst < 0 || edge < edges[worst] {
			worst = i
		}
		if !isEvenForCost(edge) {
			uneven++
		}
	}
	if best < 0 {
		return report.Verdict{
			Tone: report.Warning, Headline: "Value for cost is not known",
			Detail: "It rests on a fight that is too large to work out.",
		}
	}
	detail := fmt.Sprintf("%s gives %s, and %s %s. %s.",
		a.Name(best), forTheMoney(edges[best]), a.Name(worst), forTheMoney(edges[worst]), valueIsAModel)
	if uneven == 0 {
		return report.Verdict{Tone: report.Good, Headline: "Every class is even for its cost", Detail: detail}
	}
	return report.Verdict{
		Tone:     report.Warning,
		Headline: report.Count(uneven, "class is not even for its cost", "classes are not even for their cost"),
		Detail:   detail,
	}
}

func isEvenForCost(edge float64) bool { return math.Abs(edge) <= project.EvenEdge+1e-9 }

func (a *Arena) valueChart(edges []float64) report.Block {
	block := report.Block{
		ID: ValueID, Title: "What each class gives for its cost",
		Caption: "Against the rest, on average; between the dashed lines is even. " + valueIsAModel,
	}
	if !a.Roster().HasCosts() {
		block.Chart = &report.Chart{Empty: "Give two classes a cost, under More stats, to see which is the better buy."}
		return block
	}
	bars := report.Bars{Name: "For the money", Labelled: true}
	for i, edge := range edges {
		if !math.IsNaN(edge) {
			bars.Points = append(bars.Points, report.Point{X: float64(i), Y: math.Expm1(edge)})
			bars.Inks = append(bars.Inks, a.ink(i))
		}
	}
	block.Chart = &report.Chart{
		X:    report.Axis{Names: a.Names()},
		Y:    report.Axis{Label: "More for the money", Unit: project.Growth},
		Bars: []report.Bars{bars},
		Guides: []report.Guide{
			{At: math.Expm1(project.EvenEdge), Ink: report.MutedInk},
			{At: math.Expm1(-project.EvenEdge), Ink: report.MutedInk},
		},
	}
	return block
}

func (a *Arena) fairCostsTable(edges, fair []float64) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "cost", Heading: "Costs"},
		{Key: "fair_cost", Heading: "Should cost"}, {Key: "value", Heading: "Gives"},
	}}
	for i, edge := range edges {
		var cost, gives report.Cell
		if a.Class(i).Cost > 0 {
			cost = report.Number(a.Class(i).Cost, project.Plain)
		}
		if !math.IsNaN(edge) {
			gives = report.Text(forTheMoney(edge))
		}
		if !math.IsNaN(edge) && !isEvenForCost(edge) {
			gives = gives.Toned(report.Warning)
		}
		t.Add(report.Text(a.Name(i)), cost, report.Number(fair[i], project.Plain), gives)
	}
	dropIfEmpty(t, "cost")
	dropIfEmpty(t, "value")
	return report.Block{
		ID: FairCostsID, Title: "What each should cost",
		Caption: "If only costs changed, by the same model, with the typical cost kept as it is", Table: t,
	}
}
