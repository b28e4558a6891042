package defence

import (
	"context"

	"ballast/solver/parallel"
	"ballast/solver/tower"
)

// Defender is whoever builds the towers that meet the waves.
type Defender struct {
	// Name reads as the subject of a sentence: "The careful player".
	Name string
	// Player is nil for the designer's own layout. With no Order, it follows the level's.
	Player *tower.Player
}

// The defenders that every level has.
var (
	OwnLayout      = Defender{Name: "Your layout"}
	CarefulPlayer  = Defender{"The careful player", &tower.Player{Style: tower.Careful}}
	CarelessPlayer = Defender{"The careless player", &tower.Player{Style: tower.Careless}}
)

// Play has a defender play every wave.
func (l *Level) Play(ctx context.Context, d Defender) (tower.Game, error) {
	if d.Player == nil {
		return tower.Defend(ctx, l.Built, nil)
	}
	level, err := l.forPlayers()
	if err != nil {
		return tower.Game{}, err
	}
	player := *d.Player
	if len(player.Order) == 0 {
		player.Order = l.Design.BuildOrder(&l.Source)
	}
	return tower.Play(ctx, level, player, nil)
}

// Games is how a level went for the two automatic players.
type Games struct{ Careful, Careless tower.Game }

// PlayBoth has the careful and the careless player play the level.
func (l *Level) PlayBoth(ctx context.Context) (g Games, err error) {
	if len(l.Built.Waves) == 0 {
		return g, ErrNoWaves
	}
	players := [...]Defender{CarefulPlayer, CarelessPlayer}
	var played [len(players)]tower.Game
	err = parallel.For(ctx, len(players), func(i int) (err error) {
		played[i], err = l.Play(ctx, players[i])
		return err
	})
	return Games{played[0], played[1]}, err
}
