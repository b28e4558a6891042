package tower

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"ballast/solver/hexsim"
)

func TestCarefulPlayerBuildsTheReferenceLayout(t *testing.T) {
	game := mustPlan(t, standardPlan()).Careful
	var sites [][2]int
	for _, tower := range game.Rounds[19].Towers {
		sites = append(sites, [2]int{tower.At.Column, tower.At.Row})
	}
	if want := readReference(t).GreedySites; !slices.Equal(sites, want) {
		t.Errorf("built on %v, want %v", sites, want)
	}
	if game.Leaks != 0 || game.FirstLeak != 0 || !game.Won() || game.Purse != 1916 || int(game.Seconds) != 414 {
		t.Errorf("%d leaks, %d coins, %v s; want 0, 1916, 414", game.Leaks, game.Purse, game.Seconds)
	}
}

func TestReferenceOrderWinsTheTenTurretLevel(t *testing.T) {
	if game := mustPlay(t, tenTurretLevel(t), Player{Order: readReference(t).WinningOrder}); game.Leaks != 0 {
		t.Errorf("%d leaks from wave %d on, want none", game.Leaks, game.FirstLeak)
	}
}

func TestCarelessPlayer(t *testing.T) {
	s := mustPlan(t, standardPlan())
	game := s.Careless
	if game.FirstLeak == 0 || game.LostIn < game.FirstLeak || len(game.Rounds) != 20 {
		t.Errorf("first leak in wave %d, lost in %d, %d rounds", game.FirstLeak, game.LostIn, len(game.Rounds))
	}
	empty, _ := hexsim.NewBoard(s.Level.Field, nil)
	lives := s.Level.Lives
	for i, round := range game.Rounds {
		board, err := hexsim.NewBoard(s.Level.Field, round.Towers)
		if err != nil || !slices.Equal(board.Route(), empty.Route()) {
			t.Fatalf("wave %d: the route changed, %v", i+1, err)
		}
		if replay, _ := board.Run(t.Context(), s.Level.Waves[i]); !reflect.DeepEqual(replay, round.Result) {
			t.Errorf("wave %d replays as %+v, not %+v", i+1, replay, round.Result)
		}
		lives = max(0, lives-round.Result.Leaks)
		if round.Lives != lives || len(round.Towers) != round.Purse/60 || round.Spent != 60*len(round.Towers) {
			t.Errorf("wave %d: %d lives, %d towers, %d of %d spent", i+1, round.Lives, len(round.Towers), round.Spent, round.Purse)
		}
	}
	for _, tower := range game.Rounds[9].Towers {
		if !slices.ContainsFunc(empty.Route(), func(tile hexsim.Tile) bool { return hexsim.Hex.Steps(tile, tower.At) == 1 }) {
			t.Errorf("%v is not beside the route", tower.At)
		}
	}
	if !reflect.DeepEqual(game, mustPlay(t, s.Level, Player{Style: Careless})) {
		t.Error("the same seed played another game")
	}
	if reflect.DeepEqual(game, mustPlay(t, s.Level, Player{Style: Careless, Seed: 1})) {
		t.Error("another seed played the same game")
	}
}

// withUpgrade lets the basic turret become a heavy one.
func withUpgrade(level Level, damage, price int) Level {
	basic, heavy := level.Turrets[0], level.Turrets[0]
	basic.UpgradesTo, heavy.Name, heavy.Damage, heavy.Price = []string{"Heavy"}, "Heavy", damage, price
	level.Turrets = []Turret{basic, heavy}
	return level
}

func TestUpgrades(t *testing.T) {
	level := mustPlan(t, standardPlan()).Level
	greedy := func(rule Upgrading, after int) Player {
		return Player{Style: Greedy, Habit: Habit{Upgrades: rule, After: after}}
	}
	for name, tt := range map[string]struct {
		player        Player
		damage, price int
		upgrades      bool
	}{
		"four times the damage at twice the price": {Player{}, 40, 120, true},
		"a tenth more damage at twice the price":   {Player{}, 11, 120, false},
		"never the coins in hand":                  {greedy(Spending, 3), 100, 260, false},
		"worth saving for":                         {greedy(Saving, 3), 100, 260, true},
		"not worth saving for":                     {greedy(Saving, 3), 11, 120, false},
		"whatever it is worth":                     {greedy(Always, 3), 11, 120, true},
		"not before more towers than it can buy":   {greedy(Always, 40), 40, 120, false},
		"passed over":                              {greedy(Always, 3).without("Heavy"), 40, 120, false},
		"greedy":                                   {Player{Style: Greedy}, 40, 120, false},
		"careless":                                 {Player{Style: Careless}, 40, 120, false},
	} {
		last := mustPlay(t, withUpgrade(level, tt.damage, tt.price), tt.player).Rounds[19]
		heavies := 0
		for _, tower := range last.Towers {
			if tower.Turret.Name == "Heavy" {
				heavies++
			}
		}
		if (heavies > 0) != tt.upgrades || last.Spent != 60*(len(last.Towers)-heavies)+tt.price*heavies || last.Spent > last.Purse {
			t.Errorf("%s: %d of %d towers are heavy, for %d of %d coins", name, heavies, len(last.Towers), last.Spent, last.Purse)
		}
	}
}

func TestRichPlayersFillTheFieldAndStop(t *testing.T) {
	level := withUpgrade(mustPlan(t, standardPlan()).Level, 11, 120)
	level.Turrets[1].UpgradesTo = []string{"Basic"} // a loop
	level.Coins, level.Waves = hexsim.MaxAmount, level.Waves[:1]
	for style := range Greedy + 1 {
		board, err := hexsim.NewBoard(level.Field, mustPlay(t, level, Player{Style: style}).Rounds[0].Towers)
		if err != nil || len(board.Towers())+len(board.Route()) != 91 {
			t.Errorf("style %d left tiles free, %v", style, err)
		}
	}
}

func TestBadLevels(t *testing.T) {
	for want, change := range map[string]func(*Level, *Player){
		`turret "laser": there is no turret of that name`:                func(_ *Level, p *Player) { p.Order = []string{"laser"} },
		`turret "mega": there is no turret of that name`:                 func(l *Level, _ *Player) { l.Turrets[0].UpgradesTo = []string{"mega"} },
		`turret "basic": two turrets have that name`:                     func(l *Level, _ *Player) { l.Turrets[1].Name = "basic" },
		`turret "rapid": price is 0, outside 1 to 1e+09`:                 func(l *Level, _ *Player) { l.Turrets[1].Price = 0 },
		`wave 3: group 1 ("runner"): count is 1e+06, outside 0 to 10000`: func(l *Level, _ *Player) { l.Waves[2][0].Count = 1e6 },
	} {
		level, player := tenTurretLevel(t), Player{}
		change(&level, &player)
		if _, err := Play(t.Context(), level, player, nil); err == nil || err.Error() != want {
			t.Errorf("error = %v, want %s", err, want)
		}
	}
	level := tenTurretLevel(t)
	level.Waves[1][0].Gap = hexsim.MaxTicks
	_, err := Variety(t.Context(), VarietyProblem{Level: level, Games: 10}, nil)
	if bad, ok := errors.AsType[*WaveError](err); !ok || bad.Wave != 2 || !errors.Is(err, hexsim.ErrEndless) {
		t.Errorf("an endless second wave gave %v", err)
	}
}
