package combat

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A crit is rounded down and a normal hit is not, so with damage such as 1.37
// the totals take a hundred different fractions, each a run of its own. It is far
// quicker to add up the two kinds of wound apart, and mix them by the binomial
// chance of how many there are of each.

// A mixture pays from this many hits, if totals take this many fractions.
const (
	minMixedHits      = 40
	minMixedFractions = 10
)

// tally follows the damage that a living defender has taken, wound by wound.
type tally interface {
	wound(ctx context.Context) error
	// moments returns the chance of being alive, and the expected total with
	// deaths counted as 0.
	moments() (alive, taken float64)
	effort() int // the steps of arithmetic so far
}

// newTally needs wounds of at least two sizes.
func newTally(wounds []Point, toughness float64) tally {
	if toughness/mean(wounds) < minMixedHits {
		return newTotals(wounds, toughness)
	}
	likeliest := slices.MaxFunc(wounds, func(p, q Point) int { return cmp.Compare(p.Chance, q.Chance) })
	_, fraction := split(likeliest.Value)
	var kinds [2][]Point
	spacing := int64(grains) // of the fractions that the totals take
	for _, wound := range wounds {
		if _, own := split(wound.Value); own == fraction {
			kinds[0] = append(kinds[0], wound)
		} else {
			kinds[1], spacing = append(kinds[1], wound), gcd(spacing, max(own-fraction, fraction-own))
		}
	}
	if grains/spacing < minMixedFractions {
		return newTotals(wounds, toughness)
	}
	usual, other := normalise(kinds[0]), normalise(kinds[1])
	m := &mixture{share: other / (usual + other), alive: 1}
	for i, kind := range kinds {
		m.kinds[i].totals = newTotals(kind, toughness)
	}
	return m
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// mixture is the tally of two kinds of wound.
type mixture struct {
	kinds        [2]history
	share        float64 // of wounds that are of the second kind
	wounds       int
	second       binomial // how many are
	alive, taken float64
	work         int
}

func (m *mixture) moments() (alive, taken float64) { return m.alive, m.taken }

func (m *mixture) effort() int { return m.work + m.kinds[0].work + m.kinds[1].work }

func (m *mixture) wound(ctx context.Context) error {
	m.wounds++
	m.second.set(float64(m.wounds), m.share)
	least, most := m.second.least, m.second.least+len(m.second.chances)-1
	err := cmp.Or(m.kinds[0].cover(ctx, m.wounds-most, m.wounds-least), m.kinds[1].cover(ctx, least, most))
	if err != nil {
		return err
	}
	m.alive, m.taken = 0, 0
	for i, chance := range m.second.chances {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, x := range m.kinds[0].after(m.wounds - least - i) {
			for _, y := range m.kinds[1].after(least + i) {
				m.add(chance, x, y)
			}
			if m.work > maxWork {
				return errTooVaried
			}
		}
	}
	if m.alive < negligible {
		m.alive = 0
	}
	return nil
}

// add counts, with some weight, the sums of two runs that do not kill.
func (m *mixture) add(weight float64, x, y *summedRun) {
	start, size := x.start()+y.start(), len(x.chances)
	// Totals i and j along the runs are survived if i + j < room.
	room := int(max(0, min(math.Ceil(m.kinds[0].lethal-start), float64(size+len(y.chances)))))
	end := min(room, len(y.chances))
	safe := max(0, min(room-size, end)) // the totals of y that are survived with any of x
	alive := x.mass[size] * y.mass[safe]
	moment := x.moment[size]*y.mass[safe] + x.mass[size]*y.moment[safe]
	for j := safe; j < end; j++ {
		survived := y.chances[j] * x.mass[room-j]
		alive += survived
		moment += y.chances[j]*x.moment[room-j] + float64(j)*survived
	}
	m.alive += weight * alive
	m.taken += weight * (moment + alive*start)
	m.work += passCost + end - safe
}

// history keeps the totals of one kind of wound, for a range of numbers of them.
type history struct {
	*totals
	kept    [][]*summedRun // by the number of wounds
	dropped int            // the numbers below this are no longer kept
	size    int            // of all that is kept
}

// summedRun is a run with the sums, over each number of its first totals, of the
// chance and of the chance times the index.
type summedRun struct {
	run
	mass, moment []float64
}

func (h *history) after(wounds int) []*summedRun { return h.kept[wounds] }

// cover makes sure of the totals of least to most wounds, and forgets those of fewer.
func (h *history) cover(ctx context.Context, least, most int) error {
	for len(h.kept) <= most {
		var runs []*summedRun
		for _, r := range h.runs {
			runs, h.size = append(runs, summed(r)), h.size+len(r.chances)
		}
		h.kept = append(h.kept, runs)
		if err := h.wound(ctx); err != nil {
			return err
		}
	}
	for ; h.dropped < least; h.dropped++ {
		for _, r := range h.kept[h.dropped] {
			h.size -= len(r.chances)
		}
		h.kept[h.dropped] = nil
	}
	if h.size > maxSize {
		return errTooVaried
	}
	return nil
}

func summed(r run) *summedRun {
	r.chances = slices.Clone(r.chances)
	s := &summedRun{r, make([]float64, len(r.chances)+1), make([]float64, len(r.chances)+1)}
	for i, chance := range r.chances {
		s.mass[i+1], s.moment[i+1] = s.mass[i]+chance, s.moment[i]+chance*float64(i)
	}
	return s
}
