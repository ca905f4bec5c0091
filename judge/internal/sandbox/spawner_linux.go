//go:build amd64 || arm64

package sandbox

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file is the spawner: the long-lived process that starts each program, waits for it and kills what it left.
//
// Linux counts the memory of a program's parent in the program's own peak, so the parent has to be smaller than any
// program. The spawner is therefore a fork of the helper that keeps only one struct and a few pages of stack. It has no
// Go runtime: the functions here may make system calls and do sums, but not allocate, grow the stack or read a global.

// control is the spawner's end of its socket to the judge.
const control = 3

// maxRequest bounds a command with its environment.
const maxRequest = 192 << 10

// A request asks for one run; the program's three streams come with it. A shorter message asks to stop the run.
// The addresses point into the rest of the message, as it will lie in spawner.message.
type request struct {
	path, argv, envp, dir uintptr
	stack                 unix.Rlimit
}

// A reply ends a run.
type reply struct {
	errno   int // of a start that failed
	status  syscall.WaitStatus
	elapsed int64  // nanoseconds
	peak    int64  // kilobytes
	free    uint64 // files and blocks left in the scratch space, summed: it falls when a run leaves anything there
}

// A greeting is the spawner's first message.
type greeting struct {
	errno, step int     // of the set-up call that failed
	message     uintptr // where requests will lie
	free        uint64
}

// A spawner is all the memory that the spawner has.
type spawner struct {
	isolated bool
	setUp    [16][6]uintptr // system calls to make first
	calls    int
	data     [2048]byte // what they point to
	used     int
	scratch  uintptr // the path of the working folder, when isolated
	children uintptr // the path of the list of this process's children

	greeting greeting
	reply    reply
	header   unix.Msghdr
	vector   unix.Iovec
	rights   struct {
		unix.Cmsghdr
		fds [3]int32
	}
	waits   [2]unix.PollFd
	pause   unix.Timespec
	clock   unix.Timespec
	usage   unix.Rusage
	space   unix.Statfs_t
	status  syscall.WaitStatus
	zero    [4]uint64 // no signals, and a signal's default action
	pid     int
	group   int // the process group of the first process, once that is reaped
	list    [256]byte
	message request
	_       [maxRequest]byte
}

func vfork(flags, pidfd uintptr) int

// call makes a system call, and returns its result or the negated error.
//
//go:nosplit
//go:norace
func call(trap, a, b, c, d, e uintptr) int {
	result, _, errno := syscall.RawSyscall6(trap, a, b, c, d, e, 0)
	if errno != 0 {
		return -int(errno)
	}
	return int(result)
}

// fork starts the spawner as a child of the judge. Signals must be blocked.
//
//go:nosplit
//go:norace
func (s *spawner) fork(flags, page uintptr) int {
	var here byte
	call(unix.SYS_MADVISE, (uintptr(unsafe.Pointer(&here))-2048)&^(page-1), 2*page, unix.MADV_KEEPONFORK, 0, 0)
	pid := call(unix.SYS_CLONE, flags|unix.CLONE_PARENT|uintptr(unix.SIGCHLD), 0, 0, 0, 0)
	if pid == 0 {
		if s.greet() {
			s.serve()
		}
		call(unix.SYS_EXIT_GROUP, 0, 0, 0, 0, 0)
	}
	return pid
}

//go:nosplit
//go:norace
func (s *spawner) greet() bool {
	for signal := uintptr(1); signal <= 64; signal++ {
		call(unix.SYS_RT_SIGACTION, signal, uintptr(unsafe.Pointer(&s.zero)), 0, 8, 0)
	}
	for i := 0; i < s.calls && s.greeting.errno == 0; i++ {
		c := &s.setUp[i%len(s.setUp)]
		if result := call(c[0], c[1], c[2], c[3], c[4], c[5]); result < 0 {
			s.greeting.errno, s.greeting.step = -result, int(c[0])
		}
	}
	s.greeting.free = s.free()
	call(unix.SYS_WRITE, control, uintptr(unsafe.Pointer(&s.greeting)), unsafe.Sizeof(s.greeting), 0, 0)
	return s.greeting.errno == 0
}

// serve runs requests until the judge closes the socket, or dies.
//
//go:nosplit
//go:norace
func (s *spawner) serve() {
	for {
		s.header.Controllen = uint64(unsafe.Sizeof(s.rights))
		size := call(unix.SYS_RECVMSG, control, uintptr(unsafe.Pointer(&s.header)), unix.MSG_CMSG_CLOEXEC, 0, 0)
		if size <= 0 {
			return
		}
		if size < int(unsafe.Sizeof(s.message)) {
			continue // a request to stop that crossed the reply
		}
		s.reply.errno, s.reply.peak, s.reply.status, s.waits[1].Fd = 0, 0, 0, -1
		began := s.now()
		s.pid = s.spawn()
		for i := range s.rights.fds {
			call(unix.SYS_CLOSE, uintptr(s.rights.fds[i]), 0, 0, 0, 0)
		}
		if s.pid < 0 {
			s.reply.errno = -s.pid
		} else {
			s.await()
			s.reply.elapsed = s.now() - began
			s.sweep()
		}
		s.reply.free = s.free()
		call(unix.SYS_WRITE, control, uintptr(unsafe.Pointer(&s.reply)), unsafe.Sizeof(s.reply), 0, 0)
	}
}

