//go:build unix

package problem

import (
	"io"
	"syscall"
)

// A bareFile is read with none of the fstat, fcntl and epoll calls of an os.File, which outnumber a tiny case's own.
type bareFile int

// openBare does not wait, even if a FIFO has taken the file's place since it was listed.
func openBare(name string) (io.ReadCloser, error) {
	for {
		fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
		if err != syscall.EINTR {
			return bareFile(fd), err
		}
	}
}

func (f bareFile) Read(p []byte) (int, error) {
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

func (f bareFile) Close() error { return syscall.Close(int(f)) }
