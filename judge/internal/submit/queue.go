package submit

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
)

var (
	// ErrFull is wrapped by the error for work that may be sent again later.
	ErrFull = store.ErrFull
	// ErrRefused is wrapped by the error for a request that could never be judged.
	ErrRefused = errors.New("refused")
)

func refuse(key string, args ...any) error {
	return errors.Join(phrase.Error(key, args...), ErrRefused)
}

// The default bounds on work that waits.
const (
	DefaultMaxQueued  = 2000
	DefaultMaxPerUser = 30
)

// Options say what a process does for the queue.
type Options struct {
	Workers    int      // tasks judged at once in this process; 0 only queues
	Languages  []string // those that it judges; nil is all that are installed
	Sandbox    sandbox.Mode
	Hidden     []string // folders that answers must not see
	MaxQueued  int
	MaxPerUser int                 // does not bind the machine's owner
	Log        func(phrase.Phrase) // for faults and retries; may be nil

	beat time.Duration // tests shorten it
}

// A Queue takes submissions and runs, keeps them until some worker has judged them, and may be such a worker itself.
type Queue struct {
	tasks  *store.Tasks
	bounds store.Bounds
	beat   time.Duration
	log    *journal
	worker *worker // nil when this process only queues

	stop       context.CancelFunc
	background sync.WaitGroup
}

// NewQueue joins the queue in a store and starts this process's workers. They run until Stop, not until ctx ends.
func NewQueue(ctx context.Context, s *store.Store, o Options) (*Queue, error) {
	q := &Queue{
		bounds: store.Bounds{All: cmp.Or(o.MaxQueued, DefaultMaxQueued), PerUser: cmp.Or(o.MaxPerUser, DefaultMaxPerUser)},
		beat:   cmp.Or(o.beat, beatInterval),
		log:    &journal{write: o.Log},
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	q.stop = stop
	if err := q.start(ctx, life, s, o); err != nil {
		stop()
		return nil, err
	}
	return q, nil
}

func (q *Queue) start(ctx, life context.Context, s *store.Store, o Options) (err error) {
	options := store.TaskOptions{Log: q.log.forRiver()}
	if o.Workers > 0 {
		if q.worker, err = newWorker(q, o, life.Done()); err != nil {
			return err
		}
		options.Slots, options.Languages, options.Work = o.Workers, q.worker.languages, q.worker.work
	}
	if q.tasks, err = s.OpenTasks(ctx, options); err != nil {
		return err
	}
	if q.worker != nil {
		if err := errors.Join(q.worker.announce(ctx), q.tasks.Start(ctx)); err != nil {
			return errors.Join(err, q.tasks.Stop(ctx))
		}
		q.everyBeat(life, q.worker.announce)
	}
	q.everyBeat(life, (&rescuer{queue: q}).sweep)
	return nil
}

func (q *Queue) everyBeat(life context.Context, step func(context.Context) error) {
	q.background.Go(func() {
		for sleep(life.Done(), q.beat) {
			q.log.fault(briefly(step))
		}
	})
}

// Languages are the ids of those that this process judges.
func (q *Queue) Languages() []string {
	if q.worker == nil {
		return nil
	}
	return q.worker.languages
}

// Stop takes no more work, and returns once what is running has its result. What is queued stays in the store.
func (q *Queue) Stop() {
	var stopping sync.WaitGroup
	if q.worker != nil {
		stopping.Go(func() { q.log.fault(q.tasks.Stop(context.Background())) })
	}
	q.stop()
	q.background.Wait()
	if q.worker != nil {
		q.log.fault(briefly(func(ctx context.Context) error { return q.tasks.Withdraw(ctx, q.worker.id) }))
	}
	stopping.Wait()
}

// Submit queues an answer to a problem as it is now, and stops the user's clock. It is on disk when Submit returns.
func (q *Queue) Submit(ctx context.Context, u store.User, p *problem.Problem, answer lang.Source) (id int64, err error) {
	draft := draftOf(u, p, answer, time.Now())
	if draft.ClockedFrom, err = q.tasks.Clock(ctx, u, p.ID); err != nil {
		return 0, err
	}
	return withSnapshot(p, func(s store.Snapshot) (int64, error) { return q.tasks.Submit(ctx, draft, s, q.bounds) })
}

// Rejudge queues every submission to a problem again, behind students' own work, and returns how many there are.
// Their earlier results are kept.
func (q *Queue) Rejudge(ctx context.Context, p *problem.Problem) (int, error) {
	return withSnapshot(p, func(s store.Snapshot) (int, error) { return q.tasks.Rejudge(ctx, p.ID, s) })
}

// Wait returns a submission once it is done, or its Progress.Version is other than seen, or ctx ends.
func (q *Queue) Wait(ctx context.Context, viewer store.User, id int64, seen string) (sub store.Submission, err error) {
	err = q.await(ctx, func(ctx context.Context) (store.Progress, bool, error) {
		sub, err = q.tasks.Submission(ctx, viewer, id)
		return sub.Progress, sub.Progress.Version != seen, err
	})
	return sub, err
}

// await reads until the work is done or read has seen enough. When ctx ends it reads once more.
func (q *Queue) await(ctx context.Context, read func(context.Context) (p store.Progress, enough bool, err error)) error {
	for {
		var (
			progress store.Progress
			enough   bool
		)
		err := briefly(func(ctx context.Context) (err error) {
			progress, enough, err = read(ctx)
			return err
		})
		if err != nil || enough || progress.Status == store.Done || ctx.Err() != nil {
			return err
		}
		q.tasks.AwaitChange(ctx, progress)
	}
}

// briefly makes a call to the database that nothing interrupts but its own time limit.
func briefly(call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	return call(ctx)
}

// sleep reports whether the time passed without an interruption.
func sleep(interrupt <-chan struct{}, d time.Duration) bool {
	select {
	case <-interrupt:
		return false
	case <-time.After(d):
		return true
	}
}
