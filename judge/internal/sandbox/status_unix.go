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
