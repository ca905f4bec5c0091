package submit

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
)

const (
	callTimeout = 10 * time.Second
	// patience is how long a worker holds a result for a database that is away. After that the task is judged again.
	patience = time.Minute
	// restBeats is how long a slot takes nothing after its disk proved full, so that other workers get the task.
	restBeats = 3
)

// A worker judges the tasks that River delivers to this process.
type worker struct {
	*Queue
	id        string
	slots     int
	languages []string
	sandbox   sandbox.Mode
	hidden    []string
	stopping  <-chan struct{}
	snapshots snapshotCache
	diskFull  atomic.Bool // from a failure for want of space until the next success
}

func newWorker(q *Queue, o Options, stopping <-chan struct{}) (*worker, error) {
	if _, _, err := o.Sandbox.Isolates(); err != nil {
		return nil, err
	}
	languages, err := installed(o.Languages)
	return &worker{
		Queue: q, id: rand.Text(), slots: o.Workers, languages: languages, sandbox: o.Sandbox, hidden: o.Hidden, stopping: stopping,
	}, err
}

// installed returns the ids of the wanted languages, each of which must be installed, or with none wanted, of all that are.
func installed(wanted []string) ([]string, error) {
	var ids []string
	for _, id := range wanted {
		l, err := lang.ByID(id)
		if err == nil {
			err = l.Installed()
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, l.ID)
	}
	if len(ids) == 0 {
		all, err := lang.All()
		if err != nil {
			return nil, err
		}
		ids = installedAmong(all)
	}
	if len(ids) == 0 {
		return nil, phrase.Error("queue:no-languages")
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// installedAmong looks for the toolchains side by side, as a version manager's shim can be slow to answer.
func installedAmong(all []*lang.Language) []string {
	ids := make([]string, len(all))
	var lookups sync.WaitGroup
	for i, l := range all {
		lookups.Go(func() {
			if l.Installed() == nil {
				ids[i] = l.ID
			}
		})
	}
	lookups.Wait()
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

func (w *worker) announce(ctx context.Context) error {
	return w.tasks.Announce(ctx, store.Worker{ID: w.id, Languages: w.languages, Slots: w.slots, DiskFull: w.diskFull.Load()})
}

// work gives a job's task its result, or hands it back. If it can do neither, the heartbeats stop and a rescuer does.
func (w *worker) work(ctx context.Context, job int64) {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	heart := w.startHeart(job, abandon)
	defer heart.stop()
	var task store.Task
	if !w.persist(func(ctx context.Context) (err error) {
		task, err = w.tasks.Task(ctx, job)
		return err
	}) {
		return
	}
	finish, err := w.attempt(ctx, task, heart)
	switch {
	case ctx.Err() != nil: // the task is another job's now
	case err != nil:
		w.giveBack(task, err)
	default:
		w.diskFull.Store(false)
		w.persist(finish)
	}
}

// attempt does a task, and returns the call that stores its result. An error is a fault of the judge's own.
func (w *worker) attempt(ctx context.Context, task store.Task, heart *heart) (finish func(context.Context) error, err error) {
	source, err := lang.FromFiles(task.Request.Source.Name, task.Request.Source.Files, task.Language)
	if err != nil {
		return nil, err
	}
	if task.Snapshot == "" {
		run, err := w.runPlainly(ctx, source, task.Request)
		if err == nil {
			err = distrust(run.Verdict, run.BuildLog, run.Cause)
		}
		return func(ctx context.Context) error { return w.tasks.FinishRun(ctx, task, run) }, err
	}
	p, err := w.snapshots.problem(ctx, w.tasks.Store, task)
	if err != nil {
		return nil, err
	}
	cases, err := samplesNamed(p, task.Request.Samples)
	if err != nil {
		return nil, err
	}
	heart.setLimits(pipeline.LimitsFor(p, source.Language))
	// One case at a time: the number of slots is then the number of answers running, whatever the load.
	result, err := pipeline.Run(ctx, pipeline.Submission{
		Problem: p, Cases: cases, Answer: source, Jobs: 1, Sandbox: w.sandbox, Hidden: w.hidden,
	}, heart.observe)
	if err == nil {
		err = distrust(result.Verdict, result.BuildLog, result.Cause)
	}
	return func(ctx context.Context) error { return w.finish(ctx, task, result, samplesOnly(p)) }, err
}

func (q *Queue) finish(ctx context.Context, task store.Task, r pipeline.Result, samplesOnly bool) error {
	j := judgementOf(r, task.AnswerTime, task.TargetTime, samplesOnly)
	if task.Submission == 0 {
		return q.tasks.FinishRun(ctx, task, store.RunResult{Verdict: r.Verdict, Result: &j.Result})
	}
	return q.tasks.Finish(ctx, task, j)
}

// giveBack returns a task that failed for the judge's own reasons to the queue.
func (w *worker) giveBack(task store.Task, cause error) {
	w.log.say(phrase.New("queue:failed", nameOf(task), cause))
	if isDiskFull(cause.Error()) {
		w.diskFull.Store(true)
		if w.anotherCanTake(task) {
			// This machine's trouble is not held against the task, and the rest keeps it from taking the task again.
			w.persist(func(ctx context.Context) error { return w.tasks.Requeue(ctx, task, task.Tries) })
			sleep(w.stopping, restBeats*w.beat)
			return
		}
	}
	if task.Tries+1 < maxTries {
		sleep(w.stopping, time.Duration(task.Tries+1)*w.beat/2) // for the fault to pass
	}
	w.persist(func(ctx context.Context) error { return w.retry(ctx, task, phrase.Of(cause)) })
}

func (w *worker) anotherCanTake(task store.Task) (found bool) {
	w.persist(func(ctx context.Context) error {
		workers, err := w.tasks.Workers(ctx)
		found = slices.ContainsFunc(workers, func(other store.Worker) bool {
			return other.ID != w.id && !other.DiskFull && other.Has(task.Needs)
		})
		return err
	})
	return found
}

// persist repeats a call through a restart of the database, and reports whether it succeeded.
func (w *worker) persist(call func(context.Context) error) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(w.beat / 4) {
		err := briefly(call)
		if err == nil || errors.Is(err, store.ErrLost) {
			return err == nil
		}
		w.log.fault(err)
	}
	return false
}
