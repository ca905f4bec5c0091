package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

// A debugger's build has larger stack frames, and the linker refuses a spawner that needs too much
// stack.
func TestTheSpawnerWorksWithoutOptimisation(t *testing.T) {
	for _, arch := range []string{"amd64", "arm64"} {
		t.Run(arch, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "echo")
			build := exec.Command(testkit.Tool(t, "go"), "build", "-gcflags=all=-N -l", "-o", path, "./testdata/echo")
			build.Env = append(os.Environ(), "GOARCH="+arch, "CGO_ENABLED=0")
			if log, err := build.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, log)
			}
			if arch != runtime.GOARCH {
				return
			}
			if err := Probe(); err != nil {
				testkit.Missing(t, err)
			}
			echo := exec.CommandContext(t.Context(), path)
			echo.Stdin = strings.NewReader("hello\n")
			if output, err := echo.CombinedOutput(); err != nil || string(output) != "hello\n" {
				t.Errorf("got %q, %v", output, err)
			}
		})
	}
}
