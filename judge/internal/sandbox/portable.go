//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
)

// A Box runs commands one after another. On this system it cannot isolate them, and learns their memory only when
// they end.
type Box struct {
	folder folder
}

// Probe returns why this machine cannot isolate programs.
func Probe() error { return phrase.Error("sandbox:system", runtime.GOOS+"/"+runtime.GOARCH) }

// Start makes a box. Close it when done.
func Start(config Config) (*Box, error) {
	if config.Isolate {
		return nil, Probe()
	}
	return &Box{}, nil
}

// Warm has nothing to do, as a box here costs nothing to start.
func Warm() {}

// Close removes the working folder.
func (b *Box) Close() error { return b.folder.remove() }

// Starved would report whether the running program waits for input. This system does not say.
func (*Box) Starved(*os.File) bool { return false }

// Run runs one command, and then kills what it left behind.
func (b *Box) Run(ctx context.Context, c Command) (outcome Outcome, err error) {
	if c.Dir == "" {
		if c.Dir, err = b.folder.empty(); err != nil {
			return outcome, phrase.Error("sandbox:start", c.Args[0], err)
		}
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout := &counter{sink: c.Stdout, limit: c.Limits.Output, stop: stop}
	cmd := exec.CommandContext(running, c.Args[0], c.Args[1:]...)
	cmd.Env, cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = append([]string{}, c.Env...), c.Dir, c.Stdin, stdout, c.Stderr
	if pipe := asPipe(c.Stdout); pipe != nil {
		cmd.Stdout = pipe
	}
	if c.Stdout != nil && c.Stdout == c.Stderr {
		cmd.Stderr = cmd.Stdout
	}
	const strays = 200 * time.Millisecond // how long a child that holds stdout is waited for
	cmd.WaitDelay = strays
	killAll, err := startGroup(cmd)
	if err != nil {
		return outcome, phrase.Error("sandbox:start", c.Args[0], err)
	}
	began := time.Now()
	if c.Started != nil {
		c.Started()
	}
	if c.Limits.Time > 0 {
		defer time.AfterFunc(c.Limits.Time+time.Millisecond, stop).Stop()
	}
	err = cmd.Wait()
	outcome.Time = time.Since(began)
	if errors.Is(err, exec.ErrWaitDelay) {
		outcome.Time -= strays
	}
	outcome.Memory = killAll()
	outcome.ExitCode, outcome.Signal = Ending(cmd.ProcessState.Sys().(syscall.WaitStatus))
	outcome.Exceeded = c.Limits.exceeded(outcome.Time, outcome.Memory, stdout.count)
	outcome.Doubtful = outcome.Exceeded == Time && c.Crowded != nil && c.Crowded()
	return outcome, ctx.Err()
}

// killTree kills a process. This system does not list those below it.
func killTree(root *os.Process) error { return root.Kill() }

// A counter passes output on, and stops the program that writes too much.
type counter struct {
	sink         io.Writer
	count, limit int64
	stop         func()
}

func (c *counter) Write(data []byte) (int, error) {
	if c.count += int64(len(data)); c.limit > 0 && c.count > c.limit {
		c.stop()
	}
	if c.sink != nil {
		_, _ = c.sink.Write(data)
	}
	return len(data), nil
}
