package hexsim

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

var (
	basic = Turret{Name: "Basic", Damage: 10, Reload: 10, Range: 1840, Ground: true, Air: true}
	grunt = Creep{Name: "Grunt", HP: 75, Speed: 800, Lives: 1}
)

type reference struct {
	Battles []struct {
		Name           string
		Columns, Rows  int
		Entrance, Base [2]int
		Towers         []struct {
			Turret Turret
			Tiles  [][2]int
		}
		Wave   Wave
		Sealed bool
		Route  [][2]int
		Want   Result
	}
	Mazes []struct {
		RouteTiles int
		Tiles      [][2]int
	}
}

func readReference(t testing.TB) (r reference) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err := errors.Join(err, json.Unmarshal(data, &r)); err != nil {
		t.Fatal(err)
	}
	return r
}

func tilesOf(pairs ...[2]int) (tiles []Tile) {
	for _, p := range pairs {
		tiles = append(tiles, Tile{p[0], p[1]})
	}
	return tiles
}

func towersOn(turret Turret, tiles ...Tile) (towers []Tower) {
	for _, tile := range tiles {
		towers = append(towers, Tower{turret, tile})
	}
	return towers
}

func mustBoard(t testing.TB, field Field, towers []Tower) *Board {
	t.Helper()
	board, err := NewBoard(field, towers)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestReferenceBattles(t *testing.T) {
	battles := readReference(t).Battles
	if len(battles) != 12 {
		t.Fatalf("read %d battles, want 12", len(battles))
	}
	for _, c := range battles {
		t.Run(c.Name, func(t *testing.T) {
			var towers []Tower
			for _, set := range c.Towers {
				towers = append(towers, towersOn(set.Turret, tilesOf(set.Tiles...)...)...)
			}
			field := Field{Columns: c.Columns, Rows: c.Rows, Entrance: tilesOf(c.Entrance)[0], Base: tilesOf(c.Base)[0]}
			if c.Sealed {
				if _, err := NewBoard(field, towers); !errors.Is(err, ErrSealed) {
					t.Errorf("error = %v, want ErrSealed", err)
				}
				return
			}
			board := mustBoard(t, field, towers)
			if got := board.Route(); !slices.Equal(got, tilesOf(c.Route...)) {
				t.Errorf("route = %v, want %v", got, c.Route)
			}
			figures := func(r Result) [5]int { return [5]int{r.Leaks, r.Coins, r.Shots, r.LeakedHP, r.EndTick} }
			if got, err := board.Run(t.Context(), c.Wave); err != nil || figures(got) != figures(c.Want) {
				t.Errorf("leaks, coins, shots, leaked HP, end = %v, %v; want %v", figures(got), err, figures(c.Want))
			}
		})
	}
}

func TestReferenceMazeRoutes(t *testing.T) {
	for _, maze := range readReference(t).Mazes {
		board := mustBoard(t, standardField(), towersOn(basic, tilesOf(maze.Tiles...)...))
		if got := len(board.Route()); got != maze.RouteTiles {
			t.Errorf("%d turrets: route of %d tiles, want %d", len(maze.Tiles), got, maze.RouteTiles)
		}
	}
}
