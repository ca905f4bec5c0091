package cli

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/doctor"
	"example.com/paizajudge/judge/internal/report"
)

func doctorCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "doctor [LANGUAGE…]", Short: "doctor:help", Long: "doctor:long", ValidArgsFunction: completeLanguages,
		Example: "judge doctor\njudge doctor ruby java --json",
		RunE: func(cmd *cobra.Command, ids []string) error {
			bar := report.NewTerminal(os.Stderr, a.locale).Progress(a.locale.T("doctor:trying"))
			checkup, err := doctor.Check(cmd.Context(), ids, bar.Set)
			bar.Close()
			if err != nil {
				return err
			}
			if !asJSON {
				a.terminal().Checkup(checkup)
			} else if err := report.WriteJSON(os.Stdout, report.CheckupDocument(a.locale, checkup)); err != nil {
				return err
			}
			if !checkup.OK() {
				return notJudged
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "doctor:flag-json")
	return cmd
}
