package rules

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"ballast/solver/combat"
)

// This file is a plain simulator of one game, written from the manual and sharing no code with the
// engine. The game has something of every kind; each class's stats say which parts touch it.

var plainStats = []string{
	"speed", "lucky", "sweep", "extra", "ramp", "late", "drain", "thorns", "stun", "venom", "regen", "heal", "shields", "slow", "fumble", "crit",
}

// damageRule is one of the ways in which the game works out damage.
type damageRule int

const (
	typedDamage   damageRule = iota // the bonus is applied last, and a class's dice and curve play no part
	bonusInDamage                   // the formula applies the bonus, to the class's own damage only
	builtInDamage                   // there is no formula, so dice or a curve give it
)

func plainDefinition() Definition { return plainDefinitionWith(typedDamage) }

func plainDefinitionWith(rule damageRule) Definition {
	d := Definition{
		Lines: []Line{
			{"initiative", "a.speed + IF(a.lucky, d2, 0)"},
			{"targets", "1 + a.sweep"},
			{"shots", "a.shots + IF(a.extra, d2 - 1, 0)"},
			{"held", "a.shield"},
			{"critical", "CHANCE(a.crit)"},
			{"interval", "a.interval * (1 + a.slowed)"},
		},
		Counters: []Counter{{Key: "stunned"}, {Key: "poison"}, {Key: "slowed"}, {"shield", "a.shields"}, {"spells", "2"}},
		Effects: []Effect{
			{Name: "Stunned", When: OnAttack, If: "a.stunned", Set: []string{"shots = 0", "a.stunned = 0"}},
			{Name: "Heal", When: OnAttack, If: "AND(a.heal, a.spells, ally.hp_now <= ally.max_hp / 2)",
				Set: []string{"ally.hp_now = ally.hp_now + a.heal", "a.spells = a.spells - 1", "shots = shots - 1"}},
			{Name: "Regeneration", When: Periodic, Every: 1.5, Set: []string{"a.hp_now = a.hp_now + a.regen"}},
			{Name: "Poison bites", When: Periodic, Every: 1, Set: []string{"a.hp_now = a.hp_now - a.poison"}},
			{Name: "Shield", When: OnHit, Set: []string{"b.shield = MAX(0, b.shield - damage)", "damage = MAX(0, damage - b.held)"}},
			{Name: "Stun", When: OnHit, If: "AND(a.stun, critical)", Set: []string{"b.stunned = 1"}},
			{Name: "Poison", When: OnHit, Set: []string{"b.poison = MAX(b.poison, a.venom)"}},
			{Name: "Slow", When: OnHit, If: "a.slow", Set: []string{"b.slowed = 1"}},
			{Name: "Drain", When: OnDealt, Set: []string{"a.hp_now = a.hp_now + FLOOR(a.drain * dealt / 2)"}},
			{Name: "Thorns", When: OnDealt, Set: []string{"a.hp_now = a.hp_now - b.thorns"}},
			{Name: "Fumble", When: OnMiss, Set: []string{"a.hp_now = a.hp_now - a.fumble"}},
		},
	}
	const rest = " * (1 + critical) + a.ramp * (shot - 1 + MIN(attack, 3)) + IF(time >= 2, a.late, 0)"
	switch rule {
	case typedDamage:
		d.Lines = append(d.Lines, Line{Damage, "a.damage" + rest})
	case bonusInDamage:
		d.Lines = append(d.Lines, Line{Damage, "bonus * a.damage" + rest})
	case builtInDamage:
	}
	for _, key := range plainStats {
		d.Stats = append(d.Stats, Stat{Key: key})
	}
	return d
}

type plainUnit struct {
	*Fighter
	fighter, side                          int
	hp, poison, shield, spells, initiative float64
	stunned, slowed, dead                  bool
	due                                    float64
	attacks, shots, fired                  int
	finishing                              bool // killed in this round, and still to finish its attack
}

func (u *plainUnit) stat(key string) float64 { return u.Numbers[slices.Index(plainStats, key)] }

func (u *plainUnit) gain(hp float64) {
	if !u.dead {
		u.hp = min(u.hp+hp, u.HP)
	}
}

type plainFight struct {
	Encounter
	rules  *Definition
	damage damageRule
	order  combat.Order
	random *rand.Rand
	units  []*plainUnit
	now    float64
}

func (f *plainFight) living(side int) []*plainUnit {
	return slices.DeleteFunc(slices.Clone(f.units), func(u *plainUnit) bool { return u.side != side || u.dead })
}

func (f *plainFight) over() bool { return len(f.living(0)) == 0 || len(f.living(1)) == 0 }

func (f *plainFight) byInitiative(units []*plainUnit) []*plainUnit {
	for _, u := range units {
		u.initiative = u.stat("speed") + u.stat("lucky")*float64(1+f.random.IntN(2))
	}
	leader := f.random.IntN(2)
	switch f.order {
	case combat.First:
		leader = 0
	case combat.Second:
		leader = 1
	}
	return slices.SortedStableFunc(slices.Values(units), func(u, v *plainUnit) int {
		return cmp.Or(cmp.Compare(v.initiative, u.initiative), cmp.Compare(u.side^leader, v.side^leader))
	})
}

