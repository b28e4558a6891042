package defence

import (
	"context"

	"ballast/app/project"
)

// GamesAt is how a level went for the two automatic players at one difficulty.
type GamesAt struct {
	Games
	Difficulty project.Difficulty
	// Lives are those at the start.
	Lives int
}

// PlayDifficulties has both players play the level at easy, normal and hard, in that order.
func (l *Level) PlayDifficulties(ctx context.Context) ([]GamesAt, error) {
	var all []GamesAt
	for _, difficulty := range []project.Difficulty{project.Easy, project.Normal, project.Hard} {
		level := l.At(difficulty)
		games, err := level.PlayBoth(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, GamesAt{games, difficulty, level.Built.Lives})
	}
	return all, nil
}
