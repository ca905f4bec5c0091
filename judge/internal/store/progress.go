package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

const (
	// watchInterval is how late news from another process may be. News from this one comes at once.
	watchInterval = 20 * time.Millisecond
	// recheckInterval is how late a waiter may learn that workers have come or gone.
	recheckInterval = 2 * time.Second
)

// Progress is how far a submission or a run has come.
type Progress struct {
	Status Status
	Rows
	NoWorker bool     // it is queued, and no live worker has all of Needs
	Needs    []string // language ids: the answer's, and that of the problem's checker or interactor
	Version  string   // changes whenever the rest does

	pulse pulse
}

// Rows are the cases judged so far, with nothing that a student may not see. Total is 0 during the build.
type Rows struct {
	Total  int
	Limits sandbox.Limits
	Cases  []pipeline.CaseResult
}

// A pulse changes whenever a worker touches a task.
type pulse struct{ job, beats int64 }

const (
	statusColumn = "CASE WHEN t.id IS NULL THEN 'done' WHEN t.beats = 0 THEN 'queued' ELSE 'running' END"
	taskColumns  = statusColumn + ", COALESCE(t.job_id, 0), COALESCE(t.beats, 0), COALESCE(t.needs, ''), t.progress"
)

// A taskState is read from taskColumns.
type taskState struct {
	status Status
	pulse  pulse
	needs  string
	rows   Rows
}

func (t *taskState) fields() []any {
	return []any{&t.status, &t.pulse.job, &t.pulse.beats, &t.needs, document{&t.rows}}
}

func (s *Store) progressOf(ctx context.Context, t taskState) (Progress, error) {
	p := Progress{Status: t.status, Rows: t.rows, Needs: splitLanguages(t.needs), pulse: t.pulse}
	if p.Status == Queued {
		workers, err := s.Workers(ctx)
		if err != nil {
			return Progress{}, err
		}
		p.NoWorker = !slices.ContainsFunc(workers, func(w Worker) bool { return w.Has(p.Needs) })
	}
	p.Version = fmt.Sprintf("%s-%d-%d-%d-%t", p.Status, t.pulse.job, p.Total, len(p.Cases), p.NoWorker)
	return p, nil
}

// A watcher polls for all who wait, so that a class of waiters costs one query. Polling works alike on both
// databases, and needs no care when a connection is lost.
type watcher struct {
	mu      sync.Mutex
	waiters map[chan struct{}]pulse
	polling bool
}

// AwaitChange returns when p may be out of date, or when ctx ends. Read it again to find out.
func (s *Store) AwaitChange(ctx context.Context, p Progress) {
	w, changed := &s.watcher, make(chan struct{})
	w.mu.Lock()
	if w.waiters == nil {
		w.waiters = map[chan struct{}]pulse{}
	}
	w.waiters[changed] = p.pulse
	if !w.polling {
		w.polling = true
		go s.poll()
	}
	w.mu.Unlock()
	select {
	case <-changed:
	case <-ctx.Done():
	case <-time.After(recheckInterval):
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.waiters, changed)
}

// poll runs for as long as anyone waits.
func (s *Store) poll() {
	for {
		time.Sleep(watchInterval)
		asked := s.watcher.asked()
		if len(asked) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), recheckInterval)
		now, err := collect(ctx, s.readers, pulseFields, "SELECT job_id, beats FROM tasks WHERE job_id IN ("+jobList(asked)+")")
		cancel()
		if err != nil {
			continue // each waiter meets the error when it reads again
		}
		for _, unchanged := range now {
			delete(asked, unchanged)
		}
		s.watcher.wake(func(p pulse) bool { return asked[p] })
	}
}

func pulseFields(p *pulse) []any { return []any{&p.job, &p.beats} }

func jobList(pulses map[pulse]bool) string {
	var jobs []string
	for p := range maps.Keys(pulses) {
		jobs = append(jobs, strconv.FormatInt(p.job, 10))
	}
	return strings.Join(jobs, ",")
}

// asked returns what the waiters last saw. When there are none, the caller must stop polling.
func (w *watcher) asked() map[pulse]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	pulses := map[pulse]bool{}
	for _, p := range w.waiters {
		pulses[p] = true
	}
	w.polling = len(pulses) > 0
	return pulses
}

func (w *watcher) wake(stale func(pulse) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for changed, p := range w.waiters {
		if stale(p) {
			close(changed)
			delete(w.waiters, changed)
		}
	}
}

// touched tells this process's waiters of a change at once.
func (w *watcher) touched(job int64) { w.wake(func(p pulse) bool { return p.job == job }) }
