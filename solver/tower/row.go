package tower

import (
	"cmp"
	"math"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Form is one way of writing the wave inequality, which says when a row of T
// turrets stops N creeps of h shots each.
type Form int

// The forms, with K for the rate of fire, v for the speed and dt for the gap.
const (
	// Article is (3 + N·dt·v)·K·T/v ≥ N·h. It promises too much, since it
	// supposes that a wave stays as long while its creeps die.
	Article Form = iota
	// Rounded is Article with its constant 3·K/v rounded to a whole number.
	Rounded
	// Corrected is N ≤ Σ (s − q)/(h − j·q) over j = 1..T, where a turret lands
	// s shots on a lone creep and q = K·dt, at most s, on each creep of a file.
	// It is the one to trust, and errs on the safe side.
	Corrected
)

// articleCover is the length of route that the article's forms give a turret.
const articleCover = 3

// slack keeps a decimal that is typed on a boundary from falling short of it.
const slack = 1e-9

// Row is like turrets side by side along a straight route, and a file of like
// creeps walking past. Its units are tiles and seconds. Each method solves for
// one quantity and ignores that quantity's field. A field out of range gives a
// *solver.RangeError.
type Row struct {
	Turrets int     // 0 to hexsim.MaxRow
	Creeps  int     // 1 to hexsim.MaxCreeps
	Shots   float64 // a creep's health, as the shots that kill it: above 0, at most a million
	Speed   float64 // of a creep: 0.001 to 100
	Gap     float64 // between creeps: 0 to 3600
	Rate    float64 // a turret's shots a second: 0.001 to 1000
	Cover   float64 // the length of route in a turret's range: 0.001 to 100
}

func (r Row) check(form Form) error {
	return cmp.Or(
		solver.CheckRange("form", int(form), int(Article), int(Corrected)),
		solver.CheckRange("turrets", r.Turrets, 0, hexsim.MaxRow),
		solver.CheckRange("creeps", r.Creeps, 1, hexsim.MaxCreeps),
		solver.CheckRange("shots", r.Shots, 0.001, 1e6),
		solver.CheckRange("speed", r.Speed, 0.001, 100),
		solver.CheckRange("gap", r.Gap, 0, 3600),
		solver.CheckRange("rate", r.Rate, 0.001, 1000),
		solver.CheckRange("cover", r.Cover, 0.001, 100),
	)
}

// Pass is what one turret does to a lone creep that walks by.
type Pass struct {
	Seconds     float64 // in range
	ShotsByRate float64 // Seconds times the rate of fire, as the article counts
	Shots       int     // really fired, since a ready turret fires as the creep enters
	HPByRate    float64 // the damage of ShotsByRate
	HP          float64 // the damage of Shots: the most health that one turret kills
}

// Pass works out one turret's pass, given the damage of a shot. It reads only
// Speed, Rate and Cover.
func (r Row) Pass(damage float64) (Pass, error) {
	r.Turrets, r.Creeps, r.Shots, r.Gap = 1, 1, 1, 0
	if err := cmp.Or(r.check(Corrected), solver.CheckRange("damage", damage, 0, hexsim.MaxAmount)); err != nil {
		return Pass{}, err
	}
	seconds, shots := r.Cover/r.Speed, r.loneShots()
	return Pass{seconds, seconds * r.Rate, int(shots), seconds * r.Rate * damage, shots * damage}, nil
}

func (r Row) loneShots() float64 { return math.Floor(r.Rate*r.Cover/r.Speed+slack) + 1 }

// terms returns the shots that a turret lands on each creep of a file, and the
// spare ones that it has for the wave as a whole.
func (r Row) terms(form Form) (each, spare float64) {
	each, spare = r.Rate*r.Gap, articleCover*r.Rate/r.Speed
	switch form {
	case Rounded:
		spare = math.Round(spare + slack)
	case Corrected:
		each = min(each, r.loneShots())
		spare = r.loneShots() - each
	}
	return each, spare
}

// CreepsStopped returns the most creeps that the row stops, not rounded down,
// or +Inf if it stops any number.
func (r Row) CreepsStopped(form Form) (float64, error) {
	r.Creeps = 1
	if err := r.check(form); err != nil {
		return 0, err
	}
	return r.capacity(form), nil
}

func (r Row) capacity(form Form) float64 {
	each, spare := r.terms(form)
	turrets := float64(r.Turrets)
	if r.Shots <= turrets*each+slack {
		return math.Inf(1)
	}
	if form != Corrected {
		return spare * turrets / (r.Shots - turrets*each)
	}
	creeps := 0.0
	for j := range r.Turrets {
		creeps += spare / (r.Shots - float64(j+1)*each)
	}
	return creeps
}

// ShotsStopped returns the most health, in shots and not rounded down, that the
// creeps may have for the row to stop them all.
func (r Row) ShotsStopped(form Form) (float64, error) {
	r.Shots = 1
	if err := r.check(form); err != nil {
		return 0, err
	}
	each, spare := r.terms(form)
	turrets, creeps := float64(r.Turrets), float64(r.Creeps)
	held, broken := turrets*each, turrets*(each+spare/creeps)
	if form != Corrected {
		return broken, nil
	}
	// Capacity falls as health rises, and the closed form above bounds it.
	for range 64 {
		if r.Shots = (held + broken) / 2; r.capacity(form) >= creeps {
			held = r.Shots
		} else {
			broken = r.Shots
		}
	}
	return broken, nil
}

// TurretsNeeded returns the fewest turrets that stop the creeps. The article's
// forms give a fraction, to be rounded up. Corrected gives a whole number, or
// +Inf if hexsim.MaxRow turrets are too few.
func (r Row) TurretsNeeded(form Form) (float64, error) {
	r.Turrets = 0
	if err := r.check(form); err != nil {
		return 0, err
	}
	creeps := float64(r.Creeps)
	if form != Corrected {
		each, spare := r.terms(form)
		return r.Shots * creeps / (spare + each*creeps), nil
	}
	for r.Turrets = 1; r.Turrets <= hexsim.MaxRow; r.Turrets++ {
		if r.capacity(form) >= creeps-slack {
			return float64(r.Turrets), nil
		}
	}
	return math.Inf(1), nil
}

// CriticalLength returns the number of turrets, not rounded up, from which a
// wave of any size is stopped. It is +Inf if Gap is 0. It ignores both Turrets
// and Creeps.
func (r Row) CriticalLength(form Form) (float64, error) {
	r.Turrets, r.Creeps = 0, 1
	if err := r.check(form); err != nil {
		return 0, err
	}
	each, _ := r.terms(form)
	return r.Shots / each, nil
}
