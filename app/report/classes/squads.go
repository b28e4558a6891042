package classes

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// SquadsID is the table of one pair's odds in numbers.
const SquadsID = "squads"

// SquadSize describes the number of units on one side.
var SquadSize = project.Quantity{
	Key: "units", Label: "Units", Help: "How many of this class fight together, all firing at one enemy at a time.",
	Min: 1, Max: 100, Whole: true, Span: project.Limits{Min: 1, Max: 20, Step: 1}, Default: 5,
}

// equalCost returns the smallest squads, of up to 20, whose costs are within 2%, or else the nearest.
func equalCost(costA, costB float64) (sizes [2]int) {
	least := math.Inf(1)
	for total := 2; total <= 40 && least > 0.02; total++ {
		for n := max(1, total-20); n < min(total, 21); n++ {
			if gap := math.Abs(math.Log(float64(n) * costA / (float64(total-n) * costB))); gap < least-1e-9 {
				sizes, least = [2]int{n, total - n}, gap
			}
		}
	}
	return sizes
}

func (a *Arena) squads(ctx context.Context, i, j int, chosen [2]int) (report.Block, error) {
	type battle struct {
		sizes [2]int
		note  string
	}
	battles := []battle{{sizes: [2]int{1, 1}}}
	if chosen[0] > 0 && chosen != battles[0].sizes {
		battles = append(battles, battle{sizes: chosen})
	}
	caption := a.Name(i) + " v " + a.Name(j) + ", with focus fire"
	if costA, costB := a.Class(i).Cost, a.Class(j).Cost; costA > 0 && costB > 0 {
		sizes := equalCost(costA, costB)
		battles = slices.DeleteFunc(battles, func(b battle) bool { return b.sizes == sizes })
		battles = append(battles, battle{sizes, ", equal cost"})
		caption += fmt.Sprintf("; equal cost is %s v %s", project.Decimal(costA*float64(sizes[0])), project.Decimal(costB*float64(sizes[1])))
	} else {
		caption += ". Give both a cost to see them at equal cost"
	}
	t := &report.Table{Columns: []report.Column{{Key: "squads", Heading: "Squads"}, {Key: "win", Heading: "Wins"}, {Key: "method", Heading: "Figure is"}}}
	for _, b := range battles {
		name := report.Text(fmt.Sprintf("%d v %d%s", b.sizes[0], b.sizes[1], b.note))
		odds, err := a.Pair(i, j).Squads(ctx, b.sizes[0], b.sizes[1])
		method := "exact"
		switch {
		case errors.Is(err, combat.ErrTooLarge):
			t.Add(name, report.Cell{}, report.Text("too large"))
			continue
		case err != nil:
			return report.Block{}, err
		case odds.Simulated:
			method = fmt.Sprintf("simulated ±%.1f", max(196*odds.StandardError, 0.1))
			odds.Win = report.Estimated(odds.Win, combat.Sampling{Fights: odds.Battles})
		}
		if odds.Draw >= seenChance {
			method += ", draws " + project.Chance.Format(odds.Draw)
		}
		t.Add(name, report.Number(odds.Win, project.Chance), report.Text(method))
	}
	return report.Block{ID: SquadsID, Title: "Squads", Caption: caption, Table: t}, nil
}
