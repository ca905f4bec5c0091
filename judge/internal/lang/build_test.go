//go:build unix

package lang_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/testkit"
)

// settings gives a test its own languages.toml.
func settings(t *testing.T, toml string) {
	t.Helper()
	t.Setenv("JUDGE_HOME", testkit.Tree(t, tree{"languages.toml": toml}))
}

// script returns a source whose build is to run it, so that a test can play the compiler. Its program prints the
// file called made.
func script(t *testing.T, code string, keys ...string) lang.Source {
	t.Helper()
	settings(t, `[[language]]
		id = "script"
		extensions = [".script"]
		build = [["sh", "{source}"]]
		run = ["cat", "{dir}/made"]
		`+strings.Join(keys, "\n"))
	src, err := lang.FromText("a.script", []byte(code), "")
	if err != nil {
		t.Fatal(err)
	}
	return src
}

// program writes a shell script that can be run.
func program(t *testing.T, path, code string) {
	t.Helper()
	testkit.Write(t, filepath.Dir(path), tree{filepath.Base(path): "#!/bin/sh\n" + code + "\n"})
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
}

func firstOnPath(t *testing.T, dir string) { t.Setenv("PATH", dir+":"+os.Getenv("PATH")) }

func TestWarningsAreKeptAndAreNoError(t *testing.T) {
	src := text(t, "a.c", "#warning mind this\nint main() {}")
	for range 2 { // built, then cached
		if log := built(t, src, isolated).Log; !strings.Contains(log, "a.c:1:2: warning") {
			t.Errorf("the log is %q", log)
		}
	}
	for name, code := range map[string]string{"a.pl": "1;", "a.php": "<?php", "a.rb": "1"} {
		if log := built(t, text(t, name, code), isolated).Log; log != "" {
			t.Errorf("%s: the log is %q", name, log)
		}
	}
}

func TestMegabytesOfErrorsAreCutToTheirStart(t *testing.T) {
	failure := refused(t, text(t, "a.c", strings.Repeat("#error "+strings.Repeat("あ", 300)+"\n", 1000)), isolated)
	if !strings.HasPrefix(failure.Log, "a.c:1:2: error") || len(failure.Log) > 65<<10 || !failure.Cause.IsZero() {
		t.Errorf("got %d bytes, starting %.40q; cause %v", len(failure.Log), failure.Log, failure.Cause)
	}
}

func TestBuildLimits(t *testing.T) {
	for _, c := range []struct{ name, code, limit, want string }{
		{"a compiler that never ends", "while :; do :; done", "build_seconds = 0.2", "lang:build-time(0.2)"},
		{"a compiler that waits for ever", "sleep 1000", "build_seconds = 0.2", "lang:build-time(0.2)"},
		{"a compiler that prints for ever", "yes", "", "lang:build-log(32)"},
		{"a compiler that eats memory", "tail /dev/zero", "build_mb = 32", "lang:build-memory(32)"},
		{"a compiler that fills its folder", "truncate -s 200M a b; sleep 1000", "", "lang:build-size(256)"},
		{"a compiler that falsely says the disk is full", "echo No space left on device; exit 1", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := refused(t, script(t, c.code, c.limit), isolated).Cause.String(); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnInterruptedBuildIsNoCompileError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lang.Build(ctx, script(t, "sleep 1000"), direct); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnIsolatedBuildSeesOnlyItsSource(t *testing.T) {
	dir := testkit.Tree(t, tree{"secret.h": "int main() {}", "in/up.c": `#include "../secret.h"`})
	for name, src := range map[string]lang.Source{
		"a header above it":     open(t, filepath.Join(dir, "in/up.c")),
		"a header by full path": text(t, "a.c", fmt.Sprintf("#include %q", filepath.Join(dir, "secret.h"))),
	} {
		t.Run(name, func(t *testing.T) {
			built(t, src, direct) // and so the cache must not serve this one next
			if log := refused(t, src, isolated).Log; !strings.Contains(log, "secret.h: No such file") {
				t.Errorf("the log is %q", log)
			}
		})
	}
	t.Run("no other build, and none of the environment", func(t *testing.T) {
		t.Setenv("SECRET", "1")
		a := built(t, script(t, "echo $SECRET $(ls ../.. | wc -l) > made; touch ../planted ../../planted; :"), isolated)
		a.prints("1\n")
		for _, name := range []string{"../planted", "../../planted"} {
			if _, err := os.Stat(filepath.Join(a.Dir, name)); err == nil {
				t.Errorf("it wrote %s in the cache", name)
			}
		}
	})
}

func TestLinksThatABuildLeavesAreNotFollowed(t *testing.T) {
	secret := filepath.Join(testkit.Tree(t, tree{"secret": "x"}), "secret")
	if err := os.Chmod(secret, 0o600); err != nil {
		t.Fatal(err)
	}
	a := built(t, script(t, fmt.Sprintf("ln -s %q made; ln -s %[1]q .judge/a.d; mkfifo .judge/b.d", secret)), isolated)
	if _, err := os.Lstat(filepath.Join(a.Dir, "made")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the link is still there: %v", err)
	}
	if info, err := os.Stat(secret); err != nil || info.Mode() != 0o600 {
		t.Errorf("the file behind it was changed: %v, %v", info.Mode(), err)
	}
}

func TestEveryoneCanReadAProgramWhateverTheUmask(t *testing.T) {
	t.Setenv("JUDGE_CACHE", t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	for _, options := range []lang.BuildOptions{isolated, direct} {
		a := built(t, text(t, "a.go", "package main\nfunc main() {}"), options)
		a.prints("")
		if err := filepath.Walk(a.Dir, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode()&0o044 != 0o044 {
				t.Errorf("%s is %v", path, info.Mode())
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAProgramRunsWithNoMemoryLimit(t *testing.T) {
	for _, id := range []string{"java", "javascript", "ruby"} {
		name, starter := installed(t, id).Starter(false)
		a := built(t, text(t, name, string(starter)), isolated)
		a.memory = 0
		if got := a.output("a\n"); got != "a\n" {
			t.Errorf("%s printed %q", id, got)
		}
	}
}
