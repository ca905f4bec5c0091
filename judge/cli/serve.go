package cli

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/web"
)

func init() { commands = append(commands, serveCommand) }

func serveCommand(a *app) *cobra.Command {
	var config web.Config
	var database string
	cmd := &cobra.Command{
		Use: "serve", Short: "serve:help", Long: "serve:long", Args: cobra.NoArgs,
		Example: `  judge serve
  judge serve --listen :8443 --tls-cert cert.pem --tls-key key.pem
  judge serve --public-url https://judge.example.edu --workers 0 --database postgres://judge@db/judge`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case config.Workers < 0:
				return phrase.Error("serve:negative", "workers", config.Workers)
			case config.MaxQueued < 0:
				return phrase.Error("serve:negative", "max-queued", config.MaxQueued)
			case !cmd.Flags().Changed("workers"):
				config.Workers = pipeline.DefaultJobs(512 << 20)
			}
			return a.serve(cmd.Context(), config, database)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Listen, "listen", "127.0.0.1:8080", "serve:flag-listen")
	flags.StringVar(&config.PublicURL, "public-url", "", "serve:flag-public-url")
	flags.StringVar(&config.TLSCert, "tls-cert", "", "serve:flag-tls-cert")
	flags.StringVar(&config.TLSKey, "tls-key", "", "serve:flag-tls-key")
	flags.IntVar(&config.Workers, "workers", 0, "serve:flag-workers")
	flags.IntVar(&config.MaxQueued, "max-queued", 0, "serve:flag-max-queued")
	sandboxFlag(cmd, &config.Sandbox, sandbox.On)
	databaseFlag(cmd, &database)
	return cmd
}

func (a *app) serve(ctx context.Context, config web.Config, database string) (err error) {
	config.Locale, config.Log = a.locale, log.New(os.Stderr, "", log.LstdFlags)
	if config.Workspace, err = a.workspace(); err != nil {
		return err
	}
	if config.Store, err = store.Open(ctx, database); err != nil {
		return err
	}
	defer config.Store.Close()
	server, err := web.New(ctx, config)
	if err != nil {
		return err
	}
	fmt.Println(server.URL())
	if config.Workspace.BuiltIn {
		config.Log.Print(a.locale.T("serve:built-in"))
	} else {
		config.Log.Print(a.locale.T("serve:workspace", config.Workspace.Root))
	}
	if config.Workers == 0 {
		config.Log.Print(a.locale.T("serve:only-queues"))
	} else if isolated, _, _ := config.Sandbox.Isolates(); !isolated {
		config.Log.Print(a.locale.T("serve:no-sandbox"))
	}
	defer context.AfterFunc(ctx, func() {
		signal.Reset(os.Interrupt, syscall.SIGTERM)
		config.Log.Print(a.locale.T("serve:stopping"))
	})()
	return server.Serve(ctx)
}
