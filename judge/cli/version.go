package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the Makefile.
var version string

func versionCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "cli:version-help", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { fmt.Println("judge version", versionText()) },
	}
}

func versionText() string {
	name := version
	if name == "" { // built by go install
		if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
			name = info.Main.Version
		}
	}
	return fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(name, "dev"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
