package combat

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	grains     = 1e12 // in one point of damage; sums of grains are exact
	maxGap     = 8    // impossible totals that a run may span
	runCost    = 100  // the work of placing one run
	passCost   = 8    // the work of starting a pass over one
	vectorGain = 3    // multiplications of a pass in one unit of work
	maxRuns    = 1 << 18
	maxSize    = 1 << 22 // chances held at once
)

// run holds the chances of totals that are whole points apart: chances[i] is
// that of whole + i + fraction/grains. Dice make long runs, and crits and
// fractional damage make several.
type run struct {
	fraction, whole int64
	chances         []float64
}

func (r run) start() float64 { return float64(r.whole) + float64(r.fraction)/grains }

// pairing is a run of earlier totals plus a run of wounds.
type pairing struct {
	fraction, whole int64
	total, wound    int32 // indices of the two runs
	size            int
}

func byPosition(p, q pairing) int {
	if p.fraction != q.fraction {
		return cmp.Compare(p.fraction, q.fraction)
	}
	return cmp.Compare(p.whole, q.whole)
}

// totals is the tally that holds the chance of every total.
type totals struct {
	lethal  float64 // the least total that kills
	wounds  []run
	kernels []kernel // of the wounds
	runs    []run    // their chances sum to that of being alive
	work    int

	convolver   convolver
	pairings    []pairing
	spareRuns   []run
	held, spare []float64 // the memory behind runs, now and next
}

func newTotals(wounds []Point, toughness float64) *totals {
	t := &totals{lethal: toughness * (1 - noise), runs: []run{{chances: []float64{1}}}}
	placed := make([]pairing, 0, len(wounds))
	for i, wound := range wounds {
		if wound.Value < t.lethal {
			whole, fraction := split(wound.Value)
			placed = append(placed, pairing{fraction: fraction, whole: whole, wound: int32(i), size: 1})
		}
	}
	slices.SortFunc(placed, byPosition)
	for len(placed) > 0 {
		count, size := neighbours(placed)
		r := run{placed[0].fraction, placed[0].whole, make([]float64, size)}
		for _, p := range placed[:count] {
			r.chances[p.whole-r.whole] += wounds[p.wound].Chance
		}
		t.wounds, t.kernels = append(t.wounds, r), append(t.kernels, newKernel(r.chances))
		placed = placed[count:]
	}
	return t
}

// split returns the whole points of a wound, and the grains beyond them.
func split(damage float64) (whole, fraction int64) {
	points, part := math.Modf(min(damage, 1e15))
	// The nearest short decimal is meant, if the float cannot tell them apart.
	if short := math.Round(part*1e6) / 1e6; math.Abs(short-part) < 1e-15*points {
		part = short
	}
	fraction = int64(math.Round(part * grains))
	return int64(points) + fraction/grains, fraction % grains
}

// neighbours returns how many sorted pairings fall in the same run as the
// first, and that run's size.
func neighbours(pairings []pairing) (count, size int) {
	first := pairings[0]
	for _, p := range pairings {
		if p.fraction != first.fraction || p.whole > first.whole+int64(size+maxGap) {
			break
		}
		count, size = count+1, max(size, int(p.whole-first.whole)+p.size)
	}
	return count, size
}

// wound adds one more wound, and drops the totals that kill.
func (t *totals) wound(ctx context.Context) error {
	if len(t.runs)*len(t.wounds) > maxRuns {
		return errTooVaried
	}
	pairings := t.pair()
	if t.work > maxWork {
		return errTooVaried
	}
	next, memory := t.spareRuns[:0], t.spare[:0]
	for len(pairings) > 0 {
		count, size := neighbours(pairings)
		if len(memory)+size > maxSize {
			return errTooVaried
		}
		memory = append(memory, make([]float64, size)...)
		r := run{pairings[0].fraction, pairings[0].whole, memory[len(memory)-size:]}
		for _, p := range pairings[:count] {
			at := int(p.whole - r.whole)
			t.convolver.add(ctx, r.chances[at:at+p.size], t.runs[p.total].chances, &t.kernels[p.wound])
		}
		if r.trim(); len(r.chances) > 0 {
			next = append(next, r)
		}
		pairings = pairings[count:]
	}
	t.runs, t.spareRuns, t.held, t.spare = next, t.runs, memory, t.held
	return ctx.Err()
}

// pair lists, in order, where the totals can go without killing.
func (t *totals) pair() []pairing {
	t.pairings = t.pairings[:0]
	for j, wound := range t.wounds {
		for i, total := range t.runs {
			fraction := total.fraction + wound.fraction
			sum := run{fraction: fraction % grains, whole: total.whole + wound.whole + fraction/grains}
			size := int(min(float64(len(total.chances)+len(wound.chances)-1), math.Ceil(t.lethal-sum.start())))
			if size > 0 {
				t.pairings = append(t.pairings, pairing{sum.fraction, sum.whole, int32(i), int32(j), size})
				t.work += runCost + size + t.kernels[j].passes*(passCost+min(size, len(total.chances))/vectorGain)
			}
		}
	}
	slices.SortFunc(t.pairings, byPosition)
	return t.pairings
}

func (r *run) trim() {
	for len(r.chances) > 0 && r.chances[0] < negligible {
		r.chances, r.whole = r.chances[1:], r.whole+1
	}
	for len(r.chances) > 0 && r.chances[len(r.chances)-1] < negligible {
		r.chances = r.chances[:len(r.chances)-1]
	}
}

func (t *totals) effort() int { return t.work }

func (t *totals) moments() (alive, taken float64) {
	for _, r := range t.runs {
		var mass, moment float64
		for i, chance := range r.chances {
			mass += chance
			moment += chance * float64(i)
		}
		alive, taken = alive+mass, taken+moment+mass*r.start()
	}
	return alive, taken
}

// each visits every total with its chance.
func (t *totals) each(visit func(total, chance float64)) {
	for _, r := range t.runs {
		for i, chance := range r.chances {
			visit(r.start()+float64(i), chance)
		}
	}
}