// spawn starts the program. Until its exec the child shares this memory, which is how its error comes back; it also
// shares this function's frame, so the parent must return at once.
//
//go:nosplit
//go:norace
//go:noinline
func (s *spawner) spawn() int {
	const flags = unix.CLONE_VM | unix.CLONE_VFORK | unix.CLONE_PIDFD | uintptr(unix.SIGCHLD)
	if pid := vfork(flags, uintptr(unsafe.Pointer(&s.waits[1].Fd))); pid != 0 {
		return pid
	}
	s.reply.errno = -s.exec()
	for {
		call(unix.SYS_EXIT_GROUP, 127, 0, 0, 0, 0)
	}
}

//go:nosplit
//go:norace
func (s *spawner) exec() int {
	for i := range s.rights.fds {
		if result := call(unix.SYS_DUP3, uintptr(s.rights.fds[i]), uintptr(i), 0, 0, 0); result < 0 {
			return result
		}
	}
	if result := call(unix.SYS_CHDIR, s.message.dir, 0, 0, 0, 0); result < 0 {
		return result
	}
	call(unix.SYS_PRLIMIT64, 0, unix.RLIMIT_STACK, uintptr(unsafe.Pointer(&s.message.stack)), 0, 0)
	call(unix.SYS_SETPGID, 0, 0, 0, 0, 0)
	call(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0)
	call(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, uintptr(unsafe.Pointer(&s.zero)), 0, 8, 0)
	return call(unix.SYS_EXECVE, s.message.path, s.message.argv, s.message.envp, 0, 0)
}

// await returns once the program's first process is reaped. Anything on the socket, its end too, means stop.
//
//go:nosplit
//go:norace
func (s *spawner) await() {
	for options := uintptr(unix.WNOHANG); ; {
		// Orphans are reaped at each pause. Before Linux 5.3 there is no pidfd, and pauses find the end as well.
		s.pause.Nsec = 50e6
		if s.waits[1].Fd < 0 {
			s.pause.Nsec = 1e6
		}
		call(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&s.waits)), 2, uintptr(unsafe.Pointer(&s.pause)), 0, 0)
		if s.waits[0].Revents != 0 {
			s.killAll()
			options = 0
		}
		pid := s.reap(options)
		for pid > 0 && pid != s.pid {
			pid = s.reap(options)
		}
		if pid != 0 {
			s.reply.status, s.group, s.pid = s.status, s.pid, 0
			call(unix.SYS_CLOSE, uintptr(s.waits[1].Fd), 0, 0, 0, 0)
			return
		}
	}
}

// sweep kills and reaps whatever outlived the first process. Orphans become the spawner's children.
//
//go:nosplit
//go:norace
func (s *spawner) sweep() {
	for {
		pid := s.reap(unix.WNOHANG)
		if pid < 0 {
			return
		}
		if pid == 0 {
			if !s.killAll() {
				return
			}
			s.reap(0)
		}
	}
}

//go:nosplit
//go:norace
func (s *spawner) reap(options uintptr) int {
	pid := call(unix.SYS_WAIT4, ^uintptr(0), uintptr(unsafe.Pointer(&s.status)), options|unix.WALL,
		uintptr(unsafe.Pointer(&s.usage)), 0)
	if pid > 0 {
		s.reply.peak = max(s.reply.peak, s.usage.Maxrss)
	}
	return pid
}

// killAll kills every child, with the process group that it leads, and reports whether there was one to kill.
// A child is never reaped before this, so its number cannot have passed to another process.
//
//go:nosplit
//go:norace
func (s *spawner) killAll() bool {
	if s.isolated { // as process 1 of its own namespace, the spawner reaches only what it started
		return call(unix.SYS_KILL, ^uintptr(0), uintptr(unix.SIGKILL), 0, 0, 0) == 0
	}
	killed := s.pid > 0 && kill(s.pid)
	fd := uintptr(call(unix.SYS_OPENAT, 0, s.children, unix.O_RDONLY, 0, 0))
	size := call(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&s.list)), uintptr(len(s.list)), 0, 0)
	call(unix.SYS_CLOSE, fd, 0, 0, 0, 0)
	if size < 0 && s.pid == 0 { // a kernel that lists no children: the group is all that can be found
		return call(unix.SYS_KILL, uintptr(-s.group), uintptr(unix.SIGKILL), 0, 0, 0) == 0
	}
	for i, pid := 0, 0; i < size; i++ {
		if digit := s.list[uint8(i)]; digit != ' ' {
			pid = pid*10 + int(digit-'0')
		} else if pid > 1 {
			killed = kill(pid) || killed
			pid = 0
		}
	}
	return killed
}

//go:nosplit
//go:norace
func kill(pid int) bool {
	call(unix.SYS_KILL, uintptr(-pid), uintptr(unix.SIGKILL), 0, 0, 0)
	return call(unix.SYS_KILL, uintptr(pid), uintptr(unix.SIGKILL), 0, 0, 0) == 0
}

//go:nosplit
//go:norace
func (s *spawner) now() int64 {
	call(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&s.clock)), 0, 0, 0)
	return s.clock.Sec*1e9 + s.clock.Nsec
}

//go:nosplit
//go:norace
func (s *spawner) free() uint64 {
	if !s.isolated || call(unix.SYS_STATFS, s.scratch, uintptr(unsafe.Pointer(&s.space)), 0, 0, 0) < 0 {
		return 0
	}
	return s.space.Ffree + s.space.Bfree
}
