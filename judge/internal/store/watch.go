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
	// rollCall is how often a poll also asks which workers there are.
	rollCall = 500 * time.Millisecond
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
	for called := time.Now(); ; {
		time.Sleep(min(quickestPoll+time.Duration(len(waiters))*pollPerWaiter, slowestPoll))
		if waiters = s.watcher.waiting(); len(waiters) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), pollTimeout)
		s.wakeOutdated(ctx, waiters)
		if time.Since(called) >= rollCall {
			if workers, err := s.Workers(ctx); err == nil {
				s.watcher.wake(func(w *waiter) bool { return w.seen.stranded(workers) != w.seen.NoWorker })
			}
			called = time.Now()
		}
		cancel()
	}
}

func (s *Store) wakeOutdated(ctx context.Context, waiters []*waiter) {
	outdated, jobs := map[pulse]bool{}, make([]string, len(waiters))
	for i, w := range waiters {
		outdated[w.seen.pulse], jobs[i] = true, strconv.FormatInt(w.seen.pulse.job, 10)
	}
	current, err := collect(ctx, s.readers, pulseFields, "SELECT job_id, beats FROM tasks WHERE job_id IN ("+strings.Join(jobs, ",")+")")
	if err != nil {
		return
	}
	for _, p := range current {
		delete(outdated, p)
	}
	s.watcher.wake(func(w *waiter) bool { return outdated[w.seen.pulse] })
}

func pulseFields(p *pulse) []any { return []any{&p.job, &p.beats} }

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
	w.wake(func(waiter *waiter) bool { return waiter.seen.pulse.job == job })
}
