package project

import (
	"math"
	"slices"
)

// roundSteps are the steps that a designer would choose, the largest first.
var roundSteps = []float64{10000, 5000, 2500, 1000, 500, 250, 100, 50, 25, 10, 5, 1, 0.5, 0.25, 0.1, 0.05, 0.01}

const (
	// keptToStep is the share of a column that must be multiples of a step for it to count as the column's.
	keptToStep = 0.8
	// habitClasses is the fewest values from which a column's step can be told. Fewer are often round by chance.
	habitClasses = 6
	// nearFactor is what no default limits reach: a stat is never halved or doubled.
	nearFactor = 2
)

func isMultiple(v, step float64) bool { return math.Abs(v/step-math.Round(v/step)) < 1e-6 }

// ColumnStep returns the round step that a stat's values keep to: the largest that divides most of them and
// is at most a tenth of their median. Whole numbers and halves never get a finer step than their own.
func (r *Roster) ColumnStep(s Stat) float64 {
	field := r.Field(s)
	var values []float64
	for i := range r.Classes {
		if v := *field.Ref(&r.Classes[i]); v != 0 {
			values = append(values, math.Abs(v))
		}
	}
	if len(values) == 0 {
		return field.Span.Step
	}
	slices.Sort(values)
	coarsest := values[len(values)/2] / 10
	if len(values) < habitClasses {
		coarsest /= 5
	}
	for _, step := range roundSteps {
		kept := 0
		for _, v := range values {
			if isMultiple(v, step) {
				kept++
			}
		}
		isFine := step <= coarsest || (step == 1 || step == 0.5) && (field.Unit == Plain || field.Unit == Turns)
		if isFine && float64(kept) >= keptToStep*float64(len(values)) {
			return step
		}
	}
	return roundSteps[len(roundSteps)-1]
}

// nearLimits returns the default limits of a number whose value is v: the multiples of the
// column's step that neither halve nor double it. A stat of 0 and a certainty stay as they are.
func nearLimits(q Quantity, v, step float64) Limits {
	isChance := q.Unit == Percent && 0 < v && v <= 1
	if v == 0 || isChance && v == 1 {
		return Limits{v, v, step}
	}
	size := math.Abs(v)
	for _, finer := range roundSteps { // A value far below its column's needs finer steps.
		if step > size/5 && step != 1 && finer < step && isMultiple(step, finer) {
			step = finer
		}
	}
	margin := step / 1000
	least, most := size/nearFactor+margin, size*nearFactor-margin
	if v < 0 {
		least, most = -most, -least
	}
	if isChance {
		most = min(most, 1)
	}
	return stepsWithin(0, step, max(least, q.Min), min(most, q.Max), v)
}

// stepsWithin returns limits for the values origin + k × step from least to most, for a
// number whose value is v. If there are none, the limits hold v alone.
func stepsWithin(origin, step, least, most, v float64) Limits {
	const noise = 1e-9
	first := Tidy(origin + step*math.Ceil((least-origin)/step-noise))
	last := Tidy(origin + step*math.Floor((most-origin)/step+noise))
	switch {
	case first < last:
		return Limits{first, last, step}
	case first == last && first != v: // Limits that are one value would allow no change.
		return Limits{min(first, v), max(first, v), Tidy(math.Abs(first - v))}
	}
	return Limits{v, v, step}
}
