package hexsim

import (
	"cmp"
	"slices"
)

// The oracle is the rules written out the slow way: every tick, every tower,
// every creep, and no code shared with the simulator.

func oracleRoute(f Field, blocked []Tile) []Tile {
	neighbours := func(t Tile) (around []Tile) {
		for _, d := range [][2]int{{1, -1}, {1, 1}, {0, 2}, {0, -2}, {-1, 1}, {-1, -1}} {
			x, y := t.Column+d[0], 2*t.Row+t.Column%2+d[1]
			if x >= 0 && x < f.Columns && y >= 0 && y <= 2*f.Rows-2 && !slices.Contains(blocked, Tile{x, y / 2}) {
				around = append(around, Tile{x, y / 2})
			}
		}
		return around
	}
	distance := map[Tile]int{f.Base: 1}
	for queue := []Tile{f.Base}; len(queue) > 0; queue = queue[1:] {
		for _, n := range neighbours(queue[0]) {
			if distance[n] == 0 {
				distance[n], queue = distance[queue[0]]+1, append(queue, n)
			}
		}
	}
	if distance[f.Entrance] == 0 {
		return nil
	}
	route := []Tile{f.Entrance}
	for at := f.Entrance; at != f.Base; route = append(route, at) {
		around := neighbours(at)
		at = around[slices.IndexFunc(around, func(n Tile) bool { return distance[n] == distance[at]-1 })]
	}
	return route
}

type oracleCreep struct {
	Group
	id, group, born, hp, progress, slow, slowUntil int
	route                                          []Tile
}

func (c *oracleCreep) remaining() int { return 20000*(len(c.route)-1) - c.progress }

func oracleCentre(t Tile) [2]int { return [2]int{20000 * t.Column, 20000 * (2*t.Row + t.Column%2)} }

func (c *oracleCreep) place() [2]int {
	a, b, f := oracleCentre(c.route[c.progress/20000]), oracleCentre(c.route[c.progress/20000+1]), c.progress%20000
	return [2]int{a[0] + (b[0]-a[0])/20000*f, a[1] + (b[1]-a[1])/20000*f}
}

func oracleWithin(a, b [2]int, r int) bool {
	return 3*(a[0]-b[0])*(a[0]-b[0])+(a[1]-b[1])*(a[1]-b[1]) <= 4*20*r*20*r
}

type oracle struct {
	tick    int
	onField []*oracleCreep
	result  Result
}

// oracleRun calls watch at the end of each tick.
func oracleRun(f Field, towers []Tower, wave Wave, watch func(*oracle)) Result {
	blocked := slices.Clone(f.Walls)
	var order []int
	for i, t := range towers {
		blocked, order = append(blocked, t.At), append(order, i)
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(towers[a].At.Column-towers[b].At.Column, towers[a].At.Row-towers[b].At.Row)
	})
	routes := map[bool][]Tile{false: oracleRoute(f, blocked), true: oracleRoute(f, nil)}
	var waiting []*oracleCreep
	for i, g := range wave {
		for k := range g.Count {
			waiting = append(waiting, &oracleCreep{
				Group: g, group: i, born: g.Start + k*g.Gap, hp: g.Creep.HP, slowUntil: -1, route: routes[g.Creep.Flying],
			})
		}
	}
	slices.SortStableFunc(waiting, func(a, b *oracleCreep) int { return a.born - b.born })
	for id, c := range waiting {
		c.id = id
	}
	o := &oracle{result: Result{GroupLeaks: make([]int, len(wave)), Towers: make([]Tally, len(towers))}}
	ready := make([]int, len(towers))
	for ; ; o.tick++ {
		o.move()
		for len(waiting) > 0 && waiting[0].born == o.tick {
			o.onField, waiting = append(o.onField, waiting[0]), waiting[1:]
		}
		for _, i := range order {
			if o.tick >= ready[i] && o.fire(towers[i], &o.result.Towers[i]) {
				ready[i] = o.tick + towers[i].Turret.Reload
			}
		}
		watch(o)
		if len(waiting)+len(o.onField) == 0 {
			o.result.EndTick = o.tick
			return o.result
		}
	}
}

func (o *oracle) move() {
	for _, c := range o.onField {
		if o.tick <= c.slowUntil {
			c.progress += c.Creep.Speed * (100 - c.slow) / 100
		} else {
			c.progress += c.Creep.Speed
		}
		if c.remaining() <= 0 {
			o.result.Leaks++
			o.result.GroupLeaks[c.group]++
			o.result.LeakedHP += c.hp
			o.result.LivesLost += c.Creep.Lives
		}
	}
	o.onField = slices.DeleteFunc(o.onField, func(c *oracleCreep) bool { return c.remaining() <= 0 })
}

func (o *oracle) fire(tower Tower, tally *Tally) bool {
	t := tower.Turret
	near := func(centre [2]int, radius int) (found []*oracleCreep) {
		for _, c := range o.onField {
			if (c.Creep.Flying && t.Air || !c.Creep.Flying && t.Ground) && oracleWithin(centre, c.place(), radius) {
				found = append(found, c)
			}
		}
		return found
	}
	inRange := near(oracleCentre(tower.At), t.Range)
	if len(inRange) == 0 {
		return false
	}
	struck := []*oracleCreep{slices.MinFunc(inRange, func(a, b *oracleCreep) int {
		closer := a.remaining() - b.remaining()
		return cmp.Or([]int{First: closer, Last: -closer, Strongest: cmp.Or(b.hp-a.hp, closer)}[t.Targeting], a.id-b.id)
	})}
	if t.Splash > 0 {
		struck = near(struck[0].place(), t.Splash)
	}
	o.result.Shots++
	tally.Shots++
	for _, c := range struck {
		damage := max(1, t.Damage-c.Creep.Armour)
		tally.Damage += min(damage, c.hp)
		if c.hp -= damage; c.hp <= 0 {
			tally.Kills++
			o.result.Coins += c.Bounty
		}
		if t.Slow > 0 && (c.slowUntil <= o.tick || t.Slow >= c.slow) {
			c.slow, c.slowUntil = t.Slow, o.tick+t.SlowTime
		}
	}
	o.onField = slices.DeleteFunc(o.onField, func(c *oracleCreep) bool { return c.hp <= 0 })
	return true
}
