// Package testkit holds what the tests of every package need: real tools, files on disk and the built judge.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"golang.org/x/text/encoding/japanese"
)

// Missing ends a test that lacks something: it skips on a user's machine, and fails in CI.
func Missing(t testing.TB, what any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("missing in CI: %v", what)
	}
	t.Skipf("skipped, as this machine lacks: %v", what)
}

// Must returns the value of a call that the test expects to succeed, and panics if it did not.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Tool returns the path of a program that the test needs.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Tree writes files, keyed by slash-separated names, into a new temporary folder and returns it.
func Tree(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	Write(t, dir, files)
	return dir
}

// Write writes files, keyed by slash-separated names, under dir.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// Root is the top folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Main is a package's TestMain. It keeps the tests away from the user's history, settings and language, and gives
// all packages one build cache, under bin/, so that each toolchain is warmed once.
func Main(m *testing.M) {
	home, err := os.MkdirTemp("", "judge-test-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for name, value := range map[string]string{
		"JUDGE_HOME": home, "JUDGE_CACHE": filepath.Join(Root(), "bin", "test", "cache"), "JUDGE_LOCALE": "en",
		"JUDGE_SEED": "", "JUDGE_DATABASE": "", "JUDGE_TOKEN": "",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	// One path for each test binary: packages run side by side, and go build skips a link that is up to date.
	path := filepath.Join(Root(), "bin", "test", filepath.Base(os.Args[0])+".d", "judge")
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./cmd/judge")
	cmd.Dir, cmd.Env, cmd.Stderr = Root(), buildEnv, os.Stderr
	return path, cmd.Run()
})

// buildEnv is the environment before any test has changed it.
var buildEnv = append(os.Environ(), "CGO_ENABLED=0")

// Judge returns the path of the judge, built from this checkout.
func Judge(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatalf("building the judge: %v", err)
	}
	return path
}

// ShiftJIS is a text as Japanese Windows saves it.
func ShiftJIS(t testing.TB, text string) string {
	t.Helper()
	encoded, err := japanese.ShiftJIS.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}
