package combat_test

import (
	"fmt"
	"log"

	"ballast/solver/combat"
)

// Rolling 8-12 is worse than a steady 10, as ten rolls often fall short of 100.
func Example() {
	steady, roller := combat.NewUnit(100, 10, 0.7), combat.NewUnit(100, 0, 0.7)
	var err error
	if roller.Damage, roller.Dice, err = combat.ParseDice("8-12"); err != nil {
		log.Fatal(err)
	}
	odds, err := combat.Fight{A: roller, B: steady, BonusA: 1, BonusB: 1}.Odds()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f%%\n", 100*odds.Win)
	// Output: 42.8%
}
