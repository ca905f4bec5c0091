package pipeline

import (
	"context"
	"io"
	"os"

	"example.com/paizajudge/judge/internal/sandbox"
)

// Attach runs the program for a person, with no limits, and returns its exit status. A nil seed leaves it unseeded.
func (r *Runner) Attach(ctx context.Context, seed *int64, stdin io.Reader, stdout, stderr io.Writer) (int, error) {
	args, env := r.command(0, r.config.Isolate)
	if seed != nil {
		env = withSeed(env, *seed)
	}
	c := sandbox.Command{Args: args, Env: env, Dir: r.dir, Stdin: stdin, Stdout: stdout, Stderr: stderr}
	if !r.config.Isolate {
		return sandbox.Attach(ctx, c)
	}
	// An isolated program is never handed the terminal: what is typed reaches it through a pipe.
	read, write, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer read.Close()
	go func() {
		_, _ = io.Copy(write, stdin)
		_ = write.Close()
	}()
	if err := r.start(); err != nil {
		return 0, err
	}
	c.Stdin = read
	outcome, err := r.box.Run(ctx, c)
	return outcome.ExitCode, err
}
