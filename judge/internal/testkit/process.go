package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// AwaitDescendant waits until a process with exactly these arguments runs under parent, and returns it. A test can
// hold an answer in a long sleep, even in the sandbox, and let it go on by killing the sleep. It needs Linux's /proc.
func AwaitDescendant(t testing.TB, parent *os.Process, args ...string) *os.Process {
	t.Helper()
	var pid int
	Await(t, strings.Join(args, " ")+" to start", func() bool {
		pid = findDescendant(parent.Pid, strings.Join(args, "\x00")+"\x00")
		return pid != 0
	})
	process, err := os.FindProcess(pid)
	if err != nil {
		t.Fatal(err)
	}
	return process
}

// findDescendant returns 0 if there is none. It ignores errors, as any process or thread may end while it looks.
func findDescendant(pid int, commandLine string) int {
	if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); string(line) == commandLine {
		return pid
	}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			if found := findDescendant(child, commandLine); found != 0 {
				return found
			}
		}
	}
	return 0
}
