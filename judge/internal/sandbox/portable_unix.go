//go:build unix && (!linux || !(amd64 || arm64))

package sandbox

import (
	"os/exec"
	"runtime"
	"syscall"
)

// startGroup starts a command in a process group of its own. After the wait, killAll ends the group and returns the
// resident peak.
func startGroup(cmd *exec.Cmd) (killAll func() int64, err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() int64 {
		_ = cmd.Cancel()
		peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if runtime.GOOS != "darwin" {
			peak <<= 10
		}
		return peak
	}, cmd.Start()
}
