package pipeline

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// usableCPUs is read before AddSpareThread can change what Go reports.
var usableCPUs = runtime.GOMAXPROCS(0)

// AddSpareThread lets Go run one thread more than there are CPUs. While every thread is in a system call, as when each
// waits for a case, Go's runtime keeps waking to replace them, which adds a fifth to the time of tiny cases.
func AddSpareThread() { runtime.GOMAXPROCS(usableCPUs + 1) }

// DefaultJobs is how many cases to run at once: one for each usable CPU, fewer where that many could not each take
// memoryLimit.
func DefaultJobs(memoryLimit int64) int {
	jobs := usableCPUs
	if free := freeMemory(); free > 0 && memoryLimit > 0 {
		jobs = int(max(1, min(int64(jobs), free/memoryLimit)))
	}
	return jobs
}

// freeMemory is what Linux has available, within a container's bound; 0 where the system does not say.
func freeMemory() int64 {
	free := numberAfter("/proc/meminfo", "MemAvailable:") << 10
	if bound := numberAfter("/sys/fs/cgroup/memory.max", ""); bound > 0 {
		free = min(free, bound)
	}
	return free
}

func numberAfter(path, label string) (number int64) {
	data, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(data), label)
	_, _ = fmt.Sscan(rest, &number)
	return number
}
