package pipeline

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

// occupy starts work that lasts until the test calls end, and returns once that is running or waiting its turn.
func occupy(ctx context.Context, run func(context.Context, func(func() bool) error) error) *occupant {
	o := &occupant{leave: make(chan struct{})}
	go func() {
		o.err = run(ctx, func(crowded func() bool) error {
			o.crowded = crowded
			<-o.leave
			return nil
		})
	}()
	synctest.Wait()
	return o
}

type occupant struct {
	leave   chan struct{}
	crowded func() bool // nil until it runs
	err     error
}

func (o *occupant) running() bool { return o.crowded != nil }

func (o *occupant) end() {
	close(o.leave)
	synctest.Wait()
}

func TestWorkThatRunsAloneWaitsForOthersAndHoldsThemBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := NewScheduler(), t.Context()
		first := occupy(ctx, s.runShared)
		if first.crowded() {
			t.Error("the only work is crowded")
		}
		second := occupy(ctx, s.runShared)
		second.end()
		if !first.crowded() || !second.crowded() {
			t.Error("work that ran beside other work is not crowded")
		}
		alone, later := occupy(ctx, s.runAlone), occupy(ctx, s.runShared)
		if alone.running() || later.running() {
			t.Error("work started out of turn")
		}
		first.end()
		if !alone.running() || alone.crowded() || later.running() {
			t.Error("the work that is to run alone does not")
		}
		elsewhere := occupy(ctx, NewScheduler().runShared)
		if !elsewhere.running() {
			t.Error("it holds back another scheduler's work")
		}
		elsewhere.end()
		alone.end()
		if !later.running() {
			t.Error("the later work never started")
		}
		later.end()
	})
}

func TestWorkThatIsCancelledGivesUpItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewScheduler()
		cancelled, cancel := context.WithCancel(t.Context())
		long := occupy(t.Context(), s.runShared)
		defer long.end()
		alone, alsoCancelled := occupy(cancelled, s.runAlone), occupy(cancelled, s.runShared)
		wanted := occupy(t.Context(), s.runShared)
		defer wanted.end()
		cancel()
		synctest.Wait()
		for _, o := range []*occupant{alone, alsoCancelled} {
			if o.running() || !errors.Is(o.err, context.Canceled) {
				t.Errorf("cancelled work ran, or ended with %v", o.err)
			}
		}
		if !wanted.running() {
			t.Error("cancelled work still holds the others back")
		}
	})
}
