package store

import (
	"context"

	"example.com/paizajudge/judge/internal/pipeline"
)

// maxRuns is how many finished runs are kept.
const maxRuns = 500

// A Run is any code on any input. It is never part of the history.
type Run struct {
	ID       string // random
	Language string
	Progress Progress
	Result   pipeline.Result // has no verdict until the run is Done
}

// Run returns a run, unless it is another user's and viewer is a student.
func (s *Store) Run(ctx context.Context, viewer User, id string) (Run, error) {
	var (
		run    = Run{ID: id}
		owner  int64
		result runResultV2
	)
	missing := notFound("store:no-run", id)
	row := s.readers.QueryRowContext(ctx, "SELECT "+taskColumns+`, r.user_id, r.language, r.result
		FROM runs r LEFT JOIN tasks t ON t.run_id = r.id WHERE r.name = $1`, searchable(id))
	fields := append(run.Progress.fields(), &owner, &run.Language, jsonColumn{&result})
	if err := s.scan(row, missing, fields...); err != nil {
		return Run{}, err
	}
	if !viewer.sees(owner) {
		return Run{}, missing
	}
	run.Result = result.decode()
	if viewer.Student() {
		run.Result = conceal(run.Result)
	}
	err := s.complete(ctx, &run.Progress)
	return run, err
}
