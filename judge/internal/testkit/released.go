package testkit

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// released is the commit of the first release, whose clients and histories must keep working.
const released = "0d534bb"

// ReleasedJudge returns the path of the first release's judge, built from this checkout's git history.
func ReleasedJudge(t testing.TB) string {
	t.Helper()
	Tool(t, "tar")
	source := exec.Command(Tool(t, "git"), "archive", released, "go.mod", "go.sum", "cmd", "judge")
	source.Dir = Root()
	archive, err := source.Output()
	if err != nil {
		Missing(t, "the commit "+released)
	}
	// Always the same folder, so that Go's build cache serves the next run.
	dir := filepath.Join(Root(), "bin", "test", "released")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	unpack := exec.Command("tar", "-x")
	unpack.Stdin = bytes.NewReader(archive)
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", "released-judge", "./cmd/judge")
	for _, step := range []*exec.Cmd{unpack, build} {
		step.Dir, step.Env = dir, buildEnv
		if output, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", step.Args, err, output)
		}
	}
	return filepath.Join(dir, "released-judge")
}
