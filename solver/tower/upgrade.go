package tower

import "ballast/solver/hexsim"

// expected returns the bounty that a player would wait for, from a wave on. The
// last wave's is left out, since it comes too late to spend.
func (b *builder) expected(wave int) int {
	coins := 0
	for _, w := range b.level.Waves[wave:min(wave+savingWaves, len(b.level.Waves)-1)] {
		coins += w.Bounty()
	}
	return coins
}

// bestUpgrade returns the upgrade within a budget that adds the most firepower
// per coin, and how much that is: 0 if none adds any.
func (b *builder) bestUpgrade(budget int) (best purchase, bestWorth float64) {
	route, airRoute := b.board.Route(), b.board.AirRoute()
	for _, old := range b.board.Towers() {
		i := b.level.find(old.Turret.Name)
		if i < 0 || b.level.Turrets[i].UpgradesTo == "" {
			continue
		}
		from := b.level.Turrets[i]
		to := b.level.Turrets[b.level.find(from.UpgradesTo)]
		p := purchase{hexsim.Tower{Turret: to.Turret, At: old.At}, max(0, to.Price-from.Price), true}
		gain := b.firepower(p.tower, route, airRoute) - b.firepower(old, route, airRoute)
		if worth := gain / max(float64(p.cost), slack); p.cost <= budget && worth > bestWorth {
			best, bestWorth = p, worth
		}
	}
	return best, bestWorth
}

// worth returns the firepower per coin that a new tower adds, counting what the
// other towers gain or lose by its detour.
func (b *builder) worth(build purchase) float64 {
	route, airRoute := b.board.Route(), b.board.AirRoute()
	detour, err := b.board.RouteWith(build.tower.At)
	if err != nil {
		return 0
	}
	gain := b.firepower(build.tower, detour, airRoute)
	for _, t := range b.board.Towers() {
		gain += b.firepower(t, detour, airRoute) - b.firepower(t, route, airRoute)
	}
	return gain / float64(build.cost)
}

// firepower is a tower's damage per second times the tiles of route in its
// range: of the air route, if it cannot hit the ground.
func (b *builder) firepower(t hexsim.Tower, route, airRoute []hexsim.Tile) float64 {
	if !t.Turret.Ground {
		route = airRoute
	}
	return t.Turret.DamagePerSecond() * float64(b.level.Field.Grid.Covers(t, route))
}
