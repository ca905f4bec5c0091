//go:build unix

package lang

import (
	"time"

	"golang.org/x/sys/unix"
)

// stampOf uses the change time, which unlike the modification time cannot be set back by cp -p or a package manager.
func stampOf(path string) stamp {
	var s unix.Stat_t
	if unix.Stat(path, &s) != nil {
		return stamp{Path: path}
	}
	return stamp{Path: path, Size: s.Size, Changed: time.Unix(s.Ctim.Unix()).UnixNano(), Inode: s.Ino}
}
