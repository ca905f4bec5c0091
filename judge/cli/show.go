package cli

import "github.com/spf13/cobra"

func showCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "show PROBLEM", Short: "test:show-help", Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeProblems,
		RunE: func(_ *cobra.Command, args []string) error {
			p, err := a.problem(args[0])
			if err != nil {
				return err
			}
			return a.terminal().Show(p)
		},
	}
}
