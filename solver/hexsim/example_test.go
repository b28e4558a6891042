package hexsim_test

import (
	"context"
	"fmt"
	"log"

	"ballast/solver/hexsim"
)

func Example() {
	reload, _ := hexsim.Ticks(0.5)
	basic := hexsim.Turret{Name: "Basic", Damage: 10, Reload: reload, Range: 1840, Ground: true}
	field := hexsim.Field{Columns: 14, Rows: 7, Base: hexsim.Tile{Column: 13, Row: 5}}
	board, err := hexsim.NewBoard(field, []hexsim.Tower{{Turret: basic, At: hexsim.Tile{Column: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Build(hexsim.Tower{Turret: basic, At: hexsim.Tile{Row: 1}}))

	grunt := hexsim.Creep{Name: "Grunt", HP: 75, Speed: 800, Lives: 1}
	recording, err := board.Record(context.Background(), hexsim.Wave{{Creep: grunt, Count: 3, Bounty: 9, Gap: 10}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recording.Result.Leaks, "leaks,", recording.Result.Coins, "coins")
	leader := recording.Frame(hexsim.TicksPerSecond).Creeps[0]
	fmt.Printf("after a second the leader has walked %.1f tiles and has %d HP\n", leader.At.Y, leader.HP)
	// Output:
	// tower at [0, 1]: no route is left from the entrance to the base
	// 2 leaks, 9 coins
	// after a second the leader has walked 0.8 tiles and has 45 HP
}
