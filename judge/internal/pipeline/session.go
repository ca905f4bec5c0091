package pipeline

import (
	"context"
	"errors"
	"hash/maphash"
	"io"
	"path/filepath"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A Session is a built answer with its problem's tools, ready to judge cases. It serves one goroutine at a time.
type Session struct {
	sub                         Submission
	limits                      sandbox.Limits
	answer, checker, interactor *Runner
	desk                        *desk // the tools' files; made on first use
}

// Prepare builds. An answer that does not build gives a *lang.CompileError.
func Prepare(ctx context.Context, sub Submission) (*Session, error) {
	s := &Session{sub: sub, limits: sub.limits()}
	var err error
	if sub.tool() != "" {
		if s.interactor, err = s.buildTool(ctx, sub.Problem.Interactor); err == nil {
			s.checker, err = s.buildTool(ctx, sub.Problem.Checker)
		}
	}
	if err == nil {
		s.answer, err = sub.Build(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Build builds the answer alone.
func (sub Submission) Build(ctx context.Context) (*Runner, error) {
	if sub.Command != "" {
		return shellRunner(ctx, sub.Command, sub.Sandbox, sub.hidden("cases"))
	}
	return NewRunner(ctx, sub.Answer, sub.Sandbox, sub.hidden("cases", "solutions")...)
}

// hidden lists the submission's hidden folders, its problem's, and the named ones of the workspace.
func (sub Submission) hidden(inWorkspace ...string) []string {
	hidden := append([]string{}, sub.Hidden...)
	if sub.Problem.Dir != "" {
		hidden = append(hidden, sub.Problem.Dir)
	}
	for _, name := range inWorkspace {
		if sub.Problem.Root != "" {
			hidden = append(hidden, filepath.Join(sub.Problem.Root, name))
		}
	}
	return hidden
}

// Runner runs the session's answer. It ends with the session.
func (s *Session) Runner() *Runner { return s.answer }

func (s *Session) newTwin() *Session {
	return &Session{
		sub: s.sub, limits: s.limits,
		answer: s.answer.newTwin(), checker: s.checker.newTwin(), interactor: s.interactor.newTwin(),
	}
}

// Close ends the session.
func (s *Session) Close() {
	s.answer.Close()
	s.checker.Close()
	s.interactor.Close()
	s.desk.remove()
}

// A trial is one run of the answer on one case.
type trial struct {
	problem.Contents
	seed          int64
	crowded       func() bool
	input, output Head
	stderr        tail
	fingerprint   maphash.Hash // of the output, on a random problem
	outcome       sandbox.Outcome
	difference    *diff.Difference
	opinion       opinion // of the comparison or the tool
}

// An opinion is what became of the output: AC, WA, or JE when it could not be judged.
type opinion struct {
	verdict Verdict
	cause   phrase.Phrase
}

// An unreadable is an error in reading a case's files, which is that case's JE.
type unreadable struct{ error }

func faulty(c problem.Case, fault error) CaseResult {
	return CaseResult{Name: c.Name, Sample: c.Sample, Seed: c.Seed, Verdict: JudgeError, Cause: phrase.Of(fault)}
}

// Judge judges one case. An error is the machine's, or the context's.
func (s *Session) Judge(ctx context.Context, c problem.Case) (CaseResult, error) {
	if c.Fault != nil {
		return faulty(c, c.Fault), nil
	}
	contents, err := c.Open()
	if err != nil {
		return faulty(c, err), nil
	}
	var t *trial
	fairly(func(crowded func() bool) bool {
		t = &trial{Contents: contents, seed: c.Seed, crowded: crowded}
		switch {
		case s.interactor != nil:
			err = s.interact(ctx, t)
		case s.checker != nil:
			err = s.check(ctx, t)
		default:
			err = s.compare(ctx, t)
		}
		return err == nil && t.outcome.Doubtful
	})
	if fault, ok := errors.AsType[unreadable](err); ok {
		return faulty(c, fault.error), nil
	}
	if err != nil {
		return CaseResult{}, err
	}
	result := CaseResult{
		Name: c.Name, Sample: c.Sample, Seed: c.Seed, Notices: contents.Notices,
		Verdict: VerdictOf(t.outcome, t.opinion.verdict == Accepted), Cause: t.opinion.cause,
		Time: t.outcome.Time, Memory: t.outcome.Memory, ExitCode: t.outcome.ExitCode, Signal: t.outcome.Signal,
		Stderr: t.stderr.excerpt(s.answer.Folder()),
	}
	if t.opinion.verdict == JudgeError {
		result.Verdict = JudgeError
	}
	if result.Verdict != Accepted {
		err = s.explain(ctx, t, &result)
	}
	return result, err
}

// compare runs the answer, and compares its output as it comes.
func (s *Session) compare(ctx context.Context, t *trial) error {
	comparison, err := diff.Start(s.sub.Problem.Rule.Override(s.sub.Rule), t.Expected)
	if err != nil {
		return unreadable{err}
	}
	runErr := s.runAnswer(ctx, t, comparison)
	if t.difference, err = comparison.Finish(); runErr == nil && err != nil {
		return unreadable{err}
	}
	if t.opinion.verdict = Accepted; t.difference != nil {
		t.opinion.verdict = WrongAnswer
	}
	return runErr
}

func (s *Session) runAnswer(ctx context.Context, t *trial, output io.Writer) error {
	input, err := t.Input()
	if err != nil {
		return unreadable{err}
	}
	defer input.Close()
	stdout := io.MultiWriter(&t.output, output)
	if s.sub.Problem.Random {
		stdout = io.MultiWriter(stdout, &t.fingerprint)
	}
	t.outcome, err = s.answer.run(ctx, Execution{
		Seed: t.seed, Stdin: io.TeeReader(input, &t.input), Stdout: stdout, Stderr: &t.stderr, Limits: s.limits,
	}, t.crowded)
	return err
}

// explain adds to a failure what helps to mend it.
func (s *Session) explain(ctx context.Context, t *trial, result *CaseResult) (err error) {
	var expected Head
	_ = copyText(&expected, t.Expected.Text) // the verdict stands without it
	result.Input, result.Expected, result.Output = t.input.Excerpt(), expected.Excerpt(), t.output.Excerpt()
	if result.Verdict == WrongAnswer && t.difference != nil {
		result.Difference, result.Line, result.Hint = t.difference, t.difference.Line, t.difference.Hint
	}
	// A game with the wrong secret often runs out of input, so a crash is worth a second run too.
	if !s.sub.Problem.Random || s.interactor != nil || result.Verdict != WrongAnswer && result.Verdict != RuntimeError {
		return nil
	}
	again := &trial{Contents: t.Contents, seed: t.seed}
	again.fingerprint.SetSeed(t.fingerprint.Seed())
	together(func(func() bool) { err = s.runAnswer(ctx, again, io.Discard) })
	if err == nil && again.outcome.Exceeded == "" && again.fingerprint.Sum64() != t.fingerprint.Sum64() {
		result.Hint = diff.Unseeded
	}
	return ctx.Err()
}

func copyText(to io.Writer, open func() (io.ReadCloser, error)) error {
	text, err := open()
	if err != nil {
		return unreadable{err}
	}
	defer text.Close()
	_, err = io.Copy(to, text)
	return err
}
