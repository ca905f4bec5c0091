package submit

import (
	"context"
	"errors"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/store"
)

const (
	// missedBeats is how many sweeps in a row must find a job silent for it to count as dead.
	missedBeats = 6
	maxTries    = 4
)

// A rescuer gives the tasks of dead workers to live ones. Every process has one. It counts its own sweeps and compares
// no clocks, so neither a machine whose time is wrong nor a database that was away makes a live worker look dead.
type rescuer struct {
	queue   *Queue
	watched map[int64]silence // by job
}

type silence struct {
	beats  int64
	sweeps int
}

func (r *rescuer) sweep(ctx context.Context) error {
	before := r.watched
	r.watched = map[int64]silence{}
	held, err := r.queue.tasks.Held(ctx)
	if err != nil {
		return err
	}
	for job, beats := range held {
		now := silence{beats: beats}
		if last, known := before[job]; known && last.beats == beats {
			now.sweeps = last.sweeps + 1
		}
		if r.watched[job] = now; now.sweeps >= missedBeats {
			r.queue.log.fault(r.rescue(ctx, job))
		}
	}
	return nil
}

func (r *rescuer) rescue(ctx context.Context, job int64) error {
	task, err := r.queue.tasks.Task(ctx, job)
	if err == nil {
		err = r.queue.retry(ctx, task, phrase.New("queue:worker-died"))
	}
	if err == nil {
		r.queue.log.say(phrase.New("queue:failed", nameOf(task), phrase.New("queue:worker-died")))
	} else if errors.Is(err, store.ErrLost) {
		return nil // another rescuer came first
	}
	return err
}

// retry queues a task that has failed again or, after its last try, ends it as a JE.
func (q *Queue) retry(ctx context.Context, task store.Task, cause phrase.Phrase) error {
	if tries := task.Tries + 1; tries < maxTries {
		return q.tasks.Requeue(ctx, task, tries)
	}
	cause = phrase.New("queue:gave-up", maxTries, cause)
	if task.Snapshot == "" {
		return q.tasks.FinishRun(ctx, task, store.RunResult{Verdict: pipeline.JudgeError, Cause: cause})
	}
	result := pipeline.Result{Problem: task.Request.Problem, Language: task.Language, Verdict: pipeline.JudgeError, Cause: cause}
	return q.finish(ctx, task, result, false)
}

func nameOf(task store.Task) phrase.Phrase {
	if task.Submission == 0 {
		return phrase.New("queue:a-run")
	}
	return phrase.New("queue:submission", task.Submission)
}
