// Command echo prints its input through a program in an isolated box, which needs the spawner.
package main

import (
	"context"
	"log"
	"os"
	"time"

	"example.com/paizajudge/judge/internal/sandbox"
)

func main() {
	box, err := sandbox.Start(sandbox.Config{Isolate: true})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close()
	outcome, err := box.Run(context.Background(), sandbox.Command{
		Args:   []string{"/bin/sh", "-c", "/bin/sleep 600 & /bin/cat"},
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Limits: sandbox.Limits{Time: time.Minute},
	})
	if err != nil || !outcome.Clean() {
		log.Fatal(outcome, err)
	}
}
