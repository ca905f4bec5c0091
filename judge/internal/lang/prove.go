package lang

import (
	"bytes"
	"context"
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
	starter, err := l.buildStarter(ctx, options)
	if starter != nil {
		defer starter.Close()
		err = l.checkEcho(ctx, starter, options)
	}
	if err != nil {
		proof.Status, proof.Fault = Broken, err
	} else if starter == nil {
		proof.Status = Untried
	}
	return proof
}

func (l *Language) checkEcho(ctx context.Context, starter *Program, options BuildOptions) error {
	const line = "こんにちは judge"
	limits := sandbox.Limits{Time: 30 * time.Second, Memory: 512 << 20, Output: 4 << 10}
	config := sandbox.Config{Isolate: options.Isolate, ReadOnly: starter.ReadOnly, Hidden: options.Hidden}
	args, env := starter.Command(limits.Memory, options.Isolate)
	var stdout, stderr bytes.Buffer
	run, err := runOnce(ctx, config, sandbox.Command{
		Args: args, Env: append(env, "JUDGE_SEED=0"), Limits: limits,
		Stdin: strings.NewReader(line + "\n"), Stdout: &stdout, Stderr: &stderr,
	})
	output := strings.TrimSpace(stdout.String())
	if err != nil || run.Clean() && output == line {
		return err
	}
	return l.broken(phrase.New("lang:no-echo", line, output, run.ExitCode, strings.TrimSpace(stderr.String())))
}

// versionIn returns the language's main program, and the first number with a dot that it prints when asked.
func (l *Language) versionIn(ctx context.Context, tools toolchain) (path, version string) {
	command := l.Version
	programs := l.programs()
	if len(command) == 0 && len(programs) > len(l.Needs) {
		command = []string{programs[len(l.Needs)], "--version"}
	}
	if len(command) == 0 || tools.paths[command[0]] == "" {
		return "", ""
	}
	path = tools.paths[command[0]]
	var printed bytes.Buffer
	_, _ = runOnce(ctx, sandbox.Config{}, sandbox.Command{
		Args: append([]string{path}, command[1:]...), Env: tools.environment(false), Stdout: &printed, Stderr: &printed,
		Limits: sandbox.Limits{Time: 20 * time.Second, Output: 4 << 10},
	})
	return path, pattern(`\d+(\.\d+)+`).FindString(printed.String())
}

func runOnce(ctx context.Context, config sandbox.Config, command sandbox.Command) (sandbox.Outcome, error) {
	box, err := sandbox.Start(config)
	if err != nil {
		return sandbox.Outcome{}, err
	}
	defer box.Close()
	return box.Run(ctx, command)
}
