package cli

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/remote"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
)

// submitRun is one use of judge submit.
type submitRun struct {
	*app
	id, file, language, server string
	samples, exam, json        bool
	jobs                       int
	sandbox                    sandbox.Mode
	progress                   *report.TestReport
	again                      string // the command that repeats the first failure
}

func submitCommand(a *app) *cobra.Command {
	s := &submitRun{app: a}
	cmd := &cobra.Command{
		Use: "submit PROBLEM FILE", Short: "submit:help", Long: "submit:long", Args: cobra.ExactArgs(2),
		ValidArgsFunction: a.completeProblems,
		Example: `judge submit umpire answer.rb --samples
judge submit umpire answer.rb
judge submit umpire - -l python3 < answer.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, local := range []string{"samples", "jobs", "sandbox"} {
				if cmd.Flags().Changed("server") && cmd.Flags().Changed(local) {
					return phrase.Error("submit:local-flag", local)
				}
			}
			judge := s.here
			if cmd.Flags().Changed("server") {
				judge = s.remotely
			}
			s.id, s.file = args[0], args[1]
			s.progress = report.NewTerminal(os.Stderr, a.locale).Test(report.TestOptions{})
			defer s.progress.Close()
			return judge(cmd.Context())
		},
	}
	languageFlag(cmd, &s.language)
	cmd.Flags().BoolVar(&s.samples, "samples", false, "submit:flag-samples")
	cmd.Flags().BoolVar(&s.exam, "exam", false, "submit:flag-exam")
	cmd.Flags().BoolVar(&s.json, "json", false, "submit:flag-json")
	cmd.Flags().StringVar(&s.server, "server", "", "submit:flag-server")
	jobsFlag(cmd, &s.jobs)
	sandboxFlag(cmd, &s.sandbox, sandbox.Auto)
	return cmd
}

func (s *submitRun) answer(ctx context.Context) (lang.Source, error) {
	if s.file != "-" {
		return lang.Open(s.file, s.language)
	}
	if _, err := lang.FromText(s.file, nil, s.language); err != nil {
		return lang.Source{}, err // before anyone types a whole program
	}
	text, err := readStdin(ctx, s.locale.T("submit:type"), lang.MaxFileBytes+1)
	if err != nil {
		return lang.Source{}, err
	}
	return lang.FromText(s.file, text, s.language)
}

func (s *submitRun) here(ctx context.Context) error {
	p, err := s.problem(s.id)
	if err != nil {
		return err
	}
	cases, err := p.Select()
	if err != nil {
		return err
	}
	if s.samples {
		if cases = p.Samples(); len(cases) == 0 {
			return phrase.Error("submit:no-samples", p.ID)
		}
	}
	answer, err := s.answer(ctx)
	if err != nil {
		return err
	}
	sub := store.NewSubmission{Problem: p.ID, Answer: answer, SubmittedAt: time.Now(), TargetTime: p.TargetTime}
	req := pipeline.Request{Problem: p, Cases: cases, Answer: answer, Jobs: s.jobs, Sandbox: s.sandbox}
	result, err := pipeline.Judge(ctx, req, s.progress.Event)
	if err != nil {
		return err
	}
	if failure := result.FirstFailure(); failure != nil && s.file != "-" {
		test := testRun{app: s.app, answerChoice: answerChoice{s.file, s.language}}
		s.again = test.again(p, *failure)
	}
	if s.samples {
		return s.show(sub.Judged(result, true))
	}
	submission, err := store.RecordOwn(ctx, sub, result, p.SamplesOnly())
	if err != nil {
		defer s.complain(phrase.Error("submit:not-recorded", err))
	}
	return s.show(submission)
}

func (s *submitRun) remotely(ctx context.Context) error {
	answer, err := s.answer(ctx)
	if err != nil {
		return err
	}
	client := remote.Client{
		URL: s.server, Token: os.Getenv("JUDGE_TOKEN"), Locale: string(s.locale), Emit: s.progress.Event,
		Tell: func(news phrase.Phrase) {
			s.progress.Close()
			s.remark(news)
		},
	}
	submission, err := client.Submit(ctx, s.id, answer)
	if err != nil {
		return err
	}
	return s.show(submission)
}

func (s *submitRun) show(submission store.Submission) error {
	s.progress.Close()
	if s.exam {
		submission.Result = new(submission.Result.Conceal())
	}
	if s.json {
		if err := report.WriteJSON(os.Stdout, report.NewSubmissionDocument(s.locale, submission)); err != nil {
			return err
		}
		return statusOf(*submission.Result)
	}
	s.terminal().Scorecard(report.Scorecard{Submission: submission, Unscored: s.samples, Again: s.again})
	return statusOf(*submission.Result)
}
