// Package grade judges a whole class: each file, folder or zip in a folder or zip is one student's answer.
package grade

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/submit"
)

// A Class is a folder or zip of answers, and how to judge them.
type Class struct {
	Path string
	// Skip is a file that is no answer even if it lies among them: the CSV of an earlier run.
	Skip string
	// Language is that of every answer, or "" to go by their extensions.
	Language string
	// Each is the submission that every answer is put into. Its Jobs is how many students are judged at once.
	Each pipeline.Submission
}

// Grade judges every answer. Whatever is wrong with one is that student's row; an error means that nobody could be
// judged. progress is called from one goroutine at a time, first with none done.
func (c Class) Grade(ctx context.Context, progress func(done, total int)) (*report.Gradebook, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	whole, err := filepath.Abs(c.Path)
	if err != nil {
		return nil, err
	}
	opened, err := archive.Open(c.Path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	name, zipped := archive.Name(filepath.Base(whole)), false
	if info, err := os.Stat(whole); err == nil && !info.IsDir() {
		name, zipped = stem(name), true
	}
	class := unwrapped(opened, name, zipped)
	handIns, compiled, err := roster(class, archive.Name(filepath.Base(c.Skip)))
	if err != nil {
		return nil, err
	}
	if len(handIns) == 0 {
		return nil, phrase.Error("grade:empty", c.Path)
	}
	c.Each.Hidden = append(slices.Clone(c.Each.Hidden), whole)

	book := &report.Gradebook{Grades: make([]report.Grade, len(handIns)), Compiled: compiled}
	var (
		workers errgroup.Group
		mu      sync.Mutex
		done    int
	)
	progress(done, len(handIns))
	workers.SetLimit(cmp.Or(c.Each.Jobs, pipeline.DefaultJobs(c.Each.Problem.Limits.Memory)))
	for i, h := range handIns {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			result := c.judge(ctx, class, h)
			mu.Lock()
			defer mu.Unlock()
			book.Enter(i, report.Grade{Student: h.student, Entry: h.entry, Result: result, Score: submit.Score(result)})
			done++
			progress(done, len(handIns))
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return book, nil
}

// check finds what would spoil every row, before the class has waited for it.
func (c Class) check() error {
	cases, err := c.Each.Problem.Select()
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(cases, func(c problem.Case) bool { return c.Fault != nil }); at >= 0 {
		return cases[at].Fault
	}
	if _, err = lang.All(); err == nil && c.Language != "" {
		_, err = lang.ByID(c.Language)
	}
	if err == nil {
		_, _, err = c.Each.Sandbox.Isolates()
	}
	return err
}

// judge gives CE for what can't be read as a source, which is the student's doing. What this machine lacks, a
// toolchain or a permission, is JE and so has no score.
func (c Class) judge(ctx context.Context, class *archive.FS, h handIn) pipeline.Result {
	sub := c.Each
	unjudged := pipeline.Result{Problem: sub.Problem.ID, Verdict: pipeline.JudgeError, Total: len(sub.Problem.Cases)}
	var err error
	if sub.Answer, err = h.open(class, c.Language); err != nil {
		if unjudged.Cause = phrase.Of(err); !errors.Is(err, fs.ErrPermission) {
			unjudged.Verdict = pipeline.CompileError
		}
		return unjudged
	}
	sub.Jobs = 1
	result, err := pipeline.Run(ctx, sub, nil)
	if err != nil {
		unjudged.Language, unjudged.Cause = sub.Answer.Language.ID, phrase.Of(err)
		return unjudged
	}
	return result
}
