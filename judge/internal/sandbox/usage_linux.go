//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// usage is what /proc has shown of a running program. Processes come and go as they are read, so a file that cannot be
// read counts as nothing.
type usage struct {
	spawner   int
	processes []process
	threads   map[int]schedule // those that have ended too
	total     schedule
	busiest   schedule
	reaped    time.Duration // CPU time of processes that ended between two counts
	peak      int64
	together  int64         // the processes' memory at the last count
	counted   time.Duration // when that was
	stoppedAt time.Duration
}

type process struct {
	pid, parent int
	threads     []int
}

// A schedule is how long a thread ran, and how long it was ready but had no CPU.
type schedule struct{ ran, waited time.Duration }

// descendants lists the processes below one, parents first.
func descendants(root int) []process {
	found, children := []process{{pid: root}}, listedChildren
	if !listsChildren() {
		children = scannedChildren()
	}
	for i := 0; i < len(found); i++ {
		pid := found[i].pid
		tasks, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
		for _, task := range tasks {
			thread, _ := strconv.Atoi(task.Name())
			found[i].threads = append(found[i].threads, thread)
			for _, child := range children(pid, thread) {
				found = append(found, process{pid: int(child), parent: pid})
			}
		}
	}
	return found[1:]
}

// killTree kills a process and all below it.
func killTree(root *os.Process) error {
	below := descendants(root.Pid)
	err := root.Kill()
	for _, p := range below {
		_ = unix.Kill(p.pid, unix.SIGKILL)
	}
	return err
}

var listsChildren = sync.OnceValue(func() bool {
	_, err := os.Stat("/proc/thread-self/children")
	return err == nil
})

func listedChildren(pid, thread int) []int64 {
	return numbers(readProc("%d/task/%d/children", pid, thread))
}

// scannedChildren reads every process's parent, for a kernel that was built without the lists.
func scannedChildren() func(pid, thread int) []int64 {
	children := map[int][]int64{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if fields := statOf(pid); len(fields) > 1 {
				children[int(fields[1])] = append(children[int(fields[1])], int64(pid))
			}
		}
	}
	return func(_, thread int) []int64 { return children[thread] } // a process's first thread has its number
}

// statOf reads the fields of a process's stat that follow its name in brackets.
func statOf(pid int) []int64 {
	stat := readProc("%d/stat", pid)
	return numbers(stat[bytes.LastIndexByte(stat, ')')+1:])
}

// firstOf reads a number through the first thread that has one: a process whose main thread has exited shows no memory.
func (p process) firstOf(file, label string, field int) int64 {
	for _, thread := range p.threads {
		_, rest, _ := bytes.Cut(readProc("%d/task/%d/%s", p.pid, thread, file), []byte(label))
		if values := numbers(rest); len(values) > field && values[field] > 0 {
			return values[field]
		}
	}
	return 0
}

// count finds the program's processes and threads, and reads their times.
func (u *usage) count() {
	u.processes = descendants(u.spawner)
	if u.threads == nil {
		u.threads = map[int]schedule{}
	}
	var all time.Duration
	for _, p := range u.processes {
		for _, thread := range p.threads {
			if times := numbers(readProc("%d/task/%d/schedstat", p.pid, thread)); len(times) >= 2 {
				before, now := u.threads[thread], schedule{time.Duration(times[0]), time.Duration(times[1])}
				u.threads[thread] = now
				u.total.ran += max(0, now.ran-before.ran)
				u.total.waited += max(0, now.waited-before.waited)
				if now.ran >= u.busiest.ran {
					u.busiest = now
				}
			}
		}
		if fields := statOf(p.pid); len(fields) > 14 { // the CPU time of the process, and of the children that it reaped
			all += time.Duration(fields[11]+fields[12]+fields[13]+fields[14]) * 10 * time.Millisecond
		}
	}
	u.reaped = max(u.reaped, all-u.total.ran)
	u.weighTogether()
}

// weigh reads the resident size of each process that the last count found.
func (u *usage) weigh() {
	for _, p := range u.processes {
		u.peak = max(u.peak, p.firstOf("statm", "", 1)*int64(os.Getpagesize()))
	}
}

// weighTogether adds up several processes, counting each page that they share once. Shares move while they are read,
// so only a sum that two counts in a row reach becomes the peak.
func (u *usage) weighTogether() {
	const compareMemory = 1 // KCMP_VM
	var sum int64
	for _, p := range u.processes {
		if len(u.processes) == 1 || call(unix.SYS_KCMP, uintptr(p.pid), uintptr(p.parent), compareMemory, 0, 0) == 0 {
			continue // alone; or between vfork and exec, in its parent's memory
		}
		sum += p.firstOf("smaps_rollup", "\nPss:", 0) << 10
	}
	u.peak, u.together = max(u.peak, min(sum, u.together)), sum
}

// Starved reports whether the running program has read all that is in stdin, its pipe, and is asleep waiting for more.
// It may be called during Run.
func (b *Box) Starved(stdin *os.File) bool {
	if unread, err := unix.IoctlGetInt(int(stdin.Fd()), unix.TIOCINQ); err != nil || unread > 0 {
		return false
	}
	pipe, _ := stdin.Stat()
	for _, p := range descendants(int(b.spawner.Load())) {
		if own, _ := os.Stat(fmt.Sprintf("/proc/%d/fd/0", p.pid)); !os.SameFile(own, pipe) {
			continue // a later stage of a shell's pipeline
		}
		for _, thread := range p.threads {
			state := string(readProc("%d/task/%d/syscall", p.pid, thread))
			for _, trap := range []int{unix.SYS_READ, unix.SYS_READV} {
				if strings.HasPrefix(state, fmt.Sprintf("%d 0x0 ", trap)) {
					return true
				}
			}
		}
	}
	return false
}

func readProc(format string, ids ...any) []byte {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/"+format, ids...))
	return data
}

// numbers reads the fields of a text; one that is no number is 0.
func numbers(text []byte) (values []int64) {
	for field := range bytes.FieldsSeq(text) {
		value, _ := strconv.ParseInt(string(field), 10, 64)
		values = append(values, value)
	}
	return values
}
