package hexsim

import (
	"errors"
	"slices"
	"testing"
)

// tenTiles is a straight road that a creep of speed 1 walks in 10 s.
var tenTiles = Field{Grid: Square, Columns: 11, Rows: 2, Roads: []Road{{{0, 0}, {10, 0}}}}

// against sends a wave down tenTiles, all of which the one turret reaches.
func against(t *testing.T, turret Turret, wave ...Group) Result {
	t.Helper()
	turret.Range, turret.Ground = MaxRange, true
	result, err := mustBoard(t, tenTiles, towersOn(turret, Tile{5, 1})).Run(t.Context(), wave)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func hulk(traits *Traits) Group {
	return Group{Creep: Creep{HP: 100_000, Speed: 1000, Traits: traits}, Count: 1}
}

func TestAReloadNeedNotBeWholeTicks(t *testing.T) {
	// Shots fall at 0, r, 2r… up to 9.95 s, the last tick before the creep leaks.
	for reload, want := range map[float64]int{0.07: 143, 0.05: 200, 0.01: 996, 1.0 / 3: 30, 0.001: 9951} {
		ticks, _ := Ticks(reload)
		if got := against(t, Turret{Damage: 1, Reload: ticks}, hulk(nil)).Shots; got != want {
			t.Errorf("a reload of %v s fires %d times, want %d", reload, got, want)
		}
	}
}

func TestEffectsOnALoneCreep(t *testing.T) {
	const once = 1000 // a reload that outlasts the wave
	pierced := func(multiplier float64) *Traits {
		return &Traits{Multipliers: map[string]float64{"Pierce": multiplier}}
	}
	for name, tt := range map[string]struct {
		turret Turret
		traits *Traits
		lost   int // hit points, by hand
	}{
		"100 × 0.29":               {Turret{Damage: 100, AttackType: "Pierce"}, pierced(0.29), 29},
		"7 × 1.5, rounded down":    {Turret{Damage: 7, AttackType: "Pierce"}, pierced(1.5), 10},
		"another type":             {Turret{Damage: 7, AttackType: "Magic"}, pierced(1.5), 7},
		"no damage":                {Turret{}, nil, 0},
		"12.5 a second for 2.08 s": {Turret{Burn: 12_500, BurnTime: 41.6}, nil, 26},
		"a doubled burn":           {Turret{Burn: 10_000, BurnTime: 60, AttackType: "Pierce"}, pierced(2), 60},
		"100 less 4 a second":      {Turret{Damage: 100}, &Traits{Regeneration: 4000}, 100 - 39}, // For 9.95 s.
		"a healer spares itself":   {Turret{Damage: 100}, &Traits{Heal: 5, HealRange: 1000, HealReload: 20}, 100},
	} {
		tt.turret.Reload = once
		if got := 100_000 - against(t, tt.turret, hulk(tt.traits)).LeakedHP; got != tt.lost {
			t.Errorf("%s: it lost %d, want %d", name, got, tt.lost)
		}
	}
	healer := hulk(&Traits{Heal: 5, HealRange: 1000, HealReload: 20})
	if got := 200_000 - against(t, Turret{Damage: 100, Reload: once}, hulk(nil), healer).LeakedHP; got != 100-9*5 {
		t.Errorf("beside a healer it lost %d, want 100 less nine healings of 5", got)
	}
}

func TestSplitting(t *testing.T) {
	red := Creep{HP: 1, Speed: 1000, Lives: 1}
	blue := Creep{HP: 1, Speed: 1000, Traits: &Traits{Broods: []Brood{{red, 3, 1}}}}
	green := Creep{HP: 1, Speed: 1000, Traits: &Traits{Broods: []Brood{{blue, 2, 10}}}}
	wave := Wave{{Creep: green, Count: 1, Bounty: 100}}
	if got := against(t, Turret{Damage: 1, Reload: 10}, wave...); got.Shots != 9 || got.Coins != 126 || wave.Bounty() != 126 || wave.HP() != 9 {
		t.Errorf("%+v, with a bounty of %d and %d HP; want 1 + 2 + 6 kills for 100 + 20 + 6 coins", got, wave.Bounty(), wave.HP())
	}
	// Two shots kill the green and one blue. The other blue leaks whole.
	if got := against(t, Turret{Damage: 1, Reload: 150}, wave...); got.Leaks != 4 || got.LivesLost != 3 {
		t.Errorf("%+v; want a blue and three reds to leak", got)
	}
}

func TestRoadsAndPlotsAreChecked(t *testing.T) {
	for want, change := range map[error]func(*Field){
		ErrDiagonal: func(f *Field) { f.Roads = []Road{{{0, 0}, {3, 1}}} },
		ErrOffMap:   func(f *Field) { f.Roads = []Road{{{0, 0}, {11, 0}}} },
		ErrNoLength: func(f *Field) { f.Roads = []Road{{{2, 0}, {2, 0}}} },
		ErrRoad:     func(f *Field) { f.Plots = []Tile{{4, 0}} },
		ErrWall:     func(f *Field) { f.Plots, f.Walls = []Tile{{4, 1}}, []Tile{{4, 1}} },
		ErrNoPlot:   func(f *Field) { f.Plots = []Tile{{4, 1}} },
	} {
		field := tenTiles
		change(&field)
		if _, err := NewBoard(field, towersOn(basic, Tile{5, 1})); !errors.Is(err, want) {
			t.Errorf("error = %v, want %v", err, want)
		}
	}
	field := tenTiles
	field.Plots = []Tile{{2, 1}, {7, 1}}
	board := mustBoard(t, field, towersOn(basic, Tile{2, 1}))
	if got := board.Sites(); !slices.Equal(got, []Tile{{7, 1}}) {
		t.Errorf("sites = %v, want the free plot", got)
	}
	if _, err := LongestMaze(t.Context(), MazeProblem{Field: field, Turrets: 1}, nil); !errors.Is(err, ErrNotOpen) {
		t.Errorf("a maze on a road: %v", err)
	}
}
