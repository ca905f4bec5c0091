package sandbox

import (
	"context"
	"os/exec"
	"syscall"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
)

// Attach runs a command as a shell would, on the user's own terminal and with no limits, and returns its exit status.
func Attach(ctx context.Context, c Command) (int, error) {
	growStack()
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Env, cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = append([]string{}, c.Env...), c.Dir, c.Stdin, c.Stdout, c.Stderr
	cmd.WaitDelay = time.Second
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	if err := cmd.Run(); cmd.ProcessState == nil {
		return 0, phrase.Error("sandbox:start", c.Args[0], err)
	}
	status, _ := Ending(cmd.ProcessState.Sys().(syscall.WaitStatus))
	return status, ctx.Err()
}
