//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/sandbox/spawner"
)

// This file is the helper: a second run of this binary that prepares a box, forks the spawner,
// prints its pid and exits. Its errors go to its stderr, so they never look like a program's.

// helperName, as the name of the process, selects the helper. It is entered from init, so that a
// test binary can be the helper too.
const helperName = "judge-sandbox"

func init() {
	if len(os.Args) < 2 || os.Args[0] != helperName {
		return
	}
	pid, err := forkSpawner(configOf(os.Args))
	if err != nil {
		fmt.Fprint(os.Stderr, err)
		syscall.Exit(1)
	}
	fmt.Print(pid)
	syscall.Exit(0)
}

// pathLists maps the letter that marks a path on the helper's command line to the path's list.
func (c *Config) pathLists() map[string]*[]string {
	return map[string]*[]string{"r": &c.ReadOnly, "w": &c.Writable, "h": &c.Hidden}
}

// helperArgs is the helper's command line. Paths go as they are, since they need not be UTF-8.
func (c Config) helperArgs() []string {
	args := []string{helperName, fmt.Sprint(c.Isolate, c.Scratch)}
	for mark, paths := range c.pathLists() {
		for _, path := range *paths {
			args = append(args, mark+path)
		}
	}
	return args
}

func configOf(args []string) (c Config) {
	_, _ = fmt.Sscan(args[1], &c.Isolate, &c.Scratch)
	for _, arg := range args[2:] {
		paths := c.pathLists()[arg[:1]]
		*paths = append(*paths, arg[1:])
	}
	return c
}

func forkSpawner(config Config) (pid int, err error) {
	runtime.LockOSThread()
	if err := closeOnExec(); err != nil {
		return 0, err
	}
	s, err := spawner.New()
	if err != nil {
		return 0, err
	}
	// The judge reads stdout and stderr to their end, so the spawner must not hold them.
	s.AddCall(unix.SYS_DUP3, 0, 1)
	s.AddCall(unix.SYS_DUP3, 0, 2)
	s.AddCall(unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1)
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return 0, err
	}
	if config.Isolate {
		if err := isolate(config, s); err != nil {
			return 0, err
		}
	}
	return s.Fork()
}
