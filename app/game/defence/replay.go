package defence

import (
	"context"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// NoWave asks [Level.Replay] for the game alone, with no wave recorded.
const NoWave = -1

// Replay is a game, with one of its waves ready to be played back.
type Replay struct {
	Game tower.Game
	// Board has the towers that met the wave or, with no wave, the designer's own.
	Board *hexsim.Board
	// Wave is the wave's index, or NoWave.
	Wave int
	// Lives are those left before the wave.
	Lives int
	// Recording is nil if there is no wave, or if it has too many hits to be recorded.
	Recording *hexsim.Recording
}

// Replay has a defender play the level, and records the wave with that index, or the last if there are fewer.
func (l *Level) Replay(ctx context.Context, d Defender, wave int) (Replay, error) {
	game, err := l.Play(ctx, d)
	if err != nil {
		return Replay{}, err
	}
	r := Replay{Game: game, Wave: min(wave, len(game.Rounds)-1), Lives: l.Built.Lives}
	if r.Wave == NoWave {
		r.Board, err = l.Layout()
		return r, err
	}
	if r.Wave > 0 {
		r.Lives = game.Rounds[r.Wave-1].Lives
	}
	r.Board, err = hexsim.NewBoard(l.Built.Field, game.Rounds[r.Wave].Towers)
	if err != nil {
		return Replay{}, err
	}
	r.Recording, _ = r.Board.Record(ctx, l.Built.Waves[r.Wave]) // The wave has been played, so only its size can be refused.
	return r, ctx.Err()
}

// Share is what all the towers of one kind did, over all the waves of a game.
type Share struct {
	Towers        int // at the end
	Damage, Kills int
}

// Shares returns what each of the design's turrets did in a replay's game.
func (l *Level) Shares(r Replay) []Share {
	shares, last := make([]Share, len(l.Design.Turrets)), r.Board.Towers()
	for _, round := range r.Game.Rounds {
		for i, tally := range round.Result.Towers {
			share := &shares[l.Kind(round.Towers[i].Turret.Name)]
			share.Damage += tally.Damage
			share.Kills += tally.Kills
		}
		last = round.Towers
	}
	for _, t := range last {
		shares[l.Kind(t.Turret.Name)].Towers++
	}
	return shares
}
