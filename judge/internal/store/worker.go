package store

import (
	"context"
	"slices"
	"time"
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

// Announce says that a worker is alive. It must be repeated every few seconds.
func (s *Store) Announce(ctx context.Context, w Worker) error {
	return s.exec(ctx, `INSERT INTO workers (id, languages, slots, disk_full, seen_at)
		VALUES ($1, $2, $3, $4, `+s.dialect.now()+`)
		ON CONFLICT (id) DO UPDATE SET disk_full = excluded.disk_full, seen_at = excluded.seen_at`,
		w.ID, joinLanguages(w.Languages), w.Slots, w.DiskFull)
}

// Withdraw says that a worker takes no more work. It also forgets those that died long ago.
func (s *Store) Withdraw(ctx context.Context, id string) error {
	return s.exec(ctx, "DELETE FROM workers WHERE id = $1 OR seen_at < "+s.dialect.now()+" - $2",
		id, time.Hour.Milliseconds())
}

// Workers lists the live workers.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	fields := func(w *Worker) []any { return []any{&w.ID, languagesColumn{&w.Languages}, &w.Slots, &w.DiskFull} }
	query := "SELECT id, languages, slots, disk_full FROM workers WHERE seen_at > " + s.dialect.now() + " - $1"
	workers, err := collect(ctx, s.readers, fields, query, workerLife.Milliseconds())
	return workers, s.failed(err)
}

// Languages lists the ids of the languages that some live worker has.
func (s *Store) Languages(ctx context.Context) ([]string, error) {
	workers, err := s.Workers(ctx)
	var ids []string
	for _, w := range workers {
		ids = append(ids, w.Languages...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}
