package game

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTheScreenNeverHoldsPartOfACharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		g := &Game{changed: make(chan struct{})}
		screen, shown := &screenWriter{game: g, kind: Output}, ""
		for rest := []byte(text); len(rest) > 0; {
			n, _ := screen.Write(rest[:rapid.IntRange(1, len(rest)).Draw(t, "size")])
			rest = rest[n:]
			for _, part := range g.state.Screen {
				shown = part.Text
				if !utf8.ValidString(shown) {
					t.Fatalf("the screen holds %q", shown)
				}
			}
		}
		if shown != text {
			t.Fatalf("the screen holds %q, want %q", shown, text)
		}
	})
}
