package submit

import (
	"context"
	"errors"
	"sync"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
)

const (
	beatInterval = 2 * time.Second
	// rowsInterval is how often new rows are written. Most submissions end sooner, and never pay for it.
	rowsInterval = 200 * time.Millisecond
)

// A heart tells the store that a job is alive, and which cases it has judged.
type heart struct {
	stop func()

	mu    sync.Mutex
	rows  store.Rows
	fresh bool // the store has not seen rows yet
}

// startHeart beats until stopped. It calls lost if the task has been taken from the job.
func (w *worker) startHeart(job int64, lost func()) *heart {
	stopped := make(chan struct{})
	var beating sync.WaitGroup
	h := &heart{stop: func() { close(stopped); beating.Wait() }}
	beating.Go(func() {
		var last time.Time
		for alive := true; alive; alive = sleep(stopped, h.pause(w.beat)) {
			rows := h.news()
			if rows == nil && time.Since(last) < w.beat {
				continue
			}
			last = time.Now()
			err := briefly(func(ctx context.Context) error { return w.tasks.Beat(ctx, job, rows) })
			if errors.Is(err, store.ErrLost) {
				lost()
				return
			}
			w.log.fault(err)
		}
	})
	return h
}

// pause grows with the rows, as each write holds them all.
func (h *heart) pause(beat time.Duration) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	return min(max(rowsInterval, time.Duration(len(h.rows.Cases))*time.Millisecond), beat)
}

func (h *heart) news() *store.Rows {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.fresh {
		return nil
	}
	h.fresh = false
	return new(h.rows) // cases are only appended, so the copy may share them
}

func (h *heart) setLimits(limits sandbox.Limits) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rows.Limits = limits
}

func (h *heart) observe(e pipeline.Event) {
	if e.Stage == pipeline.Building {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rows.Total, h.fresh = e.Total, true
	if c := e.Case; c != nil {
		h.rows.Cases = append(h.rows.Cases,
			pipeline.CaseResult{Name: c.Name, Sample: c.Sample, Verdict: c.Verdict, Time: c.Time, Memory: c.Memory})
	}
}
