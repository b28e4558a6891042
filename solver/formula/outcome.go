package formula

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Outcome is one result of a formula, and its chance.
type Outcome struct{ Value, Chance float64 }

// mixture gathers outcomes that may repeat. The zero value is empty.
type mixture struct {
	outcomes []Outcome
	places   map[float64]int // where each value stands, once there are too many to sort them all
	err      error           // the first failure among them
}

const manyOutcomes = 256

func (m *mixture) add(value, chance float64) {
	last := len(m.outcomes) - 1
	switch {
	case last >= 0 && m.outcomes[last].Value == value:
		m.outcomes[last].Chance += chance
		return
	case m.places == nil && last >= manyOutcomes && value < m.outcomes[last].Value:
		m.outcomes, m.places = Merged(m.outcomes), map[float64]int{}
		for i, outcome := range m.outcomes {
			m.places[outcome.Value] = i
		}
	}
	if m.places != nil {
		if i, known := m.places[value]; known {
			m.outcomes[i].Chance += chance
			return
		}
		m.places[value] = len(m.outcomes)
	}
	m.outcomes = append(m.outcomes, Outcome{value, chance})
}

func (m *mixture) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

func (m *mixture) size() int { return len(m.outcomes) }

func (m *mixture) result() ([]Outcome, error) { return Merged(m.outcomes), m.err }

// Merged sorts outcomes in place, joins those of one value and drops those that cannot happen.
func Merged(outcomes []Outcome) []Outcome {
	if len(outcomes) > 1 {
		slices.SortFunc(outcomes, func(p, q Outcome) int { return cmp.Compare(p.Value, q.Value) })
	}
	kept := outcomes[:0]
	for _, outcome := range outcomes {
		if last := len(kept) - 1; last >= 0 && equal(kept[last].Value, outcome.Value) {
			kept[last].Chance += outcome.Chance
		} else if outcome.Chance > 0 {
			kept = append(kept, outcome)
		}
	}
	return kept
}

// consecutive returns the outcomes first, first+1 and so on, with these chances.
func consecutive(first float64, chances []float64) []Outcome {
	outcomes := make([]Outcome, 0, len(chances))
	for i, chance := range chances {
		if chance > 0 {
			outcomes = append(outcomes, Outcome{add(first, float64(i)), chance})
		}
	}
	return outcomes
}

// spread returns the chances of outcomes in steps of 1 from the first, if they all lie on such steps and close together.
func spread(outcomes []Outcome) (chances []float64, ok bool) {
	first := outcomes[0].Value
	width := outcomes[len(outcomes)-1].Value - first
	if width > float64(min(8*len(outcomes), MaxOutcomes)) {
		return nil, false
	}
	chances = make([]float64, int(math.Round(width))+1)
	for _, outcome := range outcomes {
		steps := math.Round(outcome.Value - first)
		if !equal(first+steps, outcome.Value) {
			return nil, false
		}
		chances[int(steps)] += outcome.Chance
	}
	return chances, true
}

// wholeSum adds or subtracts two rolls by convolution, if the outcomes of each are whole steps
// apart. That is many times quicker than going through the pairs.
func (e *Evaluator) wholeSum(x *Expr, left, right []Outcome) (sum []Outcome, ok bool) {
	if len(left) < 2 || len(right) < 2 {
		return nil, false
	}
	a, spreadA := spread(left)
	b, spreadB := spread(right)
	if !spreadA || !spreadB || len(a)+len(b) > MaxOutcomes || !e.spend(x, len(a)*len(b)/8) {
		return nil, false
	}
	least := right[0].Value
	if x.op == opSubtract {
		least = -right[len(right)-1].Value
		slices.Reverse(b)
	}
	chances := make([]float64, len(a)+len(b)-1)
	for i, chance := range a {
		floats.AddScaled(chances[i:i+len(b)], chance, b)
	}
	return consecutive(add(left[0].Value, least), chances), true
}

