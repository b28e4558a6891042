package balance

import (
	"context"

	"ballast/solver/combat"
)

// EdgeIn returns one entry of [Value.Edge]: that of side A of a bout over side B, at those costs.
func EdgeIn(ctx context.Context, engine *combat.Engine, bout combat.Bout, costA, costB float64) (float64, error) {
	ofA, err := worth(ctx, engine, bout)
	return (&Values{Costs: []float64{costA, costB}}).edge(ofA, 0, 1), err
}
