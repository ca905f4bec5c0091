package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
)

// workerLife is how long a worker counts as live after it last announced itself.
const workerLife = 10 * time.Second

// A Worker is a process that judges.
type Worker struct {
	ID        string
	Languages []string
	Slots     int
	DiskFull  bool
}

// Has reports whether the worker has every one of these languages.
func (w Worker) Has(languages []string) bool {
	return !slices.ContainsFunc(languages, func(id string) bool { return !slices.Contains(w.Languages, id) })
}

func joinLanguages(ids []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), "+")
}

func splitLanguages(ids string) []string {
	return strings.FieldsFunc(ids, func(r rune) bool { return r == '+' })
}

// Announce says that a worker is alive. It must be repeated every few seconds.
func (s *Store) Announce(ctx context.Context, w Worker) error {
	return s.exec(ctx, `INSERT INTO workers (id, languages, slots, disk_full, seen_at) VALUES ($1, $2, $3, $4, `+s.dialect.now()+`)
		ON CONFLICT (id) DO UPDATE SET disk_full = excluded.disk_full, seen_at = excluded.seen_at`,
		w.ID, joinLanguages(w.Languages), w.Slots, w.DiskFull)
}

// Withdraw says that a worker takes no more work. It also forgets those that died long ago.
func (s *Store) Withdraw(ctx context.Context, id string) error {
	return s.exec(ctx, "DELETE FROM workers WHERE id = $1 OR seen_at < "+s.dialect.now()+" - $2", id, time.Hour.Milliseconds())
}

// Workers lists the live workers.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	type row struct {
		Worker
		languages string
	}
	rows, err := collect(ctx, s.readers, func(r *row) []any { return []any{&r.ID, &r.languages, &r.Slots, &r.DiskFull} },
		"SELECT id, languages, slots, disk_full FROM workers WHERE seen_at > "+s.dialect.now()+" - $1", workerLife.Milliseconds())
	workers := make([]Worker, len(rows))
	for i, r := range rows {
		r.Languages = splitLanguages(r.languages)
		workers[i] = r.Worker
	}
	return workers, s.failed(err)
}

// Languages lists the ids of the languages that some live worker has.
func (s *Store) Languages(ctx context.Context) ([]string, error) {
	workers, err := s.Workers(ctx)
	var ids []string
	for _, w := range workers {
		ids = append(ids, w.Languages...)
	}
	return splitLanguages(joinLanguages(ids)), err
}

// Figures describe the queue, over every process that shares it.
type Figures struct {
	Queued, Running int
	Workers, Slots  int
	OldestWait      time.Duration              // among what is queued now
	Waited          time.Duration              // by all judged submissions together, before a worker began
	Waits           int64                      // how many those are
	Verdicts        map[pipeline.Verdict]int64 // only ever grows
}

// Figures reads the queue's figures. Its cost does not grow with the history.
func (s *Store) Figures(ctx context.Context) (Figures, error) {
	f := Figures{Verdicts: map[pipeline.Verdict]int64{}}
	row := s.readers.QueryRowContext(ctx, `SELECT count(*) FILTER (WHERE beats = 0), count(*) FILTER (WHERE beats > 0), `+
		s.dialect.now()+` - min(queued_at) FILTER (WHERE beats = 0) FROM tasks`)
	if err := s.scan(row, nil, &f.Queued, &f.Running, span{&f.OldestWait}); err != nil {
		return f, err
	}
	type tally struct {
		verdict pipeline.Verdict
		judged  int64
		waited  time.Duration
	}
	tallies, err := collect(ctx, s.readers, func(t *tally) []any { return []any{&t.verdict, &t.judged, span{&t.waited}} },
		"SELECT verdict, judged, waited_ms FROM tallies")
	if err != nil {
		return f, s.failed(err)
	}
	for _, t := range tallies {
		f.Verdicts[t.verdict] = t.judged
		f.Waits += t.judged
		f.Waited += t.waited
	}
	workers, err := s.Workers(ctx)
	for _, w := range workers {
		f.Workers++
		f.Slots += w.Slots
	}
	return f, err
}
