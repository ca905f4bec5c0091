package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrLost means that a job no longer holds its task: the task has a result, or was given to another job.
var ErrLost = errors.New("the job no longer holds its task")

// A Task is a submission or a run that waits for its result.
type Task struct {
	Job      int64
	Tries    int      // that have failed so far
	Needs    []string // language ids
	Snapshot string
	Language string
	// Of a submission, Request has the source and the problem's id alone.
	Request RunRequest
	// Submission is 0 for a run.
	Submission             int64
	AnswerTime, TargetTime time.Duration
}

// Task returns the task that a job holds, or ErrLost.
func (t *Tasks) Task(ctx context.Context, job int64) (Task, error) {
	var (
		task           = Task{Job: job}
		needs, problem string
	)
	row := t.readers.QueryRowContext(ctx, `SELECT t.tries, t.needs, t.snapshot, COALESCE(s.language, r.language), r.request,
			f.source, COALESCE(s.problem, ''), COALESCE(s.id, 0), s.answer_ms, s.target_ms
		FROM tasks t LEFT JOIN runs r ON r.id = t.run_id
		LEFT JOIN submissions s ON s.id = t.submission_id LEFT JOIN sources f ON f.submission_id = s.id
		WHERE t.job_id = $1`, job)
	err := t.scan(row, ErrLost, &task.Tries, &needs, &task.Snapshot, &task.Language, document{&task.Request},
		document{&task.Request.Source}, &problem, &task.Submission, span{&task.AnswerTime}, span{&task.TargetTime})
	if task.Needs = splitLanguages(needs); task.Submission != 0 {
		task.Request.Problem = problem
	}
	return task, err
}

// Beat says that a job is being worked on, and how far it is if rows is not nil. It returns ErrLost once the work
// is no longer wanted.
func (t *Tasks) Beat(ctx context.Context, job int64, rows *Rows) error {
	var progress any
	if rows != nil {
		progress = document{rows}
	}
	defer t.watcher.touched(job)
	return t.scan(t.writers.QueryRowContext(ctx, `UPDATE tasks SET beats = beats + 1, progress = COALESCE($2, progress),
		started_at = COALESCE(started_at, `+t.dialect.now()+`) WHERE job_id = $1 RETURNING id`, job, progress), ErrLost, new(int64))
}

// Requeue takes a task from its job and puts it at the front of the queue, with tries failures behind it.
func (t *Tasks) Requeue(ctx context.Context, task Task, tries int) error {
	defer t.watcher.touched(task.Job)
	return t.write(ctx, func(tx *sql.Tx) error {
		job, err := t.insertJob(ctx, tx, joinLanguages(task.Needs), resumed)
		if err != nil {
			return err
		}
		row := tx.QueryRowContext(ctx,
			"UPDATE tasks SET job_id = $2, tries = $3, beats = 0, progress = '{}' WHERE job_id = $1 RETURNING id", task.Job, job, tries)
		if err := t.scan(row, ErrLost, new(int64)); err != nil {
			return err
		}
		return deleteJob(ctx, tx, task.Job)
	})
}

// Finish gives a submission its result.
func (t *Tasks) Finish(ctx context.Context, task Task, j Judgement) error {
	return t.end(ctx, task, func(tx *sql.Tx, _ sql.NullInt64, waited int64) error {
		if err := insertResult(ctx, tx, task.Submission, j); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO failures (submission_id, cases) VALUES ($1, $2)
			ON CONFLICT (submission_id) DO UPDATE SET cases = excluded.cases`,
			task.Submission, document{failedNames(j.Result)}); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO tallies (verdict, judged, waited_ms) VALUES ($1, 1, $2)
			ON CONFLICT (verdict) DO UPDATE SET judged = tallies.judged + 1, waited_ms = tallies.waited_ms + excluded.waited_ms`,
			string(j.Result.Verdict), max(waited, 0))
		return err
	})
}

// FinishRun gives a run its result.
func (t *Tasks) FinishRun(ctx context.Context, task Task, r RunResult) error {
	return t.end(ctx, task, func(tx *sql.Tx, run sql.NullInt64, _ int64) error {
		_, err := tx.ExecContext(ctx, "UPDATE runs SET request = '{}', result = $2 WHERE id = $1", run, document{r})
		return err
	})
}

// end is why a task has exactly one result: the transaction that deletes its row is the one that records it, and
// every other gets ErrLost.
func (t *Tasks) end(ctx context.Context, task Task, record func(tx *sql.Tx, run sql.NullInt64, waitedMS int64) error) error {
	defer t.watcher.touched(task.Job)
	return t.write(ctx, func(tx *sql.Tx) error {
		var run, waited sql.NullInt64
		row := tx.QueryRowContext(ctx,
			"DELETE FROM tasks WHERE job_id = $1 RETURNING run_id, COALESCE(started_at, "+t.dialect.now()+") - queued_at", task.Job)
		if err := t.scan(row, ErrLost, &run, &waited); err != nil {
			return err
		}
		if err := deleteJob(ctx, tx, task.Job); err != nil {
			return err
		}
		return record(tx, run, waited.Int64)
	})
}
