package combat

import (
	"context"
	"errors"
	"hash/maphash"
	"math"
	"sync"
)

const (
	generationBytes = 16 << 20 // a cache holds two generations of this size
	entryBytes      = 160      // about what one result takes in a map, with its key
)

// fingerprint stands for a Strike in a cache. At 128 bits, two different strikes
// never share one in practice.
type fingerprint [2]uint64

var fingerprintSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// fingerprint must cover every field that a remembered result depends on. HP is
// left out, as it only scales the winner's HP, which is not remembered.
func (s *Strike) fingerprint() fingerprint {
	data := make([]byte, 0, 1024)
	for _, x := range [...]float64{s.Toughness, s.Lands, s.Damage, float64(s.Shots), s.Interval, s.Delay} {
		data = appendFloat(data, x)
	}
	for _, roll := range s.Rolls {
		data = appendFloat(appendFloat(data, roll.Value), roll.Chance)
	}
	return fingerprint{maphash.Bytes(fingerprintSeeds[0], data), maphash.Bytes(fingerprintSeeds[1], data)}
}

func appendFloat(data []byte, x float64) []byte {
	b := math.Float64bits(x)
	return append(data, byte(b), byte(b>>8), byte(b>>16), byte(b>>24), byte(b>>32), byte(b>>40), byte(b>>48), byte(b>>56))
}

// cache remembers the results that were used most recently. When the recent
// generation is full it becomes the older one, and what was older is dropped.
type cache[K comparable, V any] struct {
	mu            sync.Mutex
	recent, older map[K]result[V]
	bytes         int // of the recent generation
}

type result[V any] struct {
	value V
	err   error
}

// recall returns the result for a key, and computes it if it is not known. A
// refusal is remembered too, as it can take seconds to reach. If values hold
// memory of their own, extraBytes says how much; otherwise it is nil.
func (c *cache[K, V]) recall(ctx context.Context, key K, compute func() (V, error), extraBytes func(V) int) (V, error) {
	c.mu.Lock()
	found, known := c.recent[key]
	if known {
		c.mu.Unlock()
		return found.value, found.err
	}
	found, known = c.older[key]
	c.mu.Unlock()

	if !known {
		if found.err = ctx.Err(); found.err == nil {
			found.value, found.err = compute()
		}
		if found.err != nil && !errors.Is(found.err, ErrTooLarge) {
			return found.value, found.err
		}
	}
	size := entryBytes
	if found.err == nil && extraBytes != nil {
		size += extraBytes(found.value)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || c.bytes+size > generationBytes {
		c.recent, c.older, c.bytes = map[K]result[V]{}, c.recent, 0
	}
	c.recent[key] = found
	c.bytes += size
	return found.value, found.err
}
