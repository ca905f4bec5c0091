package main

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

// withPostgres runs use with the private PostgreSQL that the tests have, and then removes it.
func withPostgres(use func(database string) error) error {
	t := &outsideTest{}
	var running sync.WaitGroup // Fatalf ends its goroutine, as in a test
	running.Go(func() { t.err = use(testkit.StartPostgres(t).URL) })
	running.Wait()
	for _, cleanup := range t.cleanups {
		cleanup()
	}
	return t.err
}

// outsideTest is as much of a test as testkit needs.
type outsideTest struct {
	testing.TB
	err      error
	cleanups []func()
}

func (t *outsideTest) Helper()          {}
func (t *outsideTest) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }

func (t *outsideTest) Errorf(format string, args ...any) {
	t.err = errors.Join(t.err, fmt.Errorf(format, args...))
}

func (t *outsideTest) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	runtime.Goexit()
}

func (t *outsideTest) Fatal(args ...any)                { t.Fatalf("%s", fmt.Sprint(args...)) }
func (t *outsideTest) Skipf(format string, args ...any) { t.Fatalf(format, args...) }
