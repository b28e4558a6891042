package towers

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/tower"
)

// offBudget is the share of the budget by which the purse must miss it to be pointed out.
const offBudget = 0.1

// wavesWhere lists the numbers of the waves, given by index, of which something is true.
func wavesWhere(waves int, is func(i int) bool) (numbers []int) {
	for i := range waves {
		if is(i) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// waveNames writes "Wave 3" or "Waves 3–5, 9".
func waveNames(numbers []int) string {
	if len(numbers) == 1 {
		return fmt.Sprint("Wave ", numbers[0])
	}
	return "Waves " + project.FormatWaves(numbers)
}

// unstoppable tells of the waves that would leak at any health, and why.
func (w *warnings) unstoppable(s defence.Schedule) {
	hopeless := func(i int) bool { return s.Waves[i].Limit == 0 && s.Waves[i].Count > 0 }
	var unhit []string
	outOfReach := wavesWhere(len(s.Waves), func(i int) bool {
		creeps := s.OutOfReach(i)
		if hopeless(i) {
			unhit = append(unhit, creeps...)
		}
		return hopeless(i) && len(creeps) > 0
	})
	if slices.Sort(unhit); len(outOfReach) > 0 {
		w.add("%s would leak at any health: nothing that the careful player owns by then can hit %s. Put a turret that can earlier in the build order, or give it more coins.",
			waveNames(outOfReach), report.List(slices.Compact(unhit)))
	}
	isSwamped := func(i int) bool { return hopeless(i) && !slices.Contains(outOfReach, i+1) }
	if swamped := wavesWhere(len(s.Waves), isSwamped); len(swamped) > 0 {
		w.add("%s would leak even at 1 HP: the creeps come faster than the turrets fire, or pass out of their range. Send fewer, or give the player more coins.",
			waveNames(swamped))
	}
}

// planned tells where a plan falls short of what was asked.
func (w *warnings) planned(l *defence.Level, s defence.Schedule) {
	plan := l.Source.Plan
	if asked := int(plan.Waves); len(s.Waves) > asked {
		w.add("The plan asks for %s, but the level has %d of its own, so all are planned. "+
			"To have fewer, delete some, or untick “Keep each wave’s creeps”.", report.Count(asked, "wave", "waves"), len(s.Waves))
	}
	if !slices.ContainsFunc(s.Waves, func(wave tower.PlannedWave) bool { return !wave.Pinned }) {
		w.add("Every wave is pinned, so the plan changes nothing. Unpin those that it may change.")
		return
	}
	if plan.Lever == tower.CountsAndGaps {
		w.offCurve(s.Waves)
	}
	if !plan.HasBudget() {
		w.overpaid(s.Careful.Rounds[len(s.Waves)-1])
	}
	if plan.Lever == tower.CountsAndGaps && plan.HasBudget() && plan.Total <= l.Source.Coins {
		w.add("The starting coins already reach the total budget, so the plan stays near each wave’s own count.")
	}
}

// beyondCurve lists the waves that are well above the wanted difficulty, for a side of +1, or under it, for -1.
func beyondCurve(waves []tower.PlannedWave, side float64) []int {
	return wavesWhere(len(waves), func(i int) bool {
		wave := waves[i]
		return !wave.Pinned && wave.Limit > 0 && side*(100*wave.Share-float64(wave.Difficulty)) > tower.CurveTolerance
	})
}

func (w *warnings) offCurve(waves []tower.PlannedWave) {
	if hard := beyondCurve(waves, +1); len(hard) > 0 {
		w.add("%s: above the curve at every count and gap that was tried. Use weaker creeps there, or give the player more coins first.", waveNames(hard))
	}
	if easy := beyondCurve(waves, -1); len(easy) > 0 {
		w.add("%s: under the curve at every count and gap that was tried. Use other creeps there, or let the plan scale health.", waveNames(easy))
	}
}

// overpaid tells if the player comes to the last wave with most of its coins unspent.
func (w *warnings) overpaid(last tower.Round) {
	if idle := last.Purse - last.Spent; idle > 2*last.Spent && last.Spent > 0 {
		w.add("The player ends with %s that it cannot spend: it takes many creeps to follow the curve, and each makes the player richer. "+
			"Lower their bounties, or add tougher creeps.", coins(idle))
	}
}

// missedBudget says by how much a plan of counts and gaps misses its budget, and what to change. It is empty if it does not.
func missedBudget(level project.Level, waves []tower.PlannedWave) string {
	plan, purse := level.Plan, waves[len(waves)-1].Purse
	miss := float64(purse)/plan.Total - 1
	if plan.Lever != tower.CountsAndGaps || !plan.HasBudget() || plan.Total <= level.Coins || math.Abs(miss) <= offBudget {
		return ""
	}
	cause := "The curve calls"
	if len(level.PinnedWaves()) > 0 {
		cause = "The curve and the pins call"
	}
	side, cure := "over", cause+" for more creeps than it pays for: lower the bounties or bonuses, or use tougher creeps."
	if miss < 0 {
		side, cure = "under", "It cannot stop enough creeps to earn more: raise their bounties."
	}
	return fmt.Sprintf("The player receives %s, %.0f%% %s the budget of %s. %s",
		coins(purse), 100*math.Abs(miss), side, report.Thousands(int64(plan.Total)), cure)
}

// secondTry says how the careful player changed its play, or "" if it did not.
func secondTry(g tower.Game) string {
	p := g.Player
	how := "upgrading only when it has no room to build"
	switch {
	case !g.SecondTry:
		return ""
	case p.Style == tower.Careless:
		how = "building beside the route"
	case p.Habit.Sells:
		how = "selling its weakest towers"
	case len(p.Without) > 0:
		how = "passing over " + report.List(p.Without)
	case p.Habit.Upgrades == tower.Never:
		how = "buying no upgrades"
	case p.Habit.Upgrades != tower.Spending:
		how = "saving up for upgrades"
	}
	return "It does best by " + how + ". "
}

// leaksUnderLimit reports whether a wave leaks though its bar is under the line.
func (w ScheduledWave) leaksUnderLimit() bool { return w.Leaks > 0 && w.HP <= w.Limit }

// underLimitCause says why the first wave that leaks under its limit does so, or "" if none does.
func underLimitCause(waves []ScheduledWave) string {
	i := slices.IndexFunc(waves, ScheduledWave.leaksUnderLimit)
	switch {
	case i < 0:
		return ""
	case waves[i].Shortfall > 0:
		return fmt.Sprintf("Wave %d leaks under the line because earlier leaks left the player %s short", i+1, coins(waves[i].Shortfall))
	}
	return fmt.Sprintf("Wave %d leaks under the line because the player spent otherwise, to do better in a harder wave", i+1)
}
