package hexsim

import (
	"errors"
	"slices"

	"pgregory.net/rapid"
)

// Random turrets, boards and waves for the property tests.

// drawTime returns whole ticks half of the time, and otherwise hundredths of a tick.
func drawTime(t *rapid.T, least, most int, label string) Time {
	ticks := Time(rapid.IntRange(least, most).Draw(t, label))
	if rapid.Bool().Draw(t, "fractional") {
		ticks += Time(rapid.IntRange(2, 99).Draw(t, "hundredths")) / 100
	}
	return ticks
}

func drawTurret(t *rapid.T) Turret {
	layers := rapid.SampledFrom([]int{3, 1, 2}).Draw(t, "layers")
	return Turret{
		Damage: 30 - rapid.IntRange(0, 30).Draw(t, "damage"), Reload: max(0.25, drawTime(t, 0, 30, "reload")),
		Range:  rapid.SampledFrom([]int{1840, 2600, 1000, 2000, 866, 867, 3500, 0}).Draw(t, "range"),
		Ground: layers&1 > 0, Air: layers&2 > 0, Targeting: Targeting(rapid.IntRange(0, 2).Draw(t, "targeting")),
		Splash: rapid.SampledFrom([]int{0, 400, 1100}).Draw(t, "splash"),
		Slow:   rapid.SampledFrom([]int{0, 30, 50, 75}).Draw(t, "slow"), SlowTime: drawTime(t, 0, 40, "slow_time"),
		Burn: rapid.SampledFrom([]int{0, 0, 2500, 30_000}).Draw(t, "burn"), BurnTime: drawTime(t, 0, 60, "burn_time"),
		AttackType: rapid.SampledFrom([]string{"", "Pierce", "Magic"}).Draw(t, "attack_type"),
	}
}

// drawField returns an open field or one with roads, and its bare tiles in a random order.
func drawField(t *rapid.T) (f Field, bare []Tile) {
	f = Field{Grid: Grid(rapid.IntRange(0, 1).Draw(t, "grid")), Columns: 9 - rapid.IntRange(0, 8).Draw(t, "columns"), Rows: 6 - rapid.IntRange(0, 4).Draw(t, "rows")}
	bare = rapid.Permutation(f.Tiles()).Draw(t, "tiles")
	f.Entrance, f.Base, bare = bare[0], bare[len(bare)-1], bare[1:len(bare)-1]
	for range rapid.IntRange(0, 3).Draw(t, "roads") {
		var road Road
		for _, to := range rapid.SliceOfNDistinct(rapid.SampledFrom(f.Tiles()), 2, 4, rapid.ID).Draw(t, "waypoints") {
			if f.Grid == Square && len(road) > 0 {
				road = append(road, Tile{to.Column, road[len(road)-1].Row})
			}
			road = append(road, to)
		}
		f.Roads = append(f.Roads, road)
		paved := oracleRoad(f, road)
		bare = slices.DeleteFunc(bare, func(tile Tile) bool { return slices.Contains(paved, tile) })
	}
	f.Walls, bare = bare[:len(bare)/8], bare[len(bare)/8:]
	if rapid.Bool().Draw(t, "plots") {
		f.Plots = bare[:len(bare)*2/3]
	}
	return f, bare
}

// drawBoard builds at random, checking each refusal and route against the oracle.
func drawBoard(t *rapid.T) (Field, *Board) {
	f, bare := drawField(t)
	board, err := NewBoard(f, nil)
	if sealed := oracleRoutes(f, f.Walls)[0] == nil; sealed && errors.Is(err, ErrSealed) {
		t.Skip("the walls seal the route")
	} else if sealed || err != nil {
		t.Fatalf("NewBoard: %v, but sealed is %v", err, sealed)
	}
	blocked := slices.Clone(f.Walls)
	for _, tile := range bare[:len(bare)/rapid.IntRange(2, 8).Draw(t, "sparseness")] {
		want, err := oracleRoutes(f, append(blocked, tile)), board.Build(Tower{drawTurret(t), tile})
		if want[0] == nil && errors.Is(err, ErrSealed) {
			continue
		}
		if err != nil || !slices.EqualFunc(board.Routes(), want, slices.Equal) {
			t.Fatalf("building on %v: %v and routes %v, want %v", tile, err, board.Routes(), want)
		}
		blocked = append(blocked, tile)
	}
	return f, board
}

// drawCreep returns a creep that may split for so many generations.
func drawCreep(t *rapid.T, generations int) Creep {
	c := Creep{
		HP: 20 * rapid.IntRange(1, 40).Draw(t, "hp"), Armour: rapid.IntRange(0, 12).Draw(t, "armour"),
		Speed:  rapid.SampledFrom([]int{800, 1600, 500, 1237, MaxSpeed}).Draw(t, "speed"),
		Flying: rapid.Bool().Draw(t, "flying"), Lives: rapid.IntRange(0, 5).Draw(t, "lives"),
	}
	if rapid.Bool().Draw(t, "plain") {
		return c
	}
	c.Traits = &Traits{
		Multipliers:  map[string]float64{"Pierce": rapid.SampledFrom([]float64{1.5, 0.29, 0.7, 0}).Draw(t, "multiplier")},
		Regeneration: rapid.SampledFrom([]int{0, 1500, 45_000}).Draw(t, "regeneration"),
		Heal:         rapid.SampledFrom([]int{0, 15}).Draw(t, "heal"),
		HealRange:    rapid.SampledFrom([]int{1500, 500}).Draw(t, "heal_range"), HealReload: drawTime(t, 1, 40, "heal_reload"),
	}
	for range rapid.IntRange(0, generations).Draw(t, "broods") {
		brood := Brood{drawCreep(t, generations-1), rapid.IntRange(1, 3).Draw(t, "split_count"), rapid.IntRange(0, 3).Draw(t, "bounty")}
		c.Traits.Broods = append(c.Traits.Broods, brood)
	}
	return c
}

func drawWave(t *rapid.T, f Field) (wave Wave) {
	for range rapid.IntRange(0, 4).Draw(t, "groups") {
		wave = append(wave, Group{
			Creep: drawCreep(t, 2), Count: 8 - rapid.IntRange(0, 8).Draw(t, "count"), Bounty: rapid.IntRange(0, 9).Draw(t, "bounty"),
			Start: drawTime(t, 0, 200, "start"), Gap: drawTime(t, 0, 40, "gap"), Road: rapid.IntRange(0, max(0, len(f.Roads)-1)).Draw(t, "road"),
		})
	}
	return wave
}
