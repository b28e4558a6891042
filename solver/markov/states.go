package markov

import "math"

// stateSet numbers states in the order in which they are met. Two states are the same if each of
// their cells agrees to about one part in 10¹¹, so that sums made in another order still meet.
type stateSet struct {
	width  int
	blocks [][]float64 // of blockSize states each, so that growing copies nothing
	count  int
	slots  []slot // an open-addressed hash table, whose length is a power of two
}

type slot struct {
	hash uint32
	next int32 // the number of the state, plus 1; 0 in an empty slot
}

const blockSize = 256

func (s *stateSet) at(state int32) []float64 {
	from := int(state%blockSize) * s.width
	return s.blocks[state/blockSize][from : from+s.width]
}

// coarse drops the last 16 bits of a number. Adding 0 makes −0 and 0 the same.
func coarse(x float64) uint64 { return (math.Float64bits(x+0) + 1<<15) >> 16 }

func hashOf(cells []float64) uint32 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	var hash uint64
	for _, cell := range cells {
		hash = (hash<<23 | hash>>41 ^ coarse(cell)) * odd
	}
	return uint32((hash ^ hash>>29) * odd >> 32)
}

func sameCells(a, b []float64) bool {
	for i, cell := range a {
		if cell != b[i] && coarse(cell) != coarse(b[i]) {
			return false
		}
	}
	return true
}

// number returns the number of a state, and copies it into the set if it is new.
func (s *stateSet) number(cells []float64) (state int32, isNew bool) {
	if 2*s.count >= len(s.slots) {
		s.grow()
	}
	hash, mask := hashOf(cells), uint32(len(s.slots)-1)
	i := hash & mask
	for ; s.slots[i].next != 0; i = (i + 1) & mask {
		if found := s.slots[i]; found.hash == hash && sameCells(cells, s.at(found.next-1)) {
			return found.next - 1, false
		}
	}
	if s.count%blockSize == 0 {
		s.blocks = append(s.blocks, make([]float64, blockSize*s.width))
	}
	state = int32(s.count)
	s.count++
	s.slots[i] = slot{hash, state + 1}
	copy(s.at(state), cells)
	return state, true
}

func (s *stateSet) grow() {
	old := s.slots
	s.slots = make([]slot, max(4*len(old), 4*blockSize))
	mask := uint32(len(s.slots) - 1)
	for _, moved := range old {
		if moved.next == 0 {
			continue
		}
		i := moved.hash & mask
		for s.slots[i].next != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = moved
	}
}
