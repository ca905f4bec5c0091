package testkit

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Refusal has the kernel refuse a system call, as a container's filter might.
type Refusal struct {
	Call        int    // the call's number, or AnyCall
	Argument    int    // which of its arguments, from 0, Mask applies to
	Mask, Value uint32 // it is refused only if argument&Mask == Value
	Action      uint32 // a SECCOMP_RET_ value; SECCOMP_RET_USER_NOTIF makes the call hang
}

// AnyCall is the Call of a Refusal that looks only at an argument.
const AnyCall = -1

// NoSpawner refuses the fork that makes the sandbox's spawner. Ordinary programs never make one.
var NoSpawner = Refusal{
	Call: unix.SYS_CLONE, Mask: unix.CLONE_PARENT, Value: unix.CLONE_PARENT,
	Action: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM),
}

// Apply holds for the test's own goroutine, and for every process that it starts from now on.
// Other goroutines, those of subtests too, are not affected.
func (r Refusal) Apply(t *testing.T) {
	t.Helper()
	const number, arguments = 0, 16 // offsets in struct seccomp_data
	const load, skipUnless = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ
	code := []unix.SockFilter{
		{Code: load, K: number},
		{Code: skipUnless, K: uint32(r.Call), Jf: 4},
		{Code: load, K: uint32(arguments + 8*r.Argument)},
		{Code: unix.BPF_ALU | unix.BPF_AND, K: r.Mask},
		{Code: skipUnless, K: r.Value, Jf: 1},
		{Code: unix.BPF_RET, K: r.Action},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	if r.Call == AnyCall {
		code = code[2:]
	}
	var flags uintptr
	if r.Action == unix.SECCOMP_RET_USER_NOTIF {
		flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER // the call waits for a listener that never answers
	}
	runtime.LockOSThread() // never unlocked, so the filtered thread ends with the test
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	listener, _, errno := unix.Syscall(
		unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		Missing(t, os.NewSyscallError("seccomp", errno))
	}
	if flags != 0 {
		t.Cleanup(func() { _ = unix.Close(int(listener)) })
	}
}

// RerunWithoutSpawner runs all the other tests of this binary again, in a process in which the
// sandbox's spawner cannot start. Those that need isolation call Missing, and are skipped there
// even in CI.
func RerunWithoutSpawner(t *testing.T) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	NoSpawner.Apply(t)
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.skip=^"+regexp.QuoteMeta(t.Name())+"$")
	for _, name := range []string{"test.short", "test.timeout"} {
		cmd.Args = append(cmd.Args, "-"+name+"="+flag.Lookup(name).Value.String())
	}
	cmd.Env = append(os.Environ(), "CI=")
	log, err := cmd.CombinedOutput()
	t.Logf("%s", log)
	if err != nil {
		t.Errorf("without the spawner: %v", err)
	}
}
