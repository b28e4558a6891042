package engine

import (
	"context"
	"slices"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/duel"
)

func hasEnemies(d project.Design) bool {
	return slices.ContainsFunc(d.Duels, func(one project.Duel) bool { return len(one.Enemies) > 0 })
}

func duelFields(d project.Design) []Field { return planFields(d, field(text, "side", "Side")) }

func enemyFields(d project.Design) []Field { return planFields(d, field(text, "enemy", "Enemy")) }

// planFields describes the rows of [records.addPlan]. who says whose plan it is.
func planFields(d project.Design, who Field) []Field {
	heard := slices.ContainsFunc(d.Duels, func(one project.Duel) bool { return one.Noisy })
	return []Field{
		field(text, "duel", "Duel"), who, field(whole, "bullet", "Bullet, from 1"), field(whole, "tick", "Tick, from 0"),
		field(number, "hazard", "Chance to fire, if it is next"), field(number, "fire", "Overall chance to fire"),
		field(number, "accuracy", "Chance to hit"), field(whole, "reload_ticks", "Ticks until the next shot may leave"),
		field(whole, "foe_bullets", "Bullets that the foe has left").onlyIf(heard),
		field(whole, "foe_wait", "Ticks until the foe has reloaded").onlyIf(heard),
	}
}

// addPlan adds a row for every bullet, tick and thing that can have been heard, so that a game can index them.
func (r *records) addPlan(d shootout.Duel, who string, side duel.Side, plan duel.Plan) {
	for i, heard := range d.Cases(side, plan) {
		for bullet, hazards := range heard.Hazard {
			for tick, hazard := range hazards {
				var fire float64
				if i == 0 {
					fire = plan.Fire[bullet][tick]
				}
				r.add(texts(d.Name, who), numbers(bullet+1, tick),
					numbers(project.Tidy(hazard), project.Tidy(fire), project.Tidy(d.AccuracyOn(side, tick))),
					numbers(d.ReloadTicks(side), heard.FoeBullets, heard.FoeWait))
			}
		}
	}
}

// solve warns of an answer that fails its certificate.
func (r *records) solve(ctx context.Context, d project.Duel, progress solver.Progress) (shootout.Duel, *shootout.Play, error) {
	ready, err := shootout.New(d)
	if err != nil {
		return ready, nil, err
	}
	play, err := ready.Solve(ctx, progress)
	if err == nil && !play.Certified {
		r.warn("The chances of %q could not be proved to be the best play.", d.Name)
	}
	return ready, play, err
}

func fillDuels(ctx context.Context, d project.Design, r *records, progress solver.Progress) error {
	for _, one := range d.Duels {
		ready, play, err := r.solve(ctx, one, progress)
		if err != nil {
			return err
		}
		for _, side := range project.Sides {
			r.addPlan(ready, one.SideName(side), side, play.Plans[side])
		}
	}
	return nil
}

func fillEnemies(ctx context.Context, d project.Design, r *records, progress solver.Progress) error {
	for _, one := range d.Duels {
		if len(one.Enemies) == 0 {
			continue
		}
		ready, play, err := r.solve(ctx, one, progress)
		if err != nil {
			return err
		}
		found, err := ready.FitEnemies(ctx, play)
		if err != nil {
			return err
		}
		for i, enemy := range found.Fitted {
			wanted := one.Enemies[i]
			if !enemy.Reached {
				r.warn("In %q the player beats %q %s of the time, as no timing gives %s.", one.Name, wanted.Name,
					project.Chance.Format(enemy.Outcome.Wins[one.Player.Side]), project.Percent.Format(wanted.PlayerWins))
			}
			r.addPlan(ready, wanted.Name, one.Player.Side.Other(), enemy.Plan)
		}
	}
	return nil
}
