package balance_test

import (
	"context"
	"fmt"
	"time"

	"ballast/solver/balance"
	"ballast/solver/combat"
)

// A knight should beat a rogue 60% of the time, and only his accuracy may change.
func ExampleSolve() {
	problem := balance.Problem{
		Units:   []combat.Unit{combat.NewUnit(120, 10, 0.5), combat.NewUnit(80, 12, 0.8)},
		Knobs:   []balance.Knob{{Class: 0, Stat: balance.Accuracy, Limits: balance.Limits{Min: 0, Max: 1, Step: 0.01}}},
		Targets: []balance.Target{{Class: 0, Against: 1, Measure: balance.Win, Value: 0.6, Tolerance: 0.02}},
	}
	result, err := balance.Solve(context.Background(), problem, balance.Settings{TimeLimit: time.Minute}, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	change := result.Proposals[0].Changes[0]
	fmt.Printf("accuracy %g to %g, proved nearest: %v\n", change.From, change.To, result.ProvedNearest)
	// Output: accuracy 0.5 to 0.67, proved nearest: true
}
