package cache

import (
	"context"
	"errors"
	"testing"
)

func TestOnlyTwoGenerationsAreKept(t *testing.T) {
	var c Cache[int, int]
	computed := 0
	recall := func(key int) {
		value, err := c.Recall(t.Context(), key, func() (int, error) { computed++; return -key, nil }, func(int) int { return generationBytes / 3 })
		if value != -key || err != nil {
			t.Fatalf("key %d gave %d, %v", key, value, err)
		}
	}
	for key := range 10 {
		recall(key)
		recall(0)
	}
	if held := len(c.recent) + len(c.older); computed != 10 || held > 4 {
		t.Errorf("computed %d results and holds %d; want 10, as the key in use stays, and at most 4", computed, held)
	}
}

func TestARefusalIsRememberedButNotACancellation(t *testing.T) {
	var c Cache[int, int]
	refusal := errors.New("too large")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := c.Recall(ctx, 1, func() (int, error) { cancel(); return 0, ctx.Err() }, nil); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	for _, given := range []error{refusal, nil} {
		if _, err := c.Recall(t.Context(), 1, func() (int, error) { return 0, given }, nil); !errors.Is(err, refusal) {
			t.Errorf("got %v, want the first refusal", err)
		}
	}
}
