package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A testRun is one judge test command line.
type testRun struct {
	*app
	answerChoice
	names, globs         []string
	caseDir, junit       string
	json, watch, verbose bool
	template             pipeline.Request // what the flags say of every problem
	overrides            [][2]string      // those flags as they were typed
}

func testCommand(a *app) *cobra.Command {
	r := &testRun{app: a}
	cmd := &cobra.Command{
		Use: "test [PROBLEM…]", Short: "test:help", Long: "test:details",
		Example: `judge test
judge test umpire --solution answer.py --watch
judge test -d samples -c ./a.out`,
		ValidArgsFunction: a.completeEveryProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			r.names = args
			for _, name := range []string{"time-limit", "memory-limit", "output-limit", "compare", "tolerance"} {
				r.overrides = append(r.overrides, [2]string{"--" + name, cmd.Flag(name).Value.String()})
			}
			if err := r.checkFlags(); err != nil {
				return err
			}
			if r.template.Sandbox == sandbox.Off {
				sandbox.Warm()
			}
			// Under `| head`, stop in good order instead of dying with temporary files left.
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGPIPE)
			defer stop()
			if r.watch {
				return r.judgeOnSave(ctx)
			}
			err := r.judge(ctx)
			if errors.Is(err, context.Canceled) {
				return interrupted
			}
			return err
		},
	}
	flags, req := cmd.Flags(), &r.template
	r.flags(cmd)
	flags.StringArrayVar(&r.globs, "case", nil, "test:flag-case")
	flags.StringVarP(&req.Command, "command", "c", "", "test:flag-command")
	flags.StringVarP(&r.caseDir, "case-dir", "d", "", "test:flag-case-dir")
	flags.Var(parsedAs("time", &req.Limits.Time, problem.ParseTime), "time-limit", "test:flag-time-limit")
	flags.Var(parsedAs("size", &req.Limits.Memory, problem.ParseSize), "memory-limit", "test:flag-memory-limit")
	flags.Var(parsedAs("size", &req.Limits.Output, problem.ParseSize), "output-limit", "test:flag-output-limit")
	tolerance := parsedAs("error", &req.Rule.Tolerance, optional(problem.ParseTolerance))
	flags.Var(tolerance, "tolerance", "test:flag-tolerance")
	compareFlag(cmd, &req.Rule.Mode)
	jobsFlag(cmd, &req.Jobs)
	sandboxFlag(cmd, &req.Sandbox, sandbox.Off)
	flags.BoolVar(&r.json, "json", false, "test:flag-json")
	flags.StringVar(&r.junit, "junit", "", "test:flag-junit")
	flags.BoolVar(&r.watch, "watch", false, "test:flag-watch")
	flags.BoolVar(&req.FailFast, "fail-fast", false, "test:flag-fail-fast")
	flags.BoolVarP(&r.verbose, "verbose", "v", false, "test:flag-verbose")
	_ = cmd.MarkFlagDirname("case-dir")
	return cmd
}

func (r *testRun) ownAnswer() bool { return r.solution != "" || r.template.Command != "" }

func (r *testRun) checkFlags() error {
	switch {
	case r.solution != "" && r.template.Command != "":
		return phrase.Error("test:two-answers")
	case r.caseDir != "" && !r.ownAnswer():
		return phrase.Error("test:case-dir-alone")
	case r.caseDir != "" && len(r.names) > 0:
		return phrase.Error("test:case-dir-and-problem", r.names[0])
	}
	return checkReportFile("--junit", r.junit)
}

// problems finds the problems that the command line names.
func (r *testRun) problems() ([]*problem.Problem, error) {
	if r.caseDir != "" {
		p, err := problem.FromDir(r.caseDir)
		return []*problem.Problem{p}, err
	}
	workspace, err := r.workspace()
	if err != nil {
		return nil, err
	}
	if len(r.names) == 0 {
		if workspace.BuiltIn {
			return nil, phrase.Error("test:no-workspace")
		}
		r.warnOfStrays(workspace)
	}
	problems, err := workspace.Problems(r.names...)
	switch {
	case errors.Is(err, problem.ErrUnknown) && r.ownAnswer() && len(r.names) == 1:
		p, err := workspace.ProblemOrBuiltIn(r.names[0])
		return []*problem.Problem{p}, err
	case err == nil && r.ownAnswer() && len(r.names) == 0 && len(problems) > 1:
		return nil, phrase.Error("test:which-problem", problems[0].ID)
	}
	return problems, err
}

