package cli

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

func newCommand(a *app) *cobra.Command {
	var language string
	var force bool
	cmd := &cobra.Command{
		Use: "new ID", Short: "new:help", Long: "new:details", Args: cobra.ExactArgs(1),
		Example:           "judge new sum -l python3\njudge new levelup/c001",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, err := a.workspace()
			if err != nil {
				return err
			}
			id := args[0]
			made, err := author.New(workspace, a.dir, id, language, force, a.locale.T)
			if err != nil {
				return err
			}
			out := a.terminal()
			if workspace.BuiltIn {
				out.Sentences(phrase.New("new:workspace"))
			}
			if err := made.Language.Installed(); err != nil {
				out.Sentences(phrase.Of(err))
			}
			if usual, ok := lang.ByFile(made.Solution); ok && usual.ID != made.Language.ID {
				again := commandLine([]string{"test", id, "--solution", made.Solution, "-l", made.Language.ID})
				out.Sentences(phrase.New("new:by-extension", usual.Name, made.Language.Name, again))
			}
			if here, _ := os.Getwd(); workspace.BuiltIn && a.dir == "." || here == workspace.Root {
				out.Sentences(phrase.New("new:done", id))
			} else {
				out.Sentences(phrase.New("new:done-in", id, author.Root(workspace, a.dir)))
			}
			out.Steps(
				[2]string{made.Solution, a.locale.T("new:step-solution")},
				[2]string{made.Statement, a.locale.T("new:step-statement")},
				[2]string{made.Settings, a.locale.T("new:step-settings")},
				[2]string{commandLine([]string{"add", id, "sample-1"}), a.locale.T("new:step-add")},
				[2]string{commandLine([]string{"test", id}), a.locale.T("new:step-test")})
			return nil
		},
	}
	languageFlag(cmd, &language)
	cmd.Flags().BoolVar(&force, "force", false, "author:flag-force")
	return cmd
}
