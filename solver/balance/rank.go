package balance

import (
	"cmp"
	"math"
	"slices"
)

// The search is quickest when its first few classes are those that are hardest
// to fit together. Most rosters are close to a pecking order, in which two of a
// triangle's win chances imply the third. So the hardest classes are those
// whose targets stray furthest from one.

// maxTriangleClasses bounds the cubic search for the hardest triangle.
const maxTriangleClasses = 120

// bond is what the goals ask of one pair of classes.
type bond struct {
	tightness float64 // a guess at how much they rule out; 0 if there are none
	lead      float64 // the log-odds that the first class is asked to have
	hasLead   bool
}

type bonds struct {
	classes int
	byPair  []bond
}

func newBonds(m *model) bonds {
	b := bonds{len(m.Units), make([]bond, len(m.Units)*len(m.Units))}
	for _, g := range m.goals {
		if !g.pairwise || g.target == noTarget {
			continue
		}
		t := m.terms[g.From]
		there, back := b.of(t.a, t.b), b.of(t.b, t.a)
		switch mid := (g.Lo + g.Hi) / 2; {
		case t.measure != Win:
			there.tightness++
		case g.Lo < 0.03 || g.Hi > 0.97: // Nearly any gap in strength will do.
			there.tightness += 0.1
		default:
			there.tightness++
			there.lead, there.hasLead = math.Log(mid/(1-mid)), true
		}
		*back = bond{there.tightness, -there.lead, there.hasLead}
	}
	return b
}

func (b bonds) of(x, y int) *bond { return &b.byPair[x*b.classes+y] }

// twist is how far a triangle's targets are from a pecking order.
func (b bonds) twist(x, y, z int) float64 {
	if xy, yz, zx := b.of(x, y), b.of(y, z), b.of(z, x); xy.hasLead && yz.hasLead && zx.hasLead {
		return math.Abs(xy.lead + yz.lead + zx.lead)
	}
	return 0
}

// hardestTriangle returns the three classes with the most twist, or none.
func (b bonds) hardestTriangle() (classes []int) {
	most := 0.0
	for x := range min(b.classes, maxTriangleClasses) {
		for y := range x {
			for z := range y {
				if twist := b.twist(x, y, z); twist > most {
					most, classes = twist, []int{z, y, x}
				}
			}
		}
	}
	return classes
}

// rank orders the classes that have goals so that each is bound as tightly as
// can be to those before it. It also returns each class's place in that order.
func rank(m *model) (ranked, rankOf []int) {
	b := newBonds(m)
	score := make([]float64, len(m.Units))
	var left []int
	for class, goals := range m.goalsOf {
		if len(goals) > 0 {
			left, score[class] = append(left, class), float64(len(goals))/float64(len(m.goals)+1)/100
		}
	}
	for _, class := range b.hardestTriangle() {
		score[class] += 1000
	}
	rankOf = make([]int, len(m.Units))
	for len(left) > 0 {
		next := slices.MaxFunc(left, func(x, y int) int { return cmp.Compare(score[x], score[y]) })
		left = slices.DeleteFunc(left, func(class int) bool { return class == next })
		for _, class := range left {
			score[class] += b.of(next, class).tightness
			for _, earlier := range ranked[:min(len(ranked), len(focus))] {
				score[class] += b.twist(earlier, next, class)
			}
		}
		rankOf[next], ranked = len(ranked), append(ranked, next)
	}
	return ranked, rankOf
}
