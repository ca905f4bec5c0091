//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file is the helper: a second run of this binary that prepares a box, forks the spawner, prints its pid and
// exits. Its errors go to its stderr, so they never look like a program's.

// helperName as the program's name selects the helper. It is entered from init so that test binaries serve too.
const helperName = "judge-sandbox"

func init() {
	if len(os.Args) < 2 || os.Args[0] != helperName {
		return
	}
	pid, err := prepare(configOf(os.Args))
	if err != nil {
		fmt.Fprint(os.Stderr, err)
		syscall.Exit(1)
	}
	fmt.Print(pid)
	syscall.Exit(0)
}

// lists is the config's lists of paths, each with the letter that marks its paths on the helper's command line.
func (c *Config) lists() map[string]*[]string {
	return map[string]*[]string{"r": &c.ReadOnly, "w": &c.Writable, "h": &c.Hidden}
}

// args is the helper's command line. Paths go as they are, since they need not be UTF-8.
func (c Config) args() []string {
	args := []string{helperName, fmt.Sprint(c.Isolate, c.Scratch)}
	for mark, paths := range c.lists() {
		for _, path := range *paths {
			args = append(args, mark+path)
		}
	}
	return args
}

func configOf(args []string) (c Config) {
	_, _ = fmt.Sscan(args[1], &c.Isolate, &c.Scratch)
	for _, arg := range args[2:] {
		paths := c.lists()[arg[:1]]
		*paths = append(*paths, arg[1:])
	}
	return c
}

func prepare(config Config) (pid int, err error) {
	runtime.LockOSThread()
	if err := closeOnExec(); err != nil {
		return 0, err
	}
	if err := forgetOnFork(); err != nil {
		return 0, err
	}
	s, err := newSpawner()
	if err != nil {
		return 0, err
	}
	s.first(unix.SYS_DUP3, 0, 1) // the judge reads these two to their end
	s.first(unix.SYS_DUP3, 0, 2)
	s.first(unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1)
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return 0, err
	}
	var flags uintptr
	if config.Isolate {
		if err := isolate(config, s); err != nil {
			return 0, err
		}
		flags = unix.CLONE_NEWPID
	}
	var all unix.Sigset_t
	all.Val[0] = ^uint64(0)
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, nil); err != nil {
		return 0, err
	}
	if pid = s.fork(flags, uintptr(os.Getpagesize())); pid < 0 {
		return 0, os.NewSyscallError("clone", syscall.Errno(-pid))
	}
	return pid, nil
}

// closeOnExec keeps from programs the socket, and any file that the judge itself was handed.
func closeOnExec() error {
	entries, err := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return err
}

// forgetOnFork keeps all writable memory, as mapped so far, out of a fork.
func forgetOnFork() error {
	maps, err := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(maps)) {
		fields := strings.Fields(line)
		if len(fields) < 5 || fields[1] != "rw-p" {
			continue
		}
		from, to, _ := strings.Cut(fields[0], "-")
		start, _ := strconv.ParseUint(from, 16, 64)
		end, _ := strconv.ParseUint(to, 16, 64)
		advice := uintptr(unix.MADV_DONTFORK)
		if fields[4] == "0" { // no file: zeroed, not removed, since the thread's own pointers are read from there
			advice = unix.MADV_WIPEONFORK
		}
		call(unix.SYS_MADVISE, uintptr(start), uintptr(end-start), advice, 0, 0)
	}
	return err
}

func newSpawner() (*spawner, error) {
	memory, err := unix.Mmap(-1, 0, int(unsafe.Sizeof(spawner{})), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	s := (*spawner)(unsafe.Pointer(&memory[0]))
	s.vector = unix.Iovec{Base: (*byte)(unsafe.Pointer(&s.message)), Len: maxRequest}
	s.header = unix.Msghdr{Iov: &s.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&s.rights))}
	s.waits = [2]unix.PollFd{{Fd: control, Events: unix.POLLIN}, {Events: unix.POLLIN}}
	s.greeting.message = uintptr(unsafe.Pointer(&s.message))
	s.children = s.text("/proc/thread-self/children")
	return s, nil
}

// first adds a system call, as its number and arguments, to those that the spawner makes before it serves.
func (s *spawner) first(trapAndArgs ...uintptr) {
	copy(s.setUp[s.calls][:], trapAndArgs)
	s.calls++
}

// keep copies bytes into the spawner's memory, and returns their address.
func (s *spawner) keep(data []byte) uintptr {
	place := s.data[s.used : s.used+len(data)]
	copy(place, data)
	s.used += (len(data) + 7) &^ 7
	return uintptr(unsafe.Pointer(&place[0]))
}

func (s *spawner) text(text string) uintptr { return s.keep(append([]byte(text), 0)) }

// bytesOf views a value that holds no pointers as its bytes.
func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}
