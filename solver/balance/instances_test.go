package balance

import (
	"context"
	"math"
	"math/rand/v2"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

func randomShip(random *rand.Rand) [3]float64 {
	return [3]float64{float64(60 + 10*random.IntN(15)), float64(8 + random.IntN(8)), float64(1 + random.IntN(100))}
}

// ownOdds gives p a target for every pair, around the odds of some units,
// rounded to a whole percent.
func ownOdds(p Problem, units []combat.Unit, tolerance float64) Problem {
	for a := range units {
		for b := range a {
			win := measureDirectly(Problem{Units: units}, a, b, Win, combat.Coin)
			p.Targets = append(p.Targets, near(a, b, Win, math.Round(100*win)/100, tolerance))
		}
	}
	return p
}

// planted hides a roster of closely matched ships on the full grid, asks for its
// odds, and starts from a random roster.
func planted(seed, classes int, tolerance float64) Problem {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(classes)))
	var hidden, start ships
	for len(hidden) < classes {
		if s := randomShip(random); math.Abs(s[0]*s[1]*s[2]-80_000) <= 9_600 {
			hidden, start = append(hidden, s), append(start, randomShip(random))
		}
	}
	return ownOdds(plainProblem(start, fullGrid), plainProblem(hidden, fullGrid).Units, tolerance)
}

var richLimits = map[Stat]Limits{
	HP: {40, 400, 1}, Damage: {0, 40, 0.5}, Accuracy: {0.3, 1, 0.01}, CritChance: {0, 0.6, 0.01},
	CritMultiplier: {1, 4, 0.05}, Armour: {0, 10, 0.5}, Evasion: {0, 0.5, 0.01}, Interval: {0.4, 3, 0.05},
}

// richRoster draws units with dice, crits, armour, evasion and their own attack
// speeds, each given the HP to be about even with the first.
func richRoster(random *rand.Rand, classes int) (p Problem) {
	steps := func(lo, hi int, per float64) float64 { return float64(lo+random.IntN(hi-lo+1)) / per }
	for class := range classes {
		u := combat.NewUnit(150, 0, steps(60, 95, 100))
		u.Interval, u.Shots = steps(16, 40, 20), 1+random.IntN(5)/4
		u.Damage = math.Round(u.Interval * steps(6, 10, 1) / float64(u.Shots))
		u.Dice = [][]int{{4}, {6}, {8}, {4, 4}, {6, 6}, {12}}[random.IntN(6)]
		u.CritChance, u.CritMultiplier = steps(5, 30, 100), steps(30, 50, 20)
		u.Armour, u.Evasion = steps(0, 4, 1), steps(0, 25, 100)
		if p.Units = append(p.Units, u); class > 0 {
			p.Units[class].HP = float64(tune.FirstTrue(60, 320, func(hp int) bool {
				p.Units[class].HP = float64(hp)
				return measureDirectly(p, class, 0, Win, combat.Coin) >= 0.5
			}) + random.IntN(11) - 5)
		}
		for stat := range Interval + 1 {
			p.Knobs = append(p.Knobs, Knob{Class: class, Stat: stat, Limits: richLimits[stat]})
		}
	}
	return p
}

// knocked asks a rich roster for its own odds within three points, and then
// knocks some stats 10 to 20% off, each far enough to spoil a target by itself.
// It also returns the distance of putting them back.
func knocked(seed, classes, knocks int) (p Problem, distance float64) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(classes)))
	p = richRoster(random, classes)
	p = ownOdds(p, p.Units, 0.03)
	var changes []Change
	for _, knob := range random.Perm(len(p.Knobs)) {
		k := p.Knobs[knob]
		was := k.Stat.of(&p.Units[k.Class])
		factor := 1 + (0.1+0.1*random.Float64())*float64(1-2*random.IntN(2))
		to := math.Round(math.Round(was*factor/k.Limits.Step)*k.Limits.Step*100) / 100
		change := Change{knob, -1, -1, was, max(k.Limits.Min, min(to, k.Limits.Max))}
		share := math.Abs(change.To/was - 1)
		if len(changes) < knocks && share > 0.1-tune.Edge && share < 0.2+tune.Edge &&
			!meetsDirectly(p.Apply([]Change{change}).withOnly(p.touchedBy([]Change{change}))) {
			changes = append(changes, change)
		}
	}
	distance, _ = sizeOf(p, changes...)
	return p.Apply(changes), distance
}

func everyoneEven(p Problem, tolerance float64) Problem {
	for class := range p.Units {
		p.Targets = append(p.Targets, near(class, Everyone, Win, 0.5, tolerance))
	}
	return p
}

// remembered returns an engine that knows the fights of a roster's targets.
func remembered(p Problem) *combat.Engine {
	engine := new(combat.Engine)
	must(p.Check(context.Background(), engine))
	return engine
}
