package towers

import (
	"context"
	"fmt"

	"ballast/app/report"
	"ballast/solver/hexsim"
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
	// Scene plays the chosen wave back. It is nil in the report of [Level.Simulate].
	Scene *Scene `json:"-"`
}

// WaveOutcome is one wave of a [Simulation].
type WaveOutcome struct {
	Leaks    int     `json:"leaks"`
	Coins    int     `json:"coins"`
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

// Simulate sends every wave against the designer's own towers.
func (l *Level) Simulate(ctx context.Context) (report.Report, error) {
	game, err := l.play(ctx, OwnLayout)
	if err != nil {
		return report.Report{}, err
	}
	board, err := hexsim.NewBoard(l.built.Field, l.built.Towers)
	if err != nil {
		return report.Report{}, err
	}
	s := l.simulation(game, board)
	return l.report(l.simulationVerdict(OwnLayout, game), s, l.outcomeTable(s), s.shareTable(), l.damageChart(s), s.leakChart()), nil
}

// Watch has a defender play the level, and records the wave with that index for playback.
func (l *Level) Watch(ctx context.Context, d Defender, wave int) (report.Report, error) {
	game, err := l.play(ctx, d)
	if err != nil {
		return report.Report{}, err
	}
	towers := l.built.Towers
	if wave = min(wave, len(game.Rounds)-1); wave >= 0 {
		towers = game.Rounds[wave].Towers
	}
	board, err := hexsim.NewBoard(l.built.Field, towers)
	if err != nil {
		return report.Report{}, err
	}
	s := l.simulation(game, board)
	s.Scene = l.scene(board)
	r := l.report(l.simulationVerdict(d, game), s, l.damageChart(s), s.leakChart())
	if wave < 0 {
		return r, nil
	}
	if s.Scene.wave, s.Scene.lives = l.built.Waves[wave], l.built.Lives; wave > 0 {
		s.Scene.lives = game.Rounds[wave-1].Lives
	}
	if s.Scene.recording, err = board.Record(ctx, s.Scene.wave); err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Wave %d has too many hits to be played back. Its results are exact all the same.", wave+1))
	}
	return r, ctx.Err()
}

func (l *Level) simulation(game tower.Game, board *hexsim.Board) Simulation {
	s := Simulation{Won: game.Won(), Waves: []WaveOutcome{}, Turrets: make([]TurretShare, len(l.defence.Turrets))}
	for _, tile := range board.Route() {
		s.Route = append(s.Route, [2]int{tile.Column, tile.Row})
	}
	total, last := 0, board.Towers()
	for _, round := range game.Rounds {
		r := round.Result
		s.Waves = append(s.Waves, WaveOutcome{r.Leaks, r.Coins, round.Lives, r.LeakedHP, r.Shots, round.Seconds})
		for i, tally := range r.Towers {
			share := &s.Turrets[l.kind(round.Towers[i].Turret.Name)]
			share.Damage, share.Kills, total = share.Damage+tally.Damage, share.Kills+tally.Kills, total+tally.Damage
		}
		last = round.Towers
	}
	for _, t := range last {
		s.Turrets[l.kind(t.Turret.Name)].Towers++
	}
	for i := range s.Turrets {
		s.Turrets[i].Name, s.Turrets[i].Share = l.defence.Turrets[i].Name, float64(s.Turrets[i].Damage)/float64(max(total, 1))
	}
	return s
}

func (l *Level) simulationVerdict(d Defender, game tower.Game) report.Verdict {
	if len(game.Rounds) == 0 {
		return unplayable(errNoWaves)
	}
	v := report.Verdict{Tone: toneOf(game), Headline: d.Name + " " + outcome(game)}
	if game.Leaks > 0 {
		v.Detail = fmt.Sprintf("%s through, the first in wave %d. ", report.Count(game.Leaks, "creep gets", "creeps get"), game.FirstLeak)
	}
	last, price := game.Rounds[len(game.Rounds)-1], 0
	for _, t := range last.Towers {
		price += l.built.Turrets[l.kind(t.Turret.Name)].Price
	}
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
