package duels

import (
	"slices"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/solver/duel"
)

// Result is what `duel --json` prints. A value is A's chance to win less B's.
type Result struct {
	Name string `json:"name"`
	// Certified is false if the answer on ticks fails its certificate.
	Certified bool `json:"certified"`
	// Smooth is the duel, silent or noisy as it is set, in continuous time, if it has such a solution.
	Smooth *SmoothResult `json:"smooth"`
	// Ticks is nil for a noisy duel.
	Ticks *TicksResult `json:"ticks"`
	// Noisy is the same duel with misses heard. It is nil if reload times make that too large to solve.
	Noisy  *NoisyResult `json:"noisy"`
	Habits []Habit      `json:"habits"`
	// Scales are the accuracy multipliers of A and B.
	Scales [2]float64 `json:"scales"`
	// Seconds is nil if it is not set. Times elsewhere are shares of the duel either way.
	Seconds     *float64 `json:"seconds"`
	ReloadTicks [2]int   `json:"reload_ticks"`
	// BothOftenDie and Rushed are the flaws that the verdict points out.
	BothOftenDie bool `json:"both_often_die"`
	Rushed       bool `json:"rushed"`
	// Enemies is nil for a duel that has none.
	Enemies *EnemiesResult `json:"enemies"`
}

// Habit is what a fixed rule costs a side against the best reply, on the game's ticks.
type Habit struct {
	Side string        `json:"side"` // "a" or "b"
	Rule shootout.Rule `json:"rule"`
	// Reply gives the times at which the opponent then fires.
	Reply []float64 `json:"reply"`
	Wins  float64   `json:"wins"`
	Loses float64   `json:"loses"`
	// Cost is the lead that is given up, from 0 to 2.
	Cost float64 `json:"cost"`
}

// CaseResult is a duel.Case: how a side fires, given what it has heard.
type CaseResult struct {
	FoeBullets int         `json:"foe_bullets"`
	FoeWait    int         `json:"foe_wait"`
	Hazard     [][]float64 `json:"hazard"`
}

// EnemiesResult holds the player's chances to win: the least and the most that any timing allows, and against the best play.
type EnemiesResult struct {
	PlayerSide   string        `json:"player_side"`
	PlayerHazard [][]float64   `json:"player_hazard"`
	Least        float64       `json:"least"`
	Most         float64       `json:"most"`
	AgainstBest  float64       `json:"against_best"`
	Each         []EnemyResult `json:"each"`
}

// EnemyResult is a duel.Enemy.
type EnemyResult struct {
	Name       string       `json:"name"`
	Wanted     float64      `json:"wanted"`
	Reached    bool         `json:"reached"`
	PlayerWins float64      `json:"player_wins"`
	EnemyWins  float64      `json:"enemy_wins"`
	Outplayed  float64      `json:"outplayed"`
	Plan       []CaseResult `json:"plan"`
}

// Odds are the chances of the ways in which a duel ends.
type Odds struct {
	WinsA    float64 `json:"wins_a"`
	WinsB    float64 `json:"wins_b"`
	BothHit  float64 `json:"both_hit"`
	BothMiss float64 `json:"both_miss"`
}

// SmoothResult gives the time at which each bullet's window opens. Odds are nil for a noisy duel.
type SmoothResult struct {
	Value          float64 `json:"value"`
	Exploitability float64 `json:"exploitability"`
	*Odds
	StartsA []float64 `json:"starts_a"`
	StartsB []float64 `json:"starts_b"`
}

// TicksResult holds each side's duel.Strategy.
type TicksResult struct {
	Value          float64 `json:"value"`
	Exploitability float64 `json:"exploitability"`
	*Odds
	FireA   [][]float64 `json:"fire_a"`
	FireB   [][]float64 `json:"fire_b"`
	NeverA  []float64   `json:"never_a"`
	NeverB  []float64   `json:"never_b"`
	HazardA [][]float64 `json:"hazard_a"`
	HazardB [][]float64 `json:"hazard_b"`
}

// NoisyResult is a noisy duel on the game's ticks and, where it can be, in continuous time.
type NoisyResult struct {
	Value          float64 `json:"value"`
	Exploitability float64 `json:"exploitability"`
	*Odds
	SmoothValue *float64    `json:"smooth_value"`
	NextShot    [][]float64 `json:"next_shot"`
	// The plans are nil unless the duel is set to be noisy.
	PlanA []CaseResult `json:"plan_a"`
	PlanB []CaseResult `json:"plan_b"`
}

