package report

import "fmt"

// Clear gives a live terminal an empty screen. What was on it stays in the scrollback.
func (t *Terminal) Clear() {
	if t.Live {
		fmt.Fprint(t.Out, "\x1b[H\x1b[2J")
	}
}
