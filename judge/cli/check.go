package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
)

func init() { commands = append(commands, checkCommand) }

type checkOptions struct {
	author.Running
	fix, verbose bool
}

func checkCommand(a *app) *cobra.Command {
	var options checkOptions
	cmd := &cobra.Command{
		Use: "check [PROBLEM…]", Short: "check:help", Long: "check:details", Example: "judge check\njudge check sum --fix",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, start string) ([]string, cobra.ShellCompDirective) {
			return a.completeProblems(cmd, nil, start)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args, options) },
	}
	cmd.Flags().BoolVar(&options.fix, "fix", false, "check:flag-fix")
	cmd.Flags().BoolVarP(&options.verbose, "verbose", "v", false, "check:flag-verbose")
	jobsFlag(cmd, &options.Jobs)
	sandboxFlag(cmd, &options.Sandbox, sandbox.Off)
	return cmd
}

func (a *app) check(ctx context.Context, names []string, options checkOptions) error {
	workspace, err := a.workspace()
	if err != nil {
		return err
	}
	if workspace.BuiltIn && len(names) == 0 {
		return phrase.Error("check:no-workspace")
	}
	problems, err := workspace.Problems(names...)
	if err != nil {
		return err
	}
	out := a.terminal()
	counts := map[report.Level]int{}
	show := func(title string, findings []report.Finding) {
		out.Findings(title, findings, options.verbose)
		for _, finding := range findings {
			counts[finding.Level]++
		}
	}
	if len(names) == 0 {
		if strays := strayFindings(workspace); strays != nil {
			show("cases/", strays)
		}
	}
	if len(problems) == 0 {
		return phrase.Error("check:no-problems")
	}
	for _, p := range problems {
		bar := out.Stages()
		options.Progress = bar.Set
		findings, err := author.Check(ctx, p, options.fix, options.Running)
		if bar.Close(); err != nil {
			return err
		}
		if p.BuiltIn {
			show(a.locale.T("check:built-in", p.ID), findings)
		} else {
			show(p.ID, findings)
		}
	}
	summary := phrase.New("check:summary", len(problems), counts[report.Fault], counts[report.Warning])
	if counts[report.Unchecked] > 0 {
		out.Sentences(phrase.New("check:incomplete", summary, counts[report.Unchecked]))
		return notJudged
	}
	if out.Sentences(summary); counts[report.Fault] > 0 {
		return answerFailed
	}
	return nil
}

func strayFindings(workspace *problem.Workspace) (findings []report.Finding) {
	strays, _ := workspace.Strays() // listing the problems has just read the same folders
	for _, stray := range strays {
		findings = append(findings, report.Finding{Level: report.Warning, Says: stray})
	}
	return findings
}
