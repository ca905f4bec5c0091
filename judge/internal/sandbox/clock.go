package sandbox

import (
	"runtime"
	"syscall"
	"time"
)

// This file tells a program's own time from the time for which others held it up. Throughout,
// elapsed is the time since the program started, and stalled is the part of that for which the
// judge left its output pipe full.

const (
	// tick is how often a running program's time and memory are checked.
	tick = 10 * time.Millisecond
	// scanEvery is how often all its processes and threads are read, which takes a file for each.
	scanEvery = 5 * tick
	// crowdSlowdown is how many times slower other work may make a program that has a CPU, through
	// shared cores and caches.
	crowdSlowdown = 2
	// maxSlowdown times its limit is when a program is stopped on a machine too busy to run it.
	maxSlowdown = 20
)

// ownTime is the time that the program is charged. It leaves out how long the busiest thread waited
// for a CPU, except for the part that the program's other threads could have caused.
func (u *usage) ownTime(elapsed, stalled time.Duration) time.Duration {
	otherThreads := u.cpuTime() - u.busiest.ran
	heldUp := max(0, u.busiest.waited-otherThreads) + stalled
	return min(elapsed, max(elapsed-heldUp, u.busiest.ran, time.Microsecond))
}

// shortestAlone is the shortest time that the program could have taken with no other work about.
func (u *usage) shortestAlone(elapsed, stalled time.Duration) time.Duration {
	cpuAlone := u.cpuTime() / crowdSlowdown
	heldUp := u.total.waited + stalled + cpuAlone*(crowdSlowdown-1)
	return max(elapsed-heldUp, cpuAlone/time.Duration(runtime.NumCPU()))
}

// mightFitAlone reports whether other work could be why the program went over the limit. The waits
// of short-lived processes go unseen, so a program that computes in those is believed.
func (u *usage) mightFitAlone(limit, elapsed, stalled time.Duration) bool {
	return u.shortestAlone(elapsed, stalled) <= limit || u.unseenCPU > limit/maxSlowdown
}

// overLimit measures the running program, and reports whether to stop it for its time or memory.
func (u *usage) overLimit(c Command, elapsed, stalled time.Duration) bool {
	limit := c.Limits.Time
	nearLimit := limit > 0 && u.ownTime(elapsed, stalled) > limit-tick
	if u.scannedAt == 0 || elapsed-u.scannedAt >= scanEvery || nearLimit {
		u.scan()
		u.scannedAt = elapsed
	}
	u.readMemory()
	ownTime := u.ownTime(elapsed, stalled)
	switch {
	case c.Limits.CPU > 0 && u.cpuTime() > c.Limits.CPU:
		u.stoppedAt = elapsed
	case limit == 0:
	case elapsed-stalled > maxSlowdown*limit+time.Second:
		u.stoppedAt = elapsed
	case ownTime > limit && (!c.crowded() || u.shortestAlone(elapsed, stalled) > limit+tick):
		u.stoppedAt = ownTime
	}
	return u.stoppedAt > 0 || c.Limits.exceeded(0, u.peak, 0) != ""
}

// A finishedRun is what a box knows of a run once it is over.
type finishedRun struct {
	status           syscall.WaitStatus
	elapsed, stalled time.Duration
	peak, output     int64 // bytes
}

// outcome joins what is known after a run to what was measured while it ran.
func (u *usage) outcome(limits Limits, run finishedRun) Outcome {
	outcome := Outcome{Time: u.ownTime(run.elapsed, run.stalled), Memory: max(run.peak, u.peak)}
	outcome.ExitCode, outcome.Signal = Ending(run.status)
	outcome.Exceeded = limits.exceeded(outcome.Time, outcome.Memory, run.output)
	if u.stoppedAt > 0 && run.status.Signaled() {
		outcome.Time = max(outcome.Time, u.stoppedAt)
		outcome.Exceeded = Time
	}
	return outcome
}
