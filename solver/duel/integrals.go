package duel

import "sort"

// tilt is the share of the line y = t that is mixed into each accuracy. It makes
// a plateau rise a little, so that a window can start inside one.
const tilt = 1e-6

// column holds a function of time at the edges of the cells.
type column []float64

// at interpolates linearly.
func (c column) at(t float64) float64 {
	k := min(int(t*cells), cells-1)
	return c[k] + (t*cells-float64(k))*(c[k+1]-c[k])
}

// reaches returns when a falling column has the given value, or −1 if it starts lower.
func (c column) reaches(value float64) float64 {
	below := sort.Search(len(c), func(k int) bool { return c[k] < value })
	switch below {
	case 0:
		return -1
	case len(c):
		return 1
	}
	return (float64(below) - (value-c[below])/(c[below-1]-c[below])) / cells
}

// integrals are what Restrepo's construction needs to know of one side, whose
// accuracy is P, facing an opponent whose accuracy is Q.
type integrals struct {
	inverse column // 1/P
	shots   column // ∫ dQ/(Q²P) from t to 1: the shape of the firing density
	misses  column // ∫ (1−P)·dQ/(Q²P) from t to 1: the part of it that misses
}

func (in integrals) accuracy(t float64) float64 { return min(1, 1/in.inverse.at(t)) }

func tabulate(samples [2][]float64) (tables [2]integrals) {
	for _, side := range sides {
		inverse := make(column, cells+1)
		for k, chance := range samples[side] {
			// The floor matters only at t = 0, where the integrals may diverge.
			inverse[k] = 1 / max(chance+tilt*(float64(k)/cells-chance), tilt/cells/2)
		}
		tables[side] = integrals{inverse, make(column, cells+1), make(column, cells+1)}
	}
	for _, side := range sides {
		own, opponent := tables[side], tables[side.Other()]
		for k := cells - 1; k >= 0; k-- {
			change := opponent.inverse[k] - opponent.inverse[k+1]
			mean := (own.inverse[k] + own.inverse[k+1]) / 2
			own.shots[k] = own.shots[k+1] + change*mean
			own.misses[k] = own.misses[k+1] + change*(mean-1)
		}
	}
	return tables
}
