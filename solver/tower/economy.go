package tower

import (
	"slices"

	"ballast/solver/hexsim"
)

// economy returns the waves with their counts and bounties, health still to come.
func (p *PlanProblem) economy(price int) []hexsim.Wave {
	waves := make([]hexsim.Wave, p.Waves)
	purse := p.Level.Coins
	for i := range waves {
		if pinned, ok := p.Pinned[i+1]; ok {
			waves[i] = slices.Clone(pinned)
		} else {
			shape := p.Shapes[i+1]
			if shape.Count() == 0 {
				shape = hexsim.Wave{{Creep: p.Creep, Count: p.Counts.At(i + 1), Gap: p.Gap}}
			}
			waves[i] = paying(shape, max(0, p.goal(i+1, price)-purse))
		}
		purse += waves[i].Bounty()
	}
	return waves
}

// paying returns a copy of wave whose bounties come to at least coins. They keep
// their proportions, or are equal if the wave paid nothing. They are scaled until
// rounding leaves them alone, so that planning twice gives the same bounties.
func paying(wave hexsim.Wave, coins int) hexsim.Wave {
	wave = slices.Clone(wave)
	for paid := -1; paid != wave.Bounty(); {
		paid = wave.Bounty()
		for i := range wave {
			if paid > 0 {
				wave[i].Bounty = ceilDiv(wave[i].Bounty*coins, paid)
			} else {
				wave[i].Bounty = ceilDiv(coins, wave.Count())
			}
		}
	}
	return wave
}

// goal returns the purse wanted after a wave, numbered from 1.
func (p *PlanProblem) goal(wave, price int) int {
	start, useful := p.Level.Coins, p.Waves-1 // the last wave's bounty cannot be spent
	earned := max(0, p.Total-start)
	switch extra := earned - useful*price; {
	case useful == 0:
		return start + min(price, earned)
	case useful == 1 || extra < 0:
		return start + earned*wave/useful
	default:
		return start + price*wave + extra*wave*(wave-1)/(useful*(useful-1))
	}
}
