package project

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// TurretLimits returns the limits within which Fix it may move a stat of turret i. They
// are the turret's own, which follow a stat that has left them as a class's do, or
// else [Defence.UsualLimits]. A stat that is locked has none.
func (d *Defence) TurretLimits(i int, field Field[Turret]) Limits {
	t, stat := &d.Turrets[i], Stat(field.Key)
	switch {
	case t.Locked.Of(stat):
		return Limits{}
	case t.Limits.Of(stat).IsSet():
		return field.Following(t.Limits.Of(stat), field.Of(*t))
	}
	return d.UsualLimits(i, field)
}

// UsualLimits run from half to double a stat of turret i, in round steps. A price
// stays between those of the tiers below and above. A stat at 0 has none.
func (d *Defence) UsualLimits(i int, field Field[Turret]) Limits {
	value := field.Of(d.Turrets[i])
	if value == 0 {
		return Limits{}
	}
	least, most := max(field.Min, value/2), min(field.Max, 2*value)
	if field.Key == "price" {
		below, above := d.neighbouringPrices(i)
		least, most = max(least, min(below+1, value)), min(most, max(above-1, value))
	}
	step := turretStep(field.Quantity, value)
	limits := Limits{Min: Tidy(step * math.Ceil(Tidy(least/step))), Max: Tidy(step * math.Floor(Tidy(most/step))), Step: step}
	limits.Max = max(limits.Min, limits.Max)
	return limits
}

// neighbouringPrices returns the dearest tier that leads to turret i, and the cheapest that it leads to.
func (d *Defence) neighbouringPrices(i int) (below, above float64) {
	above = math.Inf(1)
	for _, other := range d.Turrets {
		if slices.Contains(other.UpgradesTo, d.Turrets[i].Name) {
			below = max(below, other.Price)
		}
		if slices.Contains(d.Turrets[i].UpgradesTo, other.Name) {
			above = min(above, other.Price)
		}
	}
	return below, above
}

// turretStep returns the greatest of 1, 5, 10, 50 and so on, at any scale, that is
// at most a twentieth of a value, but no finer than the simulator counts.
func turretStep(q Quantity, value float64) float64 {
	step := math.Pow10(int(math.Floor(math.Log10(value / 20))))
	if 5*step <= Tidy(value/20) {
		step *= 5
	}
	switch {
	case q.Whole:
		return max(step, 1)
	case q.Unit == Percent:
		return max(step, 0.01)
	}
	return max(Tidy(step), 0.001)
}

// LockedKeys returns the keys of the turret's locked stats, in the order of [TurretFields].
func (t *Turret) LockedKeys() []string {
	var keys []string
	for _, f := range TurretFields {
		if t.Locked.Of(Stat(f.Key)) {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// LockAll locks, or unlocks, every stat of the turret.
func (t *Turret) LockAll(locked bool) {
	for _, f := range TurretFields {
		t.Locked.Set(Stat(f.Key), locked)
	}
}

func (t *Turret) validateLimits(at place) (err error) {
	for _, f := range TurretFields {
		err = cmp.Or(err, at.fault(fmt.Sprint("limits.", f.Key), f.CheckLimits(t.Limits.Of(Stat(f.Key)))))
	}
	return err
}
