package submit

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"slices"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

// MaxInput is the most input that a run may be given, in bytes.
const MaxInput = 1 << 20

// How much of a run's output is kept.
const (
	keptStdout = 1 << 20
	keptStderr = 64 << 10
)

// A RunRequest asks for code to be run, with nothing scored or added to the history.
type RunRequest struct {
	Source  lang.Source
	Input   []byte
	Seed    int64
	Problem *problem.Problem // its limits apply; when nil, the default ones do
	Samples []string         // when set, these samples of Problem are judged, and Input is not used
}

// StartRun queues a run under the same bounds as a submission, and returns its id.
func (q *Queue) StartRun(ctx context.Context, u store.User, r RunRequest) (string, error) {
	if len(r.Input) > MaxInput {
		return "", refuse("queue:input-too-big")
	}
	p := r.Problem
	if p == nil {
		var err error
		if p, err = problem.FromFS(embed.FS{}, ""); err != nil { // an empty folder has the default settings
			return "", err
		}
	}
	if _, err := samplesNamed(p, r.Samples); err != nil {
		return "", err
	}
	request := store.RunRequest{
		Source: store.Source{Name: r.Source.Name, Files: r.Source.Files}, Input: r.Input, Seed: r.Seed,
		Limits: pipeline.LimitsFor(p, r.Source.Language), Problem: p.ID, Samples: r.Samples,
	}
	start := func(s store.Snapshot) (string, error) {
		return q.tasks.StartRun(ctx, u, r.Source.Language.ID, request, s, q.bounds)
	}
	if len(r.Samples) > 0 {
		return withSnapshot(p, start)
	}
	return start(store.Snapshot{})
}

// WaitRun returns a run once it is done, or ctx ends.
func (q *Queue) WaitRun(ctx context.Context, viewer store.User, id string) (run store.Run, err error) {
	err = q.await(ctx, func(ctx context.Context) (store.Progress, bool, error) {
		run, err = q.tasks.Run(ctx, viewer, id)
		return run.Progress, false, err
	})
	return run, err
}

// samplesNamed returns nil for no names. It never returns a case that is not a sample.
func samplesNamed(p *problem.Problem, names []string) ([]problem.Case, error) {
	if len(names) == 0 {
		return nil, nil
	}
	samples := slices.DeleteFunc(slices.Clone(p.Cases), func(c problem.Case) bool { return !c.Sample || !slices.Contains(names, c.Name) })
	for _, name := range names {
		if !slices.ContainsFunc(samples, func(c problem.Case) bool { return c.Name == name }) {
			return nil, refuse("queue:no-sample", p.ID, name)
		}
	}
	return samples, nil
}

func (w *worker) runPlainly(ctx context.Context, source lang.Source, r store.RunRequest) (store.RunResult, error) {
	began := time.Now()
	runner, err := pipeline.NewRunner(ctx, source, w.sandbox, w.hidden...)
	result := store.RunResult{BuildTime: time.Since(began), Limits: r.Limits}
	if failure, ok := errors.AsType[*lang.CompileError](err); ok {
		result.Verdict, result.BuildLog, result.Cause = pipeline.CompileError, failure.Log, failure.Cause
		return result, nil
	}
	if err != nil {
		return result, err
	}
	defer runner.Close()
	stdout, stderr := &pipeline.Head{Room: keptStdout}, &pipeline.Head{Room: keptStderr}
	result.Outcome, err = runner.Run(ctx, pipeline.Execution{
		Seed: r.Seed, Stdin: bytes.NewReader(r.Input), Stdout: stdout, Stderr: stderr, Limits: r.Limits,
	})
	result.Verdict, result.BuildLog = pipeline.VerdictOf(result.Outcome, true), runner.BuildLog()
	result.Stdout, result.Stderr = stdout.Excerpt(), stderr.Excerpt().Without(runner.Folder())
	return result, err
}
