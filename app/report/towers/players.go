package towers

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"ballast/app/report"
	"ballast/solver/parallel"
	"ballast/solver/tower"
)

// The colours of the two automatic players.
const (
	carefulInk  = report.OverInk
	carelessInk = report.UnderInk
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

func (l *Level) play(ctx context.Context, d Defender) (tower.Game, error) {
	if d.Player == nil {
		return tower.Defend(ctx, l.built, nil)
	}
	level, err := l.forPlayers()
	if err != nil {
		return tower.Game{}, err
	}
	player := *d.Player
	if len(player.Order) == 0 {
		player.Order = l.source.Plan.Order
	}
	return tower.Play(ctx, level, player, nil)
}

// games is how a level went for the two automatic players.
type games struct{ careful, careless tower.Game }

func (l *Level) playBoth(ctx context.Context) (g games, err error) {
	if len(l.built.Waves) == 0 {
		return g, errNoWaves
	}
	players := [...]Defender{CarefulPlayer, CarelessPlayer}
	var played [len(players)]tower.Game
	err = parallel.For(ctx, len(players), func(i int) (err error) {
		played[i], err = l.play(ctx, players[i])
		return err
	})
	return games{played[0], played[1]}, err
}

func (g games) verdict() report.Verdict {
	v := report.Verdict{Tone: toneOf(g.careful), Headline: CarefulPlayer.Name + " " + outcome(g.careful)}
	if first := g.careful.FirstLeak; first > 0 {
		v.Detail = fmt.Sprintf("Wave %d is the first that breaks. ", first)
	}
	v.Detail += CarelessPlayer.Name + " " + outcome(g.careless)
	if first := g.careless.FirstLeak; first > 0 && first != g.careless.LostIn {
		v.Detail += fmt.Sprintf(", after a first leak in wave %d", first)
	}
	v.Detail += fmt.Sprintf(". The fighting lasts %.1f minutes, simulated.", g.careful.Seconds/60)
	return v
}

// outcome reads on from a defender's name.
func outcome(g tower.Game) string {
	switch {
	case g.Leaks == 0 && len(g.Rounds) == 1:
		return "stops the wave"
	case g.Leaks == 0:
		return fmt.Sprintf("stops all %d waves", len(g.Rounds))
	case g.Won():
		return fmt.Sprintf("wins with %s left", report.Count(g.Rounds[len(g.Rounds)-1].Lives, "life", "lives"))
	}
	return fmt.Sprintf("loses in wave %d", g.LostIn)
}

func toneOf(g tower.Game) report.Tone {
	switch {
	case g.Leaks == 0:
		return report.Good
	case g.Won():
		return report.Warning
	}
	return report.Bad
}

// unplayable is the verdict on a level that no player can try.
func unplayable(err error) report.Verdict {
	text := err.Error()
	v := report.Verdict{Tone: report.Bad, Headline: "The level cannot be played", Detail: strings.ToUpper(text[:1]) + text[1:] + "."}
	if errors.Is(err, errNoWaves) || errors.Is(err, errNoTurrets) {
		v.Tone, v.Headline = report.Neutral, "There is nothing to play yet"
	}
	return v
}
