package author

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
)

// Errors that callers tell apart with errors.Is. Each comes joined to a message for users.
var (
	ErrBadName = errors.New("bad name")
	// ErrRejected means that the validator or the solution would not take an input.
	ErrRejected = errors.New("input rejected")
	// errBroken means that one of the problem's programs does not build or does not work.
	errBroken = errors.New("broken program")
)

// Running says how programs are run.
type Running struct {
	Sandbox sandbox.Mode
	Jobs    int // 0 is the default
	// Progress, if set, is told of each long step, and how far it has come.
	Progress func(step phrase.Phrase, done, total int)
}

func (r Running) report(step phrase.Phrase, done, total int) {
	if r.Progress != nil {
		r.Progress(step, done, total)
	}
}

// unisolated warns where the problem's tools, or an answer that was to be isolated, cannot be.
func (r Running) unisolated(p *problem.Problem) phrase.Phrase {
	mode := r.Sandbox
	if len(p.Tools()) > 0 {
		mode = pipeline.ToolMode(mode)
	}
	_, warning, _ := mode.Isolates() // a refusal comes when the first program is built
	return warning
}

// A program is one of a problem's own, built: its solution, validator or generator.
type program struct {
	runner *pipeline.Runner
	name   string
	limits sandbox.Limits
}

func buildSolution(ctx context.Context, p *problem.Problem, mode sandbox.Mode) (*program, error) {
	source, err := p.Solution()
	if err != nil {
		return nil, err
	}
	runner, err := pipeline.Submission{Problem: p, Answer: source, Sandbox: mode}.Build(ctx)
	if err != nil {
		return nil, unbuilt(p.SolutionPath, err)
	}
	return &program{runner, p.SolutionPath, pipeline.LimitsFor(p, source.Language)}, nil
}

// buildTool builds a validator or generator. With no path there is none, and the program is nil.
func buildTool(ctx context.Context, p *problem.Problem, path string, mode sandbox.Mode) (*program, error) {
	if path == "" {
		return nil, nil
	}
	source, err := p.Tool(path)
	if err != nil {
		return nil, errors.Join(errBroken, err)
	}
	runner, err := pipeline.Submission{Problem: p, Answer: source, Sandbox: pipeline.ToolMode(mode)}.Build(ctx)
	if err != nil {
		return nil, unbuilt(p.Path(path), err)
	}
	return &program{runner, p.Path(path), pipeline.ToolLimits}, nil
}

func unbuilt(name string, err error) error {
	if failure, ok := errors.AsType[*lang.CompileError](err); ok {
		var log excerpt
		_, _ = io.WriteString(&log, failure.Log)
		return errors.Join(errBroken, phrase.Error("author:no-build", name, failure.Cause, log.String()))
	}
	return err
}

func (p *program) close() {
	if p != nil {
		p.runner.Close()
	}
}

// A run is how a program ended, and what it said on the way.
type run struct {
	sandbox.Outcome
	said   excerpt
	folder string // where it was built, which a traceback need not say
	limits sandbox.Limits
}

// run runs the program. With no stdout, what it prints there counts as said.
func (p *program) run(ctx context.Context, input Opener, seed int64, stdout io.Writer, args ...string) (*run, error) {
	stdin, err := input()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	r := &run{folder: p.runner.Folder(), limits: p.limits}
	if stdout == nil {
		stdout = &r.said
	}
	r.Outcome, err = p.runner.Run(ctx, pipeline.Execution{Args: args, Seed: seed, Stdin: stdin, Stdout: stdout, Stderr: &r.said, Limits: p.limits})
	return r, err
}

// failure says how a run that was not clean ended.
func (r *run) failure() phrase.Phrase {
	var how phrase.Phrase
	switch {
	case r.Exceeded == sandbox.Time:
		how = phrase.New("author:over-time", report.Duration(r.limits.Time))
	case r.Exceeded == sandbox.Memory:
		how = phrase.New("author:over-memory", report.Size(r.limits.Memory))
	case r.Exceeded == sandbox.Output:
		how = phrase.New("author:over-output", report.Size(r.limits.Output))
	case r.Signal != "":
		how = phrase.New("author:signal", r.Signal)
	default:
		how = phrase.New("author:status", r.ExitCode)
	}
	if said := strings.ReplaceAll(r.said.String(), r.folder, ""); said != "" {
		return phrase.New("author:said", how, said)
	}
	return how
}

// objection runs a validator, if there is one, and returns why it refuses an input, or a zero phrase. The seed is the
// case's, as what a game allows can depend on it.
func (p *program) objection(ctx context.Context, input Opener, seed int64) (phrase.Phrase, error) {
	const kattisValid = 42
	if p == nil {
		return phrase.Phrase{}, nil
	}
	r, err := p.run(ctx, input, seed, nil)
	if err != nil || r.Clean() || r.Exceeded == "" && r.ExitCode == kattisValid {
		return phrase.Phrase{}, err
	}
	return r.failure(), nil
}

// An excerpt keeps the two ends of what is written to it: a traceback says why at its end, a compiler at its start.
type excerpt struct {
	start, end []byte
	cut        bool
}

func (e *excerpt) Write(data []byte) (int, error) {
	const half = 400
	taken := min(len(data), half-len(e.start))
	e.start = append(e.start, data[:taken]...)
	e.cut = e.cut || len(e.end)+len(data)-taken > half
	e.end = append(e.end, data[max(taken, len(data)-half):]...)
	e.end = e.end[max(0, len(e.end)-half):]
	return len(data), nil
}

func (e *excerpt) String() string {
	const mostLines = 8
	text := string(e.start) + string(e.end)
	if e.cut {
		text = string(bytes.ToValidUTF8(e.start, nil)) + "\n…\n" + string(bytes.ToValidUTF8(e.end, nil))
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > mostLines {
		lines = append(append(lines[:mostLines/2], "…"), lines[len(lines)-mostLines/2+1:]...)
	}
	return strings.Join(lines, "\n")
}