// play returns the time of the end. All times are multiples of a half, so they add up exactly.
func (f *plainFight) play() float64 {
	f.units = nil
	for side, fighters := range f.Sides {
		for _, i := range fighters {
			u := &plainUnit{Fighter: f.Fighters[i], fighter: i, side: side, spells: 2}
			u.hp, u.shield, u.due = u.HP, u.stat("shields"), u.Delay
			f.units = append(f.units, u)
		}
	}
	opening := f.units
	if f.rules.Turns != Rolled {
		opening = f.byInitiative(f.units)
	}
	order := slices.Clone(opening)
	for f.now = 0; f.now < f.rules.TimeLimit; f.now += 0.5 {
		if f.period(opening, 1, func(u *plainUnit) { u.gain(-u.poison) }); f.over() {
			break
		}
		f.period(opening, 1.5, func(u *plainUnit) { u.gain(u.stat("regen")) })
		due := slices.DeleteFunc(slices.Clone(order), func(u *plainUnit) bool { return u.dead || u.due != f.now })
		if f.rules.Turns == Rolled {
			for _, u := range f.units {
				u.initiative = 0
			}
			if len(due) > 1 {
				due = f.byInitiative(due)
			}
		}
		if f.round(due); f.over() {
			break
		}
		if f.rules.Turns == Swap && slices.ContainsFunc(due, func(u *plainUnit) bool { return u.side != due[0].side }) {
			slices.Reverse(order)
		}
	}
	return f.now
}

func (f *plainFight) period(order []*plainUnit, every float64, effect func(*plainUnit)) {
	if f.now > 0 && math.Mod(f.now, every) == 0 {
		for _, u := range order {
			effect(u)
		}
		f.bury(nil)
	}
}

func (f *plainFight) round(due []*plainUnit) {
	canAct := func(u *plainUnit) bool { return (!u.dead || u.finishing) && len(f.living(1-u.side)) > 0 }
	canFire := func(u *plainUnit) bool { return canAct(u) && u.fired < u.shots }
	for _, u := range due {
		if canAct(u) {
			f.begin(u)
		}
		for !f.rules.AlternateShots && canFire(u) {
			f.fire(u)
		}
	}
	for slices.ContainsFunc(due, canFire) {
		for _, u := range due {
			if canFire(u) {
				f.fire(u)
			}
		}
	}
	for _, u := range due {
		if u.due += u.Interval; u.slowed {
			u.due += u.Interval
		}
	}
	for _, u := range f.units {
		u.finishing, u.shots = false, 0
	}
}

func (f *plainFight) begin(u *plainUnit) {
	u.attacks++
	u.fired, u.shots = 0, u.Shots+int(u.stat("extra"))*f.random.IntN(2)
	ally := u
	if living := f.living(u.side); len(living) > 0 {
		ally = slices.MinFunc(living, func(p, q *plainUnit) int { return cmp.Compare(p.hp/p.HP, q.hp/q.HP) })
	}
	if u.stunned {
		u.shots, u.stunned = 0, false
	}
	if u.stat("heal") > 0 && u.spells > 0 && ally.hp <= ally.HP/2 {
		ally.gain(u.stat("heal"))
		u.spells--
		u.shots--
	}
}

func (f *plainFight) fire(u *plainUnit) {
	u.fired++
	targets := f.living(1 - u.side)
	switch f.Targeting {
	case Weakest:
		slices.SortStableFunc(targets, func(p, q *plainUnit) int { return cmp.Compare(p.hp, q.hp) })
	case Random:
		f.random.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	}
	for _, b := range targets[:min(len(targets), 1+int(u.stat("sweep")))] {
		f.shoot(u, b)
	}
	f.bury(u)
}

// roll returns what a shot deals, and whether it lands.
func (f *plainFight) roll(a, b *plainUnit, critical bool) (damage float64, lands bool) {
	bonus := f.Bonus(a.fighter, b.fighter)
	if f.damage == builtInDamage && len(a.Curve) > 0 {
		particles := 0
		for range a.Curve[1:] {
			if f.random.Float64() < a.Accuracy {
				particles++
			}
		}
		return a.Curve[particles] * bonus, particles > 0
	}
	damage, lands = a.Damage, f.random.Float64() < a.Accuracy
	if f.damage == builtInDamage {
		for _, sides := range a.Dice {
			damage += float64(1 + f.random.IntN(sides))
		}
		return damage * bonus, lands
	}
	if f.damage == bonusInDamage {
		damage, bonus = damage*bonus, 1
	}
	if critical {
		damage *= 2
	}
	damage += a.stat("ramp") * float64(a.fired-1+min(a.attacks, 3))
	if f.now >= 2 {
		damage += a.stat("late")
	}
	return damage * bonus, lands
}

func (f *plainFight) shoot(a, b *plainUnit) {
	critical := f.random.Float64() < a.stat("crit")
	damage, lands := f.roll(a, b, critical)
	if !lands {
		a.gain(-a.stat("fumble"))
		return
	}
	absorbed := min(damage, b.shield)
	damage, b.shield = damage-absorbed, b.shield-absorbed
	b.stunned = b.stunned || critical && a.stat("stun") > 0
	b.slowed = b.slowed || a.stat("slow") > 0
	b.poison = max(b.poison, a.stat("venom"))
	dealt := min(damage, b.hp)
	b.hp -= damage
	a.gain(math.Floor(a.stat("drain") * dealt / 2))
	a.gain(-b.stat("thorns"))
}

func (f *plainFight) bury(acting *plainUnit) {
	for _, u := range f.units {
		if u.dead || u.hp > 0 {
			continue
		}
		u.hp, u.dead = 0, true
		tied := slices.ContainsFunc(f.units, func(enemy *plainUnit) bool { return enemy.side != u.side && enemy.initiative == u.initiative })
		u.finishing = f.order == combat.Simultaneous && acting != nil && tied && acting.initiative == u.initiative
	}
}
