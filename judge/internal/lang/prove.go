package lang

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A Status says whether a language can be used on this machine.
type Status string

// The statuses.
const (
	Works   Status = "ok"
	Untried Status = "untried" // installed, but the user's settings give it no starter to try
	Missing Status = "missing"
	Broken  Status = "broken"
)

// A Proof is what trying a language showed.
type Proof struct {
	Status  Status
	Path    string // of its compiler or interpreter
	Version string
	Fault   error // why it is missing or broken, with the fix
}

// Prove builds and runs the language's starter, which must copy a line of Japanese from its input to its output.
func (l *Language) Prove(ctx context.Context, options BuildOptions) Proof {
	tools, err := l.toolchain(ctx)
	if err != nil {
		return Proof{Status: Missing, Fault: err}
	}
	proof := Proof{Status: Works}
	proof.Path, proof.Version = l.versionIn(ctx, tools)
	if starter := l.starterSource(); starter.Bytes() == 0 {
		proof.Status = Untried
	} else if proof.Fault = l.echo(ctx, starter, options); proof.Fault != nil {
		proof.Status = Broken
	}
	return proof
}

func (l *Language) echo(ctx context.Context, starter Source, options BuildOptions) error {
	const line, memory = "こんにちは judge\n", 512 << 20
	program, err := build(ctx, starter, options)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		return l.broken(failure)
	}
	if err != nil {
		return err
	}
	defer program.Close()
	args, env := program.Command(memory, options.Isolate)
	var output, messages bytes.Buffer
	run, err := runOnce(ctx, sandbox.Config{Isolate: options.Isolate, ReadOnly: program.ReadOnly, Hidden: options.Hidden}, sandbox.Command{
		Args: args, Env: append(env, "JUDGE_SEED=0"), Stdin: strings.NewReader(line), Stdout: &output, Stderr: &messages,
		Limits: sandbox.Limits{Time: 30 * time.Second, Memory: memory, Output: 4 << 10},
	})
	if err != nil || run.Clean() && strings.TrimSpace(output.String()) == strings.TrimSpace(line) {
		return err
	}
	said := phrase.New("lang:no-echo", strings.TrimSpace(line), strings.TrimSpace(output.String()), run.ExitCode, strings.TrimSpace(messages.String()))
	return phrase.Error("lang:broken", l.Name, l.howToInstall(), said)
}

// versionIn returns the language's main program, and the first number with a dot that it prints when asked.
func (l *Language) versionIn(ctx context.Context, tools toolchain) (path, version string) {
	command := l.Version
	if programs := l.programs(); len(command) == 0 && len(programs) > len(l.Needs) {
		command = []string{programs[len(l.Needs)], "--version"}
	}
	if len(command) == 0 || tools.paths[command[0]] == "" {
		return "", ""
	}
	path = tools.paths[command[0]]
	var said bytes.Buffer
	_, _ = runOnce(ctx, sandbox.Config{}, sandbox.Command{
		Args: append([]string{path}, command[1:]...), Env: tools.environment(false), Stdout: &said, Stderr: &said,
		Limits: sandbox.Limits{Time: 20 * time.Second, Output: 4 << 10},
	})
	return path, pattern(`\d+(\.\d+)+`).FindString(said.String())
}

func runOnce(ctx context.Context, config sandbox.Config, command sandbox.Command) (sandbox.Outcome, error) {
	box, err := sandbox.Start(config)
	if err != nil {
		return sandbox.Outcome{}, err
	}
	defer box.Close()
	return box.Run(ctx, command)
}
