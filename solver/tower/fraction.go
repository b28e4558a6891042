package tower

import (
	"math"

	"ballast/solver/hexsim"
)

// Where creeps have only a few hit points, one more is too great a step to measure
// difficulty by. A limit is then found in fractions: at 1¼, every fourth creep has 2.
const (
	frailHP   = 5 // the most that the toughest creep of such a wave has, in grains
	fractions = 8 // of a grain
)

// spreadOrder says in which order the creeps of each eight get a further hit point, so that they are evenly spread.
var spreadOrder = [fractions]float64{0, 4, 2, 6, 1, 5, 3, 7}

// grain returns the greatest number that divides the health of a wave's creeps, and every
// hit that they can take. A game whose numbers are all a hundred times larger has a grain of 100.
func (g *gauge) grain(wave hexsim.Wave) int {
	grain := 0
	for i := range wave {
		grain = gcd(grain, wave[i].Creep.HP)
		for k := 0; k < len(g.towers) && grain > 1; k++ {
			turret := &g.towers[k].Turret
			grain = gcd(grain, turret.DamageTo(&wave[i].Creep))
			if turret.Burn > 0 {
				return 1
			}
		}
	}
	return grain
}

func gcd(a, b int) int {
	for b > 0 {
		a, b = b, a%b
	}
	return a
}

// withMeanHP is [withHP] for an average that need not be whole. Unless the wave
// is frail, it is rounded. The creeps arrive just as they did.
func (g *gauge) withMeanHP(wave hexsim.Wave, hp float64) hexsim.Wave {
	grain, own := g.grain(wave), toughest(wave).Creep.HP
	if own > frailHP*grain || math.Mod(hp, float64(grain)) == 0 {
		return withHP(wave, max(1, int(math.Round(hp))))
	}
	var spread hexsim.Wave
	scale := min(hp, hexsim.MaxAmount/2) / float64(own)
	for _, group := range wave {
		for k := range min(fractions, group.Count) {
			part := group
			part.Count, part.Start, part.Gap = ceilDiv(group.Count-k, fractions), group.Start+hexsim.Time(k)*group.Gap, 0
			if part.Count > 1 {
				part.Gap = fractions * group.Gap
			}
			part.Creep.HP = grain * max(1, int(scale*float64(group.Creep.HP/grain)+(spreadOrder[k]+0.5)/fractions))
			spread = append(spread, part)
		}
	}
	return spread
}

// fineLimit is [gauge.limit] with, for a frail wave, its fraction of a grain.
func (g *gauge) fineLimit(wave hexsim.Wave) float64 {
	limit, grain := g.limit(wave), g.grain(wave)
	if limit < grain || toughest(wave).Creep.HP > frailHP*grain {
		return float64(limit)
	}
	whole, part := limit/grain, float64(grain)/fractions
	held, _ := narrow(fractions*whole, fractions*(whole+1), 1, func(parts int) bool {
		return g.holds(g.withMeanHP(wave, float64(parts)*part))
	})
	return float64(held) * part
}
