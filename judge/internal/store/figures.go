package store

import (
	"context"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
)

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
	row := s.readers.QueryRowContext(ctx, `SELECT count(*) FILTER (WHERE beats = 0), count(*) FILTER (WHERE beats > 0),
		`+s.dialect.now()+` - min(queued_at) FILTER (WHERE beats = 0) FROM tasks`)
	if err := s.scan(row, nil, &f.Queued, &f.Running, durationColumn{&f.OldestWait}); err != nil {
		return f, err
	}
	type tally struct {
		verdict pipeline.Verdict
		judged  int64
		waited  time.Duration
	}
	fields := func(t *tally) []any { return []any{&t.verdict, &t.judged, durationColumn{&t.waited}} }
	tallies, err := collect(ctx, s.readers, fields, "SELECT verdict, judged, waited_ms FROM tallies")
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
