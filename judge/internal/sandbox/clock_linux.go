//go:build amd64 || arm64

package sandbox

import (
	"runtime"
	"time"
)

// This file is the fair clock: it tells a program's own time from the time for which others held it up.

const (
	// crowdSlowdown is how much slower a crowd may make a program that has a CPU, through shared cores and caches.
	crowdSlowdown = 2
	// patience bounds a run, as a multiple of its time limit, on a machine so busy that it hardly runs at all.
	patience = 20
	// countEvery is how often all threads and processes are counted; that takes a read for each.
	countEvery = 5 * tick
)

// own is the time that the program surely took itself. Its busiest thread's wait for a CPU is left out, but for the
// part that its other threads could have caused, and so is the time for which the judge kept its output waiting.
func (u *usage) own(elapsed, stalled time.Duration) time.Duration {
	heldUp := max(0, u.busiest.waited-(u.total.ran+u.reaped-u.busiest.ran)) + stalled
	return min(elapsed, max(elapsed-heldUp, u.busiest.ran, time.Microsecond))
}

// least is the shortest time that the program could have taken alone.
func (u *usage) least(elapsed, stalled time.Duration) time.Duration {
	ran := (u.total.ran + u.reaped) / crowdSlowdown
	return max(elapsed-u.total.waited-stalled-ran*(crowdSlowdown-1), ran/time.Duration(runtime.NumCPU()))
}

// explains reports whether a crowd could be why the program went over the limit. The waits of short-lived processes
// go unseen, so a program that computes in those gets the benefit of the doubt.
func (u *usage) explains(limit, elapsed, stalled time.Duration) bool {
	return u.least(elapsed, stalled) <= limit || u.reaped > limit/patience
}

// outOfTime looks at the program, and reports whether to stop it for its time.
func (u *usage) outOfTime(c Command, elapsed, stalled time.Duration) bool {
	limit := c.Limits.Time
	if u.processes == nil || elapsed-u.counted >= countEvery || limit > 0 && u.own(elapsed, stalled) > limit-tick {
		u.count()
		u.counted = elapsed
	}
	u.weigh()
	own := u.own(elapsed, stalled)
	switch {
	case c.Limits.CPU > 0 && u.total.ran+u.reaped > c.Limits.CPU:
		u.stoppedAt = elapsed
	case limit == 0:
	case elapsed-stalled > patience*limit+time.Second:
		u.stoppedAt = elapsed
	case own > limit && (c.Crowded == nil || !c.Crowded() || u.least(elapsed, stalled) > limit+tick):
		u.stoppedAt = own
	}
	return u.stoppedAt > 0
}
