package cli

import (
	"cmp"
	"fmt"
	"strings"

	"ballast/app/game/shootout"
	"ballast/app/project"
)

// enemyFlags describe the player, and the enemies that are wanted.
type enemyFlags struct {
	Enemies  []string `placeholder:"80%,60%,45%" help:"Find an enemy for each of these chances that the player wins."`
	Player   string   `placeholder:"SIDE" help:"The side that the player takes: a, b or its name."`
	Aim      *float64 `placeholder:"SECONDS" help:"When the player means to open fire."`
	Spread   *float64 `placeholder:"SECONDS" help:"How much the timing of the player's shots varies."`
	Reaction *float64 `placeholder:"SECONDS" help:"The player's reaction time."`
}

func (f enemyFlags) given() bool {
	return len(f.Enemies) > 0 || f.Player != "" || cmp.Or(f.Aim, f.Spread, f.Reaction) != nil
}

// applyTo gives d the usual enemies if it has none and none are named.
func (f enemyFlags) applyTo(d *project.Duel) (err error) {
	if d.Seconds == 0 {
		return fmt.Errorf("duel %q needs a length for a player to aim by; add a line such as seconds = 5", d.Name)
	}
	needsAim := !d.HasPlayer() && f.Aim == nil
	if len(d.Enemies) == 0 {
		d.AddEnemy()
	}
	if len(f.Enemies) > project.MaxEnemies {
		return fmt.Errorf("--enemies takes at most %d chances", project.MaxEnemies)
	}
	var wins []float64
	for _, typed := range f.Enemies {
		chance, err := project.PlayerWinsField.Parse(typed)
		if err == nil && chance > 0 && chance <= 0.01 && !strings.Contains(typed, "%") {
			err = fmt.Errorf("takes percentages; for %q write %s or %s%%", typed, project.Percent.Format(100*chance), typed)
		}
		if err != nil {
			return fmt.Errorf("--enemies %w", err)
		}
		wins = append(wins, chance)
	}
	if wins != nil {
		d.SetEnemies(wins)
	}
	if f.Player != "" {
		d.Player.Side, err = findSide(*d, "--player", f.Player)
	}
	err = cmp.Or(err,
		override(&d.Player, project.AimField, "--aim", f.Aim),
		override(&d.Player, project.SpreadField, "--spread", f.Spread),
		override(&d.Player, project.ReactionField, "--reaction", f.Reaction))
	if err == nil && needsAim {
		shootout.SuggestAim(d)
	}
	return err
}
