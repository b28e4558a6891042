package combat

import "slices"

// binomial is the number of successes in some trials, without its negligible
// tails. It is reused from call to call to spare allocations.
type binomial struct {
	least   int
	chances []float64 // of least, least+1, … successes
}

// set works outwards from the likeliest count, so nothing underflows.
func (b *binomial) set(trials, chance float64) {
	b.chances = append(b.chances[:0], 1)
	if chance == 0 || chance == 1 {
		b.least = int(trials * chance)
		return
	}
	mode := int(min((trials+1)*chance, trials))
	odds, sum := chance/(1-chance), 1.0
	for k, term := float64(mode), 1.0; k > 0 && term > negligible; k-- {
		term *= k / (odds * (trials - k + 1))
		b.chances = append(b.chances, term)
		sum += term
	}
	b.least = mode + 1 - len(b.chances)
	slices.Reverse(b.chances)
	for k, term := float64(mode), 1.0; k < trials && term > negligible; k++ {
		term *= odds * (trials - k) / (k + 1)
		b.chances = append(b.chances, term)
		sum += term
	}
	scale := 1 / sum
	for i := range b.chances {
		b.chances[i] *= scale
	}
}
