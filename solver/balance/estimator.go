package balance

import (
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/internal/tune"
)

// What the searches count for an estimate.
const (
	termEstimateWork    tune.Work = 2
	builtInEstimateWork tune.Work = 8   // one fight, straight from the stats
	boutEstimateWork    tune.Work = 400 // one fight, from its bout
)

// maxFaces is the most outcomes of a class's dice that an estimate goes through.
const maxFaces = 16

// estimator gives rough terms for one goroutine, by the model of [race].
type estimator struct {
	reader
	fightOf []int // by term: an index into fights
	fights  []roughFight
	faces   [][]combat.Point // by class: what its dice add to its damage
	call    int              // counts the calls of estimate

	bonusesMove bool
}

// roughFight serves all terms about two classes in one scenario.
type roughFight struct {
	race
	a       int           // the class that is side 0
	bonuses [2]float64    // by side
	hits    [2]builtInHit // by side
	call    int           // in which it was last worked out
}

// builtInHit remembers what a landed shot deals, as most changes leave that alone.
type builtInHit struct {
	hit
	known bool
	of    shotStats
}

// shotStats are all that a landed shot depends on under the built-in rules, besides the dice.
type shotStats struct{ damage, critChance, critMultiplier, subtracted, least float64 }

func (m *model) newEstimator() tune.Estimator {
	e := &estimator{reader: m.newReader(), fightOf: make([]int, len(m.terms))}
	e.bonusesMove = slices.ContainsFunc(m.numbers, func(n Number) bool { return n.Kind == BonusMultiplier })
	known := map[[3]int]int{}
	for i, t := range m.terms {
		key := [3]int{min(t.a, t.b), max(t.a, t.b), t.scenario}
		if _, ok := known[key]; !ok {
			known[key] = len(e.fights)
			e.fights = append(e.fights, roughFight{a: t.a, bonuses: e.bonuses(t.a, t.b)})
		}
		e.fightOf[i] = known[key]
	}
	for _, u := range m.Units {
		e.faces = append(e.faces, facesOf(u.Dice))
	}
	return e.estimate
}

// facesOf returns the sums of some dice, with neighbours merged if there are many.
func facesOf(dice []int) (faces []combat.Point) {
	chances := formula.DiceChances(dice)
	sum := float64(len(dice))
	for neighbours := range slices.Chunk(chances, 1+(len(chances)-1)/maxFaces) {
		var face combat.Point
		for _, chance := range neighbours {
			face.Value += chance * sum
			face.Chance += chance
			sum++
		}
		if face.Chance > 0 {
			faces = append(faces, combat.Point{Value: face.Value / face.Chance, Chance: face.Chance})
		}
	}
	return faces
}

func (e *estimator) bonuses(a, b int) [2]float64 {
	return [2]float64{e.values.Bonus(a, b), e.values.Bonus(b, a)}
}

// estimate is a [tune.Estimator].
func (e *estimator) estimate(point, terms []int, into []float64) tune.Work {
	e.call++
	for v, index := range point {
		if e.loaded[v] != index {
			e.set(v, index)
		}
	}
	work := termEstimateWork*tune.Work(len(terms)) + tune.Work(len(point)/16)
	for k, index := range terms {
		t := &e.model.terms[index]
		if t.measure == statLead {
			into[k] = e.model.lead(e.values, *t)
			continue
		}
		f := &e.fights[e.fightOf[index]]
		side, foe := 0, t.b
		if f.a != t.a {
			side, foe = 1, t.a
		}
		if f.call != e.call {
			f.call = e.call
			work += e.workOut(f, foe, t.scenario)
		}
		into[k] = f.measure(side, t.measure, t.order)
		if t.measure == Edge {
			into[k] += math.Log(e.values.cost(t.b) / e.values.cost(t.a))
		}
	}
	return work
}

// workOut brings a fight against class b up to date. If the rules give an error, nobody kills.
func (e *estimator) workOut(f *roughFight, b, scenario int) tune.Work {
	units := e.values.Units
	work := boutEstimateWork
	if e.model.Game == nil && len(units[f.a].Curve) == 0 && len(units[b].Curve) == 0 {
		if e.bonusesMove {
			f.bonuses = e.bonuses(f.a, b)
		}
		f.sides[0], f.sides[1] = e.builtInPace(f, 0, f.a, b), e.builtInPace(f, 1, b, f.a)
		work = builtInEstimateWork + tune.Work(len(e.faces[f.a])+len(e.faces[b]))/4
	} else {
		bout, err := e.model.game.Bout(e.valuesIn(scenario), f.a, b)
		if err != nil {
			bout = combat.Bout{}
		}
		f.sides[0], f.sides[1] = paceOf(&bout.A), paceOf(&bout.B)
	}
	f.settle()
	return work
}

// builtInPace follows [combat.Attack.Strike] closely enough for an estimate, in a small part of the time.
func (e *estimator) builtInPace(f *roughFight, side, attacker, defender int) pace {
	u, foe, rules := &e.values.Units[attacker], &e.values.Units[defender], &e.model.Rules
	divisor := 1 + rules.ArmourScale*foe.Armour
	shot := shotStats{u.Damage, u.CritChance, u.CritMultiplier, 0, rules.MinDamage * divisor}
	if rules.ArmourScale == 0 {
		shot.subtracted = foe.Armour
	}
	last := &f.hits[side]
	if !last.known || last.of != shot {
		*last = builtInHit{shot.hit(e.faces[attacker]), true, shot}
	}
	return newPace(&combat.Strike{
		Toughness: foe.HP * divisor / f.bonuses[side], Lands: u.Accuracy * (1 - foe.Evasion),
		Shots: u.Shots, Interval: u.Interval, Delay: u.Delay,
	}, last.hit)
}

func (s *shotStats) hit(faces []combat.Point) (h hit) {
	for _, face := range faces {
		roll := s.damage + face.Value
		h.add(max(roll-s.subtracted, s.least), face.Chance*(1-s.critChance))
		if s.critChance > 0 {
			h.add(max(math.Floor(roll*s.critMultiplier+1e-9)-s.subtracted, s.least), face.Chance*s.critChance)
		}
	}
	return h
}
