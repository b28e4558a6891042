package tower

import (
	"slices"

	"ballast/solver/hexsim"
)

// lacking returns how far the purse is from its goal after the wave with an index,
// before that wave's bounties but with its bonus. It is below 0 if earlier waves have paid too much.
func (p *planner) lacking(wave int) int {
	return p.goal(wave+1) - p.builder.purse - p.problem.Level.Economy.Bonus(wave)
}

// share returns what the bounties of the wave with an index should come to when
// counts are planned. The wave makes up for the earlier ones only so far that it
// stays within half and double its own part of the budget.
func (p *planner) share(wave int) int {
	part := max(0, p.goal(wave+1)-p.goal(wave)-p.problem.Level.Economy.Bonus(wave))
	return max(part/2, min(p.lacking(wave), 2*part))
}

// usualIncome returns what the bounties of a new wave should come to if there is no budget. With the
// wave's bonus, that rises from the price of a middling turret of the build order to twice as much.
func (p *planner) usualIncome(wave int) int {
	var prices []int
	for _, kind := range p.builder.order {
		prices = append(prices, p.builder.level.Turrets[kind].Price)
	}
	slices.Sort(prices)
	price := prices[(len(prices)-1)/2]
	income := min(price+price*wave/max(1, p.problem.Waves-1), hexsim.MaxAmount)
	return max(ceilDiv(income, 2), income-p.problem.Level.Economy.Bonus(wave))
}

// payingByHealth is [paying] for creeps that have no bounties. Theirs are in proportion to their health.
func payingByHealth(wave hexsim.Wave, coins int) hexsim.Wave {
	wave = slices.Clone(wave)
	for i := range wave {
		wave[i].Bounty = wave[i].Creep.HP
	}
	return paying(wave, coins)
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
func (p *planner) goal(wave int) int {
	price := p.builder.level.Turrets[p.builder.order[0]].Price
	start, useful := p.problem.Level.Coins, p.problem.Waves-1 // the last wave's bounty cannot be spent
	earned := max(0, p.problem.Total-start)
	switch extra := earned - useful*price; {
	case useful == 0:
		return start + wave*min(price, earned)
	case useful == 1 || extra < 0:
		return start + earned*wave/useful
	default:
		return start + price*wave + extra*wave*(wave-1)/(useful*(useful-1))
	}
}
