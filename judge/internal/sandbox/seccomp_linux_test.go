package sandbox

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/testkit"
)

// The kernel may refuse a call with the same error as the box's filter. So these tests put a second
// filter behind that one, which answers each of the specimen's marked calls with this error. A call
// that the box allows gets it, and no marked call reaches the kernel.
const allowed = unix.EDOM

var answerMarkedCalls = testkit.Refusal{
	Call: testkit.AnyCall, Argument: 4, Mask: ^uint32(0), Value: 0x5ec0ffee, // MARK in specimen.c
	Action: unix.SECCOMP_RET_ERRNO | uint32(allowed),
}

// An attempt is a system call, its first argument, and the error that it should get.
type attempt struct {
	call, argument int
	want           unix.Errno
}

// wantAbsent is written out again, so that a change to the filter's own list fails a test.
var wantAbsent = []int{
	unix.SYS_ADD_KEY, unix.SYS_BPF, unix.SYS_CLONE3, unix.SYS_IO_URING_SETUP, unix.SYS_KEYCTL,
	unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_MQ_OPEN, unix.SYS_MSGGET,
	unix.SYS_PERF_EVENT_OPEN, unix.SYS_PIDFD_GETFD, unix.SYS_PROCESS_VM_READV,
	unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PTRACE, unix.SYS_REQUEST_KEY, unix.SYS_SEMGET,
	unix.SYS_SETNS, unix.SYS_SHMGET, unix.SYS_SYSLOG, unix.SYS_UNSHARE, unix.SYS_USERFAULTFD,
}

// otherRules has one entry for each of the filter's other refusals.
var otherRules = []struct {
	name, abi string
	attempts  []attempt
}{
	{"a foreign architecture", "i386", []attempt{{20, 0, unix.ENOSYS}}}, // its getpid
	{"the x32 ABI", "native", []attempt{{0x40000000, 0, unix.ENOSYS}, {0x40000000 | unix.SYS_GETPID, 0, unix.ENOSYS}}},
	{"a new user namespace", "native", []attempt{
		{unix.SYS_CLONE, unix.CLONE_NEWUSER, unix.EPERM},
		{unix.SYS_CLONE, unix.CLONE_NEWUSER | unix.CLONE_NEWNS | int(unix.SIGCHLD), unix.EPERM},
		{unix.SYS_CLONE, 0xffffffff &^ unix.CLONE_NEWUSER, allowed},
	}},
	{"the spawner's limits", "native", []attempt{
		{unix.SYS_PRLIMIT64, 1, unix.EPERM},
		{unix.SYS_PRLIMIT64, 1<<32 | 1, unix.EPERM}, // the kernel ignores the upper half
		{unix.SYS_PRLIMIT64, 0, allowed},
		{unix.SYS_PRLIMIT64, 3, allowed},
	}},
	{"socket families", "native", everySocketFamily()},
}

func everySocketFamily() (attempts []attempt) {
	for family := range 64 {
		want := unix.EAFNOSUPPORT
		if family == unix.AF_UNIX || family == unix.AF_INET || family == unix.AF_INET6 {
			want = allowed
		}
		attempts = append(attempts, attempt{unix.SYS_SOCKET, family, want})
	}
	return attempts
}

// try has the specimen make marked calls in an isolated box.
func try(t *testing.T, abi string, attempts []attempt) {
	t.Helper()
	if abi == "i386" && runtime.GOARCH != "amd64" {
		t.Skip("only on amd64 can a program make another architecture's calls")
	}
	program := specimen(t)
	answerMarkedCalls.Apply(t)
	box := start(t, Config{Isolate: true, ReadOnly: []string{program}})
	var input strings.Builder
	for _, a := range attempts {
		fmt.Fprintln(&input, a.call, a.argument)
	}
	outcome, output := run(t, box, roomy, input.String(), program, abi+"-calls")
	if abi == "i386" && outcome.Signal == "SIGSEGV" {
		testkit.Missing(t, "a kernel that takes i386 system calls")
	}
	got := numbers([]byte(strings.TrimSuffix(output, "ok\n")))
	if !outcome.Clean() || len(got) != len(attempts) {
		t.Fatalf("got %+v and %q", outcome, output)
	}
	for i, a := range attempts {
		if errno := unix.Errno(got[i]); errno != a.want {
			t.Errorf("call %d with %#x: got %s, want %s",
				a.call, a.argument, unix.ErrnoName(errno), unix.ErrnoName(a.want))
		}
	}
}

func TestSeccompRefusesTheAbsentCallsAndNoOthers(t *testing.T) {
	const uretprobe, uprobe = 335, 336 // the kernel shows these to no filter
	var attempts []attempt
	for call := range 1024 {
		switch {
		case slices.Contains(wantAbsent, call):
			attempts = append(attempts, attempt{call, 0, unix.ENOSYS})
		case call != unix.SYS_SOCKET && call != uretprobe && call != uprobe:
			attempts = append(attempts, attempt{call, 0, allowed})
		}
	}
	try(t, "native", attempts)
}

func TestSeccompOtherRules(t *testing.T) {
	for _, rule := range otherRules {
		t.Run(rule.name, func(t *testing.T) { try(t, rule.abi, rule.attempts) })
	}
}

func TestSeccompHasATestForEachRule(t *testing.T) {
	refusals := 0
	for _, instruction := range filter() {
		if instruction.Code == unix.BPF_RET && instruction.K != unix.SECCOMP_RET_ALLOW {
			refusals++
		}
	}
	if tested := len(wantAbsent) + len(otherRules); refusals != tested {
		t.Errorf("the filter has %d refusals, and %d are tested", refusals, tested)
	}
}

func TestSeccompLeavesOrdinaryCallsWorking(t *testing.T) {
	program := specimen(t)
	box := start(t, Config{Isolate: true, ReadOnly: []string{program}})
	for _, args := range [][]string{
		{program, "forks", "1"},
		{program, "thread"}, // the C library tries clone3 first
		{program, "socket", fmt.Sprint(unix.AF_UNIX)},
		{program, "socket", fmt.Sprint(unix.AF_INET)},
		sh("ulimit -n 64 && echo ok"),
	} {
		if got, output := run(t, box, roomy, "", args...); !got.Clean() || output != "ok\n" {
			t.Errorf("%s: got %+v and %q", args[1:], got, output)
		}
	}
}
