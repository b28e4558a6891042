package markov

// Most transitions of a fight with dice only take an amount from one cell, and many of them leave the
// same behind: 9 less 4 is 12 less 7. A chain remembers where each remainder led, and so need not run the step again.

const (
	// manyAmounts is the fewest outcomes for which it pays to look for known remainders.
	manyAmounts = 5
	// maxShortcuts is the most remainders that a chain remembers. It is a power of two.
	maxShortcuts = 1 << 17
)

// subtraction is a draw that is taken from a cell.
type subtraction struct {
	amounts *Lottery
	cell    int
	scale   float64
	before  float64 // the chance of the step's earlier rolls
	family  int32   // the number of the state that the step began from, but for the cell; 0 until it is needed
}

// Subtract is [Luck.Draw] for an amount that is multiplied by scale and taken from a cell of the state.
// An amount below 0 takes nothing. The step promises that it makes no later roll, and that where it leads
// depends only on the other cells, on which cell this is, and on what remains in it, counted as 0 if it is less.
func (l *Luck) Subtract(amounts *Lottery, scale float64, cell int) float64 {
	before := l.Weight()
	amount := l.Draw(amounts)
	if l.random == nil && len(amounts.values) >= manyAmounts {
		if last := &l.path[l.rolls-1]; last.taken == 0 {
			last.subtraction = subtraction{amounts: amounts, cell: cell, scale: scale, before: before}
		}
	}
	return amount
}

// shortcut is the state that a remainder led to.
type shortcut struct {
	remainder  float64
	family, to int32
}

// shortcuts is a cache in which each remainder has one place, and may push out another.
type shortcuts struct {
	families stateSet
	known    []shortcut
}

// find returns the place of the course that luck is about to take from a state, and the chance of that course.
// The place is nil unless the course ends in a subtraction. Its to is 0 if the course is new; one that
// leads back to the first state is thus always run. scratch is as long as a state.
func (s *shortcuts) find(state, scratch []float64, luck *Luck) (place *shortcut, chance float64) {
	if len(luck.path) == 0 || luck.path[len(luck.path)-1].amounts == nil {
		return nil, 0
	}
	draw := &luck.path[len(luck.path)-1]
	if draw.family == 0 {
		copy(scratch, state)
		scratch[Elapsed], scratch[draw.cell] = float64(draw.cell), 0
		number, _ := s.families.number(scratch)
		draw.family = number + 1
		if wanted := min(32*len(s.families.slots), maxShortcuts); len(s.known) < wanted {
			s.known = zeroed(s.known, wanted)
		}
	}
	remainder := max(0, state[draw.cell]-draw.scale*max(0, draw.amounts.values[draw.taken]))

	// The remainders of one family lie side by side, as they are looked for one after another.
	const spread = 0x9e3779b1
	place = &s.known[(uint64(draw.family)*spread>>8+uint64(int64(remainder)))&uint64(len(s.known)-1)]
	if place.family != draw.family || place.remainder != remainder {
		*place = shortcut{remainder: remainder, family: draw.family}
	}
	return place, draw.before * draw.amounts.chances[draw.taken]
}
