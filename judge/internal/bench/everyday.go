package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"example.com/paizajudge/judge/internal/builtin"
)

// This file measures what a person waits for between saves. It runs in the checkout, where make bench starts it.

func unchanged(ctx context.Context, judge, dir string) error {
	// The floor has no seeds, so it runs umpire's first case as many times as the three problems have cases.
	inputs, _ := fs.Glob(builtin.FS(), "cases/*/*.in")
	input, _ := fs.ReadFile(builtin.FS(), "cases/umpire/sample-1.in")
	expected, _ := fs.ReadFile(builtin.FS(), "cases/umpire/sample-1.out")
	same := func(int) (_, _ []byte) { return input, expected }
	if err := cmp.Or(compile(ctx, dir, "floor"), writeCases(dir+"/same", len(inputs), same)); err != nil {
		return err
	}
	bare := floor(dir, dir+"/umpire", dir+"/same", len(inputs), runtime.NumCPU())
	bare.name = fmt.Sprintf("floor, for %d Go processes", len(inputs))
	build := []string{"./solutions/umpire", "./solutions/ninja", "./solutions/damage"}
	return race(ctx, "The three problems, nothing changed", ".", 3**runs,
		contender{name: "go build -o DIR, up to date", args: append([]string{"go", "build", "-o", dir}, build...)},
		contender{name: "judge test", args: []string{judge, "test", "umpire", "ninja", "damage"}, most: 1},
		bare,
		contender{name: "go build, with no -o", args: append([]string{"go", "build"}, build...), slow: true},
	)
}

func editCPP(ctx context.Context, judge, dir string) error {
	edit := func() error {
		text, err := programs.ReadFile("programs/sum.cpp")
		return cmp.Or(err, os.WriteFile(filepath.Join(dir, "sum.cpp"), fmt.Appendf(text, "long edited = %d;\n", time.Now().UnixNano()), 0o644))
	}
	plain := contender{name: "g++ -O2 and a run", args: []string{"sh", "-c", "g++ -O2 sum.cpp && ./a.out <one/1.in"}, before: edit}
	ours := contender{name: "judge test", args: []string{judge, "test", "-d", "one", "--solution", "sum.cpp"}, before: edit, most: 0.45}
	if err := writeSums(dir+"/one", 1); err != nil {
		return err
	}
	first, err := ours.time(ctx, dir)
	if err != nil {
		return err
	}
	for range 15 { // until the header is precompiled, which shows as a much quicker build
		time.Sleep(2 * time.Second)
		if took, err := ours.time(ctx, dir); err != nil || took < first*6/10 {
			break
		}
	}
	err = race(ctx, "An edit to an answer that includes <bits/stdc++.h>", dir, *runs, plain, ours)
	fmt.Printf("  %-34s %9.1f ms\n", "judge test, on an empty cache", first.Seconds()*1000)
	return err
}

func startUp(ctx context.Context, judge, dir string) error {
	if err := os.WriteFile(dir+"/empty.go", []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return err
	}
	if _, err := (contender{args: []string{"go", "build", "-ldflags=-s -w", "empty.go"}}).time(ctx, dir); err != nil {
		return err
	}
	return race(ctx, "Start-up", dir, 30**runs,
		contender{name: "an empty Go program", args: []string{dir + "/empty"}},
		contender{name: "judge version", args: []string{judge, "version"}, most: 5},
	)
}

func longBattle(ctx context.Context, _, dir string) error {
	if _, err := (contender{args: []string{"go", "build", "-o", dir, "./solutions/damage"}}).time(ctx, "."); err != nil {
		return err
	}
	long, short, seed := dir+"/long", dir+"/short", []string{"JUDGE_SEED=1"}
	if err := cmp.Or(os.WriteFile(long, []byte("attacks 10000000\n"), 0o644), os.WriteFile(short, []byte("attacks 100\n"), 0o644)); err != nil {
		return err
	}
	python := []string{"python3", "-E", "solutions/damage/testdata/AC-plain.py"} // -E: the user's settings may unbuffer it
	return race(ctx, "damage, with 10,000,000 attacks", ".", *runs,
		contender{name: "the Python answer", args: python, stdin: long, slow: true},
		contender{name: "the solution", args: []string{dir + "/damage"}, stdin: long, env: seed, most: 0.05, weigh: true},
		contender{name: "the solution, with 100 attacks", args: []string{dir + "/damage"}, stdin: short, env: seed, weigh: true},
	)
}
