package tower

import (
	"context"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Game is how a level went for one player.
type Game struct {
	Rounds    []Round // one for each wave
	FirstLeak int     // the first wave that leaked, from 1; 0 if none did
	LostIn    int     // the wave in which the last life went, from 1; 0 if the game was won
	Leaks     int
	Purse     int     // all coins received, the last wave's included
	Seconds   float64 // of fighting; building takes no time
	// Player plays this very game again. For a careful player it is the try that
	// went best, and SecondTry reports that this was not its first.
	Player    Player
	SecondTry bool

	livesLost int // those beyond the last included
}

// Won reports whether a life was left after the last wave.
func (g Game) Won() bool { return g.LostIn == 0 }

// Round is one wave of a game.
type Round struct {
	Purse int // all coins received before the wave, spent or not
	Spent int // how many of them had been spent
	// Towers are those that met the wave. To replay it, stand them on the
	// level's field with hexsim.NewBoard and record the wave.
	Towers  []hexsim.Tower
	Result  hexsim.Result
	Lives   int // left after the wave, never below 0
	Seconds float64
}

// Play has a player play a level, building before each wave. It plays on after
// the last life has gone, so that every wave has a result.
//
// It returns a *solver.RangeError, a *hexsim.TurretError, a *WaveError, an error
// of hexsim.NewBoard, or the context's error.
func Play(ctx context.Context, level Level, player Player, progress solver.Progress) (Game, error) {
	if err := level.check(); err != nil {
		return Game{}, err
	}
	if player.Style == Careful {
		defer progress.Report(1)
		return playCarefully(ctx, &level, player)
	}
	b, err := newBuilder(&level, player)
	if err != nil {
		return Game{}, err
	}
	return b.play(ctx, nil, progress)
}

// Defend is [Play] with nobody to build: the level's Towers meet every wave as
// they stand. The level need have no Turrets for sale.
func Defend(ctx context.Context, level Level, progress solver.Progress) (Game, error) {
	if err := level.checkWaves(); err != nil {
		return Game{}, err
	}
	board, err := hexsim.NewBoard(level.Field, level.Towers)
	if err != nil {
		return Game{}, err
	}
	return (&builder{level: &level, board: board, purse: level.Coins}).play(ctx, nil, progress)
}

// play plays every wave, or until giveUp, which may be nil, is true of the game so far.
func (b *builder) play(ctx context.Context, giveUp func(Game) bool, progress solver.Progress) (Game, error) {
	game := Game{Player: b.player}
	level := b.level
	lives := level.Lives
	for i := range level.Waves {
		purse := b.purse
		result, err := b.defend(ctx, i)
		if err != nil {
			return Game{}, err
		}
		lives = max(0, lives-result.LivesLost)
		game.add(Round{purse, b.spent, b.board.Towers(), result, lives, hexsim.Seconds(result.EndTick)})
		progress.Report(float64(i+1) / float64(len(level.Waves)))
		if giveUp != nil && giveUp(game) {
			break
		}
	}
	game.Purse = b.purse
	return game, nil
}

func (g *Game) add(r Round) {
	g.Rounds = append(g.Rounds, r)
	g.Leaks += r.Result.Leaks
	g.livesLost += r.Result.LivesLost
	g.Seconds += r.Seconds
	if g.FirstLeak == 0 && r.Result.Leaks > 0 {
		g.FirstLeak = len(g.Rounds)
	}
	if g.LostIn == 0 && r.Lives == 0 {
		g.LostIn = len(g.Rounds)
	}
}

// defend shops, fights the wave with an index, and collects what it pays.
func (b *builder) defend(ctx context.Context, wave int) (hexsim.Result, error) {
	if err := b.shop(ctx); err != nil {
		return hexsim.Result{}, err
	}
	result, err := b.board.Run(ctx, b.level.Waves[wave])
	if err != nil {
		return result, &WaveError{wave + 1, err}
	}
	b.collect(wave, result.Coins)
	return result, nil
}
