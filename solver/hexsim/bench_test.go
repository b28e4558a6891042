package hexsim

import (
	"slices"
	"testing"
)

// runWave times a wave on a newly made board: 30 turrets in a maze of 46 tiles,
// against creeps that last nearly to its end.
func runWave(creeps int) func(*testing.B) {
	return func(b *testing.B) {
		towers := towersOn(basic, tilesOf(readReference(b).Mazes[0].Tiles...)...)
		wave := Wave{{Creep: Creep{HP: 575, Speed: 800}, Count: creeps, Gap: 10}}
		timeWave(standardField(), towers, wave)(b)
	}
}

func timeWave(field Field, towers []Tower, wave Wave) func(*testing.B) {
	return func(b *testing.B) {
		var result Result
		for b.Loop() {
			var err error
			if result, err = mustBoard(b, field, towers).Run(b.Context(), wave); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(Seconds(result.EndTick)*float64(b.N)/b.Elapsed().Seconds(), "times-real-time")
	}
}

func BenchmarkWave(b *testing.B) { b.Run("ours", runWave(20)) }

func BenchmarkTenTimesTheCreeps(b *testing.B) {
	b.Run("ours", runWave(200))
	b.Run("baseline", runWave(20))
}

func BenchmarkLongestMaze(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			maze, err := LongestMaze(b.Context(), MazeProblem{Field: standardField(), Turrets: 30}, nil)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(maze.Route)), "tiles")
		}
	})
}

// BenchmarkRoadWithEffects times a wave on two crossing roads, against 16 towers that
// splash, slow and burn, of creeps that regenerate, heal and split. The baseline is the
// plain wave in its maze.
func BenchmarkRoadWithEffects(b *testing.B) {
	field := Field{Grid: Square, Columns: 16, Rows: 10, Roads: []Road{
		{{0, 1}, {12, 1}, {12, 5}, {3, 5}, {3, 8}, {15, 8}},
		{{7, 0}, {7, 8}, {15, 8}},
	}}
	flame, frost := basic, basic
	flame.Splash, flame.Burn, flame.BurnTime, flame.AttackType = 800, 6000, 60, "Fire"
	frost.Slow, frost.SlowTime, frost.Reload = 30, 31, 14.4
	towers := slices.Concat(
		towersOn(basic, Tile{2, 2}, Tile{5, 2}, Tile{9, 2}, Tile{11, 4}, Tile{8, 4}, Tile{4, 6}, Tile{8, 7}, Tile{12, 7}),
		towersOn(flame, Tile{6, 2}, Tile{11, 2}, Tile{6, 6}, Tile{10, 7}),
		towersOn(frost, Tile{8, 2}, Tile{6, 4}, Tile{4, 7}, Tile{8, 6}),
	)
	troll := Creep{HP: 900, Speed: 800, Traits: &Traits{Regeneration: 5000, Multipliers: map[string]float64{"Fire": 1.5}}}
	shaman := Creep{HP: 500, Speed: 800, Traits: &Traits{Heal: 20, HealRange: 1500, HealReload: 40}}
	slime := Creep{HP: 200, Speed: 700, Traits: &Traits{Broods: []Brood{{Creep{HP: 60, Speed: 1100}, 2, 1}}}}
	wave := Wave{{Creep: troll, Count: 10, Gap: 15}, {Creep: shaman, Count: 3, Gap: 45}, {Creep: slime, Count: 7, Gap: 21.4, Road: 1}}
	b.Run("ours", timeWave(field, towers, wave))
	b.Run("baseline", runWave(20))
}
