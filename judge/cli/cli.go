// Package cli is the judge command: flags in, one call, a renderer out. It has a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/report"
)

// An exitStatus is returned by a command that has already said all that it has to say.
type exitStatus int

const (
	answerFailed exitStatus = 1
	notJudged    exitStatus = 2
	interrupted  exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// app is what every command shares.
type app struct {
	dir    string // -C: where the search for the workspace starts
	locale report.Locale
}

// commands holds the constructor of each command; each command's file adds its own.
var commands []func(*app) *cobra.Command

// Main runs the command line in os.Args and returns the exit status.
func Main() int {
	ctx, stop := interruptible()
	defer stop()
	a := &app{locale: report.UserLocale()}
	err := a.root().ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return int(interrupted)
	}
	a.complain(err)
	return int(notJudged)
}

// interruptible returns a context that a signal ends. A later signal ends the process, but not one that comes at once:
// programs such as timeout send two.
func interruptible() (context.Context, func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx, stop
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use: "judge", Short: "cli:help", SilenceErrors: true, SilenceUsage: true, Version: versionText(),
		Example: "judge show umpire\njudge submit umpire answer.py\njudge test",
	}
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "cli:flag-directory")
	_ = root.MarkPersistentFlagDirname("directory")
	root.Flags().Bool("version", false, "cli:version-help")
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	a.explainUsage(root)
	return root
}

// complain prints an error.
func (a *app) complain(err error) { fmt.Fprintln(os.Stderr, "judge:", a.locale.Explain(err)) }
