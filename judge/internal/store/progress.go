package store

import (
	"context"
	"fmt"
	"slices"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

// Progress is how far a submission or a run has come.
type Progress struct {
	Status Status
	Rows
	NoWorker bool     // it is queued, and no live worker has all of Needs
	Needs    []string // language ids: the answer's, and that of the problem's checker or interactor
	Version  string   // changes whenever the rest does

	pulse pulse
}

// Rows are the cases judged so far, with nothing that a student may not see. Total is 0 during the build.
type Rows struct {
	Total  int
	Limits sandbox.Limits
	Cases  []pipeline.CaseResult
}

// A pulse changes whenever a worker touches a task.
type pulse struct{ job, beats int64 }

const (
	statusColumn = "CASE WHEN t.id IS NULL THEN 'done' WHEN t.beats = 0 THEN 'queued' ELSE 'running' END"
	taskColumns  = statusColumn + ", COALESCE(t.job_id, 0), COALESCE(t.beats, 0), COALESCE(t.needs, ''), t.progress"
)

// A taskState is read from taskColumns.
type taskState struct {
	status Status
	pulse  pulse
	needs  string
	rows   Rows
}

func (t *taskState) fields() []any {
	return []any{&t.status, &t.pulse.job, &t.pulse.beats, &t.needs, document{&t.rows}}
}

func (s *Store) progressOf(ctx context.Context, t taskState) (Progress, error) {
	p := Progress{Status: t.status, Rows: t.rows, Needs: splitLanguages(t.needs), pulse: t.pulse}
	if p.Status == Queued {
		workers, err := s.Workers(ctx)
		if err != nil {
			return Progress{}, err
		}
		p.NoWorker = p.stranded(workers)
	}
	p.Version = fmt.Sprintf("%s-%d-%d-%d-%t", p.Status, t.pulse.job, p.Total, len(p.Cases), p.NoWorker)
	return p, nil
}

func (p Progress) stranded(workers []Worker) bool {
	return p.Status == Queued && !slices.ContainsFunc(workers, func(w Worker) bool { return w.Has(p.Needs) })
}
