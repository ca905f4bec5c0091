package lang

import (
	"errors"
	"os"
)

// Windows cannot hand open files to a compiler by name, so its builds do without a precompiled header.
func startPrecompiler(_, _ []string, _ []*os.File) error { return errors.ErrUnsupported }

func isBeingWritten(string) bool { return false }
