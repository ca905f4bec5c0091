package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/phrase"
)

func initCommand(a *app) *cobra.Command {
	var examples, force bool
	cmd := &cobra.Command{
		Use: "init [DIR]", Short: "init:help", Args: cobra.MaximumNArgs(1),
		Example:           "judge init practice\njudge init --examples",
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := a.dir
			if len(args) > 0 {
				dir = args[0]
				if !filepath.IsAbs(dir) {
					dir = filepath.Join(a.dir, dir)
				}
			}
			if err := author.Init(dir, examples, force, a.locale.T); err != nil {
				return err
			}
			var steps [][2]string
			if dir != "." {
				steps = append(steps, [2]string{"cd " + quoted(dir), ""})
			}
			if examples {
				steps = append(steps, [2]string{"make judge", a.locale.T("init:step-judge")})
			}
			out := a.terminal()
			out.Sentences(phrase.New("init:done"))
			out.Steps(append(steps,
				[2]string{ownName() + " new ID -l python3", a.locale.T("init:step-new")},
				[2]string{ownName() + " import FILE", a.locale.T("init:step-import")})...)
			return nil
		},
	}
	cmd.Flags().BoolVar(&examples, "examples", false, "init:flag-examples")
	cmd.Flags().BoolVar(&force, "force", false, "author:flag-force")
	return cmd
}
