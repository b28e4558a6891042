package defence

import (
	"context"
	"errors"
	"fmt"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/hexsim"
)

// MazeTurrets is the size of a maze.
var MazeTurrets = project.Quantity{
	Key: "turrets", Label: "Turrets in the maze", Help: "How many turrets the longest maze is made of.",
	Min: 1, Max: hexsim.MaxSide * hexsim.MaxSide, Whole: true, Default: 30,
}

// Maze finds where that many turrets, in place of the level's towers, make the longest route.
func (l *Level) Maze(ctx context.Context, turrets int, progress solver.Progress) (hexsim.Maze, error) {
	maze, err := hexsim.LongestMaze(ctx, hexsim.MazeProblem{Field: l.Built.Field, Turrets: turrets}, progress)
	if tooMany, ok := errors.AsType[*solver.RangeError](err); ok {
		err = fmt.Errorf("this map has room for %v turrets beside its route, not %d", tooMany.Max, turrets)
	}
	return maze, err
}
