//go:build amd64 || arm64

package sandbox

import (
	"context"
	"errors"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/phrase"
)

// tick is how often a running program's time and memory are looked at. A shorter run is never looked at: the kernel's
// own figures, taken at its end, are exact.
const tick = 10 * time.Millisecond

// Run runs one command. When it returns, every process that the command started is gone. A run that is cancelled
// returns the context's error, with the facts so far.
func (b *Box) Run(ctx context.Context, c Command) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	var stdin int
	var err error
	if pipe := asPipe(c.Stdin); pipe != nil {
		stdin, err = share(pipe)
	} else if stdin, err = inputFile(c.Stdin, b.buffer); err == nil {
		defer unix.Close(stdin)
	}
	if err == nil && c.Dir == "" {
		if c.Dir = workFolder; !b.config.Isolate {
			c.Dir, err = b.folder.empty()
		}
	}
	if err != nil {
		return Outcome{}, phrase.Error("sandbox:start", c.Args[0], err)
	}
	used := b.used
	outcome, err := b.run(ctx, c, stdin)
	if used && errors.Is(err, unix.EACCES) { // the last program may have locked its own working folder
		return b.run(ctx, c, stdin)
	}
	return outcome, err
}

func (b *Box) run(ctx context.Context, c Command, stdin int) (Outcome, error) {
	if b.spawner.Load() == 0 {
		if err := b.startSpawner(); err != nil {
			return Outcome{}, err
		}
	}
	b.used = true
	stdout, outErr := b.streams[0].attach(c.Stdout)
	stderr, errErr := b.streams[1].attach(c.Stderr)
	if c.Stdout != nil && c.Stdout == c.Stderr {
		stderr = stdout
	}
	var r reply
	var outcome Outcome
	err := errors.Join(outErr, errErr)
	if err == nil {
		err = b.send(c, [3]int{stdin, stdout, stderr})
	}
	if err == nil {
		if c.Started != nil {
			c.Started()
		}
		outcome, err = b.watch(ctx, c, &r)
	}
	if err == nil && r.errno != 0 {
		err = phrase.Error("sandbox:start", c.Args[0], syscall.Errno(r.errno))
	}
	if err != nil || r.free != b.greeting.free { // a new spawner comes with new scratch space
		b.stopSpawner()
	}
	return outcome, err
}

// watch carries the program's output and holds it to its limits, until the spawner replies.
func (b *Box) watch(ctx context.Context, c Command, r *reply) (Outcome, error) {
	stdout, stderr := &b.streams[0], &b.streams[1]
	waits := []unix.PollFd{
		{Fd: int32(stdout.read), Events: unix.POLLIN},
		{Fd: int32(stderr.read), Events: unix.POLLIN},
		{Fd: int32(b.socket), Events: unix.POLLIN},
	}
	use := usage{spawner: int(b.spawner.Load())}
	began, look, stopped := time.Now(), tick, false
	for waits[2].Revents == 0 {
		before := time.Now()
		if _, err := unix.Poll(waits, int(tick/time.Millisecond)); err != nil && !errors.Is(err, unix.EINTR) {
			return Outcome{}, phrase.Error("sandbox:start", c.Args[0], err)
		}
		waited := min(time.Since(before), tick) // any more, and the judge was suspended or had no CPU
		for i := range b.streams {
			if s := &b.streams[i]; waits[i].Revents == 0 {
				s.attended = time.Now()
			} else {
				s.attended = s.attended.Add(waited)
				s.pump(b.buffer)
			}
		}
		if stopped || waits[2].Revents != 0 {
			continue
		}
		if elapsed := time.Since(began); elapsed >= look {
			look = elapsed + tick
			stopped = ctx.Err() != nil || use.outOfTime(c, elapsed, stdout.attend()+stderr.attend())
		}
		if stopped = stopped || c.Limits.exceeded(0, use.peak, stdout.count) != ""; stopped {
			_ = unix.Send(b.socket, []byte{0}, unix.MSG_NOSIGNAL)
			_ = unix.Kill(use.spawner, unix.SIGCONT) // a program that is not isolated can stop its parent
		}
	}
	if err := b.receive(bytesOf(r)); err != nil {
		return Outcome{}, err
	}
	elapsed, stalled := time.Duration(r.elapsed), stdout.stalled+stderr.stalled
	for i := range b.streams {
		b.streams[i].drain(b.buffer)
	}
	outcome := Outcome{Time: use.own(elapsed, stalled), Memory: max(r.peak<<10, use.peak)}
	outcome.ExitCode, outcome.Signal = Ending(r.status)
	outcome.Exceeded = c.Limits.exceeded(outcome.Time, outcome.Memory, stdout.count)
	if use.stoppedAt > 0 && r.status.Signaled() {
		outcome.Time, outcome.Exceeded = max(outcome.Time, use.stoppedAt), Time
	}
	outcome.Doubtful = outcome.Exceeded == Time && c.Crowded != nil && c.Crowded() && use.explains(c.Limits.Time, elapsed, stalled)
	return outcome, ctx.Err()
}