// roll returns the outcomes of one of the functions that roll, from its first and last argument.
func (e *Evaluator) roll(x *Expr, first, last float64) ([]Outcome, error) {
	if x.op == opChance {
		return successes(1, first), nil
	}
	first = snapped(first)
	if x.op != opSuccesses {
		last = snapped(last)
	}
	if err := checkRoll(x.op, first, last); err != nil {
		return nil, x.fault(err)
	}
	switch {
	case x.op == opRandBetween && last-first < MaxOutcomes:
		count := int(last-first) + 1
		return consecutive(first, slices.Repeat([]float64{1 / float64(count)}, count)), nil
	case x.op == opSuccesses && first < MaxOutcomes && e.spend(x, 4*resultWork*int(first)):
		return successes(first, last), nil
	case x.op == opDice && (first == 0 || last == 1):
		return []Outcome{{first, 1}}, nil
	case x.op == opDice && first*(last-1) < MaxOutcomes:
		return e.sumOfDice(x, int(first), int(last)), e.gaveUp
	}
	return nil, x.fault(ErrTooLarge)
}

func checkRoll(op operation, first, last float64) error {
	isWhole := func(x float64) bool { return x == math.Floor(x) }
	switch {
	case op == opRandBetween && (!isWhole(first) || !isWhole(last)):
		return fmt.Errorf("RANDBETWEEN needs whole numbers, not %s and %s", FormatNumber(first), FormatNumber(last))
	case op == opRandBetween && first > last:
		return fmt.Errorf("RANDBETWEEN goes from %s down to %s; the least comes first", FormatNumber(first), FormatNumber(last))
	case op == opRandBetween:
		return nil
	case first < 0 || !isWhole(first):
		return fmt.Errorf("a count of dice or tries must be a whole number from 0 up, not %s", FormatNumber(first))
	case op == opDice && first > 0 && (last < 1 || !isWhole(last)):
		return errors.New("the sides of a die must be a whole number from 1 up, not " + FormatNumber(last))
	}
	return nil
}

func successes(tries, chance float64) []Outcome {
	switch {
	case chance <= 0 || tries == 0:
		return []Outcome{{0, 1}}
	case chance >= 1 || equal(chance, 1):
		return []Outcome{{tries, 1}}
	case tries == 1:
		return []Outcome{{0, 1 - chance}, {1, chance}}
	}
	binomial := distuv.Binomial{N: tries, P: chance}
	chances := make([]float64, int(tries)+1)
	for count := range chances {
		chances[count] = binomial.Prob(float64(count))
	}
	floats.Scale(1/floats.Sum(chances), chances)
	return consecutive(0, chances)
}

// sumOfDice remembers its results, as the same dice come up for each outcome of a shared line.
func (e *Evaluator) sumOfDice(x *Expr, count, sides int) []Outcome {
	key := [2]int{count, sides}
	if sum, known := e.sums[key]; known {
		return sum
	}
	if !e.spend(x, count*count*sides/2) {
		return nil
	}
	if e.sums == nil || len(e.sums) >= manyOutcomes {
		e.sums = map[[2]int][]Outcome{}
	}
	e.sums[key] = consecutive(float64(count), DiceChances(slices.Repeat([]int{sides}, count)))
	return e.sums[key]
}

func (e *Evaluator) diceInput(slot int) []Outcome {
	dice := e.dice[slot]
	return consecutive(float64(len(dice)), DiceChances(dice))
}

// DiceChances returns the chance of each total of some dice, from the least. dice holds the sides of each.
func DiceChances(dice []int) []float64 {
	chances := []float64{1}
	for _, sides := range dice {
		next := make([]float64, len(chances)+sides-1)
		// The totals are symmetric. Mirroring the rising half keeps the sliding sum from cancelling.
		window := 0.0
		for i := 0; 2*i < len(next); i++ {
			if i < len(chances) {
				window += chances[i]
			}
			if i >= sides {
				window -= chances[i-sides]
			}
			next[i] = window / float64(sides)
			next[len(next)-1-i] = next[i]
		}
		chances = next
	}
	return chances
}
