package pipeline

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
)

const seedVariable = "JUDGE_SEED"

// ToolLimits bound a problem's own programs.
var ToolLimits = sandbox.Limits{Time: 10 * time.Second, Memory: 1 << 30, Output: 1 << 30}

// ToolMode is the mode for a problem's own programs. They may come from strangers, so it is never Off.
func ToolMode(answer sandbox.Mode) sandbox.Mode {
	if answer == sandbox.On {
		return answer
	}
	return sandbox.Auto
}

// LimitsFor is the limits of an answer in a language, which is nil for a shell command.
func LimitsFor(p *problem.Problem, language *lang.Language) sandbox.Limits {
	limits := p.Limits
	if language != nil {
		limits.Time = time.Duration(float64(limits.Time) * cmp.Or(language.TimeFactor, 1))
	}
	return limits
}

// A Runner runs a built program on any input, and gives no verdict. It serves one goroutine at a time.
type Runner struct {
	program *lang.Program // nil for a shell command
	command func(memoryLimit int64, isolated bool) (args, env []string)
	dir     string // the working folder; empty for a new one each run
	config  sandbox.Config
	box     *sandbox.Box // started on first use
	line    commandLine  // as last worked out
	twin    bool         // the program is another runner's to close
}

type commandLine struct {
	memoryLimit int64
	args, env   []string
}

// An Execution is one run. Its streams are as in sandbox.Command.
type Execution struct {
	Args           []string
	Seed           int64
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Limits         sandbox.Limits

	started func()
}

// NewRunner builds a source. Isolated, neither build nor program sees the hidden folders or the judge's own.
// A source that does not build gives a *lang.CompileError.
func NewRunner(ctx context.Context, source lang.Source, mode sandbox.Mode, hidden ...string) (*Runner, error) {
	isolate, _, err := mode.Isolates()
	if err != nil {
		return nil, err
	}
	hidden = withPrivate(hidden)
	var program *lang.Program
	together(func(func() bool) {
		program, err = lang.Build(ctx, source, lang.BuildOptions{Isolate: isolate, Hidden: hidden})
	})
	if err != nil {
		return nil, err
	}
	config := sandbox.Config{Isolate: isolate, ReadOnly: program.ReadOnly, Hidden: hidden}
	return &Runner{program: program, command: program.Command, config: config}, nil
}

// withPrivate adds the folders that no program may see. They are out of view anyway, unless they lie in one that shows.
func withPrivate(hidden []string) []string {
	hidden = slices.Clone(hidden)
	for _, find := range []func() (string, error){os.UserHomeDir, home.Dir, home.Cache} {
		if dir, err := find(); err == nil {
			hidden = append(hidden, dir)
		}
	}
	return hidden
}

// BuildLog is what the build printed.
func (r *Runner) BuildLog() string {
	if r.program == nil {
		return ""
	}
	return r.program.Log
}

// Run runs the program once.
func (r *Runner) Run(ctx context.Context, e Execution) (outcome sandbox.Outcome, err error) {
	if e.Limits.Time == 0 { // it may wait for a person, and nobody may wait for that
		return r.run(ctx, e, nil)
	}
	together(func(func() bool) { outcome, err = r.run(ctx, e, nil) })
	return outcome, err
}

func (r *Runner) run(ctx context.Context, e Execution, crowded func() bool) (sandbox.Outcome, error) {
	if err := r.start(); err != nil {
		return sandbox.Outcome{}, err
	}
	if r.line.args == nil || r.line.memoryLimit != e.Limits.Memory {
		r.line.memoryLimit = e.Limits.Memory
		r.line.args, r.line.env = r.command(e.Limits.Memory, r.config.Isolate)
	}
	return r.box.Run(ctx, sandbox.Command{
		Args: slices.Concat(r.line.args, e.Args), Env: withSeed(r.line.env, e.Seed), Dir: r.dir,
		Stdin: e.Stdin, Stdout: e.Stdout, Stderr: e.Stderr, Limits: e.Limits, Started: e.started, Crowded: crowded,
	})
}

func withSeed(env []string, seed int64) []string {
	return append(slices.Clip(env), seedVariable+"="+strconv.FormatInt(seed, 10))
}

func (r *Runner) start() (err error) {
	if r.box == nil {
		r.box, err = sandbox.Start(r.config)
	}
	return err
}

// Folder is the prefix of the program's files in what it prints.
func (r *Runner) Folder() string {
	if r.program == nil {
		return ""
	}
	return r.program.Dir + string(filepath.Separator)
}

// newTwin returns a runner of the same program, for another goroutine.
func (r *Runner) newTwin() *Runner {
	if r == nil {
		return nil
	}
	twin := *r
	twin.box, twin.twin = nil, true
	return &twin
}

// Close ends the runner. A nil one needs no ending.
func (r *Runner) Close() {
	if r == nil {
		return
	}
	if r.box != nil {
		_ = r.box.Close() // at worst a temporary folder stays
		r.box = nil
	}
	if r.program != nil && !r.twin {
		r.program.Close()
	}
}
