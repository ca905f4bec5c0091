//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	pipeSize    = 64 << 10  // as the kernel makes them
	bigPipeSize = 256 << 10 // for a program that prints more than that

	brief = 100 * time.Microsecond // an absence from the pipe that is not worth a system call to check
)

// A stream is the pipe of a program's stdout or stderr. It serves run after run, and the judge holds both ends: the end
// of a run is the spawner's word, not an end of file, which a stray child could hold back.
type stream struct {
	read, write int
	size        int // 0 until it is open
	sink        io.Writer
	count       int64
	grown       bool
	attended    time.Time     // the last read, put forward by the time since then that the judge was waiting for output
	stalled     time.Duration // how long the judge has left the pipe full
}

// attach returns the descriptor through which a program writes to sink.
func (s *stream) attach(sink io.Writer) (int, error) {
	s.sink, s.count, s.stalled, s.attended = sink, 0, 0, time.Now()
	if s.size == 0 {
		var ends [2]int
		if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
			return 0, os.NewSyscallError("pipe", err)
		}
		s.read, s.write, s.size = ends[0], ends[1], pipeSize
		if err := errors.Join(unix.SetNonblock(s.read, true), unix.Fchmod(s.write, 0o622)); err != nil {
			return 0, err
		}
	}
	if pipe := asPipe(sink); pipe != nil {
		return share(pipe)
	}
	// Flags belong to the pipe, so the last program's would pass to this one. Node, for one, sets O_NONBLOCK.
	_, err := unix.FcntlInt(uintptr(s.write), unix.F_SETFL, 0)
	return s.write, err
}

// share readies the caller's pipe for a program that may be another user's, and may open it as /dev/stdin.
func share(pipe *os.File) (int, error) {
	fd := int(pipe.Fd())
	var system unix.Statfs_t
	if unix.Fstatfs(fd, &system) == nil && system.Type == unix.PIPEFS_MAGIC { // not a named pipe, whose mode would last
		_ = unix.Fchmod(fd, 0o666) // one that someone else made serves without
	}
	return fd, unix.SetNonblock(fd, false)
}

// pump moves what is in the pipe now to the sink. A sink that fails is passed over from then on.
func (s *stream) pump(buffer []byte) {
	for moved := 0; moved < s.size; {
		s.attend()
		n, _ := unix.Read(s.read, buffer)
		if n <= 0 {
			break
		}
		moved += n
		s.count += int64(n)
		if s.sink != nil {
			if _, err := s.sink.Write(buffer[:n]); err != nil {
				s.sink = nil
			}
		}
		if n < len(buffer) {
			break
		}
	}
	if s.count >= pipeSize && !s.grown {
		s.grown = true
		if size, err := unix.FcntlInt(uintptr(s.read), unix.F_SETPIPE_SZ, bigPipeSize); err == nil {
			s.size = size
		}
	}
}

// attend counts the judge's absence as a stall if the pipe is full, and returns the stalls so far.
func (s *stream) attend() time.Duration {
	now := time.Now()
	if away := now.Sub(s.attended); away > brief && s.full() {
		s.stalled += away
	}
	s.attended = now
	return s.stalled
}

// full asks the kernel, since how many bytes fill a pipe depends on the sizes of the writes.
func (s *stream) full() bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(s.write), Events: unix.POLLOUT}}, 0)
	return ready == 0 && err == nil
}

// drain empties the pipe once no writer is left.
func (s *stream) drain(buffer []byte) {
	for before := int64(-1); s.count != before; {
		before = s.count
		s.pump(buffer)
	}
}

func (s *stream) close() {
	if s.size != 0 {
		_, _ = unix.Close(s.read), unix.Close(s.write)
	}
	*s = stream{}
}

// inputFile copies a program's input to a sealed file in memory. The program can seek it, map it and open it again as
// /dev/stdin, but it cannot learn the case's path or write to the case.
func inputFile(input io.Reader, buffer []byte) (fd int, err error) {
	if fd, err = unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING); err != nil {
		return 0, os.NewSyscallError("memfd_create", err)
	}
	if input != nil {
		_, err = io.CopyBuffer(&offsetWriter{fd: fd}, struct{ io.Reader }{input}, buffer)
	}
	if err == nil {
		_, err = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SEAL|unix.F_SEAL_SHRINK|unix.F_SEAL_GROW|unix.F_SEAL_WRITE)
	}
	if err != nil {
		_ = unix.Close(fd)
	}
	return fd, err
}

// An offsetWriter fills a file and leaves its position at the start.
type offsetWriter struct {
	fd     int
	offset int64
}

func (w *offsetWriter) Write(data []byte) (int, error) {
	n, err := retry(func() (int, error) { return unix.Pwrite(w.fd, data, w.offset) })
	w.offset += int64(max(n, 0))
	return max(n, 0), os.NewSyscallError("write", err)
}
