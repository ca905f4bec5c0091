package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

func cleanCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "clean", Short: "doctor:clean-help", Long: "doctor:clean-long", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			cleaned, err := lang.Clean()
			switch {
			case err != nil:
				return err
			case cleaned.InUse > 0:
				fmt.Println(a.locale.T("doctor:cleaned-partly", cleaned.Dir, phrase.Size(cleaned.Bytes), cleaned.InUse))
			case cleaned.Bytes > 0:
				fmt.Println(a.locale.T("doctor:cleaned", cleaned.Dir, phrase.Size(cleaned.Bytes)))
			default:
				fmt.Println(a.locale.T("doctor:clean-already", cleaned.Dir))
			}
			return nil
		},
	}
}
