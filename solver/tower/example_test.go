package tower_test

import (
	"context"
	"fmt"
	"log"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

func ExampleRow() {
	row := tower.StandardRow()
	row.Turrets, row.Shots = 40, 50
	article, _ := row.CreepsStopped(tower.Article)
	corrected, _ := row.CreepsStopped(tower.Corrected)
	simulated, _ := row.Simulate(context.Background(), hexsim.First)
	fmt.Printf("article %.0f, corrected %.1f, simulated %.0f\n", article, corrected, simulated)
	// Output: article 30, corrected 13.2, simulated 14
}

func ExamplePlan() {
	schedule, err := tower.Plan(context.Background(), tower.StandardPlan(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range schedule.Waves[:2] {
		fmt.Printf("%d creeps of %d HP at %d coins meet %d turrets\n", w.Count, w.HP, w.Bounty, w.Turrets)
	}
	fmt.Println("a careful player leaks", schedule.Careful.Leaks)
	// Output:
	// 7 creeps of 45 HP at 9 coins meet 3 turrets
	// 7 creeps of 65 HP at 9 coins meet 4 turrets
	// a careful player leaks 0
}
