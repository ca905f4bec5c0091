package author

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"time"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

const (
	maxGenerated = 64 << 20 // inputs are held in memory
	maxShrunk    = 4 << 20  // and many times over once they are taken apart
)

// A Search says how to look for an input on which an answer fails.
type Search struct {
	Running
	Answer lang.Source
	// Seeds run from FirstSeed, one for each of Runs.
	FirstSeed int64
	Runs      int
	// Budget is the time that shrinking may take.
	Budget time.Duration
	// Save, if set, is the name of a case to keep the failure as.
	Save  string
	Force bool
}

// stressing is one Stress under way.
type stressing struct {
	Search
	problem              *problem.Problem
	generator, validator *program
	solution             *program          // of a problem with no interactor
	partner              *pipeline.Session // the solution, of one with an interactor
	answer               *pipeline.Session
	found                report.Stress
}

// A trial is an input that the validator and the solution accept, and what became of the answer on it.
type trial struct {
	input, expected []byte
	result          pipeline.CaseResult
}

// Stress compares an answer with the problem's solution, and shrinks the first failure. An answer that does not build is
// a result; a tool or a solution that does not work is an error.
func Stress(ctx context.Context, p *problem.Problem, search Search) (report.Stress, error) {
	var place slot
	var err error
	if search.Save != "" {
		if place, err = slotFor(p, search.Save, search.Force); err != nil {
			return report.Stress{}, err
		}
	}
	if p.Generator == "" && !p.Random {
		return report.Stress{}, phrase.Error("stress:no-generator", p.ID, p.Path(problem.SettingsFile))
	}
	s := &stressing{Search: search, problem: p}
	defer s.close()
	if err := s.build(ctx); err != nil || s.found.Result.Verdict == pipeline.CompileError {
		return s.found, err
	}
	failure, err := s.search(ctx)
	if failure == nil {
		return s.found, err
	}
	s.found.Original = len(failure.input)
	if failure, err = s.shrink(ctx, failure); err != nil {
		return s.found, err
	}
	result := &s.found.Result
	s.found.Input, s.found.Expected = failure.input, failure.expected
	result.Verdict, result.Cases = failure.result.Verdict, []pipeline.CaseResult{failure.result}
	if search.Save != "" {
		result.Cases[0].Name = place.name
		s.found.Saved, err = s.save(ctx, place, failure)
	}
	return s.found, err
}

func (s *stressing) submission(answer lang.Source) pipeline.Submission {
	return pipeline.Submission{Problem: s.problem, Answer: answer, Sandbox: s.Sandbox}
}

func (s *stressing) build(ctx context.Context) (err error) {
	p := s.problem
	s.report(phrase.New("stress:building"), 0, 0)
	solution, err := p.Solution()
	if err != nil {
		return err
	}
	if p.Interactor == "" {
		s.solution, err = buildSolution(ctx, p, s.Sandbox)
	} else {
		s.partner, err = pipeline.Prepare(ctx, s.submission(solution))
	}
	if err != nil {
		return unbuilt(p.SolutionPath, err)
	}
	if s.generator, err = buildTool(ctx, p, p.Generator, s.Sandbox); err != nil {
		return err
	}
	if s.validator, err = buildTool(ctx, p, p.Validator, s.Sandbox); err != nil {
		return err
	}
	s.found = report.Stress{Result: s.blankResult(), Validated: s.validator != nil}
	result := &s.found.Result
	s.answer, err = pipeline.Prepare(ctx, s.submission(s.Answer))
	if failure, ok := errors.AsType[*lang.CompileError](err); ok {
		result.Verdict, result.BuildLog, result.Cause = pipeline.CompileError, failure.Log, failure.Cause
		return nil
	}
	return err
}

// blankResult is what a report needs to know of the problem and the answer, before any case has failed.
func (s *stressing) blankResult() pipeline.Result {
	p, language := s.problem, s.Answer.Language
	result := pipeline.Result{
		Problem: p.ID, Language: language.ID, Random: p.Random, Prompt: p.Prompt, Verdict: pipeline.Accepted,
		Limits: pipeline.LimitsFor(p, language), Rule: p.Rule, Notes: s.Answer.Notices,
	}
	switch {
	case p.Interactor != "":
		result.Tool = "interactor"
	case p.Checker != "":
		result.Tool = "checker"
	}
	if warning := s.unisolated(p); !warning.IsZero() {
		result.Notes = append(result.Notes, warning)
	}
	return result
}

func (s *stressing) close() {
	s.generator.close()
	s.validator.close()
	s.solution.close()
	for _, session := range []*pipeline.Session{s.partner, s.answer} {
		if session != nil {
			session.Close()
		}
	}
}

// search returns the first trial that the answer fails, or nil.
func (s *stressing) search(ctx context.Context) (*trial, error) {
	var refusal phrase.Phrase
	for i := 0; i < s.Runs && s.FirstSeed+int64(i) >= 0; i++ { // the last seed is the largest int64
		s.report(phrase.New("stress:searching"), i, s.Runs)
		seed := s.FirstSeed + int64(i)
		input, err := s.inputFor(ctx, seed)
		if err != nil {
			return nil, err
		}
		var t *trial
		switch t, refusal, err = s.try(ctx, s.answer, input, seed); {
		case err != nil:
			return nil, err
		case t == nil && s.generator != nil:
			return nil, phrase.Error("stress:bad-input", s.generator.name, seed, refusal)
		case t == nil: // the moves of one game need not fit another's secret
			s.found.Skipped++
			continue
		case t.result.Verdict == pipeline.JudgeError:
			return nil, phrase.Error("stress:not-judged", seed, t.result.Cause)
		}
		if s.found.Runs++; t.result.Verdict != pipeline.Accepted {
			return t, nil
		}
	}
	if s.found.Runs == 0 {
		return nil, phrase.Error("stress:all-skipped", refusal)
	}
	return nil, nil
}

