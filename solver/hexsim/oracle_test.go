package hexsim

import (
	"cmp"
	"math"
	"slices"
)

// The oracle is the rules written out the slow way: every tick, every tower,
// every creep, and no code shared with the simulator. Its times are countdowns
// in hundredths of a tick, and its multipliers are whole percentages.

func hundredths[N Time | float64](x N) int { return int(math.Round(float64(x) * 100)) }

func oracleNeighbours(f Field, t Tile) (around []Tile) {
	if f.Grid == Square {
		around = []Tile{{t.Column + 1, t.Row}, {t.Column, t.Row + 1}, {t.Column - 1, t.Row}, {t.Column, t.Row - 1}}
		return slices.DeleteFunc(around, func(n Tile) bool { return n.Column < 0 || n.Column >= f.Columns || n.Row < 0 || n.Row >= f.Rows })
	}
	for _, d := range [][2]int{{1, -1}, {1, 1}, {0, 2}, {0, -2}, {-1, 1}, {-1, -1}} {
		x, y := t.Column+d[0], 2*t.Row+t.Column%2+d[1]
		if x >= 0 && x < f.Columns && y >= 0 && y <= 2*f.Rows-2 {
			around = append(around, Tile{x, y / 2})
		}
	}
	return around
}

func oracleRoute(f Field, blocked []Tile) []Tile {
	distance := map[Tile]int{f.Base: 1}
	for queue := []Tile{f.Base}; len(queue) > 0; queue = queue[1:] {
		for _, n := range oracleNeighbours(f, queue[0]) {
			if distance[n] == 0 && !slices.Contains(blocked, n) {
				distance[n], queue = distance[queue[0]]+1, append(queue, n)
			}
		}
	}
	if distance[f.Entrance] == 0 {
		return nil
	}
	route := []Tile{f.Entrance}
	for at := f.Entrance; at != f.Base; route = append(route, at) {
		around := oracleNeighbours(f, at)
		at = around[slices.IndexFunc(around, func(n Tile) bool { return distance[n] == distance[at]-1 })]
	}
	return route
}

func oracleRoad(f Field, road Road) []Tile {
	route := []Tile{road[0]}
	for i, to := range road[1:] {
		if f.Grid == Hex {
			f.Entrance, f.Base = road[i], to
			route = append(route, oracleRoute(f, nil)[1:]...)
			continue
		}
		for at := road[i]; at != to; route = append(route, at) {
			at = Tile{at.Column + cmp.Compare(to.Column, at.Column), at.Row + cmp.Compare(to.Row, at.Row)}
		}
	}
	return route
}

func oracleRoutes(f Field, blocked []Tile) (routes [][]Tile) {
	for _, road := range f.Roads {
		routes = append(routes, oracleRoad(f, road))
	}
	if routes == nil {
		return [][]Tile{oracleRoute(f, blocked)}
	}
	return routes
}

type oracleCreep struct {
	Creep
	traits                        Traits
	id, group, bounty, born       int
	hp, progress                  int
	slow, slowLeft                int
	burn, burnLeft, burner, burnt int
	regained, healIn              int
	route                         []Tile
}

func (c *oracleCreep) remaining() int { return 20000*(len(c.route)-1) - c.progress }

func (c *oracleCreep) against(t Turret, amount int) int {
	if multiplier, ok := c.traits.Multipliers[t.AttackType]; ok {
		return amount * hundredths(multiplier) / 100
	}
	return amount
}

type oracle struct {
	field   Field
	wave    Wave
	routes  map[bool][][]Tile // by whether the creep flies
	tick    int
	onField []*oracleCreep // by id
	killed  []*oracleCreep // on this tick
	nextID  int
	result  Result
}

func (o *oracle) centre(t Tile) [2]int {
	if o.field.Grid == Square {
		return [2]int{20000 * t.Column, 20000 * t.Row}
	}
	return [2]int{20000 * t.Column, 20000 * (2*t.Row + t.Column%2)}
}

func (o *oracle) place(c *oracleCreep) [2]int {
	a, b, f := o.centre(c.route[c.progress/20000]), o.centre(c.route[c.progress/20000+1]), c.progress%20000
	return [2]int{a[0] + (b[0]-a[0])/20000*f, a[1] + (b[1]-a[1])/20000*f}
}

// near lists the creeps within r thousandths of a place.
func (o *oracle) near(centre [2]int, r int) (found []*oracleCreep) {
	for _, c := range o.onField {
		at := o.place(c)
		dx, dy := at[0]-centre[0], at[1]-centre[1]
		if o.field.Grid == Square && dx*dx+dy*dy <= 20*r*20*r || o.field.Grid == Hex && 3*dx*dx+dy*dy <= 4*20*r*20*r {
			found = append(found, c)
		}
	}
	return found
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
	var waiting []*oracleCreep
	for i, g := range wave {
		for k := range g.Count {
			born := (hundredths(g.Start) + k*hundredths(g.Gap) + 99) / 100
			waiting = append(waiting, &oracleCreep{Creep: g.Creep, group: i, bounty: g.Bounty, born: born})
		}
	}
	slices.SortStableFunc(waiting, func(a, b *oracleCreep) int { return a.born - b.born })
	o := &oracle{
		field: f, wave: wave, routes: map[bool][][]Tile{false: oracleRoutes(f, blocked), true: oracleRoutes(f, nil)},
		result: Result{GroupLeaks: make([]int, len(wave)), Towers: make([]Tally, len(towers))},
	}
	reloadIn := make([]int, len(towers))
	for ; ; o.tick++ {
		o.move()
		o.regenerateAndBurn()
		o.heal()
		for ; len(waiting) > 0 && waiting[0].born == o.tick; waiting = waiting[1:] {
			o.enter(waiting[0])
		}
		for _, i := range order {
			for reloadIn[i] <= 0 && o.fire(towers[i], i) {
				reloadIn[i] += hundredths(towers[i].Turret.Reload)
			}
			if reloadIn[i] <= 0 {
				reloadIn[i] = 0 // It waits, loaded, for a target.
			} else {
				reloadIn[i] -= 100
			}
		}
		o.split()
		watch(o)
		if len(waiting)+len(o.onField) == 0 {
			o.result.EndTick = o.tick
			return o.result
		}
	}
}

