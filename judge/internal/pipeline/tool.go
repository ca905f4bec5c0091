package pipeline

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
)

// This file calls a problem's checker, and holds what checkers and interactors have in common.

const (
	checker    = "checker"
	interactor = "interactor"
	kattis     = "kattis"
)

// A brokenTool is a checker or interactor that cannot be built, which is the whole problem's JE.
type brokenTool struct{ error }

func (b brokenTool) Unwrap() error { return b.error }

// buildTool builds the program at a path in the problem, if the path is set.
func (s *Session) buildTool(ctx context.Context, path string) (*Runner, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // no such tool is no error
	}
	source, err := s.sub.Problem.Tool(path)
	if err != nil {
		return nil, brokenTool{err}
	}
	runner, err := NewRunner(ctx, source, ToolMode(s.sub.Sandbox), s.sub.hidden("cases", "solutions")...)
	if failure, ok := errors.AsType[*lang.CompileError](err); ok {
		var log Head
		_, _ = io.WriteString(&log, failure.Log)
		return nil, brokenTool{phrase.Error("tool:no-build", path, failure.Cause, string(log.Excerpt().Bytes))}
	}
	return runner, err
}

// layOut puts the case's files where the tools can read them.
func (s *Session) layOut(t *trial) (err error) {
	if s.desk == nil {
		if s.desk, err = newDesk(); err != nil {
			return err
		}
		for _, tool := range []*Runner{s.checker, s.interactor} {
			if tool != nil {
				tool.config.ReadOnly = append(slices.Clip(tool.config.ReadOnly), s.desk.files)
				tool.config.Writable = []string{s.desk.feedback}
			}
		}
	}
	return cmp.Or(
		s.desk.clear(),
		s.desk.write(inputFile, func(file io.Writer) error { return copyText(file, t.Input) }),
		s.desk.write(expectedFile, func(file io.Writer) error { return copyText(file, t.Expected.Text) }),
	)
}

// check runs the answer into a file, and then asks the checker.
func (s *Session) check(ctx context.Context, t *trial) error {
	if err := s.layOut(t); err != nil {
		return err
	}
	err := s.desk.write(outputFile, func(file io.Writer) error {
		output := bufio.NewWriter(file) // keeps the first error: an output that was cut short must not be judged
		return cmp.Or(s.runAnswer(ctx, t, output), output.Flush())
	})
	if err != nil || !t.outcome.Clean() {
		return err
	}
	return s.askChecker(ctx, t)
}

func (s *Session) askChecker(ctx context.Context, t *trial) error {
	e := Execution{Args: s.toolArgs(s.desk.path(outputFile)), Seed: t.seed, Limits: ToolLimits}
	if s.sub.Problem.Protocol == kattis {
		output, err := os.Open(s.desk.path(outputFile))
		if err != nil {
			return err
		}
		defer output.Close()
		e.Stdin = output
	}
	var said remarks
	e.Stdout, e.Stderr = &said, &said
	run, err := s.checker.run(ctx, e, t.crowded)
	t.opinion = s.opinionOf(s.checker, s.sub.Problem.Checker, run, &said)
	t.outcome.Doubtful = t.outcome.Doubtful || run.Doubtful
	return err
}

// toolArgs is the arguments of a checker or interactor. In testlib's protocol, second is the output or the log.
func (s *Session) toolArgs(second string) []string {
	args := []string{s.desk.path(inputFile), second, s.desk.path(expectedFile)}
	if s.sub.Problem.Protocol == kattis {
		args[1], args[2] = args[2], s.desk.feedback+string(os.PathSeparator)
	}
	return append(args, s.sub.Problem.CheckerArgs...)
}

// remarks are what a tool printed: its reason is at the end, and a long traceback is known by its start.
type remarks struct {
	start Head
	end   tail
}

func (r *remarks) Write(data []byte) (int, error) {
	_, _ = r.start.Write(data)
	return r.end.Write(data)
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

// opinionOf reads a tool's exit status by the problem's protocol.
func (s *Session) opinionOf(tool *Runner, name string, run sandbox.Outcome, said *remarks) opinion {
	verdicts := map[int]Verdict{0: Accepted, 1: WrongAnswer, 2: WrongAnswer}
	if s.sub.Problem.Protocol == kattis {
		verdicts = map[int]Verdict{42: Accepted, 43: WrongAnswer}
		_ = s.desk.readFeedback("judgemessage.txt", said) // it need not write one
	}
	words := strings.TrimSpace(string(said.end.excerpt(tool.Folder()).Bytes))
	switch verdict := verdicts[run.ExitCode]; {
	case run.Exceeded != "":
		return opinion{JudgeError, phrase.New("tool:over-limit", name, VerdictOf(run, true), ToolLimits.Time, ToolLimits.Memory>>20)}
	case run.Signal != "":
		return opinion{JudgeError, phrase.New("tool:crashed", name, run.Signal, words)}
	case verdict == "":
		return opinion{JudgeError, phrase.New("tool:bad-status", name, run.ExitCode, s.sub.Problem.Protocol, words)}
	case verdict == Accepted:
		return opinion{verdict: Accepted}
	case s.sub.Problem.Protocol != kattis && (uncaught().Match(said.start.kept) || uncaught().MatchString(words)):
		return opinion{JudgeError, phrase.New("tool:crashed", name, run.ExitCode, words)}
	case words == "":
		return opinion{WrongAnswer, phrase.New("tool:rejected", name)}
	}
	return opinion{WrongAnswer, phrase.New("tool:said", name, words)}
}