// inputFor generates an input or, with no generator, takes the problem's own in turn.
func (s *stressing) inputFor(ctx context.Context, seed int64) ([]byte, error) {
	if s.generator == nil {
		cases, err := s.problem.Select()
		if err != nil {
			return nil, err
		}
		contents, err := cases[seed%int64(len(cases))].Open()
		if err != nil {
			return nil, err
		}
		input, err := contents.Input()
		if err != nil {
			return nil, err
		}
		defer input.Close()
		return io.ReadAll(input)
	}
	var printed bytes.Buffer
	s.generator.limits.Output = maxGenerated
	r, err := s.generator.run(ctx, Bytes(nil), seed, &printed, strconv.FormatInt(seed, 10))
	if err != nil {
		return nil, err
	}
	if !r.Clean() {
		return nil, phrase.Error("stress:generator-failed", s.generator.name, seed, r.failure())
	}
	if s.problem.Raw {
		return printed.Bytes(), nil
	}
	return charset.FormOf(printed.Bytes(), true).Convert(printed.Bytes()), nil // as it would be read once saved
}

// try judges the answer on an input. If the validator or the solution refuses that, there is no trial, but a reason.
func (s *stressing) try(ctx context.Context, answer *pipeline.Session, input []byte, seed int64) (*trial, phrase.Phrase, error) {
	var none phrase.Phrase
	if objection, err := s.validator.objection(ctx, Bytes(input), seed); err != nil {
		return nil, none, err
	} else if !objection.IsZero() {
		return nil, phrase.New("stress:invalid", s.validator.name, objection), nil
	}
	expected, failure, err := s.solve(ctx, input, seed)
	if err != nil || !failure.IsZero() {
		return nil, phrase.New("stress:unsolved", s.problem.SolutionPath, failure), err
	}
	result, err := answer.Judge(ctx, problem.NewCase("stress", input, expected, seed))
	if err != nil {
		return nil, none, err
	}
	return &trial{input, expected, result}, none, nil
}

// solve returns the solution's output, or how it failed. An interactive one has a verdict in place of an output.
func (s *stressing) solve(ctx context.Context, input []byte, seed int64) (output []byte, failure phrase.Phrase, err error) {
	if s.partner != nil {
		result, err := s.partner.Judge(ctx, problem.NewCase("stress", input, nil, seed))
		if err == nil && result.Verdict != pipeline.Accepted {
			failure = phrase.New("author:said", result.Verdict, result.Cause)
		}
		return nil, failure, err
	}
	var printed bytes.Buffer
	r, err := s.solution.run(ctx, Bytes(input), seed, &printed)
	if err == nil && !r.Clean() {
		failure = r.failure()
	}
	return printed.Bytes(), failure, err
}

// shrink keeps the verdict as it was: a cut that turns WA into a crash has most likely broken the input's form.
func (s *stressing) shrink(ctx context.Context, failure *trial) (smallest *trial, err error) {
	if s.Budget <= 0 || len(failure.input) > maxShrunk {
		s.found.Unfinished = true
		return failure, nil
	}
	answer, verdict, seed := s.answer, failure.result.Verdict, failure.result.Seed
	if verdict == pipeline.TimeLimit {
		// Shrunk to the very limit, the case would pass every other time.
		generous := s.submission(s.Answer)
		generous.Limits.Time = s.found.Result.Limits.Time * 3 / 2
		if answer, err = pipeline.Prepare(ctx, generous); err != nil {
			return nil, err
		}
		defer answer.Close()
	}
	s.report(phrase.New("stress:shrinking"), 0, 0)
	deadline := time.Now().Add(s.Budget)
	input := shrink(failure.input, s.validator != nil, func(input []byte) bool {
		var t *trial
		t, _, err = s.try(ctx, answer, input, seed)
		return t != nil && t.result.Verdict == verdict
	}, func() bool {
		s.found.Unfinished = time.Now().After(deadline)
		return err != nil || s.found.Unfinished
	})
	if err != nil || bytes.Equal(input, failure.input) {
		return failure, err
	}
	if smallest, _, err = s.try(ctx, s.answer, input, seed); smallest == nil || smallest.result.Verdict != verdict {
		s.found.Unsteady = true
		return failure, err
	}
	return smallest, nil
}

// save gives the case a seed file only where it needs one, as that makes a problem random.
func (s *stressing) save(ctx context.Context, place slot, failure *trial) ([]string, error) {
	seed := &failure.result.Seed
	if !s.problem.Random {
		t, _, err := s.try(ctx, s.answer, failure.input, s.problem.Seed)
		if err != nil {
			return nil, err
		}
		if t != nil && t.result.Verdict == failure.result.Verdict && bytes.Equal(t.expected, failure.expected) {
			seed = nil
		}
	}
	return place.save(Bytes(failure.input), Bytes(failure.expected), seed)
}
