package curve

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"ballast/solver"
)

const (
	// MaxVolleys is the most volleys that Survival adds up.
	MaxVolleys = 100

	// negligible is the chance below which a number of hits is left out, as are the totals at either end.
	negligible = 1e-14
	// Totals are spread over about this many cells: as many as fit in survivalWork additions, within limits.
	fewestCells, mostCells, survivalWork = 1 << 12, 1 << 16, 3e7
)

// Survival is a player's chance to be alive after each number of volleys.
type Survival struct {
	// After is indexed by the number of volleys, from 0.
	After []float64
	// Error is the most by which any of them can be off because damage was rounded to a grid.
	Error float64
}

// Survive returns the chances that the volleys together deal less than hp. Each deals damage[x]
// with the chance chances[x], as from Table and HitCounts, whatever the others did.
//
// Damage is added up on a grid whose cell is a power of two. A table of whole numbers is exact on it,
// unless the likely totals span more than a few thousand. The errors are the context's, and a
// *solver.RangeError for "chances" (their count), "hp" or "volleys".
//
// A chance is 0 or 1 only if it is certain. Unless one count of hits is certain, every count is taken to be possible.
func Survive(ctx context.Context, damage, chances []float64, hp float64, volleys int) (Survival, error) {
	if err := cmp.Or(
		solver.CheckRange("chances", float64(len(chances)), float64(max(1, len(damage))), float64(len(damage))),
		solver.CheckRange("hp", hp, margin, MaxDamage),
		solver.CheckRange("volleys", float64(volleys), 1, MaxVolleys),
	); err != nil {
		return Survival{}, err
	}
	s, err := survive(ctx, damage, chances, hp, volleys)
	if err != nil || slices.Contains(chances, 1) {
		return s, err
	}
	least, most := floats.Min(damage), floats.Max(damage)
	for volley, chance := range s.After {
		switch count := float64(volley); {
		case count*most < hp:
			s.After[volley] = 1
		case count*least < hp:
			s.After[volley] = min(max(chance, negligible), 1-negligible)
		}
	}
	return s, nil
}

// survive is [Survive] with the negligible chances left out.
func survive(ctx context.Context, damage, chances []float64, hp float64, volleys int) (Survival, error) {
	// A volley that kills by itself leaves nobody to follow.
	var survivable, weights []float64
	for hits, chance := range chances {
		if chance > negligible && damage[hits] < hp {
			survivable, weights = append(survivable, damage[hits]), append(weights, chance)
		}
	}
	s := Survival{After: make([]float64, volleys+1)}
	s.After[0] = 1
	if len(survivable) == 0 {
		return s, nil
	}
	cell := cellFor(survivable, weights, hp, volleys)
	steps, rounding := make([]int, len(survivable)), 0.0
	for i, d := range survivable {
		steps[i] = int(math.Round(d / cell))
		rounding = max(rounding, math.Abs(d/cell-float64(steps[i])))
	}
	alive, limit := totals{chances: []float64{1}}, hp/cell
	for volley := 1; volley <= volleys; volley++ {
		if err := ctx.Err(); err != nil {
			return Survival{}, err
		}
		alive = alive.plus(steps, weights, limit+float64(volleys)*rounding)
		doubt := float64(volley) * rounding
		chance := alive.below(limit)
		s.After[volley] = min(chance, 1)
		s.Error = max(s.Error, alive.below(limit+doubt)-chance, chance-alive.below(limit-doubt))
	}
	return s, nil
}

// cellFor returns a cell of which the likely totals take up no more than can be afforded.
// Whole numbers need none smaller than 1.
func cellFor(damage, weights []float64, hp float64, volleys int) float64 {
	const deviations = 15 // from the least likely total to the most
	mean := stat.Mean(damage, weights)
	sd := math.Sqrt(stat.MomentAbout(2, damage, mean, weights))
	span := min(hp, deviations*sd*math.Sqrt(float64(volleys))+floats.Max(damage)-floats.Min(damage))
	cells := min(max(survivalWork/float64(volleys*len(damage)), fewestCells), mostCells)
	cell := math.Exp2(math.Ceil(math.Log2(max(span, hp*margin) / cells)))
	for _, d := range damage {
		if d != math.Trunc(d) {
			return cell
		}
	}
	return max(cell, 1)
}

// totals are the chances of having taken first, first+1, … cells of damage.
type totals struct {
	first   int
	chances []float64
}

// plus adds one volley, and drops the totals that reach limit.
func (t totals) plus(steps []int, weights []float64, limit float64) totals {
	least, most := math.MaxInt, 0
	for _, step := range steps {
		least, most = min(least, step), max(most, step)
	}
	next := totals{t.first + least, make([]float64, len(t.chances)+most-least)}
	for i, step := range steps {
		floats.AddScaled(next.chances[step-least:][:len(t.chances)], weights[i], t.chances)
	}
	next.chances = next.chances[:next.countBelow(limit)]
	for len(next.chances) > 0 && next.chances[0] < negligible/mostCells {
		next.first, next.chances = next.first+1, next.chances[1:]
	}
	for last := len(next.chances) - 1; last >= 0 && next.chances[last] < negligible/mostCells; last-- {
		next.chances = next.chances[:last]
	}
	return next
}

func (t totals) countBelow(limit float64) int {
	return min(max(int(math.Ceil(limit))-t.first, 0), len(t.chances))
}

func (t totals) below(limit float64) float64 { return floats.Sum(t.chances[:t.countBelow(limit)]) }
