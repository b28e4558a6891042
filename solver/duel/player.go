package duel

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"ballast/solver"
)

// Player is a model of a person who plays one side. Times are shares of the duel, 0 or more.
//
// The first shot is due at Aim + Reaction, and each further one a Reaction or a reload later,
// whichever is longer. Each leaves at a time drawn from a normal distribution around when it is
// due, among the ticks on which the gun is ready. What would leave after the end leaves on the
// last tick. In a noisy duel, a Reaction after hearing the enemy's last bullet miss, the player
// gives this up and waits for the best moment.
type Player struct {
	Side     Side
	Aim      float64 // when the player means to open fire
	Spread   float64 // the standard deviation of each shot's time
	Reaction float64
}

func (p Player) check() error {
	return cmp.Or(
		p.Side.check(),
		solver.CheckRange("aim", p.Aim, 0, math.MaxFloat64),
		solver.CheckRange("spread", p.Spread, 0, math.MaxFloat64),
		solver.CheckRange("reaction", p.Reaction, 0, math.MaxFloat64),
	)
}

// hazards returns the player's chances to fire, as in a Strategy.
func (p Player) hazards(g game) [][]float64 {
	gap := max(p.Reaction, g.Time(g.guns[p.Side].reload))
	hazard := newTable(g.bullets[p.Side], g.Ticks+1)
	for bullet, row := range hazard {
		shot := distuv.Normal{Mu: p.Aim + p.Reaction + float64(bullet)*gap, Sigma: max(p.Spread, slop*slop)}
		notBefore := 1.0
		for tick := range row {
			// The mirror image keeps its digits far out in the tail, where 1 − CDF has none.
			notYet := shot.CDF(2*shot.Mu - (float64(tick)+0.5)/float64(g.Ticks))
			row[tick] = 1
			if notBefore > 0 && tick < g.Ticks {
				row[tick] = clamp(1 - notYet/notBefore)
			}
			notBefore = notYet
		}
	}
	return hazard
}

// HitChance returns the chance that the player hits at all, if left alone. In a silent duel no enemy
// is beaten more often. The errors are those of Duel.Check, and a *solver.RangeError.
func (p Player) HitChance(d Duel, clock Clock) (float64, error) {
	g, err := newGame(d, clock)
	if err := cmp.Or(err, p.check()); err != nil {
		return 0, err
	}
	return 1 - g.hitless(p.Side, p.hazards(g))[g.Ticks+1], nil
}
