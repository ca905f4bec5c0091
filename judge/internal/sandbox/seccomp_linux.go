//go:build amd64 || arm64

package sandbox

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/sandbox/spawner"
)

// absent are the system calls that fail as if this kernel had none, since runtimes allow for that.
var absent = [...]uint32{
	// Ways into other processes.
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
	// Ways into namespaces. A filter cannot read clone3's flags; C libraries fall back to clone.
	unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_CLONE3,
	// Memory that no process's resident size would show, or that would outlive a case.
	unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET,
	unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN,
	// Parts of the kernel that namespaces do not divide, and that no answer needs.
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN,
	unix.SYS_IO_URING_SETUP, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG,
}

// filter is the seccomp program of an isolated box.
func filter() []unix.SockFilter {
	const number, architecture, firstArgument = 0, 4, 16 // offsets in struct seccomp_data
	const x32 = 0x40000000                               // marks the calls of the x32 ABI
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	// skip jumps over some instructions when the test holds, and over others when it does not.
	skip := func(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: ifSo, Jf: ifNot}
	}
	fail := func(errno unix.Errno) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
	}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}

	native := uint32(unix.AUDIT_ARCH_X86_64)
	if runtime.GOARCH == "arm64" {
		native = unix.AUDIT_ARCH_AARCH64
	}
	program := []unix.SockFilter{
		load(architecture), skip(unix.BPF_JEQ, native, 1, 0), fail(unix.ENOSYS),
		load(number), skip(unix.BPF_JGE, x32, 0, 1), fail(unix.ENOSYS),
	}
	for _, trap := range absent {
		program = append(program, skip(unix.BPF_JEQ, trap, 0, 1), fail(unix.ENOSYS))
	}
	return append(program,
		// No new user namespace, where a program would have privileges again.
		skip(unix.BPF_JEQ, unix.SYS_CLONE, 0, 4), load(firstArgument),
		skip(unix.BPF_JSET, unix.CLONE_NEWUSER, 0, 1), fail(unix.EPERM), allow,
		// No change to the spawner's limits.
		skip(unix.BPF_JEQ, unix.SYS_PRLIMIT64, 0, 4), load(firstArgument),
		skip(unix.BPF_JEQ, 1, 0, 1), fail(unix.EPERM), allow,
		// Only the sockets that the network namespace confines: vsock, for one, is not.
		skip(unix.BPF_JEQ, unix.SYS_SOCKET, 0, 5), load(firstArgument),
		skip(unix.BPF_JEQ, unix.AF_UNIX, 3, 0),
		skip(unix.BPF_JEQ, unix.AF_INET, 2, 0),
		skip(unix.BPF_JEQ, unix.AF_INET6, 1, 0),
		fail(unix.EAFNOSUPPORT), allow,
	)
}

// storeFilter copies a program into the spawner, and returns the address of its struct sock_fprog.
func storeFilter(s *spawner.Spawner, program []unix.SockFilter) uintptr {
	code := unsafe.Slice((*byte)(unsafe.Pointer(&program[0])), len(program)*unix.SizeofSockFilter)
	return s.Store(spawner.BytesOf(&[2]uintptr{uintptr(len(program)), s.Store(code)}))
}
