//go:build unix

package problem

import (
	"io"
	"syscall"
)

// An fdFile is a file descriptor. It spares a tiny case the fstat, fcntl and epoll calls that an os.File would add.
type fdFile int

// openFD does not wait, even if a FIFO has taken the file's place since it was listed.
func openFD(name string) (io.ReadCloser, error) {
	for {
		fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
		if err != syscall.EINTR {
			return fdFile(fd), err
		}
	}
}

func (f fdFile) Read(p []byte) (int, error) {
	for {
		switch n, err := syscall.Read(int(f), p); {
		case err == syscall.EINTR:
		case err != nil:
			return 0, err
		case n == 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (f fdFile) Close() error { return syscall.Close(int(f)) }
