package shootout

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/solver/duel"
)

// hitsToSpare is how much more often than the easiest enemy asks for a suggested aim lets the player hit.
const hitsToSpare = 0.05

func (d Duel) person() duel.Player {
	p, length := d.Player, d.Length()
	return duel.Player{Side: p.Side, Aim: p.Aim / length, Spread: p.Spread / length, Reaction: p.Reaction / length}
}

// FitEnemies finds a plan for each of the duel's enemies, in their order. best is the duel's best play.
func (d Duel) FitEnemies(ctx context.Context, best *Play) (duel.Enemies, error) {
	found, err := duel.FitEnemies(ctx, d.Duellists, d.Rules, best.Plans, d.person(), d.wantedWins())
	return found, d.blame(err)
}

func (d Duel) wantedWins() (wins []float64) {
	for _, enemy := range d.Enemies {
		wins = append(wins, enemy.PlayerWins)
	}
	return wins
}

// SuggestAim sets the aim of the player of a valid duel that has enemies: the earliest tenth
// of the duel at which the player hits often enough to beat the easiest of them. Failing that,
// it is the tenth at which the player hits most.
func SuggestAim(d *project.Duel) {
	trial, err := New(*d)
	if err != nil {
		return // The conflict is reported when the duel is solved.
	}
	enough, most := slices.Max(trial.wantedWins())+hitsToSpare, -1.0
	for tenth := 0; tenth < 10 && most < enough; tenth++ {
		trial.Player.Aim = project.Tidy(d.Seconds * float64(tenth) / 10)
		hits, _ := trial.person().HitChance(trial.Duellists, trial.Rules.Clock) // So is a formula that fails on a tick.
		if hits > most {
			d.Player.Aim, most = trial.Player.Aim, hits
		}
	}
}

// AddEnemy is [project.Duel.AddEnemy], with an aim for a player who is new.
func AddEnemy(d *project.Duel) {
	hadPlayer := d.HasPlayer()
	d.AddEnemy()
	if !hadPlayer {
		SuggestAim(d)
	}
}
