// Package markov works out where a random process ends.
//
// A [Process] is written once, as a step that asks [Luck] for each roll. With [Sampled] luck the
// step plays one possible course. [Solve] runs the same step for every outcome of its rolls, and so
// builds and solves the process's absorbing Markov chain.
package markov

import "math/rand/v2"

// Lottery is a roll with a fixed list of outcomes.
type Lottery struct {
	values, chances []float64
	below           []float64 // the chance of each value or an earlier one
}

// Add gives the lottery one more outcome. The chances must be above 0, and add up to 1 in the end.
func (l *Lottery) Add(value, chance float64) {
	total := chance
	if len(l.below) > 0 {
		total += l.below[len(l.below)-1]
	}
	l.values, l.chances, l.below = append(l.values, value), append(l.chances, chance), append(l.below, total)
}

// at returns the outcome that a number from 0 up to 1 picks. It is a binary search with no branch to mispredict.
func (l *Lottery) at(uniform float64) int {
	first := 0
	for count := len(l.below); count > 1; count -= count / 2 {
		step := 0
		if l.below[first+count/2-1] < uniform {
			step = 1
		}
		first += step * (count / 2)
	}
	return first
}

// Luck settles the rolls of a step. The zero value goes through every course that the step can
// take: run the step, read [Luck.Weight], and repeat while [Luck.Next] reports true.
type Luck struct {
	random *rand.PCG // nil when going through every course
	path   []fork
	rolls  int     // in this run of the step
	weight float64 // the chance of those rolls
}

// fork is one roll on a course, and which of its outcomes is being followed.
type fork struct {
	taken, count int
	subtraction  // has no amounts unless the roll is one
}

// Sampled returns luck that rolls at random. The same two numbers give the same rolls on any machine.
func Sampled(seed, stream uint64) *Luck {
	// The generator's state is scrambled, so that neighbouring streams have nothing in common.
	scramble := rand.NewPCG(seed, stream)
	return &Luck{random: rand.NewPCG(scramble.Uint64(), scramble.Uint64())}
}

// Rolls counts the rolls so far that had more than one outcome.
func (l *Luck) Rolls() int { return l.rolls }

// Weight returns the chance of the course that has just been run.
func (l *Luck) Weight() float64 {
	if l.rolls == 0 {
		return 1
	}
	return l.weight
}

// Next moves on to the next course. After the last it reports false, and is ready for another step.
func (l *Luck) Next() bool {
	l.rolls = 0
	for last := len(l.path) - 1; last >= 0; last-- {
		l.path[last].taken++
		if l.path[last].taken < l.path[last].count {
			return true
		}
		l.path = l.path[:last]
	}
	return false
}

// follow returns which of a roll's outcomes the present course takes.
func (l *Luck) follow(count int) int {
	if l.rolls == len(l.path) {
		l.path = append(l.path, fork{count: count})
	}
	l.weight = l.Weight()
	l.rolls++
	return l.path[l.rolls-1].taken
}

// uniform returns a random number from 0 up to 1.
func (l *Luck) uniform() float64 {
	l.rolls++
	return float64(l.random.Uint64()>>11) / (1 << 53)
}

// Draw returns one of a lottery's values.
func (l *Luck) Draw(lottery *Lottery) float64 {
	count := len(lottery.values)
	switch {
	case count == 1:
		return lottery.values[0]
	case l.random != nil:
		return lottery.values[lottery.at(l.uniform())]
	}
	i := l.follow(count)
	l.weight *= lottery.chances[i]
	return lottery.values[i]
}

// Chance reports true with a chance, which is held within 0 to 1.
func (l *Luck) Chance(chance float64) bool {
	switch {
	case chance <= 0 || chance >= 1:
		return chance >= 1
	case l.random != nil:
		return l.uniform() < chance
	case l.follow(2) == 0:
		l.weight *= chance
		return true
	}
	l.weight *= 1 - chance
	return false
}

// Among returns a whole number from 0 to count−1, each as likely.
func (l *Luck) Among(count int) int {
	switch {
	case count == 1:
		return 0
	case l.random != nil:
		return int(l.uniform() * float64(count))
	}
	i := l.follow(count)
	l.weight /= float64(count)
	return i
}
