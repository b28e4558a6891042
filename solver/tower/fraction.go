package tower

import (
	"math"

	"ballast/solver/hexsim"
)

// Where creeps have only a few hit points, one more is too great a step to measure
// difficulty by. A limit is then found in fractions: at 1¼, every fourth creep has 2.
const (
	frailHP   = 5 // the most that the toughest creep of such a wave has
	fractions = 8 // of a hit point
)

// spreadOrder says in which order the creeps of each eight get a further hit point, so that they are evenly spread.
var spreadOrder = [fractions]float64{0, 4, 2, 6, 1, 5, 3, 7}

func isFrail(wave hexsim.Wave) bool { return toughest(wave).Creep.HP <= frailHP }

// withMeanHP is [withHP] for an average that need not be whole. Unless the wave
// is frail, it is rounded. The creeps arrive just as they did.
func withMeanHP(wave hexsim.Wave, hp float64) hexsim.Wave {
	if !isFrail(wave) || hp == math.Trunc(hp) {
		return withHP(wave, max(1, int(math.Round(hp))))
	}
	var spread hexsim.Wave
	scale := hp / float64(toughest(wave).Creep.HP)
	for _, g := range wave {
		for k := range min(fractions, g.Count) {
			part := g
			part.Count, part.Start, part.Gap = ceilDiv(g.Count-k, fractions), g.Start+hexsim.Time(k)*g.Gap, 0
			if part.Count > 1 {
				part.Gap = fractions * g.Gap
			}
			part.Creep.HP = max(1, int(scale*float64(g.Creep.HP)+(spreadOrder[k]+0.5)/fractions))
			spread = append(spread, part)
		}
	}
	return spread
}

// fineLimit is [gauge.limit] with, for a frail wave, its fraction of a hit point.
func (g *gauge) fineLimit(wave hexsim.Wave) float64 {
	whole := g.limit(wave)
	if whole == 0 || !isFrail(wave) {
		return float64(whole)
	}
	held, _ := narrow(fractions*whole, fractions*(whole+1), 1, func(parts int) bool {
		return g.holds(withMeanHP(wave, float64(parts)/fractions))
	})
	return float64(held) / fractions
}
