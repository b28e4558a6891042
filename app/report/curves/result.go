package curves

import "slices"

// Result is what `curve --json` prints. Means and standard deviations come from the exact curve.
type Result struct {
	Name           string  `json:"name"`
	ExpectedDamage float64 `json:"expected_damage"`
	// Damage is the lookup table, by hits: ExactDamage, rounded if the curve is Whole.
	Damage      []float64 `json:"damage"`
	ExactDamage []float64 `json:"exact_damage"`
	// ExtraDamage is what each hit adds to Damage.
	ExtraDamage []float64 `json:"extra_damage"`
	// Mean, SD and LinearSD are the typical player's.
	Mean     float64 `json:"mean"`
	SD       float64 `json:"sd"`
	LinearSD float64 `json:"linear_sd"`
	Monotone bool    `json:"monotone"`
	// Falls gives the hits from and to which the curve falls. It is nil if it is Monotone.
	Falls   []float64      `json:"falls"`
	Players []PlayerResult `json:"players"`
}

// PlayerResult is what one kind of player takes.
type PlayerResult struct {
	Player string  `json:"player"` // "expert", "typical" or "novice"
	Hits   float64 `json:"hits"`
	Mean   float64 `json:"mean"`
	SD     float64 `json:"sd"`
	// Survives is the chance to be alive after each number of volleys, from 0, to within
	// SurvivalError. It is nil until the player's hit points are set.
	Survives      []float64 `json:"survives"`
	SurvivalError float64   `json:"survival_error"`
}

// TypicalSurvives returns the typical player's chance to outlast all of the volleys, and false until the hit points are set.
func (r Result) TypicalSurvives() (chance float64, known bool) {
	after := r.Players[typical].Survives
	if len(after) == 0 {
		return 0, false
	}
	return after[len(after)-1], true
}

func (s subject) result() Result {
	typical := s.players[typical]
	r := Result{
		Name: s.Name, ExpectedDamage: s.ExpectedDamage, Damage: slices.Clone(s.Damage), ExtraDamage: s.Extra(),
		Mean: typical.Taken.Mean, SD: typical.Taken.SD, LinearSD: typical.Linear.SD, Monotone: s.Shape.Monotone(),
	}
	r.ExactDamage, _ = s.Shape.Table() // The shape has been checked.
	if from, to, falls := s.Shape.Falling(); falls {
		r.Falls = []float64{from, to}
	}
	for _, p := range s.players {
		r.Players = append(r.Players, PlayerResult{
			Player: p.key, Hits: p.Hits, Mean: p.Taken.Mean, SD: p.Taken.SD,
			Survives: p.survival.After, SurvivalError: p.survival.Error,
		})
	}
	return r
}
