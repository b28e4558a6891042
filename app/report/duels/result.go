package duels

import (
	"ballast/solver/duel"
)

// Result is the Data of a duel's report. A value is A's chance to win less B's.
type Result struct {
	Name string `json:"name"`
	// Certified is false if the answer on ticks fails its certificate.
	Certified bool `json:"certified"`
	// Smooth is the duel, silent or noisy as it is set, in continuous time, if it has such a solution.
	Smooth *SmoothResult `json:"smooth"`
	// Ticks is nil for a noisy duel.
	Ticks *TicksResult `json:"ticks"`
	// Noisy is the same duel with misses heard.
	Noisy  NoisyResult `json:"noisy"`
	Habits []Habit     `json:"habits"`
	// Scales are the accuracy multipliers of A and B.
	Scales [2]float64 `json:"scales"`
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
}

func oddsOf(o duel.Outcome) *Odds {
	return &Odds{o.Wins[duel.A], o.Wins[duel.B], o.BothHit, o.BothMiss}
}

func (s *solution) result() Result {
	heard := s.noisyTicks
	r := Result{
		Name: s.Name, Certified: s.ending().certified, Habits: s.habitCosts(),
		Noisy:  NoisyResult{Value: heard.Value(), Exploitability: heard.Exploitability(), Odds: oddsOf(heard.Outcome)},
		Scales: [2]float64{s.Sides[duel.A].Scale, s.Sides[duel.B].Scale},
	}
	if n := s.noisy; n != nil {
		r.Noisy.SmoothValue, r.Noisy.NextShot = &n.Value, n.NextShot
		if s.Noisy {
			r.Smooth = &SmoothResult{n.Value, n.Certificate.Exploitability(), nil, n.Starts[duel.A], n.Starts[duel.B]}
		}
	}
	if s.Noisy {
		return r
	}
	if e := s.smoothEnding(); e != nil {
		r.Smooth = &SmoothResult{e.Value(), e.Exploitability(), oddsOf(e.Outcome), starts(s.smooth.Shots[duel.A]), starts(s.smooth.Shots[duel.B])}
	}
	e, a, b := s.tickEnding(), s.ticks.Strategies[duel.A], s.ticks.Strategies[duel.B]
	r.Ticks = &TicksResult{e.Value(), e.Exploitability(), oddsOf(e.Outcome), a.Fire, b.Fire, a.Never, b.Never, a.Hazard, b.Hazard}
	return r
}

func starts(shots []duel.Shot) []float64 {
	times := make([]float64, len(shots))
	for bullet, shot := range shots {
		times[bullet] = shot.Start
	}
	return times
}
