package store

import (
	"context"
	"fmt"
	"slices"
)

// Progress is how far a submission or a run has come.
type Progress struct {
	Status Status
	Partial
	NoWorker bool     // it is queued, and no live worker has all of Needs
	Needs    []string // language ids: the answer's, and that of the problem's checker or interactor
	Version  string   // changes whenever the rest does

	job, beats int64 // one of them changes whenever a worker touches the task
}

const (
	statusColumn = "CASE WHEN t.id IS NULL THEN 'done' WHEN t.beats = 0 THEN 'queued' ELSE 'running' END"
	taskColumns  = statusColumn + ", COALESCE(t.job_id, 0), COALESCE(t.beats, 0), t.needs, t.progress"
)

// fields are where taskColumns are read to.
func (p *Progress) fields() []any {
	return []any{&p.Status, &p.job, &p.beats, languagesColumn{&p.Needs}, jsonColumn{&p.Partial}}
}

// complete fills in what no column holds.
func (s *Store) complete(ctx context.Context, p *Progress) error {
	if p.Status == Queued {
		workers, err := s.Workers(ctx)
		if err != nil {
			return err
		}
		p.NoWorker = p.lacksWorker(workers)
	}
	p.Version = fmt.Sprintf("%s-%d-%d-%d-%t", p.Status, p.job, p.Total, len(p.Cases), p.NoWorker)
	return nil
}

func (p Progress) lacksWorker(workers []Worker) bool {
	return p.Status == Queued && !slices.ContainsFunc(workers, func(w Worker) bool { return w.Has(p.Needs) })
}
