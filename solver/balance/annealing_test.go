package balance

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// proposer changes one class of p at random. The original has today's stats.
type proposer func(random *rand.Rand, p, original Problem, class int)

// reshapeShip keeps about the same strength, or nearly every move would be refused.
func reshapeShip(random *rand.Rand, p, _ Problem, class int) {
	was, s := p.Units[class], randomShip(random)
	if random.IntN(2) == 0 {
		s[0], s[1] = was.HP, was.Damage
	}
	accuracy := math.Round(100*was.Accuracy*was.HP*was.Damage/(s[0]*s[1]) + 2*random.NormFloat64())
	p.Units[class] = combat.NewUnit(s[0], s[1], max(1, min(accuracy, 100))/100)
}

// nudgeStat moves a stat by about a tenth, or puts it back to today's value.
func nudgeStat(random *rand.Rand, p, original Problem, class int) {
	stat := Stat(random.IntN(len(richLimits)))
	l, value := richLimits[stat], stat.of(&p.Units[class])
	value += l.Step * math.Round(random.NormFloat64()*max(1, value/10/l.Step))
	if random.IntN(4) == 0 {
		value = stat.of(&original.Units[class])
	}
	stat.set(&p.Units[class], max(l.Min, min(math.Round(100*value)/100, l.Max)))
}

func changesTo(p Problem, units []combat.Unit) (changes []Change) {
	for i, k := range p.Knobs {
		changes = append(changes, Change{i, -1, -1, k.Stat.of(&p.Units[k.Class]), k.Stat.of(&units[k.Class])})
	}
	return changes
}

// annealing is the baseline. It lowers the sum of the misses plus price times the
// distance, and keeps a worse roster with a chance that falls as time runs out.
// A move reads only the fights of its class.
func annealing(propose proposer, price, heat float64) method {
	return func(ctx context.Context, in instance) ([]Change, bool) {
		deadline, _ := ctx.Deadline()
		targetsOf := make([][]int, len(in.Units))
		for i, t := range in.Targets {
			targetsOf[t.Class], targetsOf[t.Against] = append(targetsOf[t.Class], i), append(targetsOf[t.Against], i)
		}
		return onEveryCore(ctx, func(ctx context.Context, random *rand.Rand) ([]Change, bool) {
			p := in.Apply(nil)
			missesOf := func(targets []int) (misses []float64) {
				for _, i := range targets {
					t := &p.Targets[i]
					misses = append(misses, max(0, math.Abs(measureDirectly(p, t.Class, t.Against, Win, combat.Coin)-t.Value)-t.Tolerance-tune.Edge))
				}
				return misses
			}
			misses, distance := missesOf(indices(len(p.Targets))), 0.0
			for ctx.Err() == nil {
				class := random.IntN(len(p.Units))
				was, further := p.Units[class], distance
				if propose(random, p, in.Problem, class); price > 0 {
					further, _ = sizeOf(p, changesTo(in.Problem, p.Units)...)
				}
				after := missesOf(targetsOf[class])
				rise := floats.Sum(after) + price*(further-distance)
				for _, t := range targetsOf[class] {
					rise -= misses[t]
				}
				if temperature := heat * math.Pow(0.02, 1-float64(time.Until(deadline))/float64(suiteTime)); rise > temperature*random.ExpFloat64() {
					p.Units[class] = was
					continue
				}
				for i, t := range targetsOf[class] {
					misses[t] = after[i]
				}
				if distance = further; distance <= in.distance+tune.Edge && !slices.ContainsFunc(misses, func(miss float64) bool { return miss > 0 }) {
					return changesTo(in.Problem, p.Units), true
				}
			}
			return nil, false
		})
	}
}
