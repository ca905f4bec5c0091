package store

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivermigrate"
)

// River's four priorities, first to last. Within one, the oldest goes first. A user's place falls with the work that
// they already have waiting, so a flood delays only its sender.
const (
	resumed = iota + 1 // had its turn, and lost it to a fault
	first              // its user has nothing else waiting
	further
	bulk // a flood, or a rejudge
)

func priorityAfter(waiting int) int {
	switch {
	case waiting == 0:
		return first
	case waiting < 3:
		return further
	}
	return bulk
}

// A delivery is the River job of a task. Its kind is the languages that the task needs, and a worker fetches only the
// kinds that it knows. So one pool of slots serves every language, which a River queue for each would not allow.
type delivery struct{ needs string }

func (d delivery) Kind() string { return "judge:" + d.needs }

// Tasks is the durable queue. River orders the jobs, wakes the workers and fills their slots; the tasks table says
// which job may still give a result.
type Tasks struct {
	*Store
	river *river.Client[*sql.Tx]
}

// TaskOptions say what this process does for the queue.
type TaskOptions struct {
	Slots     int // 0 only queues
	Languages []string
	Work      func(ctx context.Context, job int64)
	Log       *slog.Logger
}

// OpenTasks opens the queue, making River's tables on first use. Nothing is delivered before Start.
func (s *Store) OpenTasks(ctx context.Context, o TaskOptions) (*Tasks, error) {
	driver := s.dialect.river()
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: o.Log})
	if err != nil {
		return nil, err
	}
	if err := s.dialect.alone(ctx, func() error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	}); err != nil {
		return nil, s.failed(err)
	}
	config := &river.Config{
		Logger: o.Log,
		// The default of 100 ms would idle a slot for longer than most submissions take.
		FetchCooldown:       river.FetchCooldownMin,
		FetchPollInterval:   500 * time.Millisecond, // only for a notification that was lost
		FetchOnlyKnownKinds: true,
		SkipUnknownJobCheck: true, // a server queues languages that it cannot judge
		// River's rescuer knows only how long a job has run, and so cannot tell a dead worker from a long submission.
		// Heartbeats can: see Held. Tries are counted in the task, whichever way they end.
		JobTimeout:           -1,
		RescueStuckJobsAfter: 24 * time.Hour,
		MaxAttempts:          1,
	}
	if o.Slots > 0 {
		config.Queues = map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: o.Slots}}
		config.Workers = river.NewWorkers()
		work := river.WorkFunc(func(ctx context.Context, job *river.Job[delivery]) error {
			o.Work(ctx, job.ID)
			return nil
		})
		// A task needs one language or two: the answer's, and the checker's or interactor's.
		for i, answer := range o.Languages {
			for _, tool := range o.Languages[i:] {
				river.AddWorkerArgs(config.Workers, delivery{joinLanguages([]string{answer, tool})}, work)
			}
		}
	}
	client, err := river.NewClient(driver, config)
	return &Tasks{s, client}, err
}

// Start begins to call Work, until Stop.
func (t *Tasks) Start(ctx context.Context) error {
	return t.failed(t.river.Start(context.WithoutCancel(ctx)))
}

// Stop takes no more jobs, and waits for each call of Work to return.
func (t *Tasks) Stop(ctx context.Context) error { return t.river.Stop(ctx) }

func (t *Tasks) insertJob(ctx context.Context, tx *sql.Tx, needs string, priority int) (int64, error) {
	inserted, err := t.river.InsertTx(ctx, tx, delivery{needs}, &river.InsertOpts{Priority: priority})
	if err != nil {
		return 0, err
	}
	return inserted.Job.ID, nil
}

// deleteJob is in SQL, as River's own call refuses a job that is running, which a dead worker's does for ever.
func deleteJob(ctx context.Context, tx *sql.Tx, job int64) error {
	_, err := tx.ExecContext(ctx, "DELETE FROM river_job WHERE id = $1", job)
	return err
}

// Held returns the heartbeat count of each task's job that has left River's queue. One whose count stands still was
// held by a worker that died, even if that was before its first beat.
func (t *Tasks) Held(ctx context.Context) (map[int64]int64, error) {
	// Through the writers: when they are held up, so are the heartbeats, and that must not read as death.
	pulses, err := collect(ctx, t.writers, pulseFields, `SELECT t.job_id, t.beats FROM tasks t
		WHERE NOT EXISTS (SELECT 1 FROM river_job j WHERE j.id = t.job_id AND j.state = 'available')`)
	beats := map[int64]int64{}
	for _, p := range pulses {
		beats[p.job] = p.beats
	}
	return beats, t.failed(err)
}
