package defence

import (
	"cmp"
	"context"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/tower"
)

// VarietyGames is the size of a variety test.
var VarietyGames = project.Quantity{
	Key: "games", Label: "Games for each pair", Help: "How many build orders are tried with each pair: 100 while you edit, 1000 for a verdict.",
	Min: 1, Max: tower.MaxGames, Whole: true, Span: project.Limits{Min: 50, Max: 1000, Step: 50}, Default: tower.DefaultGames,
}

// Variety looks for a win with one or two kinds of turret, in that many games for each pair.
func (l *Level) Variety(ctx context.Context, games int, progress solver.Progress) (tower.Findings, error) {
	problem, err := l.varietyProblem(games)
	if err != nil {
		return tower.Findings{}, err
	}
	return tower.Variety(ctx, problem, progress)
}

func (l *Level) varietyProblem(games int) (tower.VarietyProblem, error) {
	level, err := l.forPlayers()
	if len(level.Waves) == 0 {
		err = cmp.Or(err, ErrNoWaves)
	}
	return tower.VarietyProblem{Level: level, Games: games, Order: l.Design.BuildOrder(&l.Source)}, err
}
