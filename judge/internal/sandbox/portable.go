package sandbox

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// A portableBox starts programs with os/exec, and cannot isolate them. It is the only kind on macOS
// and Windows, and serves on Linux where the spawner cannot start.
type portableBox struct {
	folder folder
	pid    atomic.Int64 // of the running program; 0 when there is none
}

func (b *portableBox) Close() error { return b.folder.remove() }

func (b *portableBox) Starved(stdin *os.File) bool { return starved(b.processes(), stdin) }

// processes lists those of the running program.
func (b *portableBox) processes() []process {
	if pid := int(b.pid.Load()); pid != 0 {
		return processTree(pid)
	}
	return nil
}

func (b *portableBox) Run(ctx context.Context, c Command) (outcome Outcome, err error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if c.Dir == "" {
		if c.Dir, err = b.folder.empty(); err != nil {
			return Outcome{}, c.startError(err)
		}
	}
	if c.Stdin != nil && asPipe(c.Stdin) == nil {
		input, err := temporaryCopy(c.Stdin)
		if err != nil {
			return Outcome{}, c.startError(err)
		}
		defer removeFile(input)
		c.Stdin = input
	}
	if outcome, err = b.run(ctx, c); err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // the message names the program already
		}
		return Outcome{}, c.startError(err)
	}
	return outcome, ctx.Err()
}

// run returns an error only if the program did not start.
func (b *portableBox) run(ctx context.Context, c Command) (Outcome, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var mu sync.Mutex
	stdout := &relay{output: output{sink: c.Stdout}, mu: &mu, limit: c.Limits.Output, stop: stop}
	stderr := &relay{output: output{sink: c.Stderr}, mu: &mu}
	cmd := &exec.Cmd{Path: c.Args[0], Args: c.Args, Env: c.environment(), Dir: c.Dir, Stdin: c.Stdin}
	var err error
	if cmd.Stdout, err = stdout.open(); err != nil {
		return Outcome{}, err
	}
	defer stdout.close()
	if c.oneStream() {
		cmd.Stderr = cmd.Stdout
	} else if cmd.Stderr, err = stderr.open(); err != nil {
		return Outcome{}, err
	}
	defer stderr.close()

	runtime.LockOSThread() // so that the thread lasts as long as the program; see dieWithJudge
	defer runtime.UnlockOSThread()
	endGroup, err := startGroup(cmd, c.Limits.Memory)
	if err != nil {
		return Outcome{}, err
	}
	b.pid.Store(int64(cmd.Process.Pid))
	use := usage{list: b.processes}
	stalled := func() time.Duration {
		mu.Lock()
		defer mu.Unlock()
		return stdout.stalled + stderr.stalled
	}
	elapsed, judgeWasAway := watchProcess(ctx, c, cmd, &use, stalled)
	b.pid.Store(0)

	run := finishedRun{status: cmd.ProcessState.Sys().(syscall.WaitStatus), elapsed: elapsed}
	run.peak = ownPeak(endGroup())
	run.stalled = stalled()
	stdout.close()
	stderr.close()
	run.output = stdout.count
	outcome := use.outcome(c.Limits, run)
	// The judge times this run itself, so whatever held the judge up may be in the figure.
	outcome.Doubtful = outcome.Exceeded == Time && (c.crowded() || judgeWasAway)
	return outcome, nil
}

// watchProcess holds a started program to its limits until its first process ends. It also reports
// whether the judge was away for long meanwhile, as when it is suspended.
func watchProcess(
	ctx context.Context, c Command, cmd *exec.Cmd, use *usage, stalled func() time.Duration,
) (elapsed time.Duration, judgeWasAway bool) {
	began := time.Now()
	ended := make(chan time.Duration, 1)
	go func() {
		_ = cmd.Wait() // the status is in cmd.ProcessState
		ended <- time.Since(began)
	}()
	if c.Started != nil {
		c.Started()
	}
	var checkedAt, pausedAt time.Duration
	for running := true; running; {
		select {
		case elapsed = <-ended:
			running = false
		case <-time.After(tick):
			elapsed = time.Since(began)
		case <-ctx.Done():
			_ = killTree(cmd.Process)
			return <-ended, judgeWasAway
		}
		judgeWasAway = judgeWasAway || elapsed-checkedAt > 20*tick
		checkedAt = elapsed
		if running && !hasProc() && elapsed-pausedAt >= scanEvery {
			pausedAt = elapsed
			cpu, peak := measureByPausing(cmd.Process)
			use.unseenCPU = max(use.unseenCPU, cpu)
			use.peak = max(use.peak, ownPeak(peak))
		}
		if running && use.overLimit(c, elapsed, stalled()) {
			_ = killTree(cmd.Process)
			return <-ended, judgeWasAway
		}
	}
	return elapsed, judgeWasAway
}

// ownPeak is the peak that the kernel reports for a child, or 0 if that may be the judge's own.
func ownPeak(reported int64) int64 {
	if reported <= inheritedPeak() {
		return 0
	}
	return reported
}

// temporaryCopy copies a program's input to a file, which the program can seek and map.
func temporaryCopy(input io.Reader) (*os.File, error) {
	file, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return nil, err
	}
	if _, err = io.Copy(file, input); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		removeFile(file)
	}
	return file, err
}

func removeFile(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}
