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
	scaler      *scaler // nil unless fights are scaled from today's
}

// roughFight serves all terms about two classes in one scenario.
type roughFight struct {
	race
	a, b     int // the classes of sides 0 and 1
	scenario int
	call     int // in which it was last worked out

	// By side.
	bonuses [2]float64
	hits    [2]builtInHit
	today   [2]volley // kept only for a scaler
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
			e.fights = append(e.fights, roughFight{a: t.a, b: t.b, scenario: t.scenario, bonuses: e.bonuses(t.a, t.b)})
		}
		e.fightOf[i] = known[key]
	}
	for _, u := range m.Units {
		e.faces = append(e.faces, facesOf(u.Dice))
	}
	if e.scaler = m.newScaler(len(e.fights)); e.scaler != nil {
		for i, f := range e.fights {
			e.fights[i].today = e.volleys(f.a, f.b, f.scenario)
		}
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
		side := 0
		if f.a != t.a {
			side = 1
		}
		if f.call != e.call {
			f.call = e.call
			work += e.workOut(f)
		}
		into[k] = f.measure(side, t.measure, t.order)
		if t.measure == Edge {
			into[k] += math.Log(e.values.cost(t.b) / e.values.cost(t.a))
		}
	}
	return work
}

// workOut brings a fight up to date.
func (e *estimator) workOut(f *roughFight) (work tune.Work) {
	b, scenario := f.b, f.scenario
	var volleys [2]volley
	switch units := e.values.Units; {
	case e.scaler != nil:
		ofA, workOnA := e.scaler.of(e.loaded, e.call, f.a, scenario)
		ofB, workOnB := e.scaler.of(e.loaded, e.call, b, scenario)
		volleys = [2]volley{f.today[0].scaled(&ofA.own, &ofB.foes), f.today[1].scaled(&ofB.own, &ofA.foes)}
		work = builtInEstimateWork + workOnA + workOnB
	case e.model.Game == nil && len(units[f.a].Curve) == 0 && len(units[b].Curve) == 0:
		if e.bonusesMove {
			f.bonuses = e.bonuses(f.a, b)
		}
		volleys = [2]volley{e.builtInVolley(f, 0, f.a, b), e.builtInVolley(f, 1, b, f.a)}
		work = builtInEstimateWork + tune.Work(len(e.faces[f.a])+len(e.faces[b]))/4
	default:
		volleys, work = e.volleys(f.a, b, scenario), boutEstimateWork
	}
	f.sides = [2]pace{volleys[0].pace(), volleys[1].pace()}
	f.settle()
	return work
}

// volleys returns those of both sides of a fight. If the rules give an error, both are harmless.
func (r *reader) volleys(a, b, scenario int) [2]volley {
	bout, err := r.model.game.Bout(r.valuesIn(scenario), a, b)
	if err != nil {
		return [2]volley{}
	}
	return [2]volley{volleyOf(&bout.A), volleyOf(&bout.B)}
}

// builtInVolley follows [combat.Attack.Strike] closely enough for an estimate, in a small part of the time.
func (e *estimator) builtInVolley(f *roughFight, side, attacker, defender int) volley {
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
	return volley{
		hits: foe.HP * divisor / (f.bonuses[side] * last.mean), spread: last.spread(), lands: u.Accuracy * (1 - foe.Evasion),
		shots: float64(u.Shots), interval: u.Interval, delay: u.Delay,
	}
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
