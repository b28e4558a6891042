package tower

import (
	"cmp"
	"slices"

	"ballast/solver/hexsim"
)

// catalogue is what a player who upgrades knows of the turrets, each by its index in the level.
type catalogue struct {
	family   []int   // the index of its first tier
	upgrades [][]int // what it can become in one step
	power    []float64
}

func newCatalogue(level *Level) *catalogue {
	c := &catalogue{family: level.firstTiers()}
	creeps := level.creeps()
	for i := range level.Turrets {
		c.upgrades = append(c.upgrades, level.upgradesOf(i))
		c.power = append(c.power, power(level.Turrets[i].Turret, creeps))
	}
	return c
}

// creeps lists the kinds of creep in the level's waves, in order of name.
func (l Level) creeps() []hexsim.Creep {
	var kinds []hexsim.Creep
	for _, wave := range l.Waves {
		for _, g := range wave {
			if !slices.ContainsFunc(kinds, func(c hexsim.Creep) bool { return c.Name == g.Creep.Name }) {
				kinds = append(kinds, g.Creep)
			}
		}
	}
	slices.SortFunc(kinds, func(a, b hexsim.Creep) int { return cmp.Compare(a.Name, b.Name) })
	return kinds
}

// power is a rule of thumb by which to compare the tiers of one family: damage a
// second after armour and bonuses, summed over the kinds of creep, and raised for splash and slow.
func power(t hexsim.Turret, creeps []hexsim.Creep) float64 {
	sum := 0.0
	for _, creep := range creeps {
		if creep.Flying && t.Air || !creep.Flying && t.Ground {
			dulled := t
			dulled.Damage = t.DamageTo(&creep)
			sum += dulled.DamagePerSecond()
		}
	}
	splash := 1 + float64(t.Splash)/1000
	slow := 100 / float64(100-t.Slow)
	return sum * splash * slow
}

// bestUpgrade returns the upgrade within a budget, in the family of the turret with an
// index, that adds the most firepower for each coin. The worth is 0 if none adds any.
func (b *builder) bestUpgrade(kind, budget int) (best purchase, bestWorth float64) {
	route, airRoute := b.routes()
	for _, old := range b.board.Towers() {
		from := b.level.find(old.Turret.Name)
		if from < 0 || b.catalogue.family[from] != b.catalogue.family[kind] {
			continue
		}
		for _, to := range b.catalogue.upgrades[from] {
			tier := &b.level.Turrets[to]
			cost := max(0, tier.Price-b.level.Turrets[from].Price)
			if cost > budget || slices.Contains(b.player.Without, tier.Name) {
				continue
			}
			gain := b.firepower(to, old.At, route, airRoute) - b.firepower(from, old.At, route, airRoute)
			if worth := gain / max(float64(cost), slack); worth > bestWorth {
				best, bestWorth = purchase{hexsim.Tower{Turret: tier.Turret, At: old.At}, cost, true}, worth
			}
		}
	}
	return best, bestWorth
}

// worth returns the firepower for each coin that a new tower of a kind adds,
// counting what the other towers gain or lose by its detour.
func (b *builder) worth(kind int, build purchase) float64 {
	route, airRoute := b.routes()
	detour, err := b.board.RouteWith(build.tower.At)
	if err != nil {
		return 0
	}
	if len(b.level.Field.Roads) > 0 {
		detour = route // No tower moves a road.
	}
	gain := b.firepower(kind, build.tower.At, detour, airRoute)
	for _, t := range b.board.Towers() {
		if other := b.level.find(t.Turret.Name); other >= 0 {
			gain += b.firepower(other, t.At, detour, airRoute) - b.firepower(other, t.At, route, airRoute)
		}
	}
	return gain / float64(build.cost)
}

// firepower is the power of a kind of turret times the tiles of route that it
// has in range from a tile: of the air route, if it cannot hit the ground.
func (b *builder) firepower(kind int, at hexsim.Tile, route, airRoute []hexsim.Tile) float64 {
	turret := &b.level.Turrets[kind].Turret
	if !turret.Ground {
		route = airRoute
	}
	return b.catalogue.power[kind] * float64(b.level.Field.Grid.Covers(hexsim.Tower{Turret: *turret, At: at}, route))
}

// routes returns the tiles that creeps walk and those that they fly over, on all the roads together.
func (b *builder) routes() (route, airRoute []hexsim.Tile) {
	if len(b.level.Field.Roads) == 0 {
		return b.board.Route(), b.board.AirRoute()
	}
	route = slices.Concat(b.board.Routes()...)
	return route, route
}
