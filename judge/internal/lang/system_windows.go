package lang

import (
	"errors"
	"os"
)

const executableSuffix = ".exe"

func stateOf(path string) fileState {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{Path: path}
	}
	return fileState{Path: path, Size: info.Size(), Changed: info.ModTime().UnixNano()}
}

// Windows cannot hand open files to a compiler by name, so its builds do without a precompiled header.
func startPrecompiler(_, _ []string, _ []*os.File) error { return errors.ErrUnsupported }

func isBeingWritten(string) bool { return false }
