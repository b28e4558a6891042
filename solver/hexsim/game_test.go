package hexsim_test

import (
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// A whole game is played again by the plain simulator, with the towers that the player
// chose. Its coins are counted here from the prices, in whole percentages.
func TestAGamesCoinsMatchThePlainSimulator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(least, most int, label string) int { return rapid.IntRange(least, most).Draw(t, label) }
		interest, limit, refund := number(0, 30, "interest"), number(0, 40, "limit"), number(0, 100, "refund")
		field, _ := hexsim.DrawField(t)
		if _, err := hexsim.NewBoard(field, nil); err != nil {
			t.Skip(err)
		}
		level := tower.Level{Field: field, Coins: number(0, 900, "coins"), Lives: 20}
		level.Economy = tower.Economy{Interest: float64(interest) / 100, InterestLimit: limit, Refund: float64(refund) / 100}
		prices := map[string]int{"Bow": number(100, 200, "price"), "Longbow": number(200, 400, "price")}
		for _, name := range []string{"Bow", "Longbow"} {
			turret := tower.Turret{Turret: hexsim.DrawTurret(t), Price: prices[name]}
			turret.Name = name
			level.Turrets = append(level.Turrets, turret)
		}
		level.Turrets[0].UpgradesTo = []string{"Longbow"}
		for range 4 {
			level.Waves = append(level.Waves, hexsim.DrawWave(t, field))
			level.Economy.Bonuses = append(level.Economy.Bonuses, number(0, 150, "bonus"))
		}
		game, err := tower.Play(t.Context(), level, tower.Player{}, nil)
		if err != nil {
			t.Skip(err)
		}
		received, lives := level.Coins, level.Lives
		for i, round := range game.Rounds {
			inHand := received
			for _, built := range round.Towers {
				inHand -= prices[built.Turret.Name]
			}
			if game.Player.Habit.Sells { // A sale loses a part of a price, which the towers that stand do not show.
				inHand = received - round.Spent
			}
			result := hexsim.PlainRun(field, round.Towers, level.Waves[i])
			lives = max(0, lives-result.LivesLost)
			if round.Purse != received || round.Spent != received-inHand || inHand < 0 || round.Lives != lives {
				t.Fatalf("wave %d is %+v, want a purse of %d, %d in hand and %d lives", i+1, round, received, inHand, lives)
			}
			earned := (inHand + result.Coins) * interest / 100
			if limit > 0 {
				earned = min(earned, limit)
			}
			received += result.Coins + earned + level.Economy.Bonuses[i]
		}
		if game.Purse != received {
			t.Fatalf("the game ends with %d received, want %d", game.Purse, received)
		}
	})
}
