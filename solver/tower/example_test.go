package tower_test

import (
	"context"
	"fmt"
	"log"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

func ExampleRow() {
	row := tower.Row{Turrets: 40, Shots: 50, Speed: 0.8, Gap: 0.5, Rate: 2, Cover: 3.25}
	article, _ := row.CreepsStopped(tower.Article)
	corrected, _ := row.CreepsStopped(tower.Corrected)
	simulated, _ := row.Simulate(context.Background(), hexsim.First)
	fmt.Printf("article %.0f, corrected %.1f, simulated %.0f\n", article, corrected, simulated)
	// Output: article 30, corrected 13.2, simulated 14
}

func ExamplePlan() {
	basic := hexsim.Turret{Name: "Basic", Damage: 10, Reload: 10, Range: 1840, Ground: true, Air: true}
	level := tower.Level{
		Field:   hexsim.Field{Columns: 14, Rows: 7, Base: hexsim.Tile{Column: 13, Row: 5}},
		Turrets: []tower.Turret{{Turret: basic, Price: 60}}, Coins: 180, Lives: 10,
	}
	grunt := hexsim.Creep{Name: "Grunt", Speed: 800, Lives: 1}
	schedule, err := tower.Plan(context.Background(), tower.PlanProblem{Level: level, Creep: grunt, Gap: 10, Waves: 20, Total: 1800}, nil)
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