func oddsOf(o duel.Outcome) *Odds {
	return &Odds{o.Wins[duel.A], o.Wins[duel.B], o.BothHit, o.BothMiss}
}

func (s *solution) result() Result {
	r := Result{
		Name: s.Name, Certified: s.play.Certified, Enemies: s.enemiesResult(),
		Scales:       [2]float64{s.Sides[duel.A].Scale, s.Sides[duel.B].Scale},
		ReloadTicks:  [2]int{s.ReloadTicks(duel.A), s.ReloadTicks(duel.B)},
		BothOftenDie: shootout.BothOftenDie(s.play.Outcome), Rushed: s.rushed(),
	}
	if s.Seconds > 0 {
		r.Seconds = &s.Seconds
	}
	if _, heard := s.plays(); heard != nil {
		r.Noisy = &NoisyResult{Value: heard.Value(), Exploitability: heard.Exploitability(), Odds: oddsOf(heard.Outcome)}
	}
	if n := s.noisy.Solution; n != nil { // It has no reload times, so it was not too large on ticks.
		r.Noisy.SmoothValue, r.Noisy.NextShot = &n.Value, n.NextShot
		if s.Noisy {
			r.Smooth = &SmoothResult{n.Value, n.Certificate.Exploitability(), nil, n.Starts[duel.A], n.Starts[duel.B]}
		}
	}
	if s.Noisy {
		r.Noisy.PlanA, r.Noisy.PlanB = s.planResult(duel.A, s.play.Plans[duel.A]), s.planResult(duel.B, s.play.Plans[duel.B])
		return r
	}
	if e := s.smoothEnding(); e != nil {
		shots := s.smooth.Solution.Shots
		r.Smooth = &SmoothResult{e.Value(), e.Exploitability(), oddsOf(e.Outcome), starts(shots[duel.A]), starts(shots[duel.B])}
	}
	e, a, b := s.play.Ending, s.play.Plans[duel.A], s.play.Plans[duel.B]
	r.Ticks = &TicksResult{e.Value(), e.Exploitability(), oddsOf(e.Outcome), a.Fire, b.Fire, a.Never, b.Never, a.Hazard, b.Hazard}
	r.Habits = s.habitResults()
	return r
}

func (s *solution) habitResults() (results []Habit) {
	if s.whyNoHabits() != "" {
		return nil
	}
	for _, h := range s.play.Habits() {
		results = append(results, Habit{
			Side: project.SideKey(h.Side), Rule: h.Rule, Reply: h.Reply,
			Wins: h.Outcome.Wins[h.Side], Loses: h.Outcome.Wins[h.Side.Other()], Cost: h.Cost,
		})
	}
	return results
}

func (s *solution) planResult(side duel.Side, plan duel.Plan) (cases []CaseResult) {
	for _, heard := range s.Cases(side, plan) {
		cases = append(cases, CaseResult(heard))
	}
	return cases
}

func (s *solution) enemiesResult() *EnemiesResult {
	if s.enemies == nil {
		return nil
	}
	own, foe := s.Player.Side, s.Player.Side.Other()
	r := &EnemiesResult{
		PlayerSide: project.SideKey(own), PlayerHazard: s.enemies.Player.Hazard,
		Least: s.enemies.Least, Most: s.enemies.Most, AgainstBest: s.enemies.Perfect.Outcome.Wins[own],
	}
	for i, e := range s.enemies.Fitted {
		r.Each = append(r.Each, EnemyResult{
			Name:       s.Enemies[i].Name,
			Wanted:     s.Enemies[i].PlayerWins,
			Reached:    e.Reached,
			PlayerWins: e.Outcome.Wins[own],
			EnemyWins:  e.Outcome.Wins[foe],
			Outplayed:  e.Outplayed,
			Plan:       s.planResult(foe, e.Plan),
		})
	}
	return r
}

// Reached reports whether the answer is certified, and every enemy is as easy or as hard as was asked.
func (r Result) Reached() bool {
	missed := func(e EnemyResult) bool { return !e.Reached }
	return r.Certified && (r.Enemies == nil || !slices.ContainsFunc(r.Enemies.Each, missed))
}

func starts(shots []duel.Shot) []float64 {
	times := make([]float64, len(shots))
	for bullet, shot := range shots {
		times[bullet] = shot.Start
	}
	return times
}
