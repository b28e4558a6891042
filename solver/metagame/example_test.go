package metagame_test

import (
	"context"
	"fmt"
	"log"

	"ballast/solver/metagame"
)

// In a ring of three, each class is picked in proportion to the margin between
// the other two.
func Example() {
	result, err := metagame.Solve(context.Background(), [][]float64{
		{0.50, 0.60, 0.30},
		{0.40, 0.50, 0.55},
		{0.70, 0.45, 0.50},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("picked %.3f, ring %v\n", result.PickRates, result.Rings[0].Classes)
	// Output: picked [0.143 0.571 0.286], ring [0 1 2]
}
