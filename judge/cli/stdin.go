package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// typedText is stdin. On a terminal it asks for the text only when first read, so that any refusal comes before that.
type typedText struct{ ask string }

func (t *typedText) Read(p []byte) (int, error) {
	if t.ask != "" && term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, t.ask)
	}
	t.ask = ""
	return os.Stdin.Read(p)
}

// readStdin reads at most limit bytes of typedText. It reads aside, so that Ctrl-C is heard while it waits.
func readStdin(ctx context.Context, ask string, limit int64) ([]byte, error) {
	var text []byte
	ended := make(chan error, 1)
	go func() {
		var err error
		text, err = io.ReadAll(io.LimitReader(&typedText{ask: ask}, limit))
		ended <- err
	}()
	select {
	case err := <-ended:
		return text, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
