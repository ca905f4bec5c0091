// Command bench measures the judge against the bare processes, and against other ways to do its job. Contenders run
// in turn, several times, as whole processes; it prints medians and ratios. Run it with make bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
)

// A section is one table of figures. It gets the judge's path, and a new folder that holds a copy of programs/.
type section struct {
	name string
	run  func(ctx context.Context, judge, dir string) error
}

var sections = []section{
	{"cases", manyCases},
	{"output", bigOutput},
	{"unchanged", unchanged},
	{"cpp", editCPP},
	{"start", startUp},
	{"damage", longBattle},
	{"load", load},
}

var runs = flag.Int("runs", 7, "times to run each contender")

func main() {
	judge := flag.String("judge", "bin/judge", "the judge to measure")
	flag.Parse()
	if err := bench(*judge, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(judge string, only []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	if slices.ContainsFunc(only, func(name string) bool { return !slices.Contains(names, name) }) || *runs < 1 {
		return fmt.Errorf("-runs is at least 1, and the sections are %v", names)
	}
	judge, err := filepath.Abs(judge)
	if err != nil {
		return err
	}
	top, err := os.MkdirTemp("", "judge-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(top)
	err = errors.Join(
		os.Chmod(top, 0o755), os.Setenv("JUDGE_LOCALE", "en"), os.Unsetenv("JUDGE_DATABASE"),
		os.Setenv("JUDGE_HOME", filepath.Join(top, "home")), os.Setenv("JUDGE_CACHE", filepath.Join(top, "cache")),
	)
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d CPUs; medians of %d runs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *runs)
	for _, s := range sections {
		if len(only) > 0 && !slices.Contains(only, s.name) {
			continue
		}
		dir := filepath.Join(top, s.name)
		sources, _ := fs.Sub(programs, "programs")
		if err := os.CopyFS(dir, sources); err != nil {
			return err
		}
		if err := errors.Join(s.run(ctx, judge, dir), os.RemoveAll(dir)); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}
