package cli

import (
	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/store"
)

func listCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "list [GROUP…]", Short: "test:list-help", ValidArgsFunction: a.completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			workspace, err := a.workspace()
			if err != nil {
				return err
			}
			problems, err := workspace.Problems(args...)
			if err != nil {
				return err
			}
			a.warnOfStrays(workspace)
			best, err := store.BestScores(cmd.Context())
			if err != nil {
				a.complain(phrase.Error("cli:warning", err))
			}
			a.terminal().Problems(problems, best)
			return nil
		},
	}
}
