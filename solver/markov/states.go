package markov

import (
	"math"
	"math/rand/v2"
	"slices"
)

// stateSet numbers states in the order in which they are met. Two states are the same if each of
// their cells agrees to about one part in 10¹¹, so that sums made in another order still meet.
type stateSet struct {
	width  int
	blocks [][]float64 // of blockSize states each, so that growing copies nothing
	hashes []uint32    // by state
	slots  []slot      // an open-addressed hash table, whose length is a power of two
	keys   []uint64    // by cell: what the hash multiplies it by
}

type slot struct {
	hash uint32
	next int32 // the number of the state, plus 1; 0 in an empty slot
}

const blockSize = 256

// reset empties the set for states of some width. It keeps its memory.
func (s *stateSet) reset(width int) {
	s.width, s.hashes, s.slots = width, s.hashes[:0], s.slots[:0]
	if len(s.keys) < width {
		random := rand.NewPCG(1, 2)
		s.keys = make([]uint64, width)
		for i := range s.keys {
			s.keys[i] = random.Uint64() | 1
		}
	}
}

// zeroed returns a list of zeros, in the memory of an old one if that has room.
func zeroed[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	clear(old[:length])
	return old[:length]
}

func (s *stateSet) at(state int32) []float64 {
	from := int(uint32(state)%blockSize) * s.width
	return s.blocks[uint32(state)/blockSize][from : from+s.width]
}

// coarse drops the last 16 bits of a number. Adding 0 makes −0 and 0 the same.
func coarse(x float64) uint64 { return (math.Float64bits(x+0) + 1<<15) >> 16 }

// hashOf is multiply-shift hashing, in which no product has to wait for another.
func (s *stateSet) hashOf(cells []float64) uint32 {
	var sum uint64
	keys := s.keys[:len(cells)]
	for i, cell := range cells {
		sum += coarse(cell) * keys[i]
	}
	return uint32((sum ^ sum>>32) * keys[0] >> 32)
}

func sameCells(a, b []float64) bool {
	b = b[:len(a)]
	for i, cell := range a {
		if math.Float64bits(cell) != math.Float64bits(b[i]) && coarse(cell) != coarse(b[i]) {
			return false
		}
	}
	return true
}

// number returns the number of a state, and copies it into the set if it is new.
func (s *stateSet) number(cells []float64) (state int32, isNew bool) {
	count := len(s.hashes)
	if 2*count >= len(s.slots) {
		s.grow()
	}
	hash, mask := s.hashOf(cells), uint32(len(s.slots)-1)
	i := hash & mask
	for ; s.slots[i].next != 0; i = (i + 1) & mask {
		if found := s.slots[i]; found.hash == hash && sameCells(cells, s.at(found.next-1)) {
			return found.next - 1, false
		}
	}
	if count%blockSize == 0 {
		s.addBlock(count / blockSize)
	}
	state = int32(count)
	s.hashes = append(doubled(s.hashes), hash)
	s.slots[i] = slot{hash, state + 1}
	copy(s.at(state), cells)
	return state, true
}

func (s *stateSet) addBlock(index int) {
	if index == len(s.blocks) {
		s.blocks = append(s.blocks, nil)
	}
	s.blocks[index] = slices.Grow(s.blocks[index][:0], blockSize*s.width)[:blockSize*s.width]
}

func (s *stateSet) grow() {
	s.slots = zeroed(s.slots, max(4*len(s.slots), blockSize))
	mask := uint32(len(s.slots) - 1)
	for state, hash := range s.hashes {
		i := hash & mask
		for s.slots[i].next != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = slot{hash, int32(state + 1)}
	}
}
