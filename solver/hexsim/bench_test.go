package hexsim

import "testing"

// runWave times a wave on a newly made board: 30 turrets in a maze of 46 tiles,
// against creeps that last nearly to its end.
func runWave(creeps int) func(*testing.B) {
	return func(b *testing.B) {
		towers := towersOn(basic, tilesOf(readReference(b).Mazes[0].Tiles...)...)
		wave := Wave{{Creep: Creep{HP: 575, Speed: 800}, Count: creeps, Gap: 10}}
		var result Result
		for b.Loop() {
			var err error
			if result, err = mustBoard(b, standardField(), towers).Run(b.Context(), wave); err != nil {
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
