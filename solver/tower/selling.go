package tower

import (
	"slices"

	"ballast/solver/hexsim"
)

// bestTrade returns the tower to sell, and the tier to build in its place from the
// family of the turret with an index, that add the most firepower for each coin.
// The cost is less the refund. The worth is 0 if no trade adds any.
func (b *builder) bestTrade(kind int) (best purchase, bestWorth float64) {
	route, airRoute := b.routes()
	for _, old := range b.board.Towers() {
		from := b.level.find(old.Turret.Name)
		if from < 0 {
			continue
		}
		refund, lost := shareOf(b.level.Turrets[from].Price, b.level.Economy.Refund), b.firepower(from, old.At, route, airRoute)
		for to := range b.level.Turrets {
			tier := &b.level.Turrets[to]
			if b.catalogue.family[to] != b.catalogue.family[kind] || slices.Contains(b.player.Without, tier.Name) {
				continue
			}
			cost := tier.Price - refund
			if worth := (b.firepower(to, old.At, route, airRoute) - lost) / max(float64(cost), slack); worth > bestWorth {
				best, bestWorth = purchase{hexsim.Tower{Turret: tier.Turret, At: old.At}, cost, true}, worth
			}
		}
	}
	return best, bestWorth
}
