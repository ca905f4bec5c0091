// Package pipeline judges an answer: it builds it, runs it on each case, and turns the facts into verdicts.
// Every command, page and worker judges through Run.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A Submission is an answer to a problem, and how to judge it.
type Submission struct {
	Problem  *problem.Problem
	Cases    []problem.Case // nil: all of the problem's
	Answer   lang.Source
	Command  string         // a shell command, in place of Answer
	Limits   sandbox.Limits // those that are set replace the problem's, with no language factor
	Rule     diff.Rule      // the parts that are set replace the problem's
	Jobs     int            // cases at once; 0 is DefaultJobs
	FailFast bool
	Sandbox  sandbox.Mode
	Hidden   []string // folders to hide besides the cases, the solutions and the judge's own
}

// Run builds and judges. CE and JE are results; an error means that the answer could not be judged at all.
// emit may be nil, and is called from one goroutine at a time. Runs in one process share a fair clock.
func Run(ctx context.Context, sub Submission, emit func(Event)) (Result, error) {
	if sub.Cases == nil {
		sub.Cases = sub.Problem.Cases
	}
	if len(sub.Cases) == 0 {
		return Result{}, phrase.Error("pipeline:no-cases", sub.Problem.ID)
	}
	result, err := newResult(sub)
	if err != nil {
		return Result{}, err
	}
	report := func(stage Stage, c *CaseResult) {
		if emit != nil {
			emit(Event{Stage: stage, Problem: result.Problem, Total: result.Total, Case: c})
		}
	}
	report(Building, nil)
	session, err := Prepare(ctx, sub)
	if err != nil {
		return unbuilt(result, sub.Cases, err)
	}
	defer session.Close()
	result.BuildLog = session.answer.BuildLog()
	report(Judging, nil)
	if result.Cases, err = session.judgeAll(ctx, func(c *CaseResult) { report(Judged, c) }); err != nil {
		return Result{}, err
	}
	result.Verdict = overall(result.Cases)
	for _, c := range result.Cases {
		if c.Verdict == Accepted {
			result.Passed++
		}
	}
	return result, nil
}

func newResult(sub Submission) (Result, error) {
	p := sub.Problem
	isolated, warning, err := sub.Sandbox.Isolates()
	result := Result{
		Problem: p.ID, BuiltIn: p.BuiltIn, Random: p.Random, Prompt: p.Prompt, Sandboxed: isolated, Total: len(sub.Cases),
		Warnings: p.Warnings, Limits: sub.limits(), Rule: p.Rule.Override(sub.Rule), Tool: sub.tool(),
	}
	if sub.Command == "" {
		result.Language = sub.Answer.Language.ID
		result.Notes = append(result.Notes, sub.Answer.Notices...)
	}
	if result.Tool != "" && err == nil {
		_, warning, _ = ToolMode(sub.Sandbox).Isolates()
	}
	if !warning.IsZero() {
		result.Notes = append(result.Notes, warning)
	}
	return result, err
}

func (sub Submission) limits() sandbox.Limits {
	limits := LimitsFor(sub.Problem, sub.Answer.Language)
	return sandbox.Limits{
		Time:   cmp.Or(sub.Limits.Time, limits.Time),
		Memory: cmp.Or(sub.Limits.Memory, limits.Memory),
		Output: cmp.Or(sub.Limits.Output, limits.Output),
	}
}

// tool names the program that decides, if one does. Asking for a comparison sets a checker aside.
func (sub Submission) tool() string {
	switch {
	case sub.Problem.Interactor != "":
		return interactor
	case sub.Problem.Checker != "" && sub.Rule == (diff.Rule{}):
		return checker
	}
	return ""
}

// unbuilt is the result when the answer or a tool did not build. A broken case still outranks CE.
func unbuilt(result Result, cases []problem.Case, err error) (Result, error) {
	if broken, ok := errors.AsType[brokenTool](err); ok {
		result.Verdict, result.Cause = JudgeError, phrase.Of(broken.error)
		return result, nil
	}
	failure, ok := errors.AsType[*lang.CompileError](err)
	if !ok {
		return Result{}, err
	}
	result.Verdict, result.BuildLog, result.Cause = CompileError, failure.Log, failure.Cause
	for _, c := range cases {
		if c.Fault != nil {
			result.Verdict, result.Cases = JudgeError, append(result.Cases, faulty(c, c.Fault))
		}
	}
	return result, nil
}

// judgeAll judges the cases side by side, and hands on their results in order.
func (s *Session) judgeAll(ctx context.Context, judged func(*CaseResult)) ([]CaseResult, error) {
	cases := s.sub.Cases
	jobs := cmp.Or(s.sub.Jobs, DefaultJobs(s.limits.Memory))
	var (
		results = make([]CaseResult, len(cases))
		taken   atomic.Int64
		order   sync.Mutex
		handed  int
		enough  = errors.New("a case failed")
	)
	workers, running := errgroup.WithContext(ctx)
	stopped := false
	hand := func(i int, result CaseResult) error {
		order.Lock()
		defer order.Unlock()
		for results[i] = result; !stopped && handed < len(cases) && results[handed].Verdict != ""; handed++ {
			judged(&results[handed])
			stopped = s.sub.FailFast && results[handed].Verdict != Accepted
		}
		if stopped {
			return enough
		}
		return nil
	}
	for range min(jobs, len(cases)) {
		worker := s.newTwin()
		workers.Go(func() error {
			defer worker.Close()
			for i := int(taken.Add(1) - 1); i < len(cases); i = int(taken.Add(1) - 1) {
				result, err := worker.Judge(running, cases[i])
				if err == nil {
					err = hand(i, result)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil && !errors.Is(err, enough) {
		return nil, err
	}
	return results[:handed], nil
}