func (o *oracle) enter(c *oracleCreep) {
	if c.Traits != nil {
		c.traits = *c.Traits
	}
	c.id, c.hp, c.healIn, c.route = o.nextID, c.HP, hundredths(c.traits.HealReload), o.routes[c.Flying][o.wave[c.group].Road]
	o.onField = append(o.onField, c)
	o.nextID++
}

func (o *oracle) move() {
	for _, c := range o.onField {
		slowPart := min(100, c.slowLeft)
		c.slowLeft -= slowPart
		c.progress += c.Speed - (c.Speed-c.Speed*(100-c.slow)/100)*slowPart/100
		if c.remaining() <= 0 {
			o.result.Leaks++
			o.result.GroupLeaks[c.group]++
			o.result.LeakedHP += c.hp
			o.result.LivesLost += c.Lives
		}
	}
	o.onField = slices.DeleteFunc(o.onField, func(c *oracleCreep) bool { return c.remaining() <= 0 })
}

func (o *oracle) regenerateAndBurn() {
	for _, c := range slices.Clone(o.onField) {
		if c.hp < c.HP {
			for c.regained += c.traits.Regeneration; c.regained >= 20000; c.regained -= 20000 {
				c.hp = min(c.HP, c.hp+1)
			}
		}
		burnPart := min(100, c.burnLeft)
		c.burnLeft -= burnPart
		for c.burnt += c.burn * burnPart / 100; c.burnt >= 20000 && c.hp > 0; c.burnt -= 20000 {
			o.damage(c, 1, c.burner)
		}
	}
}

func (o *oracle) heal() {
	for _, healer := range o.onField {
		if healer.healIn -= 100; healer.healIn > 0 {
			continue
		}
		healer.healIn += hundredths(healer.traits.HealReload)
		for _, c := range o.near(o.place(healer), healer.traits.HealRange) {
			if c != healer {
				c.hp = min(c.HP, c.hp+healer.traits.Heal)
			}
		}
	}
}

func (o *oracle) damage(c *oracleCreep, damage, tower int) {
	tally := &o.result.Towers[tower]
	tally.Damage += min(damage, c.hp)
	if c.hp -= damage; c.hp <= 0 {
		tally.Kills++
		o.result.Coins += c.bounty
		o.killed = append(o.killed, c)
		o.onField = slices.DeleteFunc(o.onField, func(other *oracleCreep) bool { return other == c })
	}
}

func (o *oracle) fire(tower Tower, index int) bool {
	t := tower.Turret
	cannotHit := func(c *oracleCreep) bool { return c.Flying && !t.Air || !c.Flying && !t.Ground }
	inRange := slices.DeleteFunc(o.near(o.centre(tower.At), t.Range), cannotHit)
	if len(inRange) == 0 {
		return false
	}
	struck := []*oracleCreep{slices.MinFunc(inRange, func(a, b *oracleCreep) int {
		closer := a.remaining() - b.remaining()
		return cmp.Or([]int{First: closer, Last: -closer, Strongest: cmp.Or(b.hp-a.hp, closer)}[t.Targeting], a.id-b.id)
	})}
	if t.Splash > 0 {
		struck = slices.DeleteFunc(o.near(o.place(struck[0]), t.Splash), cannotHit)
	}
	o.result.Shots++
	o.result.Towers[index].Shots++
	for _, c := range struck {
		if t.Damage > 0 {
			o.damage(c, c.against(t, max(1, t.Damage-c.Armour)), index)
		}
		if t.Slow > 0 && (c.slowLeft == 0 || t.Slow >= c.slow) {
			c.slow, c.slowLeft = t.Slow, hundredths(t.SlowTime)
		}
		if burn := c.against(t, t.Burn); burn > 0 && t.BurnTime > 0 && (c.burnLeft == 0 || burn >= c.burn) {
			c.burn, c.burnLeft, c.burner = burn, hundredths(t.BurnTime), index
		}
	}
	return true
}

func (o *oracle) split() {
	slices.SortFunc(o.killed, func(a, b *oracleCreep) int { return a.id - b.id })
	for _, parent := range o.killed {
		for _, brood := range parent.traits.Broods {
			for range brood.Count {
				child := &oracleCreep{Creep: brood.Creep, group: parent.group, bounty: brood.Bounty}
				o.enter(child)
				child.progress = parent.progress * (len(child.route) - 1) / (len(parent.route) - 1)
			}
		}
	}
	o.killed = nil
}
