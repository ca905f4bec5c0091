package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/paizajudge/judge/internal/importer"
	"example.com/paizajudge/judge/internal/report"
)

func init() { commands = append(commands, importCommand) }

func importCommand(a *app) *cobra.Command {
	var request importer.Request
	cmd := &cobra.Command{
		Use:   "import SOURCE...",
		Short: "import:short",
		Long:  "import:help",
		Example: "judge import - --id stairs\njudge import answers/*.py\njudge import tests.zip --id week3/sum",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if request.Workspace, err = a.workspace(); err != nil {
				return err
			}
			if slices.Contains(args, "-") {
				if request.Pasted, err = a.pasted(cmd.Context()); err != nil {
					return err
				}
			}
			request.Sources, request.Dir = args, a.dir
			done, err := importer.Import(cmd.Context(), request)
			if err != nil {
				return err
			}
			next := afterImport(done.Problems)
			if a.dir != "." {
				next = append(next, "-C", a.dir)
			}
			a.terminal().Import(done, commandLine(next))
			return nil
		},
	}
	cmd.Flags().StringVar(&request.ID, "id", "", "import:flag-id")
	cmd.Flags().BoolVar(&request.Force, "force", false, "import:flag-force")
	return cmd
}

// pasted reads stdin aside, so that Ctrl-C is heard while it waits.
func (a *app) pasted(ctx context.Context) ([]byte, error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, a.locale.T("import:paste"))
	}
	var text []byte
	ended := make(chan error, 1)
	go func() {
		var err error
		text, err = io.ReadAll(io.LimitReader(os.Stdin, importer.MaxStatement+1))
		ended <- err
	}()
	select {
	case err := <-ended:
		return text, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// afterImport is the command to try next.
func afterImport(problems []report.Imported) []string {
	switch p := problems[0]; {
	case len(problems) > 1 && p.HasSolution:
		return []string{"test"}
	case len(problems) > 1:
		return []string{"list"}
	case p.KnownAnswers > 0:
		return []string{"check", p.ID}
	case p.HasSolution:
		return []string{"test", p.ID}
	default:
		return []string{"start", p.ID}
	}
}
