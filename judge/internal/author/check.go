package author

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

// checking is one Check under way.
type checking struct {
	Running
	problem  *problem.Problem
	cases    []problem.Case // those that can be judged
	findings []report.Finding
}

// Check examines a problem itself. With fix, it first rewrites the case files as clean UTF-8 with LF. What cannot be
// examined is a finding too, so the only error is the context's.
func Check(ctx context.Context, p *problem.Problem, fix bool, running Running) ([]report.Finding, error) {
	c := checking{Running: running, problem: p}
	if fix {
		c.failed(c.fix())
	}
	c.files()
	if warning := c.unisolated(p); !warning.IsZero() {
		c.findings = append(c.findings, report.Finding{Level: report.Warning, Says: warning})
	}
	if len(c.cases) > 0 {
		for _, step := range []func(context.Context) error{c.inputs, c.solution, c.knownAnswers} {
			if c.failed(step(ctx)); ctx.Err() != nil {
				break
			}
		}
	}
	return c.findings, ctx.Err()
}

func (c *checking) find(level report.Level, key string, args ...any) *report.Finding {
	c.findings = append(c.findings, report.Finding{Level: level, Says: phrase.New(key, args...)})
	return &c.findings[len(c.findings)-1]
}

// failed records why a step stopped: a fault of the problem's, or else of this machine's, such as a missing toolchain.
func (c *checking) failed(err error) {
	if errors.Is(err, errBroken) || errors.Is(err, problem.ErrNoSolution) {
		c.findings = append(c.findings, report.Finding{Level: report.Fault, Says: phrase.Of(err)})
	} else if err != nil {
		c.findings = append(c.findings, report.Finding{Level: report.Unchecked, Says: phrase.Of(err)})
	}
}

// inputs runs the validator on every input.
func (c *checking) inputs(ctx context.Context) error {
	validator, err := buildTool(ctx, c.problem, c.problem.Validator, c.Sandbox)
	if validator == nil {
		if err == nil {
			c.find(report.Absent, "check:no-validator")
		}
		return err
	}
	defer validator.close()
	var refusals []report.Finding
	for i, one := range c.cases {
		c.report(phrase.New("check:validating", c.problem.ID), i, len(c.cases))
		contents, err := one.Open()
		if err != nil {
			return err
		}
		objection, err := validator.objection(ctx, contents.Input, one.Seed)
		if err != nil {
			return err
		}
		if !objection.IsZero() {
			says := phrase.New("check:invalid", c.problem.Path(cmp.Or(one.InputFile, one.ExpectedFile)), objection)
			refusals = append(refusals, report.Finding{Level: report.Fault, Says: says})
		}
	}
	if c.findings = append(c.findings, refusals...); refusals == nil {
		c.find(report.Sound, "check:valid", len(c.cases))
	}
	return nil
}

func (c *checking) judge(ctx context.Context, answer lang.Source, name string, failFast bool) (pipeline.Result, error) {
	done := 0
	sub := pipeline.Submission{Problem: c.problem, Cases: c.cases, Answer: answer, Jobs: c.Jobs, Sandbox: c.Sandbox, FailFast: failFast}
	return pipeline.Run(ctx, sub, func(event pipeline.Event) {
		if event.Stage == pipeline.Judged {
			done++
		}
		c.report(phrase.New("check:judging", name), done, event.Total)
	})
}

// solution checks that the solution passes, has time to spare, and repeats itself.
func (c *checking) solution(ctx context.Context) error {
	source, err := c.problem.Solution()
	if err != nil {
		return errors.Join(errBroken, err)
	}
	result, err := c.judge(ctx, source, c.problem.SolutionPath, false)
	if err != nil {
		return phrase.Error("check:not-run", c.problem.SolutionPath, err)
	}
	if result.Verdict != pipeline.Accepted {
		c.find(report.Fault, "check:solution-fails", result.Passed, result.Total).Result = &result
		if result.Verdict != pipeline.WrongAnswer && result.Verdict != pipeline.RuntimeError {
			return nil
		}
	} else {
		c.find(report.Sound, "check:solution-passes", result.Total)
		slowest := slices.MaxFunc(result.Cases, func(a, b pipeline.CaseResult) int { return cmp.Compare(a.Time, b.Time) })
		if took, limit := report.Duration(slowest.Time), report.Duration(result.Limits.Time); slowest.Time > result.Limits.Time/2 {
			c.find(report.Fault, "check:tight", slowest.Name, took, limit)
		} else {
			c.find(report.Sound, "check:roomy", took, limit)
		}
	}
	differing, err := c.unsteady(ctx, source, result)
	if differing != nil {
		c.find(report.Fault, "check:unsteady", differing.Name, differing.Seed)
	} else if err == nil {
		c.find(report.Sound, "check:steady")
	}
	return err
}

