package project

import "cmp"

// Until they are set, the novice and the expert are hit this many times as often as the typical player.
const usualNovice, usualExpert = 1.5, 0.5

// usualVolleys is how many volleys a player must survive until that is set.
const usualVolleys = 5

// The numbers of the players who face a curve. Each is 0 until it is set.
var (
	NoviceHitsField = Field[Curve]{Quantity{
		Key: "novice_hits", Label: "Novice’s hits", Help: "How many particles of a volley hit a novice, on average.",
		Min: 0.01, Max: 10_000, Span: Limits{0.5, 60, 0.5},
	}, func(c *Curve) *float64 { return &c.NoviceHits }}
	ExpertHitsField = Field[Curve]{Quantity{
		Key: "expert_hits", Label: "Expert’s hits", Help: "How many particles of a volley hit an expert, on average.",
		Min: 0.01, Max: 10_000, Span: Limits{0.5, 60, 0.5},
	}, func(c *Curve) *float64 { return &c.ExpertHits }}
	PlayerHPField = Field[Curve]{Quantity{
		Key: "player_hp", Label: "Player’s hit points", Help: "The player dies once the volleys have dealt this much.",
		Min: 0.01, Max: 1e9, Span: Limits{5, 500, 5},
	}, func(c *Curve) *float64 { return &c.PlayerHP }}
	VolleysField = Field[Curve]{Quantity{
		Key: "volleys", Label: "Volleys to survive", Help: "How many volleys the player faces, with no healing between them.",
		Min: 1, Max: 100, Whole: true, Span: Limits{1, 30, 1},
	}, func(c *Curve) *float64 { return &c.Volleys }}
)

// CurvePlayerFields describes the players who face a curve.
var CurvePlayerFields = []Field[Curve]{NoviceHitsField, ExpertHitsField, PlayerHPField, VolleysField}

// WithUsualPlayers returns the curve with the novice, the expert and the volleys filled in where they
// are not set. The hit points have no usual value.
func (c Curve) WithUsualPlayers() Curve {
	c.NoviceHits = cmp.Or(c.NoviceHits, Tidy(min(usualNovice*c.ExpectedHits, c.Particles)))
	c.ExpertHits = cmp.Or(c.ExpertHits, Tidy(usualExpert*c.ExpectedHits))
	c.Volleys = cmp.Or(c.Volleys, usualVolleys)
	return c
}
