package towers

import (
	"context"
	"errors"
	"math"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver"
	"ballast/solver/tower"
)

// Schedule is a level's waves, measured against the automatic players.
type Schedule struct {
	Waves    []ScheduledWave `json:"waves"`
	Careful  GameSummary     `json:"careful"`
	Careless GameSummary     `json:"careless"`
}

// ScheduledWave is one wave of a [Schedule]. In a mixed wave, HP and Bounty are the toughest creep's.
type ScheduledWave struct {
	Count         int     `json:"count"`
	HP            int     `json:"hp"`
	Bounty        int     `json:"bounty"`
	Purse         int     `json:"purse"`
	Turrets       int     `json:"turrets"`
	Leaks         int     `json:"leaks"`
	CarelessLeaks int     `json:"careless_leaks"`
	Limit         int     `json:"hp_limit"` // the most HP that the careful player stops
	Seconds       float64 `json:"seconds"`
	Pinned        bool    `json:"pinned"`
	Difficulty    float64 `json:"difficulty"`  // its hit points as a share of the most that is stopped
	Gap           float64 `json:"gap"`         // seconds between the creeps of the largest group
	Shortfall     int     `json:"coins_short"` // how much less than Purse earlier leaks have left the careful player

	strength, capacity int
}

// GameSummary is how a whole level went for one player. Its waves count from 1, with 0 for none.
type GameSummary struct {
	Won       bool    `json:"won"`
	Leaks     int     `json:"leaks"`
	FirstLeak int     `json:"first_leak"`
	LostIn    int     `json:"lost_in"`
	Seconds   float64 `json:"seconds"`
}

// Planned is a plan's [Schedule], with the waves that it would give the level.
type Planned struct {
	Schedule Schedule
	// Waves are as the project stores them. InUse reports that the level has just these.
	Waves []project.Wave
	InUse bool
}

// Plan reports on the waves that the level's plan asks for.
func Plan(ctx context.Context, l *defence.Level, progress solver.Progress) (report.With[Planned], error) {
	planned, err := l.Plan(ctx, progress)
	if err != nil {
		return report.With[Planned]{}, err
	}
	r := measured(l, planned)
	r.Verdict.Headline = "With this plan, the careful player " + outcome(planned.Careful)
	easy := len(beyondCurve(planned.Waves, -1))
	if l.Source.Plan.Lever == tower.CountsAndGaps && r.Verdict.Tone == report.Good && 2*easy > len(planned.Waves) {
		r.Verdict.Tone = report.Warning
		r.Verdict.Detail = "But most are easier than you asked: set Adjust to “Health and bounty”. " + r.Verdict.Detail
	}
	if miss := missedBudget(l.Source, planned.Waves); miss != "" {
		r.Verdict.Headline += ". The budget is missed"
		r.Verdict.Detail = miss + " " + r.Verdict.Detail
		if r.Verdict.Tone == report.Good {
			r.Verdict.Tone = report.Warning
		}
	}
	w := warnings(r.Warnings)
	w.planned(l, planned)
	r.Warnings = w
	return report.WithResult(r.Report, Planned{r.Result, planned.Stored, planned.InUse}), nil
}

// Check reports on the waves that the level has. Its schedule is empty if there is nothing to play.
func Check(ctx context.Context, l *defence.Level) (report.With[Schedule], error) {
	checked, err := l.Check(ctx)
	switch {
	case errors.Is(err, context.Canceled):
		return report.With[Schedule]{}, err
	case err != nil:
		verdict, strength := unplayable(err), strengthChart(Schedule{})
		strength.Chart = &report.Chart{Empty: verdict.Detail}
		return report.WithResult(levelReport(l, verdict, strength), Schedule{}), nil
	}
	return measured(l, checked), nil
}

func measured(l *defence.Level, planned defence.Schedule) report.With[Schedule] {
	both := games{planned.Careful, planned.Careless}
	s := Schedule{Careful: summary(both.Careful), Careless: summary(both.Careless)}
	for i, w := range planned.Waves {
		round := both.Careful.Rounds[i]
		s.Waves = append(s.Waves, ScheduledWave{
			Count:         w.Count,
			HP:            w.HP,
			Bounty:        w.Bounty,
			Purse:         w.Purse,
			Turrets:       w.Turrets,
			Limit:         w.Limit,
			Pinned:        planned.Stored[i].Pinned,
			Leaks:         round.Result.Leaks,
			CarelessLeaks: both.Careless.Rounds[i].Result.Leaks,
			Seconds:       round.Seconds,
			Difficulty:    math.Round(1000*w.Share) / 1000,
			Gap:           planned.Stored[i].LargestGroup().Gap,
			Shortfall:     max(0, w.Purse-round.Purse),
			strength:      w.Strength,
			capacity:      w.Capacity,
		})
	}
	r := levelReport(l, both.verdict(), scheduleTable(s, planned.Stored), strengthChart(s), Difficulty(l.Source.Plan, s),
		both.coinChart(), both.turretChart(), both.minuteChart())
	(*warnings)(&r.Warnings).unstoppable(planned)
	return report.WithResult(r, s)
}

func summary(g tower.Game) GameSummary {
	return GameSummary{g.Won(), g.Leaks, g.FirstLeak, g.LostIn, g.Seconds}
}
