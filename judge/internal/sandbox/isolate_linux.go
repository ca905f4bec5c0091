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
)

// nobody is the user that isolated programs run as. For an ordinary user it is another name for that user; for root it
// is the real nobody, since the bound on processes never binds root.
const nobody = 65534

const (
	defaultScratch = 64 << 20
	maxOpenFiles   = 1024
)

// maxTasks bounds processes and threads together. Runtimes start threads for each CPU.
func maxTasks() uint64 { return uint64(128 + 4*runtime.NumCPU()) }

// othersTasks is room for the rest of the machine, which counts against the bound before Linux 5.14.
func othersTasks() uint64 {
	var major, minor int
	if _, err := fmt.Sscanf(string(readProc("sys/kernel/osrelease")), "%d.%d", &major, &minor); err != nil || major*1000+minor >= 5014 {
		return 0
	}
	_, total, _ := bytes.Cut(readProc("loadavg"), []byte("/"))
	return uint64(append(numbers(total), 0)[0])
}

// procFlags are those of a new proc. The kernel wants the host's way with access times repeated.
func procFlags() uintptr {
	host := unix.Statfs_t{Flags: unix.ST_RELATIME}
	_ = unix.Statfs("/proc", &host)
	flags := unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC | uintptr(host.Flags)&(unix.MS_NOATIME|unix.MS_NODIRATIME)
	if host.Flags&(unix.ST_NOATIME|unix.ST_RELATIME) == 0 {
		flags |= unix.MS_STRICTATIME
	}
	return flags
}

// namespaces gives the helper its own users, mounts, network, IPC and host name. The spawner adds its own process ids.
func namespaces(attr *syscall.SysProcAttr) {
	attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	if os.Geteuid() == 0 {
		everyone := []syscall.SysProcIDMap{{Size: 1}, {ContainerID: 1, HostID: 1, Size: nobody}} // rootless containers map these apart
		attr.UidMappings, attr.GidMappings, attr.GidMappingsEnableSetgroups = everyone, everyone, true
		return
	}
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
}

// isolate builds the box's files, sets its bounds, and has the spawner give up every privilege.
func isolate(config Config, s *spawner) error {
	config.Scratch = cmp.Or(config.Scratch, defaultScratch)
	procFlags, tasks := procFlags(), maxTasks()+othersTasks()
	if err := buildRoot(config); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte("judge")); err != nil {
		return os.NewSyscallError("sethostname", err)
	}
	s.isolated, s.scratch = true, s.text(workFolder)
	// Only a member of the new pid namespace can mount its proc, and only while the host's is still in view.
	s.first(unix.SYS_MOUNT, s.text("proc"), s.text("/proc"), s.text("proc"), procFlags, s.text("hidepid=2"))
	s.first(unix.SYS_UMOUNT2, s.text(hostRoot), unix.MNT_DETACH)
	if os.Geteuid() == 0 {
		s.first(unix.SYS_SETGROUPS, 0, 0)
		s.first(unix.SYS_SETRESGID, nobody, nobody, nobody)
		s.first(unix.SYS_SETRESUID, nobody, nobody, nobody)
	}
	for resource, most := range map[int]uint64{
		unix.RLIMIT_NPROC: tasks, unix.RLIMIT_NOFILE: maxOpenFiles, unix.RLIMIT_FSIZE: uint64(config.Scratch),
	} {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return os.NewSyscallError("getrlimit", err)
		}
		most = min(most, limit.Max)
		s.first(unix.SYS_PRLIMIT64, 0, uintptr(resource), s.keep(bytesOf(&unix.Rlimit{Cur: most, Max: most})))
	}
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	s.first(unix.SYS_CAPSET, s.keep(bytesOf(&header)), s.keep(bytesOf(&[2]unix.CapUserData{})))
	s.first(unix.SYS_PRCTL, unix.PR_SET_DUMPABLE, 0) // programs share the spawner's user, yet may not look into it
	s.first(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	s.first(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, s.keepFilter(filter()))
	return nil
}
