package combat

import "math"

// PlainOutcome is the outcome when A must land hitsA shots, each with chance
// accuracyA, before B lands hitsB, and both fire once a round. Hits below 1
// count as 1, and accuracies are clamped to 0..1. It takes time in proportion
// to the smaller number of hits, and does not allocate.
func PlainOutcome(hitsA, hitsB int, accuracyA, accuracyB float64) Outcome {
	a, b, p, q := max(hitsA, 1), max(hitsB, 1), clamp(accuracyA), clamp(accuracyB)
	switch {
	case p == 0 && q == 0:
		return Outcome{Stalemate: 1}
	case a < b:
		return PlainOutcome(b, a, q, p).Swapped()
	case p == 0, q == 1 && b < a:
		return Outcome{Behind: 1}
	case q == 0:
		return Outcome{Ahead: 1}
	case q == 1:
		tied := traceIf(true, math.Pow(p, float64(a)))
		return Outcome{Tied: tied, Behind: 1 - tied}
	case p == 1 && a == b:
		return PlainOutcome(b, a, q, p).Swapped()
	}
	const least = 1e-100 // keeps the ratio of two terms finite
	return closedForm(a, b, max(p, least), max(q, least))
}

// closedForm needs b ≤ a, 0 < p and 0 < q < 1.
//
// Before A's killing shot, B lands a binomial number of hits in the a−1 rounds
// in which A hit, and a negative binomial number in the rounds in which A
// missed. B has not yet killed if the two add up to less than b.
func closedForm(a, b int, p, q float64) Outcome {
	anyHit := p + (1-p)*q
	onlyB, odds := (1-p)*q/anyHit, q/(1-q)

	binomial := power(1-q, a-1)
	for i := 1; i < b; i++ {
		binomial.scaleBy(odds * float64(a-i) / float64(i))
	}
	negative := power(p/anyHit, a)
	var atMost, standing, oneShort float64
	for j := range b {
		i := b - 1 - j // B's hits in A's hitting rounds, with j in the others
		atMost += negative.value()
		standing += binomial.value() * atMost
		oneShort += binomial.value() * negative.value()
		negative.scaleBy(onlyB * float64(a+j) / float64(j+1))
		binomial.scaleBy(float64(i) / (odds * float64(a-i)))
	}
	standing = clamp(standing)
	tied := min(q*oneShort, standing)
	// B can always miss for long enough to lose, and so can A unless it is sure to hit.
	return Outcome{Ahead: traceIf(true, standing-tied), Tied: tied, Behind: traceIf(p < 1 || b < a, 1-standing)}
}

// wide is the number fraction·2^exponent, which does not underflow as 0.5^2000
// does in a float64.
type wide struct {
	fraction float64
	exponent int
	unit     float64 // 2^exponent, or 0 if that underflows
}

func (w *wide) value() float64 { return w.fraction * w.unit }

func (w *wide) scaleBy(factor float64) {
	w.fraction *= factor
	if w.fraction < 0x1p-200 || w.fraction > 0x1p200 {
		w.normalise()
	}
}

func (w *wide) normalise() {
	fraction, shift := math.Frexp(w.fraction)
	w.fraction, w.exponent = fraction, w.exponent+shift
	w.unit = math.Ldexp(1, w.exponent)
}

// power returns base^n by repeated squaring.
func power(base float64, n int) wide {
	result, square := wide{1, 0, 1}, wide{base, 0, 1}
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result.exponent += square.exponent
			result.scaleBy(square.fraction)
		}
		square.exponent *= 2
		square.scaleBy(square.fraction)
	}
	if result.exponent != 0 {
		result.normalise()
	}
	return result
}
