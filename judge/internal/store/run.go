package store

import (
	"context"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

// maxRuns is how many finished runs are kept.
const maxRuns = 500

// A Run is any code on any input. It is never part of the history.
type Run struct {
	ID       string // random
	Language string
	Progress Progress
	// RunResult is zero until the run is Done.
	RunResult
}

// A RunRequest is what a worker needs for a run.
type RunRequest struct {
	Source  Source
	Input   []byte
	Seed    int64
	Limits  sandbox.Limits
	Problem string
	Samples []string // when set, these cases of Problem are judged, and Input is not used
}

// A RunResult is what came of a run.
type RunResult struct {
	Verdict        pipeline.Verdict // of a plain run, AC means only that it ended cleanly
	Cause          phrase.Phrase    // of a JE, or of a CE by a build's limit
	BuildLog       string
	BuildTime      time.Duration
	Stdout, Stderr pipeline.Excerpt // their starts
	Outcome        sandbox.Outcome
	Limits         sandbox.Limits
	Result         *pipeline.Result // where samples were judged; then only Verdict is set besides
}

// Run returns a run, unless it is another user's and viewer is a student.
func (s *Store) Run(ctx context.Context, viewer User, id string) (Run, error) {
	var (
		run   = Run{ID: id}
		owner int64
		task  taskState
	)
	missing := notFound("store:no-run", id)
	row := s.readers.QueryRowContext(ctx, "SELECT "+taskColumns+`, r.user_id, r.language, r.result
		FROM runs r LEFT JOIN tasks t ON t.run_id = r.id WHERE r.name = $1`, searchable(id))
	if err := s.scan(row, missing, append(task.fields(), &owner, &run.Language, document{&run.RunResult})...); err != nil {
		return Run{}, err
	}
	if !viewer.sees(owner) {
		return Run{}, missing
	}
	if viewer.Student() {
		if run.Cause = concealFault(run.Cause); run.Result != nil {
			run.Result = new(conceal(*run.Result))
		}
	}
	var err error
	run.Progress, err = s.progressOf(ctx, task)
	return run, err
}
