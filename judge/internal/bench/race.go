package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"example.com/paizajudge/judge/internal/sandbox"
)

// A contender is one way to do a piece of work.
type contender struct {
	name   string
	args   []string
	env    []string
	stdin  string       // a file
	status int          // the exit status that shows that it did the work
	before func() error // run before each timing, outside it
	most   float64      // the target, as a multiple of the first contender's time; 0 for none
	slow   bool         // three runs are enough
	weigh  bool         // show its peak memory too
}

// race times the contenders in dir, and prints each as a multiple of the first. One whose program is not installed is
// named and left out.
func race(ctx context.Context, title, dir string, rounds int, contenders ...contender) error {
	fmt.Printf("\n%s\n", title)
	times := make([][]time.Duration, len(contenders))
	for round := -1; round < rounds; round++ { // round -1 warms the caches
		for i, c := range contenders {
			if !c.installed() || c.slow && (round < 0 || round >= 3) {
				continue
			}
			took, err := c.time(ctx, dir)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			if round >= 0 {
				times[i] = append(times[i], took)
			}
		}
	}
	for i, c := range contenders {
		if len(times[i]) == 0 || len(times[0]) == 0 {
			fmt.Printf("  %-34s not measured: a program that it needs is not on PATH\n", c.name)
			continue
		}
		ratio := float64(median(times[i])) / float64(median(times[0]))
		fmt.Printf("  %-34s %9.1f ms %7.3f", c.name, median(times[i]).Seconds()*1000, ratio)
		if c.most > 0 {
			fmt.Printf("  target %-4g %s", c.most, map[bool]string{true: "met", false: "MISSED"}[ratio <= c.most])
		}
		if c.weigh {
			peak, err := c.peak(ctx, dir)
			if err != nil {
				return err
			}
			fmt.Printf("  peak %.1f MB", float64(peak)/(1<<20))
		}
		fmt.Println()
	}
	return nil
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (c contender) installed() bool {
	_, err := exec.LookPath(c.args[0])
	return err == nil
}

func (c contender) time(ctx context.Context, dir string) (time.Duration, error) {
	if c.before != nil {
		if err := c.before(); err != nil {
			return 0, err
		}
	}
	stdin, err := os.Open(cmp.Or(c.stdin, os.DevNull))
	if err != nil {
		return 0, err
	}
	defer stdin.Close()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, append(os.Environ(), c.env...), stdin, &complaints
	began := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != c.status {
		return 0, fmt.Errorf("%v: wanted exit status %d, got %v\n%.2000s", c.args, c.status, cmd.ProcessState, cmp.Or(complaints.String(), fmt.Sprint(err)))
	}
	return time.Since(began), nil
}

// peak is the resident peak of one more run. A box measures it, as this process's own size would count in its child's.
func (c contender) peak(ctx context.Context, dir string) (int64, error) {
	box, err := sandbox.Start(sandbox.Config{})
	if err != nil {
		return 0, err
	}
	defer box.Close()
	stdin, err := os.Open(cmp.Or(c.stdin, os.DevNull))
	if err != nil {
		return 0, err
	}
	defer stdin.Close()
	outcome, err := box.Run(ctx, sandbox.Command{Args: c.args, Env: append(c.env, os.Environ()...), Dir: dir, Stdin: stdin})
	return outcome.Memory, err
}

//go:embed programs
var programs embed.FS

// unpack writes one of the bench's programs into dir.
func unpack(dir, name string) error {
	text, err := programs.ReadFile("programs/" + name)
	return cmp.Or(err, os.WriteFile(filepath.Join(dir, name), text, 0o644))
}

// compile writes each NAME.c into dir, and builds NAME as the judge would.
func compile(ctx context.Context, dir string, names ...string) error {
	for _, name := range names {
		if err := unpack(dir, name+".c"); err != nil {
			return err
		}
		if _, err := (contender{args: []string{"gcc", "-O2", "-static", "-pthread", "-o", name, name + ".c"}}).time(ctx, dir); err != nil {
			return err
		}
	}
	return nil
}
