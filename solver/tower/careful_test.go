package tower

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/hexsim"
)

func namesOf(towers []hexsim.Tower) (names []string) {
	for _, t := range towers {
		names = append(names, t.Turret.Name)
	}
	return names
}

// score orders games as a designer would, the best last: by the wave that was lost, then by leaks.
// Every creep in these tests takes one life.
func score(g Game) []int {
	if g.Won() {
		return []int{MaxWaves, -g.Leaks}
	}
	return []int{g.LostIn, -g.Leaks}
}

func TestAnOptionNeverMakesTheCarefulPlayerWorseOff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := drawLevel(t)
		level.Turrets = []Turret{tier("Archer", 70, 5, 16), tier("Mage", 100, 13, 30)}
		player := Player{Order: rapid.SliceOfN(rapid.SampledFrom([]string{"Archer", "Mage"}), 1, 3).Draw(t, "order")}
		careless := player
		careless.Style = Careless
		play := func(p Player) []int {
			game, err := Play(t.Context(), level, p, nil)
			if err != nil {
				t.Fatal(err)
			}
			return score(game)
		}
		before := play(player)
		for _, option := range []string{"Better", "Other", "selling"} {
			if option == "selling" {
				level.Economy.Refund = 0.7
			} else {
				from := &level.Turrets[rapid.IntRange(0, len(level.Turrets)-1).Draw(t, "from")]
				from.UpgradesTo = append(from.UpgradesTo, option)
				level.Turrets = append(level.Turrets, tier(option, rapid.IntRange(50, 400).Draw(t, "price"), rapid.IntRange(1, 60).Draw(t, "damage"), 20))
			}
			after := play(player)
			if slices.Compare(after, before) < 0 || slices.Compare(after, play(careless)) < 0 {
				t.Fatalf("with %s the careful player scores %v; before, %v; the careless one, %v", option, after, before, play(careless))
			}
			before = after
		}
	})
}

func TestTheCarefulPlayerBuildsItsOrderBeforeItUpgrades(t *testing.T) {
	level := roadLevel(1)
	level.Turrets[1].Damage = 500 // However tempting the second tier is.
	level.Coins = 70 + 100 + 125 + 80
	if got := namesOf(mustPlay(t, level, Player{Order: familyOrder}).Rounds[0].Towers); !slices.Equal(got, familyOrder) {
		t.Errorf("it built %v", got)
	}
	// The archers' next turn goes on the upgrade, and the mages' on a second mage.
	level.Coins += 110 + 100
	want := []string{"Archer 2", "Mage", "Bomb", "Frost", "Mage"}
	if got := namesOf(mustPlay(t, level, Player{Order: familyOrder}).Rounds[0].Towers); !slices.Equal(got, want) {
		t.Errorf("it built %v, want %v", got, want)
	}
}

func TestTheCarefulPlayerSavesWhenOnlyThatWins(t *testing.T) {
	level := Level{Field: standardField, Coins: 70, Lives: 1, Turrets: []Turret{tier("Archer", 70, 5, 16, "Ballista"), tier("Ballista", 280, 900, 16)}}
	rat := hexsim.Wave{{Creep: hexsim.Creep{Name: "Rat", HP: 1, Speed: 1000, Lives: 1}, Count: 1, Bounty: 70}}
	level.Waves = []hexsim.Wave{rat, rat, rat, withHP(rat, 900)}
	game := mustPlay(t, level, Player{})
	if got := namesOf(game.Rounds[3].Towers); !game.Won() || !game.SecondTry || !slices.Equal(got, []string{"Ballista"}) {
		t.Errorf("won %v with %v", game.Won(), got)
	}
	if again := mustPlay(t, level, game.Player); !reflect.DeepEqual(again.Rounds, game.Rounds) {
		t.Error("the game's own player plays another game")
	}
}

func TestWithEveryPlotTakenPlayersUpgradeAndThenSell(t *testing.T) {
	level := roadLevel(1)
	level.Field.Plots, level.Lives = level.Field.Plots[:1], 1
	level.Turrets = []Turret{tier("Archer", 70, 5, 16, "Archer 2"), tier("Archer 2", 180, 9, 16), tier("Cannon", 300, 200, 16)}
	level.Coins = 180 + 300 - 90
	for refund, want := range map[float64]Round{0: {Spent: 180}, 0.5: {Spent: 390, Lives: 1}} {
		level.Economy.Refund = refund
		// The first turn builds, the second upgrades, and the third can only be had by selling.
		round := mustPlay(t, level, Player{Order: []string{"Archer", "Archer", "Cannon"}}).Rounds[0]
		if round.Spent != want.Spent || round.Lives != want.Lives {
			t.Errorf("with a refund of %v it spent %d on %v, and has %d lives", refund, round.Spent, namesOf(round.Towers), round.Lives)
		}
	}
}

func TestFamilies(t *testing.T) {
	level := Level{Turrets: []Turret{
		tier("Top", 300, 1, 1), tier("Lone", 10, 1, 1), tier("Left", 60, 1, 1, "Top"), tier("Right", 50, 1, 1, "Top"),
		tier("Ping", 20, 1, 1, "Pong"), tier("Pong", 30, 1, 1, "Ping"),
	}}
	want := []Family{{"Right", []string{"Top", "Left", "Right"}}, {"Lone", []string{"Lone"}}, {"Ping", []string{"Ping", "Pong"}}}
	if got := level.Families(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestVarietyNeverContradictsTheCarefulPlayer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := drawLevel(t)
		level.Waves, level.Lives = level.Waves[:min(2, len(level.Waves))], 3
		order := rapid.SliceOfN(rapid.SampledFrom(familyOrder), 1, 2).Draw(t, "order")
		game, err := Play(t.Context(), level, Player{Order: order}, nil)
		if err != nil || !game.Won() {
			return
		}
		if f, err := Variety(t.Context(), VarietyProblem{Level: level, Games: 1, Order: order}, nil); f.Verdict != WinnerFound || !f.Control.Won {
			t.Fatalf("%v wins, but the verdict is %d, %v", order, f.Verdict, err)
		}
	})
}

func TestVarietyFindsAWinDownTheBranchThatLooksWorse(t *testing.T) {
	level := roadLevel(1)
	level.Field.Plots, level.Lives, level.Coins = level.Field.Plots[:1], 1, 300
	level.Turrets = []Turret{tier("Mage", 100, 1, 30, "Wizard", "Witch"), tier("Wizard", 300, 900, 60), tier("Witch", 300, 40, 10), tier("Sling", 50, 1, 30)}
	f := mustVary(t, VarietyProblem{Level: level, Games: 10, Order: []string{"Sling"}})
	if got := winners(f); !slices.Equal(got, []string{"Mage"}) || !slices.Equal(f.Common(), got) || len(f.Subsets) != 3 {
		t.Fatalf("winners %v among %d subsets", got, len(f.Subsets))
	}
	if got := namesOf(mustPlay(t, level, f.Winners[0].Player).Rounds[0].Towers); !slices.Equal(got, []string{"Witch"}) {
		t.Errorf("it won with %v", got)
	}
}
