package cli

import (
	"context"
	"os"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
)

func init() { commands = append(commands, doctorCommand) }

func doctorCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "doctor [LANGUAGE…]", Short: "doctor:help", Long: "doctor:long", ValidArgsFunction: completeLanguages,
		Example: "judge doctor\njudge doctor ruby java --json",
		RunE: func(cmd *cobra.Command, ids []string) error {
			checkup, err := a.checkup(cmd.Context(), ids)
			if err != nil {
				return err
			}
			if !asJSON {
				a.terminal().Checkup(checkup)
			} else if err := report.WriteJSON(os.Stdout, checkup.Document(a.locale)); err != nil {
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

// checkup tries the languages with these ids, or all, inside the sandbox if there is one.
func (a *app) checkup(ctx context.Context, ids []string) (c report.Checkup, err error) {
	c.Named, c.Sandbox = len(ids) > 0, sandbox.Probe()
	if c.Languages, err = languagesNamed(ids); err != nil {
		return c, err
	}
	if c.Cache, err = home.Cache(); err != nil {
		return c, err
	}
	if c.Home, err = home.Dir(); err != nil {
		return c, err
	}
	progress := report.NewTerminal(os.Stderr, a.locale).Progress(a.locale.T("doctor:trying"), len(c.Languages))
	defer progress.Close()
	c.Proofs = make([]lang.Proof, len(c.Languages))
	var group errgroup.Group
	var done atomic.Int32
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, l := range c.Languages {
		group.Go(func() error {
			c.Proofs[i] = l.Prove(ctx, lang.BuildOptions{Isolate: c.Sandbox == nil})
			progress.Set(int(done.Add(1)))
			return ctx.Err()
		})
	}
	return c, group.Wait()
}

func languagesNamed(ids []string) (languages []*lang.Language, err error) {
	if len(ids) == 0 {
		return lang.All()
	}
	for _, id := range ids {
		l, err := lang.ByID(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(languages, l) {
			languages = append(languages, l)
		}
	}
	return languages, nil
}
