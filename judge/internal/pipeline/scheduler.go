package pipeline

import (
	"context"
	"math"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A Scheduler lets builds and cases run side by side, and holds them back while one case is run again alone. Programs
// slow one another down, so requests that are judged at the same time should share one.
type Scheduler struct {
	places           *semaphore.Weighted // first come, first served, so a case that wants them all gets its turn
	running, started atomic.Int64
}

const allPlaces = math.MaxInt32

// NewScheduler returns a scheduler on which nothing runs yet.
func NewScheduler() *Scheduler { return &Scheduler{places: semaphore.NewWeighted(allPlaces)} }

// runShared does work beside any other. The work may ask crowded whether any has run beside it so far, and must not
// call the scheduler itself.
func (s *Scheduler) runShared(ctx context.Context, work func(crowded func() bool) error) error {
	if err := s.places.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.places.Release(1)
	number := s.started.Add(1)
	joinedOthers := s.running.Add(1) > 1
	defer s.running.Add(-1)
	return work(func() bool { return joinedOthers || s.started.Load() != number })
}

// runAlone waits for the other work to end, and lets no more start until its own is done or ctx ends.
func (s *Scheduler) runAlone(ctx context.Context, work func(crowded func() bool) error) error {
	if err := s.places.Acquire(ctx, allPlaces); err != nil {
		return err
	}
	defer s.places.Release(allPlaces)
	return work(func() bool { return false })
}
