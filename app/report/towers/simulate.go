package towers

import (
	"context"
	"fmt"

	"ballast/app/game/defence"
	"ballast/app/report"
	"ballast/solver/tower"
)

// The blocks of a simulation.
const (
	outcomesID = "wave-outcomes"
	sharesID   = "damage-shares"
	DamageID   = "damage-by-turret"
	LeaksID    = "leaks-by-wave"
)

// Simulation is how each wave went.
type Simulation struct {
	Route   [][2]int      `json:"route"`
	Waves   []WaveOutcome `json:"waves"`
	Turrets []TurretShare `json:"turrets"`
	Won     bool          `json:"won"`
}

// WaveOutcome is one wave of a [Simulation].
type WaveOutcome struct {
	Leaks    int     `json:"leaks"`
	Coins    int     `json:"coins"` // bounty and bonus
	Lives    int     `json:"lives"` // left after it
	LeakedHP int     `json:"leaked_hp"`
	Shots    int     `json:"shots"`
	Seconds  float64 `json:"seconds"`
}

// TurretShare is what all the towers of one kind did, over all the waves.
type TurretShare struct {
	Name   string  `json:"name"`
	Towers int     `json:"towers"` // at the end
	Damage int     `json:"damage"`
	Kills  int     `json:"kills"`
	Share  float64 `json:"share"` // of the damage
}

// Simulate reports on every wave, sent against the designer's own towers.
func Simulate(ctx context.Context, l *defence.Level) (report.With[Simulation], error) {
	replay, err := l.Replay(ctx, defence.OwnLayout, defence.NoWave)
	if err != nil {
		return report.With[Simulation]{}, err
	}
	s, verdict := simulation(l, replay), simulationVerdict(l, defence.OwnLayout, replay.Game)
	r := levelReport(l, verdict, outcomeTable(l, s), s.shareTable(), s.damageChart(TurretInks(&l.Design.Defence)), s.leakChart())
	return report.WithResult(r, s), nil
}

// Watched is one defender's game.
type Watched struct {
	Simulation Simulation
	// Scene plays the chosen wave back.
	Scene *Scene
}

// Watch reports on a defender's game, and readies the wave with that index for playback.
func Watch(ctx context.Context, l *defence.Level, d defence.Defender, wave int) (report.With[Watched], error) {
	replay, err := l.Replay(ctx, d, wave)
	if err != nil {
		return report.With[Watched]{}, err
	}
	s := simulation(l, replay)
	r := levelReport(l, simulationVerdict(l, d, replay.Game), s.damageChart(TurretInks(&l.Design.Defence)), s.leakChart())
	if replay.Wave != defence.NoWave && replay.Recording == nil {
		r.Warnings = append(r.Warnings,
			fmt.Sprintf("Wave %d has too many hits to be played back. Its results are exact all the same.", replay.Wave+1))
	}
	return report.WithResult(r, Watched{s, newScene(l, replay)}), nil
}

func simulation(l *defence.Level, replay defence.Replay) Simulation {
	s := Simulation{Won: replay.Game.Won(), Waves: []WaveOutcome{}, Turrets: []TurretShare{}}
	for _, tile := range replay.Board.Route() {
		s.Route = append(s.Route, [2]int{tile.Column, tile.Row})
	}
	for i, round := range replay.Game.Rounds {
		r := round.Result
		s.Waves = append(s.Waves, WaveOutcome{
			Leaks:    r.Leaks,
			Coins:    r.Coins + l.Built.Economy.Bonus(i),
			Lives:    round.Lives,
			LeakedHP: r.LeakedHP,
			Shots:    r.Shots,
			Seconds:  round.Seconds,
		})
	}
	shares, total := l.Shares(replay), 0
	for _, share := range shares {
		total += share.Damage
	}
	for i, share := range shares {
		s.Turrets = append(s.Turrets, TurretShare{
			Name: l.Design.Turrets[i].Name, Towers: share.Towers, Damage: share.Damage, Kills: share.Kills,
			Share: float64(share.Damage) / float64(max(total, 1)),
		})
	}
	return s
}

func simulationVerdict(l *defence.Level, d defence.Defender, game tower.Game) report.Verdict {
	if len(game.Rounds) == 0 {
		return unplayable(defence.ErrNoWaves)
	}
	v := report.Verdict{Tone: toneOf(game), Headline: d.Name + " " + outcome(game)}
	if game.Leaks > 0 {
		v.Detail = fmt.Sprintf("%s through, the first in wave %d. ", report.Count(game.Leaks, "creep gets", "creeps get"), game.FirstLeak)
	}
	last := game.Rounds[len(game.Rounds)-1]
	price := l.Worth(last.Towers)
	switch towers := report.Count(len(last.Towers), "turret", "turrets"); {
	case d.Player != nil:
		v.Detail += fmt.Sprintf("It builds between waves, and ends with %s worth %s.", towers, coins(price))
	case len(last.Towers) == 0:
		v.Detail += "There is no turret on the map yet."
	default:
		v.Detail += fmt.Sprintf("It has %s worth %s, standing from the first wave on.", towers, coins(price))
	}
	return v
}
