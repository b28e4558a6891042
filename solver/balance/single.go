package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"ballast/solver/combat"
)

// quickTime is how long QuickFix looks. Only fights of thousands of hits, or
// hundreds of classes, take so long.
const quickTime = 500 * time.Millisecond

// QuickFix returns the smallest change of one knob or bonus that meets every
// target. It finds none if they are met already. It is meant to follow every edit,
// so after half a second it makes do with what it has found. The engine is as for
// [Problem.Check].
func QuickFix(ctx context.Context, p Problem, engine *combat.Engine) (Change, bool, error) {
	if err := p.validate(); err != nil {
		return Change{}, false, err
	}
	brief, cancel := context.WithTimeout(ctx, quickTime)
	defer cancel()
	c := newCrew(brief, engine)
	r, err := c.readGoals(newModel(p, Nearest).today())
	if err != nil || r.met() || c.stopped() {
		return Change{}, false, cmp.Or(err, ctx.Err())
	}
	v, at, _, ok := c.singleFix(r)
	if !ok || ctx.Err() != nil {
		return Change{}, false, ctx.Err()
	}
	return r.vars[v].change(at), true, nil
}

// singleFix returns the change of one variable that meets every goal of today's
// roster, which misses some, at the least cost. The variables that are most
// involved go first, and what they find bounds the search along the others.
func (c *crew) singleFix(r *roster) (v, at int, done work, ok bool) {
	missed := r.missed()
	suspects, sway := r.suspects(missed), make([]float64, len(r.vars))
	for _, s := range suspects {
		for _, g := range missed {
			sway[s] += r.involvement(&r.vars[s], &r.goals[g])
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(sway[b], sway[a]) })
	least := math.Inf(1)
	for wave := range slices.Chunk(suspects, tasksPerRound) {
		var fixes [tasksPerRound]int
		var found [tasksPerRound]bool
		done += c.each(len(wave), func(j *judge, i int) {
			trial := roster{r.lineUp.clone(), r.readings, r.values}
			fixes[i], found[i] = trial.fix(j, wave[i], least, fullScan)
		})
		for i, s := range wave {
			if added := r.vars[s].cost(fixes[i]); found[i] && added < least {
				v, at, ok, least = s, fixes[i], true, added-tie
			}
		}
		if c.stopped() {
			break
		}
	}
	return v, at, done, ok
}

// suspects lists the variables that might, each by itself, meet some missed goals.
func (r *roster) suspects(missed []int) []int {
	var suspects []int
	for v, reach := range r.reach {
		if len(missed) <= len(reach.goals) && r.mayMend(v, missed) {
			suspects = append(suspects, v)
		}
	}
	return suspects
}

// mayMend reports whether a variable reaches every missed goal, has enough of a
// say in each, and is wanted the same way by all. It reads no fight.
func (r *roster) mayMend(v int, missed []int) bool {
	variable, wanted := &r.vars[v], 0
	for _, index := range missed {
		g := &r.goals[index]
		if _, reached := slices.BinarySearch(r.reach[v].goals, index); !reached {
			return false
		}
		side := g.side(r.values[index])
		if side == unreadable {
			continue
		}
		// A class's variable alters one fight of another class's average.
		if variable.knob >= 0 && r.terms[g.from].measure == Win && r.miss(index) > r.involvement(variable, g)+2*edge {
			return false
		}
		if variable.monotone {
			way := -side * r.goalTrend(variable, g)
			if way == 0 || way == -wanted {
				return false
			}
			wanted = way
		}
	}
	return true
}
