//go:build unix

package sandbox

import (
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// Ending reads how a process ended: its exit status, or 128 plus its signal's number, with the signal's name.
func Ending(status syscall.WaitStatus) (code int, signal string) {
	if !status.Signaled() {
		return status.ExitStatus(), ""
	}
	number := int(status.Signal())
	if signal = unix.SignalName(status.Signal()); signal == "" {
		signal = "SIG" + strconv.Itoa(number)
	}
	return 128 + number, signal
}

// unlimitedStack is the stack of a program with no memory limit.
const unlimitedStack = 1 << 30

// growStack lets this process's children recurse as deep as a judged case can, where the system allows.
func growStack() {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &limit) == nil {
		limit.Cur = max(limit.Cur, min(unlimitedStack, limit.Max))
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &limit)
	}
}
