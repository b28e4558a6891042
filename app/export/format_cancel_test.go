package export

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestCancelDoesNotWaitForAFileToBeMade(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	endless := Format{write: func(io.Writer, content) error {
		cancel()
		<-t.Context().Done()
		return nil
	}}
	if _, err := endless.render(ctx, content{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
