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
	"example.com/paizajudge/judge/internal/score"
)

// A Class is a folder or zip of answers, and how to judge them.
type Class struct {
	Path string
	// Skip is a file that is no answer even if it lies among them: the CSV of an earlier run.
	Skip string
	// Language is that of every answer, or "" to go by their extensions.
	Language string
	// Each is the request that every answer is put into. Its Jobs is how many students are judged at once.
	Each pipeline.Request
}

// Grade judges every answer. Whatever is wrong with one is that student's row; an error means that nobody could be
// judged. progress is called from one goroutine at a time, first with none done.
func (c Class) Grade(ctx context.Context, progress func(done, total int)) (*Book, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(c.Path)
	if err != nil {
		return nil, err
	}
	opened, err := archive.Open(c.Path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	name := archive.Name(filepath.Base(absolute))
	info, err := os.Stat(absolute)
	zipped := err == nil && !info.IsDir()
	if zipped {
		name = stem(name)
	}
	class := unwrapped(opened, name, zipped)
	handIns, compiled, err := listHandIns(class, archive.Name(filepath.Base(c.Skip)))
	if err != nil {
		return nil, err
	}
	if len(handIns) == 0 {
		return nil, phrase.Error("grade:empty", c.Path)
	}
	c.Each.Scheduler = pipeline.NewScheduler()
	c.Each.Hidden = append(slices.Clone(c.Each.Hidden), absolute)

	book := &Book{Grades: make([]Grade, len(handIns)), Compiled: compiled}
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
			book.setRow(i, Grade{Student: h.student, Entry: h.entry, Result: result, Score: score.Of(result)})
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
	_, err = lang.All()
	if err == nil && c.Language != "" {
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
	req := c.Each
	unjudged := pipeline.Result{Problem: req.Problem.ID, Verdict: pipeline.JudgeError, Total: len(req.Problem.Cases)}
	var err error
	if req.Answer, err = h.open(class, c.Language); err != nil {
		unjudged.Cause = phrase.Of(err)
		if !errors.Is(err, fs.ErrPermission) {
			unjudged.Verdict = pipeline.CompileError
		}
		return unjudged
	}
	req.Jobs = 1
	result, err := pipeline.Judge(ctx, req, nil)
	if err != nil {
		unjudged.Language, unjudged.Cause = req.Answer.Language.ID, phrase.Of(err)
		return unjudged
	}
	return result
}
