//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"runtime"

	"example.com/paizajudge/judge/internal/phrase"
)

// Probe returns why this machine cannot isolate programs.
func Probe() error { return phrase.Error("sandbox:system", runtime.GOOS+"/"+runtime.GOARCH) }

// Start makes a box. Close it when done.
func Start(config Config) (Box, error) {
	if config.Isolate {
		return nil, Probe()
	}
	return &portableBox{}, nil
}

// Warm has nothing to do, as a box here costs nothing to start.
func Warm() {}
