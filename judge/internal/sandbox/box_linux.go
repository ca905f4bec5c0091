//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/phrase"
)

// A Box runs commands one after another. Nothing that one of them leaves, process or file, is there for the next.
type Box struct {
	config   Config
	socket   int
	spawner  atomic.Int64 // its pid; 0 when there is none
	greeting greeting
	used     bool // the spawner has run something
	folder   folder
	streams  [2]stream
	buffer   []byte
}

// Probe returns nil if this machine can isolate programs, else the cause.
func Probe() error { return probe() }

var probe = sync.OnceValue(func() error {
	box, err := Start(Config{Isolate: true})
	if err != nil {
		return err
	}
	return box.Close()
})

func newBox(config Config) (*Box, error) {
	b := &Box{config: config, buffer: make([]byte, pipeSize)}
	if err := errors.Join(b.lend(nobody), b.startSpawner()); err != nil {
		return nil, errors.Join(err, b.end())
	}
	return b, nil
}

func (b *Box) end() error {
	b.stopSpawner()
	return b.lend(0)
}

// lend gives the writable folders to a user, where programs run as another user than the judge.
func (b *Box) lend(user int) (err error) {
	if !b.config.Isolate || os.Geteuid() != 0 {
		return nil
	}
	for _, dir := range b.config.Writable {
		err = errors.Join(err, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return cmp.Or(err, os.Lchown(path, user, user))
		}))
	}
	return err
}

func (b *Box) startSpawner() error {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return phrase.Error("sandbox:set-up", os.NewSyscallError("socketpair", err))
	}
	theirs := os.NewFile(uintptr(ends[1]), "socket")
	var complaint bytes.Buffer
	helper := exec.Cmd{
		Path: "/proc/self/exe", Args: b.config.args(), Env: []string{"GOGC=off", "GOMAXPROCS=1", "GODEBUG=containermaxprocs=0,updatemaxprocs=0"},
		Stderr: &complaint, ExtraFiles: []*os.File{theirs},
		SysProcAttr: &syscall.SysProcAttr{Setsid: true}, // no terminal to read, write or take Ctrl-C from
	}
	if b.config.Isolate {
		namespaces(helper.SysProcAttr)
	}
	printed, err := helper.Output()
	_ = theirs.Close()
	pid, _ := strconv.Atoi(string(printed))
	if pid <= 0 {
		_ = unix.Close(ends[0])
		return phrase.Error("sandbox:set-up", cmp.Or(strings.TrimSpace(complaint.String()), fmt.Sprint(err)))
	}
	b.socket, b.used = ends[0], false
	b.spawner.Store(int64(pid))
	if err = b.receive(bytesOf(&b.greeting)); err == nil && b.greeting.errno != 0 {
		err = phrase.Error("sandbox:set-up", os.NewSyscallError(stepName(b.greeting.step), syscall.Errno(b.greeting.errno)))
	}
	if err != nil {
		b.stopSpawner()
	}
	return err
}

func stepName(trap int) string {
	if trap == unix.SYS_MOUNT {
		return "mount /proc"
	}
	return "system call " + strconv.Itoa(trap)
}

// stopSpawner returns once the spawner, and so all that it started, is gone.
func (b *Box) stopSpawner() {
	if pid := int(b.spawner.Swap(0)); pid != 0 {
		_ = unix.Close(b.socket)
		_ = unix.Kill(pid, unix.SIGCONT)
		_, _ = retry(func() (int, error) { return unix.Wait4(pid, nil, 0, nil) })
	}
	for i := range b.streams {
		b.streams[i].close()
	}
}

func (b *Box) receive(into []byte) error {
	if n, _ := retry(func() (int, error) { return unix.Read(b.socket, into) }); n != len(into) {
		return phrase.Error("sandbox:lost")
	}
	return nil
}

// send asks the spawner for a run. It lays the command out as execve will read it there.
func (b *Box) send(c Command, fds [3]int) error {
	const word = 8
	message := make([]byte, unsafe.Sizeof(request{}), 1024)
	texts := slices.Concat(c.Args, c.Env, []string{c.Dir})
	table := len(message)
	message = append(message, make([]byte, word*(len(texts)+2))...)
	address := func(offset int) uintptr { return b.greeting.message + uintptr(offset) }
	r := request{path: address(len(message)), argv: address(table), envp: address(table + word*(len(c.Args)+1))}
	for i, text := range texts {
		if strings.ContainsRune(text, 0) {
			return phrase.Error("sandbox:start", c.Args[0], unix.EINVAL)
		}
		if i == len(c.Args) {
			table += word // argv ends with a null, as envp does
		}
		if r.dir = address(len(message)); i < len(texts)-1 {
			binary.NativeEndian.PutUint64(message[table+word*i:], uint64(r.dir))
		}
		message = append(append(message, text...), 0)
	}
	if len(message) > maxRequest {
		return phrase.Error("sandbox:start", c.Args[0], unix.E2BIG)
	}
	r.stack = stackLimit(c.Limits.Memory)
	copy(message, bytesOf(&r))
	rights := unix.UnixRights(fds[:]...)
	if _, err := retry(func() (int, error) { return unix.SendmsgN(b.socket, message, rights, nil, unix.MSG_NOSIGNAL) }); err != nil {
		return phrase.Error("sandbox:lost")
	}
	return nil
}

var inheritedStack = sync.OnceValue(func() (limit unix.Rlimit) {
	_ = unix.Getrlimit(unix.RLIMIT_STACK, &limit)
	return limit
})

// stackLimit lets the stack use all of the memory, and a little more, so that endless recursion always meets the
// memory limit first.
func stackLimit(memory int64) unix.Rlimit {
	limit := inheritedStack()
	limit.Cur = min(uint64(cmp.Or(memory, unlimitedStack))+8<<20, limit.Max)
	return limit
}

func retry(do func() (int, error)) (int, error) {
	for {
		if n, err := do(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
