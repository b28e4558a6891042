package tune

import (
	"context"
	"testing"
	"time"
)

func TestAShareOfAPoolStopsWithoutStoppingTheWhole(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	whole := NewPool(ctx)
	none, releaseNone := whole.ForShare(0)
	defer releaseNone()
	half, releaseHalf := whole.ForShare(0.5)
	defer releaseHalf()
	if !none.Stopped() || half.Stopped() || whole.Stopped() {
		t.Errorf("stopped: no share %v, half %v, the whole %v", none.Stopped(), half.Stopped(), whole.Stopped())
	}
	if cancel(); !half.Stopped() {
		t.Error("a share goes on after the whole has stopped")
	}
}
