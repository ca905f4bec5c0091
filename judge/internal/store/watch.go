package store

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// News from this process comes at once, and from another at the next poll. Polls slow down as waiters grow many,
	// when the queue is long and each query dearer.
	quickestPoll  = 20 * time.Millisecond
	pollPerWaiter = time.Millisecond
	slowestPoll   = 500 * time.Millisecond
	pollTimeout   = 5 * time.Second
	// workersInterval is how often a poll also asks which workers there are.
	workersInterval = 500 * time.Millisecond
)

// A watcher polls for all who wait, so that a class of waiters costs one query. Polling works alike on both
// databases, and needs no care when a connection is lost.
type watcher struct {
	mu      sync.Mutex
	waiters map[*waiter]bool
	polling bool
}

type waiter struct {
	seen    Progress
	changed chan struct{}
}

// AwaitChange returns when seen may be out of date, or when ctx ends. Read it again to find out.
func (s *Store) AwaitChange(ctx context.Context, seen Progress) {
	w, self := &s.watcher, &waiter{seen, make(chan struct{})}
	w.mu.Lock()
	if !w.polling {
		w.waiters, w.polling = map[*waiter]bool{}, true
		go s.poll()
	}
	w.waiters[self] = true
	w.mu.Unlock()
	select {
	case <-self.changed:
	case <-ctx.Done():
		w.wake(func(other *waiter) bool { return other == self })
	}
}

// poll runs for as long as anyone waits. While the database is away they just wait on.
func (s *Store) poll() {
	var waiters []*waiter
	for workersRead := time.Now(); ; {
		time.Sleep(min(quickestPoll+time.Duration(len(waiters))*pollPerWaiter, slowestPoll))
		if waiters = s.watcher.waiting(); len(waiters) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), pollTimeout)
		s.wakeOutdated(ctx, waiters)
		if time.Since(workersRead) >= workersInterval {
			if workers, err := s.Workers(ctx); err == nil {
				s.watcher.wake(func(w *waiter) bool { return w.seen.lacksWorker(workers) != w.seen.NoWorker })
			}
			workersRead = time.Now()
		}
		cancel()
	}
}

func (s *Store) wakeOutdated(ctx context.Context, waiters []*waiter) {
	asked := map[*waiter]bool{}
	var jobs []string
	for _, w := range waiters {
		asked[w] = true
		jobs = append(jobs, strconv.FormatInt(w.seen.job, 10))
	}
	counts, err := beatCounts(ctx, s.readers, "job_id IN ("+strings.Join(jobs, ",")+")")
	if err != nil {
		return
	}
	s.watcher.wake(func(w *waiter) bool {
		beats, held := counts[w.seen.job]
		return asked[w] && (!held || beats != w.seen.beats)
	})
}

// waiting lists the waiters. When there are none, the caller must stop polling.
func (w *watcher) waiting() []*waiter {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.polling = len(w.waiters) > 0
	return slices.Collect(maps.Keys(w.waiters))
}

func (w *watcher) wake(outdated func(*waiter) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for waiter := range w.waiters {
		if outdated(waiter) {
			close(waiter.changed)
			delete(w.waiters, waiter)
		}
	}
}

// touched tells this process's waiters of a change at once.
func (w *watcher) touched(job int64) {
	w.wake(func(waiter *waiter) bool { return waiter.seen.job == job })
}
