package duel_test

import (
	"context"
	"fmt"
	"log"

	"ballast/solver/duel"
)

func linear(t float64) float64 { return t }

func ExampleSolveSmooth() {
	smooth, err := duel.SolveSmooth(duel.Duel{
		duel.A: {Accuracy: linear, Bullets: 1},
		duel.B: {Accuracy: linear, Bullets: 1},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("never fire before %.4f\n", smooth.Earliest)
	fmt.Printf("density at half-time %.3f\n", smooth.Shots[duel.A][0].Density(0.5))
	fmt.Printf("A wins %.3f\n", smooth.Outcome.Wins[duel.A])
	// Output:
	// never fire before 0.3333
	// density at half-time 2.000
	// A wins 0.375
}

func Example() {
	ctx := context.Background()
	twoAgainstOne := duel.Duel{
		duel.A: {Accuracy: linear, Bullets: 2},
		duel.B: {Accuracy: linear, Bullets: 1},
	}
	solution, err := duel.SolveTicks(ctx, twoAgainstOne, duel.Clock{Ticks: 30, Volley: true}, nil)
	if err != nil {
		log.Fatal(err)
	}
	naive, err := solution.Punish(duel.B, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	factor, err := duel.FairScale(ctx, twoAgainstOne, duel.A, duel.Rules{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("value %.4f\n", solution.Outcome.Value())
	fmt.Printf("if B always fires at half-time, A fires at %.2f and B loses %.3f\n", naive.Reply, naive.Cost)
	fmt.Printf("fair with A's accuracy times %.3f\n", factor)
	// Output:
	// value 0.3064
	// if B always fires at half-time, A fires at [0.47 0.47] and B loses 0.267
	// fair with A's accuracy times 0.562
}
