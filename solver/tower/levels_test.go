package tower

import (
	"slices"

	"pgregory.net/rapid"

	"ballast/solver/hexsim"
)

// tier returns a turret that hits both layers, and what it upgrades to.
func tier(name string, price, damage int, reload hexsim.Time, upgrades ...string) Turret {
	return Turret{Price: price, UpgradesTo: upgrades, Turret: hexsim.Turret{
		Name: name, Damage: damage, Reload: reload, Range: 2200, Ground: true, Air: true,
	}}
}

// fourFamilies returns archers, mages that branch, bombs and frost.
func fourFamilies() []Turret {
	turrets := []Turret{
		tier("Archer", 70, 5, 16, "Archer 2"), tier("Archer 2", 180, 9, 12, "Archer 3"), tier("Archer 3", 340, 14, 10),
		tier("Mage", 100, 13, 30, "Wizard", "Witch"), tier("Wizard", 260, 36, 30), tier("Witch", 240, 14, 12),
		tier("Bomb", 125, 12, 60, "Bomb 2"), tier("Bomb 2", 345, 32, 60),
		tier("Frost", 80, 1, 20, "Frost 2"), tier("Frost 2", 200, 3, 20),
	}
	for i := 6; i < 8; i++ {
		turrets[i].Splash, turrets[i].Air = 1000, false
	}
	for i := 8; i < 10; i++ {
		turrets[i].Splash, turrets[i].Slow, turrets[i].SlowTime = 800, 20*i-130, 40
	}
	return turrets
}

var familyOrder = []string{"Archer", "Mage", "Bomb", "Frost"}

// plotField is a winding road on squares, with ten plots.
func plotField() hexsim.Field {
	tiles := func(places ...int) (tiles []hexsim.Tile) {
		for place := range slices.Chunk(places, 2) {
			tiles = append(tiles, hexsim.Tile{Column: place[0], Row: place[1]})
		}
		return tiles
	}
	return hexsim.Field{
		Grid: hexsim.Square, Columns: 14, Rows: 9,
		Roads: []hexsim.Road{tiles(0, 1, 10, 1, 10, 4, 2, 4, 2, 7, 13, 7)},
		Plots: tiles(2, 2, 4, 3, 6, 2, 9, 2, 8, 3, 3, 5, 5, 6, 7, 5, 9, 6, 12, 6),
	}
}

var (
	goblin   = hexsim.Creep{Name: "Goblin", HP: 25, Speed: 1000, Lives: 1}
	orc      = hexsim.Creep{Name: "Orc", HP: 55, Speed: 700, Armour: 3, Lives: 1}
	gargoyle = hexsim.Creep{Name: "Gargoyle", HP: 40, Speed: 1200, Flying: true, Lives: 1}
)

// roadLevel is the four families on the plots, against waves of one and of two groups.
func roadLevel(waves int) Level {
	level := Level{Field: plotField(), Turrets: fourFamilies(), Coins: 265, Lives: 20}
	for i := range waves {
		goblins := hexsim.Group{Creep: goblin, Count: 8, Bounty: 5, Gap: 20}
		wave := []hexsim.Wave{
			{goblins},
			{goblins, {Creep: orc, Count: 2, Bounty: 12, Start: 60, Gap: 30}},
			{{Creep: gargoyle, Count: 5, Bounty: 10, Gap: 20}},
			{{Creep: orc, Count: 6, Bounty: 12, Gap: 20}, {Creep: gargoyle, Count: 3, Bounty: 10, Start: 100, Gap: 20}},
		}[i%4]
		level.Waves = append(level.Waves, withHP(wave, toughest(wave).Creep.HP*(6+i)/6))
	}
	return level
}

// shapedPlan asks for a level's own waves to be planned, at one difficulty.
func shapedPlan(level Level, lever Lever, percent float64) PlanProblem {
	p := PlanProblem{
		Level: level, Lever: lever, Order: familyOrder, Creep: goblin, Waves: len(level.Waves), Total: level.Coins + 110*len(level.Waves),
		Difficulty: Curve{{1, percent}}, Shapes: map[int]hexsim.Wave{},
	}
	for i, wave := range level.Waves {
		p.Shapes[i+1] = wave
	}
	return p
}

// drawLevel draws a short level of the four families, on the plots or an open field, with any economy.
func drawLevel(t *rapid.T) Level {
	level := roadLevel(rapid.IntRange(1, 5).Draw(t, "waves"))
	if rapid.Bool().Draw(t, "open field") {
		level.Field = standardField
	}
	level.Coins = rapid.IntRange(70, 1200).Draw(t, "coins")
	level.Economy = Economy{
		Bonuses:  []int{rapid.IntRange(0, 100).Draw(t, "bonus")},
		Interest: rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "interest"),
	}
	for _, wave := range level.Waves {
		for i := range wave {
			wave[i].Count, wave[i].Creep.HP = rapid.IntRange(1, 12).Draw(t, "count"), rapid.IntRange(1, 250).Draw(t, "hp")
		}
	}
	return level
}
