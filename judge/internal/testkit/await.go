package testkit

import (
	"testing"
	"time"
)

// Await calls holds until it returns true, and ends the test if that takes minutes. The deadline is only there to end a
// test that hangs, so it is far longer than a busy machine needs. what completes "waiting for …" in the failure.
// Like t.Fatal, it must be called on the test's own goroutine.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	const patience, pause = 5 * time.Minute, 20 * time.Millisecond
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up after %v of waiting for %s", patience, what)
		}
		time.Sleep(pause)
	}
}
