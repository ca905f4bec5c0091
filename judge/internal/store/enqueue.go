package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"example.com/paizajudge/judge/internal/phrase"
)

// ErrFull is wrapped by the error for work that is refused because too much is waiting.
var ErrFull = errors.New("the queue is full")

// Bounds limit the work that may wait. A rejudge does not count.
type Bounds struct{ All, PerUser int }

// A ticket is a task that is about to be queued.
type ticket struct {
	submission, run sql.NullInt64
	user            int64
	rejudge         bool
	language        string
	snapshot        Snapshot
	priority        int
}

func reference(id int64) sql.NullInt64 { return sql.NullInt64{Int64: id, Valid: true} }

// Submit stores a submission and queues it. Both are on disk when it returns.
func (t *Tasks) Submit(ctx context.Context, d Draft, snapshot Snapshot, bounds Bounds) (id int64, err error) {
	err = t.write(ctx, func(tx *sql.Tx) error {
		priority, err := t.admit(ctx, tx, d.User, snapshot, bounds)
		if err != nil {
			return err
		}
		if id, err = insertSubmission(ctx, tx, d); err != nil {
			return err
		}
		return t.enqueue(ctx, tx, ticket{
			submission: reference(id), user: d.User.ID, language: d.Answer.Language.ID, snapshot: snapshot, priority: priority,
		})
	})
	return id, err
}

// StartRun queues a run. Its snapshot is zero unless it judges samples.
func (t *Tasks) StartRun(ctx context.Context, u User, language string, r RunRequest, snapshot Snapshot, bounds Bounds) (string, error) {
	name := rand.Text()
	return name, t.write(ctx, func(tx *sql.Tx) error {
		priority, err := t.admit(ctx, tx, u, snapshot, bounds)
		if err != nil {
			return err
		}
		var id int64
		if err := tx.QueryRowContext(ctx, "INSERT INTO runs (name, user_id, language, request) VALUES ($1, $2, $3, $4) RETURNING id",
			name, u.ID, language, document{r}).Scan(&id); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM runs WHERE id <= $1 AND result IS NOT NULL", id-maxRuns); err != nil {
			return err
		}
		return t.enqueue(ctx, tx, ticket{run: reference(id), user: u.ID, language: language, snapshot: snapshot, priority: priority})
	})
}

// admit checks the bounds, stores the snapshot and returns the priority of a user's next task.
func (t *Tasks) admit(ctx context.Context, tx *sql.Tx, u User, snapshot Snapshot, bounds Bounds) (int, error) {
	if err := t.dialect.lockQueue(ctx, tx); err != nil {
		return 0, err
	}
	var all, own int
	if err := tx.QueryRowContext(ctx,
		"SELECT count(*), count(*) FILTER (WHERE user_id = $1) FROM tasks WHERE NOT rejudge", u.ID).Scan(&all, &own); err != nil {
		return 0, err
	}
	switch {
	case u.ID != 0 && own >= bounds.PerUser:
		return 0, errors.Join(phrase.Error("queue:user-full", bounds.PerUser), ErrFull)
	case all >= bounds.All:
		return 0, errors.Join(phrase.Error("queue:full", bounds.All), ErrFull)
	}
	return priorityAfter(own), t.keep(ctx, tx, snapshot)
}

func (t *Tasks) enqueue(ctx context.Context, tx *sql.Tx, k ticket) error {
	needs := []string{k.language}
	if k.snapshot.Tool != "" {
		needs = append(needs, k.snapshot.Tool)
	}
	job, err := t.insertJob(ctx, tx, joinLanguages(needs), k.priority)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO tasks (job_id, submission_id, run_id, user_id, rejudge, needs, snapshot, queued_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, `+t.dialect.now()+`)`,
		job, k.submission, k.run, k.user, k.rejudge, joinLanguages(needs), k.snapshot.Digest)
	return err
}

// Rejudge queues every submission to a problem against a new snapshot of it, and returns how many there are.
// One that is waiting or running starts again, as its result would be out of date.
func (t *Tasks) Rejudge(ctx context.Context, problem string, snapshot Snapshot) (count int, err error) {
	err = t.write(ctx, func(tx *sql.Tx) error {
		if err := t.dialect.lockQueue(ctx, tx); err != nil {
			return err
		}
		outdated, err := collect(ctx, tx, column[int64],
			"DELETE FROM tasks WHERE submission_id IN (SELECT id FROM submissions WHERE problem = $1) RETURNING job_id", problem)
		if err != nil {
			return err
		}
		for _, job := range outdated {
			if err := deleteJob(ctx, tx, job); err != nil {
				return err
			}
		}
		if err := t.keep(ctx, tx, snapshot); err != nil {
			return err
		}
		tickets, err := collect(ctx, tx, func(k *ticket) []any { return []any{&k.submission, &k.user, &k.language, &k.rejudge} },
			"SELECT id, user_id, language, verdict <> '' FROM submissions WHERE problem = $1 ORDER BY id", problem)
		if err != nil {
			return err
		}
		for _, k := range tickets {
			if k.snapshot, k.priority = snapshot, bulk; !k.rejudge {
				k.priority = further // its student is still waiting for a first result
			}
			if err := t.enqueue(ctx, tx, k); err != nil {
				return err
			}
		}
		count = len(tickets)
		return nil
	})
	return count, err
}
