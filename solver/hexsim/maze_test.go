package hexsim

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"ballast/solver"
)

// checkedMaze finds a maze and makes sure that it can be built.
func checkedMaze(t *testing.T, p MazeProblem) Maze {
	t.Helper()
	done := 0.0
	maze, err := LongestMaze(t.Context(), p, func(share float64) { done = share })
	if err != nil || done != 1 || len(maze.Sites) != p.Turrets {
		t.Fatalf("%d sites, progress %v, %v; want %d", len(maze.Sites), done, err, p.Turrets)
	}
	if route := mustBoard(t, p.Field, towersOn(basic, maze.Sites...)).Route(); !slices.Equal(route, maze.Route) {
		t.Errorf("the maze claims route %v but has %v", maze.Route, route)
	}
	return maze
}

func TestLongestMazeOnTheStandardField(t *testing.T) {
	for turrets, want := range map[int]int{0: 14, 30: 46, 40: 51, 48: 43, 77: 14} {
		maze := checkedMaze(t, MazeProblem{Field: standardField(), Turrets: turrets})
		if len(maze.Route) < want || maze.Optimal != (turrets >= 40) {
			t.Errorf("%d turrets: %d tiles, optimal %v; want %d", turrets, len(maze.Route), maze.Optimal, want)
		}
	}
}

func TestLongestMazeMatchesBruteForceAmongWalls(t *testing.T) {
	p := MazeProblem{Field: Field{Columns: 5, Rows: 4, Base: Tile{4, 3}, Walls: []Tile{{1, 0}, {2, 2}}}, Turrets: 3, Seed: 7}
	tiles, want := p.Field.Tiles(), 0
	for i, a := range tiles {
		for j, b := range tiles[:i] {
			for _, c := range tiles[:j] {
				if board, err := NewBoard(p.Field, towersOn(basic, a, b, c)); err == nil {
					want = max(want, len(board.Route()))
				}
			}
		}
	}
	maze := checkedMaze(t, p)
	if len(maze.Route) != want {
		t.Errorf("%d tiles, want %d", len(maze.Route), want)
	}
	if again := checkedMaze(t, p); !reflect.DeepEqual(again, maze) {
		t.Errorf("the same seed gave %v, then %v", maze, again)
	}
}

func TestLongestMazeRefusals(t *testing.T) {
	_, err := LongestMaze(t.Context(), MazeProblem{Field: standardField(), Turrets: 78}, nil)
	if r, ok := errors.AsType[*solver.RangeError](err); !ok || r.Max != 91-14 {
		t.Errorf("78 turrets: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = LongestMaze(ctx, MazeProblem{Field: standardField(), Turrets: 30}, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