// unsteady returns the first case on which two runs of the solution differ, or nil.
func (c *checking) unsteady(ctx context.Context, source lang.Source, first pipeline.Result) (*problem.Case, error) {
	// Under exact, to pass twice is to print the same twice. An interactive solution has only its verdicts to compare.
	if exact := first.Rule.Mode == diff.Exact && first.Tool == ""; exact && first.Verdict == pipeline.Accepted || c.problem.Interactor != "" {
		second, err := c.judge(ctx, source, c.problem.SolutionPath, false)
		for i, again := range second.Cases {
			if again.Verdict != first.Cases[i].Verdict {
				return &c.cases[i], nil
			}
		}
		return nil, err
	}
	solution, err := buildSolution(ctx, c.problem, c.Sandbox)
	if err != nil {
		return nil, err
	}
	defer solution.close()
	for i, one := range c.cases {
		c.report(phrase.New("check:repeating", c.problem.ID), i, len(c.cases))
		contents, err := one.Open()
		if err != nil {
			return nil, err
		}
		var sums []string
		for range 2 {
			output := sha256.New()
			if r, err := solution.run(ctx, contents.Input, one.Seed, output); err != nil {
				return nil, err
			} else if r.Exceeded == "" {
				sums = append(sums, string(output.Sum(nil)))
			}
		}
		if len(sums) == 2 && sums[0] != sums[1] {
			return &c.cases[i], nil
		}
	}
	return nil, nil
}

// verdictIn reads the verdict that starts a name such as WA-floor.py; "" if none does.
func verdictIn(name string) pipeline.Verdict {
	rest := strings.TrimLeftFunc(name, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
	switch verdict := pipeline.Verdict(strings.ToUpper(strings.TrimSuffix(name, rest))); verdict {
	case pipeline.Accepted, pipeline.WrongAnswer, pipeline.RuntimeError, pipeline.TimeLimit,
		pipeline.MemoryLimit, pipeline.OutputLimit, pipeline.CompileError:
		return verdict
	default:
		return ""
	}
}

// knownAnswers checks that each answer in testdata/ gets the verdict in its name.
func (c *checking) knownAnswers(ctx context.Context) error {
	answers, err := c.problem.KnownAnswers()
	if err != nil {
		return err
	}
	wrong := false
	for _, answer := range answers {
		name := path.Base(answer.Path)
		wanted := verdictIn(name)
		if wanted == "" {
			if _, isSource := lang.ByFile(name); isSource {
				c.find(report.Warning, "check:no-verdict", answer.Path)
			}
			continue
		}
		wrong = wrong || wanted != pipeline.Accepted
		source, err := answer.Open()
		var result pipeline.Result
		if err == nil {
			result, err = c.judge(ctx, source, answer.Path, true)
		}
		switch failure := result.FirstFailure(); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			c.find(report.Unchecked, "check:not-run", answer.Path, err)
		case result.Verdict == wanted && failure != nil:
			c.find(report.Sound, "check:answer-caught", name, wanted, failure.Name)
		case result.Verdict == wanted:
			c.find(report.Sound, "check:answer-gets", name, wanted)
		case result.Verdict == pipeline.Accepted:
			c.find(report.Fault, "check:weak-cases", answer.Path, wanted, c.problem.ID)
		default:
			c.find(report.Fault, "check:other-verdict", answer.Path, result.Verdict, wanted).Result = &result
		}
	}
	if !wrong {
		c.find(report.Absent, "check:no-wrong-answers", c.problem.ID)
	}
	return nil
}
