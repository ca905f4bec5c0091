package pipeline

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/paizajudge/judge/internal/excerpt"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
)

// This file calls a problem's checker, and holds what checkers and interactors have in common.

// A brokenTool is a checker or interactor that cannot be built, which is the whole problem's JE.
type brokenTool struct{ error }

func (b brokenTool) Unwrap() error { return b.error }

// buildTool builds the program at a path in the problem, if the path is set.
func (s *Session) buildTool(ctx context.Context, path string) (*Runner, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // no such tool is no error
	}
	source, err := s.request.Problem.Tool(path)
	if err != nil {
		return nil, brokenTool{err}
	}
	req := s.request
	req.Answer, req.Command, req.Sandbox = source, "", ToolMode(req.Sandbox)
	runner, err := Build(ctx, req)
	if failure, ok := errors.AsType[*lang.CompileError](err); ok {
		log := excerpt.Whole(failure.Log).First(excerptSize)
		return nil, brokenTool{phrase.Error("tool:no-build", path, failure.Cause, string(log.Bytes))}
	}
	return runner, err
}

// writeToolFiles puts the case's files where the tools can read them.
func (s *Session) writeToolFiles(run *caseRun) (err error) {
	if s.files == nil {
		if s.files, err = newToolFiles(); err != nil {
			return err
		}
		for _, tool := range []*Runner{s.checker, s.interactor} {
			if tool != nil {
				tool.config.ReadOnly = append(slices.Clip(tool.config.ReadOnly), s.files.readable)
				tool.config.Writable = []string{s.files.feedback}
			}
		}
	}
	if err := s.files.clearFeedback(); err != nil {
		return err
	}
	if err := s.files.write(inputFile, func(file io.Writer) error { return copyText(file, run.Input) }); err != nil {
		return err
	}
	return s.files.write(expectedFile, func(file io.Writer) error { return copyText(file, run.Expected.Text) })
}

// check runs the answer into a file, and then asks the checker.
func (s *Session) check(ctx context.Context, run *caseRun) error {
	if err := s.writeToolFiles(run); err != nil {
		return err
	}
	err := s.files.write(outputFile, func(file io.Writer) error {
		output := bufio.NewWriter(file) // keeps the first error: an output that was cut short must not be judged
		if err := s.runAnswer(ctx, run, output); err != nil {
			return err
		}
		return output.Flush()
	})
	if err != nil || !run.outcome.Clean() {
		return err
	}
	return s.askChecker(ctx, run)
}

func (s *Session) askChecker(ctx context.Context, run *caseRun) error {
	e := Execution{Args: s.toolArgs(s.files.path(outputFile)), Seed: run.seed, Limits: ToolLimits}
	if s.request.Problem.Protocol == problem.Kattis {
		output, err := os.Open(s.files.path(outputFile))
		if err != nil {
			return err
		}
		defer output.Close()
		e.Stdin = output
	}
	said := excerpt.Writer{KeepStart: excerptSize, KeepEnd: logSize}
	e.Stdout, e.Stderr = &said, &said
	outcome, err := s.checker.run(ctx, e, run.crowded)
	run.outputVerdict, run.cause = s.toolVerdict(s.checker, s.request.Problem.Checker, outcome, &said)
	run.outcome.Doubtful = run.outcome.Doubtful || outcome.Doubtful
	return err
}

// toolArgs is the arguments of a checker or interactor. In testlib's protocol, second is the output or the log.
func (s *Session) toolArgs(second string) []string {
	args := []string{s.files.path(inputFile), second, s.files.path(expectedFile)}
	if s.request.Problem.Protocol == problem.Kattis {
		args[1], args[2] = args[2], s.files.feedback+string(os.PathSeparator)
	}
	return append(args, s.request.Problem.CheckerArgs...)
}

// uncaught matches how runtimes report an uncaught error. They exit with 1 or 2, which testlib's protocol reads as WA.
var uncaught = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)` + strings.Join([]string{
		`^Traceback \(most recent call last\):$|^  File ".*", line \d+, in `, // Python
		`^goroutine \d+ .*\]:$|^fatal error: `,                               // Go
		`^Exception in thread "|^Unhandled Exception:`,                       // the JVM, Mono
		`^Node\.js v\d+\.`,                    // Node
		`^\S+\.rb:\d+:in .* \([A-Z][\w:]*\)$`, // Ruby
		` at \S+\.pl line \d+.*\.$`,           // Perl
	}, "|"))
})

// toolVerdict reads a tool's exit status by the problem's protocol, and gives the reason for any verdict but AC.
func (s *Session) toolVerdict(
	tool *Runner, name string, outcome sandbox.Outcome, said *excerpt.Writer,
) (Verdict, phrase.Phrase) {
	protocol := s.request.Problem.Protocol
	verdicts := map[int]Verdict{0: Accepted, 1: WrongAnswer, 2: WrongAnswer}
	if protocol == problem.Kattis {
		verdicts = map[int]Verdict{42: Accepted, 43: WrongAnswer}
		_ = s.files.readFeedback("judgemessage.txt", said) // it need not write one
	}
	words := strings.TrimSpace(string(endOf(said, tool).Bytes))
	switch verdict := verdicts[outcome.ExitCode]; {
	case outcome.Exceeded != "":
		limit := VerdictOf(outcome, Accepted)
		return JudgeError, phrase.New("tool:over-limit", name, limit, ToolLimits.Time, ToolLimits.Memory>>20)
	case outcome.Signal != "":
		return JudgeError, phrase.New("tool:crashed", name, outcome.Signal, words)
	case verdict == "":
		return JudgeError, phrase.New("tool:bad-status", name, outcome.ExitCode, protocol, words)
	case verdict == Accepted:
		return Accepted, phrase.Phrase{}
	case protocol != problem.Kattis && (uncaught().Match(said.Start().Bytes) || uncaught().MatchString(words)):
		return JudgeError, phrase.New("tool:crashed", name, outcome.ExitCode, words)
	case words == "":
		return WrongAnswer, phrase.New("tool:rejected", name)
	}
	return WrongAnswer, phrase.New("tool:said", name, words)
}
