package hexsim

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver"
)

// Targeting is the rule by which a tower chooses among the creeps in range.
// Any tie left over goes to the creep that appeared first.
type Targeting int

// The targeting rules.
const (
	First     Targeting = iota // the least way left to the base
	Last                       // the most way left
	Strongest                  // the most hit points now, then as First
)

// Turret is a kind of tower.
type Turret struct {
	Name string
	// Damage is from 0 to MaxAmount. Unless it is 0, armour leaves at least 1 of it.
	Damage int
	// AttackType picks one of the multipliers in a creep's [Traits].
	AttackType  string
	Reload      Time // between shots, MinReload to MaxTicks
	Range       int  // thousandths from the tower's centre, edge included, 0 to MaxRange
	Ground, Air bool // what it can hit
	Targeting   Targeting
	Splash      int  // thousandths around the target within which all take a full hit; 0 for none
	Slow        int  // per cent taken off the speed of a creep that is hit, 0 to MaxSlow
	SlowTime    Time // for which the slow lasts
	Burn        int  // thousandths of a hit point that a creep loses each second after a hit, whatever its armour
	BurnTime    Time // for which it burns
}

// Tower is a turret standing on a tile.
type Tower struct {
	Turret Turret
	At     Tile
}

// Check returns a *TurretError around a *solver.RangeError if a number is out of range.
func (t Turret) Check() error {
	err := cmp.Or(
		solver.CheckRange("damage", t.Damage, 0, MaxAmount),
		solver.CheckRange("reload", t.Reload, MinReload, MaxTicks),
		solver.CheckRange("range", t.Range, 0, MaxRange),
		solver.CheckRange("targeting", int(t.Targeting), int(First), int(Strongest)),
		solver.CheckRange("splash", t.Splash, 0, MaxRange),
		solver.CheckRange("slow", t.Slow, 0, MaxSlow),
		solver.CheckRange("slow_time", t.SlowTime, 0, MaxTicks),
		solver.CheckRange("burn", t.Burn, 0, maxRate),
		solver.CheckRange("burn_time", t.BurnTime, 0, MaxTicks),
	)
	if err != nil {
		return &TurretError{t.Name, err}
	}
	return nil
}

// DamagePerSecond is the damage of steady fire at one creep without armour, burning included.
func (t Turret) DamagePerSecond() float64 {
	burning := float64(min(1, t.BurnTime/t.Reload))
	return float64(t.Damage)/t.Reload.Seconds() + burning*float64(t.Burn)/1000
}

// DamageTo returns the hit points that one hit takes off a creep, overkill included.
func (t *Turret) DamageTo(c *Creep) int {
	if t.Damage == 0 {
		return 0
	}
	return c.Traits.multiplied(max(1, t.Damage-c.Armour), t.AttackType)
}

// stretch is a run of progress along a route, both ends included.
type stretch struct {
	from, to    int
	emptyBefore int // during a wave, the first tick on which a creep might be here
}

// stretches returns the parts of a route that are in the tower's range, those
// nearest the base first. With them, aiming needs no geometry.
func (t *Tower) stretches(g Grid, route []Tile) []stretch {
	var found []stretch
	centre, limit := g.position(t.At), squared(t.Turret.Range)
	for step := range len(route) - 1 {
		from, to := route[step], route[step+1]
		start, w := g.position(from), g.columnWeight()
		x, y := start.x-centre.x, start.y-centre.y
		// At f along this step the squared distance is 4f² + 2bf + wx² + y²,
		// so the creep is in range while (4f + b)² ≤ discriminant.
		b := w*x*(to.Column-from.Column) + y*(g.halfRows(to)-g.halfRows(from))
		discriminant := b*b - 4*(w*x*x+y*y-limit)
		if discriminant < 0 {
			continue
		}
		root := int(math.Sqrt(float64(discriminant))) // exact, being far below 2⁵²
		enter := step*stride + max(0, (3-b-root)>>2)
		leave := step*stride + min(stride-1, (root-b)>>2)
		switch last := len(found) - 1; {
		case enter > leave:
		case last >= 0 && found[last].to == enter-1:
			found[last].to = leave
		default:
			found = append(found, stretch{from: enter, to: leave})
		}
	}
	slices.Reverse(found)
	return found
}
