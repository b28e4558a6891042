package parallel_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"ballast/solver/parallel"
)

func TestEachNumberIsWorkedOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		calls := make([]int, count)
		err := parallel.For(t.Context(), count, func(i int) error { calls[i]++; return nil })
		if err != nil || !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("the calls are %v, with the error %v", calls, err)
		}
	}
}

func TestTheErrorIsThatOfTheLowestNumber(t *testing.T) {
	for range 100 {
		err := parallel.For(t.Context(), 1000, func(i int) error {
			if i < 500 {
				return nil
			}
			return fmt.Errorf("%d", i)
		})
		if fmt.Sprint(err) != "500" {
			t.Fatalf("the error is %v", err)
		}
	}
}

func TestNothingStartsOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := parallel.For(ctx, 10, func(int) error { panic("started") }); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("the caller recovers %v", cause)
		}
	}()
	t.Error("the call returns", parallel.For(t.Context(), 10, func(int) error { panic("fault") }))
}
