package pipeline

import (
	"sync"
	"sync/atomic"
)

// crowd is the work that this process has running: cases, builds and tools, of every submission.
var crowd struct {
	turn    sync.RWMutex
	present atomic.Int64
	entered atomic.Int64
}

// together does work beside whatever else runs. crowded tells the work whether anything has. It must not be nested.
func together(work func(crowded func() bool)) {
	crowd.turn.RLock()
	defer crowd.turn.RUnlock()
	ticket := crowd.entered.Add(1)
	others := crowd.present.Add(1) > 1
	defer crowd.present.Add(-1)
	work(func() bool { return others || crowd.entered.Load() != ticket })
}

// fairly runs an attempt in the crowd and, if that leaves its time in doubt, once more with nothing beside it.
func fairly(attempt func(crowded func() bool) (doubtful bool)) {
	doubtful := false
	together(func(crowded func() bool) { doubtful = attempt(crowded) })
	if doubtful {
		crowd.turn.Lock()
		defer crowd.turn.Unlock()
		attempt(func() bool { return false })
	}
}
