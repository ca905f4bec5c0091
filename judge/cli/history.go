package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/store"
)

func historyCommand(a *app) *cobra.Command {
	var (
		database string
		filter   store.Filter
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use: "history [PROBLEM]", Short: "history:help", Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeProblems,
		Example:           "judge history umpire\njudge history show 12 --source > answer.py",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				filter.Problem = strings.TrimSuffix(args[0], "/")
			}
			var entries []store.Entry
			if err := withStoreIfAny(cmd, database, nil, func(ctx context.Context, s *store.Store) (err error) {
				entries, err = s.History(ctx, store.User{}, filter)
				return err
			}); err != nil {
				return err
			}
			switch {
			case asJSON:
				return report.WriteJSON(os.Stdout, report.HistoryDocument(entries))
			case len(entries) > 0:
				a.terminal().History(entries)
			case filter.Problem != "" || filter.User != "":
				fmt.Println(a.locale.T("history:no-match"))
			default:
				fmt.Println(a.locale.T("history:empty"))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "history:flag-json")
	cmd.Flags().StringVar(&filter.User, "user", "", "history:flag-user")
	cmd.Flags().IntVarP(&filter.Limit, "limit", "n", 0, "history:flag-limit")
	databaseFlag(cmd, &database)
	cmd.AddCommand(historyShowCommand(a, &database))
	return cmd
}

func historyShowCommand(a *app, database *string) *cobra.Command {
	var (
		source, asJSON bool
		file           string
	)
	cmd := &cobra.Command{
		Use: "show ID", Short: "history:show-help", Args: cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return phrase.Error("history:bad-id", args[0])
			}
			absent := phrase.Error("store:no-submission", id)
			return withStoreIfAny(cmd, *database, absent, func(ctx context.Context, s *store.Store) error {
				if source || file != "" {
					return a.showSource(ctx, s, id, file)
				}
				return a.showSubmission(ctx, s, id, asJSON)
			})
		},
	}
	cmd.Flags().BoolVar(&source, "source", false, "history:flag-source")
	cmd.Flags().StringVar(&file, "file", "", "history:flag-file")
	cmd.Flags().BoolVar(&asJSON, "json", false, "history:flag-json")
	return cmd
}

func (a *app) showSubmission(ctx context.Context, s *store.Store, id int64, asJSON bool) error {
	submission, err := s.Submission(ctx, store.User{}, id)
	switch {
	case err != nil:
		return err
	case submission.Progress.NoWorker:
		return phrase.Error("queue:no-worker", strings.Join(submission.Progress.Needs, " + "))
	case submission.Result == nil:
		return phrase.Error("history:pending", id, phrase.New("history:status-"+string(submission.Status)))
	case asJSON:
		return report.WriteJSON(os.Stdout, report.NewSubmissionDocument(a.locale, submission))
	}
	a.terminal().Scorecard(report.Scorecard{Submission: submission})
	a.terminal().Earlier(submission.Earlier)
	return nil
}

// showSource prints the named file, or else the entry point.
func (a *app) showSource(ctx context.Context, s *store.Store, id int64, name string) error {
	files, err := s.Files(ctx, store.User{}, id)
	if err != nil {
		return err
	}
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	chosen := slices.IndexFunc(files, func(f lang.File) bool { return name == "" || f.Name == name })
	if chosen < 0 {
		return phrase.Error("history:no-file", id, name, strings.Join(names, ", "))
	}
	if name == "" && len(files) > 1 {
		defer a.remark(phrase.New("history:other-files", names[0], strings.Join(names[1:], ", ")))
	}
	text := files[chosen].Data
	if a.terminal().Live { // a student's source must not drive the teacher's terminal
		text = []byte(report.Printable(strings.ReplaceAll(string(text), "\r\n", "\n")))
	}
	_, err = os.Stdout.Write(text)
	return err
}
