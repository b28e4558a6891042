package tower

import (
	"cmp"
	"math"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Economy is what a level pays besides bounties. The zero value pays nothing.
type Economy struct {
	// Bonuses has the coins paid when each wave is over. It may be shorter than the list of waves.
	Bonuses []int
	// Interest is the share, 0 to 1, that is paid after each wave on the coins then
	// held, before the bonus. It is rounded down, and held to InterestLimit unless that is 0.
	Interest      float64
	InterestLimit int
	// Refund is the share of its price, 0 to 1, that a tower is sold for. With 0, none can be sold.
	Refund float64
}

func (e Economy) check() error {
	err := cmp.Or(
		solver.CheckRange("interest", e.Interest, 0, 1),
		solver.CheckRange("interest_limit", e.InterestLimit, 0, hexsim.MaxAmount),
		solver.CheckRange("refund", e.Refund, 0, 1),
	)
	for _, bonus := range e.Bonuses {
		err = cmp.Or(err, solver.CheckRange("bonus", bonus, 0, hexsim.MaxAmount))
	}
	return err
}

// Bonus returns the bonus of the wave with an index.
func (e Economy) Bonus(wave int) int {
	if wave < len(e.Bonuses) {
		return e.Bonuses[wave]
	}
	return 0
}

func (e Economy) interestOn(coins int) int {
	return min(shareOf(coins, e.Interest), cmp.Or(e.InterestLimit, hexsim.MaxAmount))
}

// shareOf rounds down, but not for the error of a binary fraction: 29% of 100 is 29.
func shareOf(coins int, share float64) int {
	return int(math.Floor(float64(float64(coins)*share) + 1e-6))
}

// collect pays the player for the wave with an index: the bounty that it earned,
// interest and the wave's bonus. A layout that nobody paid for earns no interest.
func (b *builder) collect(wave, bounty int) {
	b.purse += bounty
	if len(b.order) > 0 {
		b.purse += b.level.Economy.interestOn(b.cash())
	}
	b.purse += b.level.Economy.Bonus(wave)
}