func (a *app) warnOfStrays(workspace *problem.Workspace) {
	strays, _ := workspace.Strays() // listing the problems meets the same error
	for _, stray := range strays {
		a.complain(phrase.Error("cli:warning", stray))
	}
}

// request is what there is to judge of a problem.
func (r *testRun) request(p *problem.Problem) (req pipeline.Request, err error) {
	req = r.template
	req.Problem = p
	if req.Command == "" {
		if req.Answer, err = r.open(p); err != nil {
			return req, err
		}
	}
	req.Cases, err = p.Select(r.globs...)
	return req, err
}

// judge judges every problem once. One that cannot be judged does not stop the others.
func (r *testRun) judge(ctx context.Context) error {
	problems, err := r.problems()
	if err != nil {
		return err
	}
	terminal := r.terminal()
	if r.json {
		terminal = report.NewTerminal(os.Stderr, r.locale)
	}
	options := report.TestOptions{Verbose: r.verbose}
	for _, p := range problems {
		options.IDs = append(options.IDs, p.ID)
	}
	screen := terminal.Test(options)
	var results []pipeline.Result
	var skipped []string
	var passedOver error
	for _, p := range problems {
		req, err := r.request(p)
		if errors.Is(err, problem.ErrNoSolution) && !slices.Contains(r.names, p.ID) {
			skipped = append(skipped, p.ID)
			passedOver = cmp.Or(passedOver, err)
			continue
		}
		if errors.Is(err, problem.ErrNoCases) && len(p.Cases) > 0 { // --case may name another problem's
			passedOver = err
			continue
		}
		var result pipeline.Result
		if err == nil {
			result, err = pipeline.Judge(ctx, req, screen.Event)
		}
		if err != nil {
			screen.Close()
			if len(problems) == 1 || ctx.Err() != nil {
				return err
			}
			result = pipeline.Result{Problem: p.ID, Total: len(req.Cases)}
			result.Verdict, result.Cause = pipeline.JudgeError, phrase.Of(err)
		}
		screen.Problem(result, func(c pipeline.CaseResult) string { return r.again(p, c) })
		results = append(results, result)
		if req.FailFast && result.Verdict != pipeline.Accepted {
			break
		}
	}
	if len(results) == 0 {
		return cmp.Or(passedOver, phrase.Error("test:no-problems"))
	}
	screen.Skipped(skipped)
	screen.Summary()
	if err := r.writeReports(results, skipped); err != nil {
		return err
	}
	return statusOf(results...)
}

func (r *testRun) writeReports(results []pipeline.Result, skipped []string) error {
	if r.json {
		if err := report.WriteJSON(os.Stdout, report.NewDocument(r.locale, results, skipped)); err != nil {
			return err
		}
	}
	if r.junit == "" {
		return nil
	}
	var document bytes.Buffer
	if err := report.JUnit(&document, r.locale, results); err != nil {
		return err
	}
	return os.WriteFile(r.junit, document.Bytes(), 0o666)
}

// again is the command that repeats a case: judge run where that can, else judge test.
func (r *testRun) again(p *problem.Problem, c pipeline.CaseResult) string {
	words := []string{"run", p.ID}
	flags := [][2]string{
		{"--case", c.Name}, {"--solution", r.solution}, {"-l", r.language},
		{"-c", r.template.Command}, {"-d", r.caseDir},
	}
	if r.dir != "." {
		flags = append(flags, [2]string{"-C", r.dir})
	}
	switch {
	case r.caseDir != "":
		words, flags = []string{"test", "-v"}, append(flags, r.overrides...)
	case r.template.Command != "" || p.Interactor != "":
		words, flags = []string{"test", p.ID, "-v"}, append(flags, r.overrides...)
	case p.Random:
		flags = append(flags, [2]string{"--seed", strconv.FormatInt(c.Seed, 10)})
	}
	return commandLine(words, flags...)
}
