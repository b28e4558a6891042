// Package cache remembers the results that were used most recently, in bounded memory.
package cache

import (
	"context"
	"sync"
)

const (
	generationBytes = 16 << 20 // a cache holds two generations of this size
	entryBytes      = 160      // about what one result takes in a map, with its key
)

// Cache is safe for concurrent use, and its zero value is empty. When the recent
// generation is full it becomes the older one, and what was older is dropped.
type Cache[K comparable, V any] struct {
	mu            sync.Mutex
	recent, older map[K]result[V]
	bytes         int // of the recent generation
}

type result[V any] struct {
	value V
	err   error
}

// Recall returns the result for a key, and computes it if it is not known. An
// error is remembered too, as it can take seconds to reach, unless ctx has ended. If values hold
// memory of their own, extraBytes says how much; otherwise it is nil.
func (c *Cache[K, V]) Recall(ctx context.Context, key K, compute func() (V, error), extraBytes func(V) int) (V, error) {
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
		if found.err != nil && ctx.Err() != nil {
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
