//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/paizajudge/judge/internal/sandbox/spawner"
)

// nobody is the user that isolated programs run as. For an ordinary user it is another name for
// that user. For root it is the real nobody, since the limit on processes does not apply to root.
const nobody = 65534

const (
	defaultScratch = 64 << 20
	maxOpenFiles   = 1024
)

// maxTasks bounds processes and threads together. Runtimes start threads for each CPU.
func maxTasks() uint64 { return uint64(128 + 4*runtime.NumCPU()) }

// otherTasks is how many tasks of the rest of the machine count against the limit. From Linux 5.14,
// none do.
func otherTasks() uint64 {
	var major, minor int
	_, err := fmt.Sscanf(string(readProc("sys/kernel/osrelease")), "%d.%d", &major, &minor)
	if err != nil || major*1000+minor >= 5014 {
		return 0
	}
	_, total, _ := bytes.Cut(readProc("loadavg"), []byte("/"))
	return uint64(firstNumber(total))
}

// procFlags are the flags for mounting a new /proc. The kernel refuses unless those for access
// times match the host's.
func procFlags() uintptr {
	host := unix.Statfs_t{Flags: unix.ST_RELATIME}
	_ = unix.Statfs("/proc", &host)
	flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	flags |= uintptr(host.Flags) & (unix.MS_NOATIME | unix.MS_NODIRATIME)
	if host.Flags&(unix.ST_NOATIME|unix.ST_RELATIME) == 0 {
		flags |= unix.MS_STRICTATIME
	}
	return flags
}

// addNamespaces gives the helper its own users, mounts, network, IPC and host name. The spawner
// adds its own process ids.
func addNamespaces(attr *syscall.SysProcAttr) {
	attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	if os.Geteuid() == 0 {
		// Two ranges, because a rootless container maps root apart from the other users.
		everyone := []syscall.SysProcIDMap{{Size: 1}, {ContainerID: 1, HostID: 1, Size: nobody}}
		attr.UidMappings, attr.GidMappings = everyone, everyone
		attr.GidMappingsEnableSetgroups = true
		return
	}
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
}

// isolate builds the box's files, sets its limits, and has the spawner give up every privilege.
func isolate(config Config, s *spawner.Spawner) error {
	config.Scratch = cmp.Or(config.Scratch, defaultScratch)
	// These two read the host's /proc, which buildRoot takes out of its place.
	procFlags := procFlags()
	tasks := maxTasks() + otherTasks()
	if err := buildRoot(config); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte("judge")); err != nil {
		return os.NewSyscallError("sethostname", err)
	}
	s.Isolate(workFolder)
	// Only a member of the new pid namespace can mount its /proc, and only while the host's is
	// still mounted.
	proc := s.StoreString("proc")
	s.AddCall(unix.SYS_MOUNT, proc, s.StoreString("/proc"), proc, procFlags, s.StoreString("hidepid=2"))
	s.AddCall(unix.SYS_UMOUNT2, s.StoreString(hostRoot), unix.MNT_DETACH)
	if os.Geteuid() == 0 {
		s.AddCall(unix.SYS_SETGROUPS, 0, 0)
		s.AddCall(unix.SYS_SETRESGID, nobody, nobody, nobody)
		s.AddCall(unix.SYS_SETRESUID, nobody, nobody, nobody)
	}
	for resource, value := range map[int]uint64{
		unix.RLIMIT_NPROC:  tasks,
		unix.RLIMIT_NOFILE: maxOpenFiles,
		unix.RLIMIT_FSIZE:  uint64(config.Scratch),
	} {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return os.NewSyscallError("getrlimit", err)
		}
		limit.Max = min(value, limit.Max)
		limit.Cur = limit.Max
		s.AddCall(unix.SYS_PRLIMIT64, 0, uintptr(resource), s.Store(spawner.BytesOf(&limit)))
	}
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var none [2]unix.CapUserData
	s.AddCall(unix.SYS_CAPSET, s.Store(spawner.BytesOf(&header)), s.Store(spawner.BytesOf(&none)))
	// Programs run as the spawner's user, but must not read its memory.
	s.AddCall(unix.SYS_PRCTL, unix.PR_SET_DUMPABLE, 0)
	s.AddCall(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	s.AddCall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, storeFilter(s, filter()))
	return nil
}
