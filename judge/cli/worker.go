package cli

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/submit"
)

func init() { commands = append(commands, workerCommand) }

const mostWorkers, usualMemoryLimit = 1024, 512 << 20

func workerCommand(a *app) *cobra.Command {
	var database string
	journal := log.New(os.Stderr, "", log.LstdFlags)
	options := submit.Options{Log: func(news phrase.Phrase) { journal.Print(a.locale.Say(news)) }}
	cmd := &cobra.Command{
		Use: "worker", Short: "worker:help", Long: "worker:long", Args: cobra.NoArgs,
		Example: "judge worker --database postgres://judge@db.example.org/judge",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("workers") {
				options.Workers = pipeline.DefaultJobs(usualMemoryLimit)
			}
			if options.Workers < 1 || options.Workers > mostWorkers {
				return phrase.Error("worker:bad-workers", mostWorkers)
			}
			return withStore(cmd, database, func(ctx context.Context, s *store.Store) error {
				queue, err := submit.NewQueue(ctx, s, options)
				if err != nil {
					return err
				}
				defer queue.Stop()
				fmt.Println(a.locale.T("worker:ready", options.Workers, strings.Join(queue.Languages(), " ")))
				if isolated, _, _ := options.Sandbox.Isolates(); !isolated {
					options.Log(phrase.New("serve:no-sandbox"))
				}
				<-ctx.Done()
				options.Log(phrase.New("worker:stopping"))
				return nil
			})
		},
	}
	cmd.Flags().IntVarP(&options.Workers, "workers", "j", 0, "worker:flag-workers")
	cmd.Flags().StringSliceVarP(&options.Languages, "language", "l", nil, "worker:flag-language")
	databaseFlag(cmd, &database)
	sandboxFlag(cmd, &options.Sandbox, sandbox.On)
	return cmd
}
