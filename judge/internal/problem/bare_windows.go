package problem

import (
	"io"
	"os"
)

func openBare(name string) (io.ReadCloser, error) { return os.Open(name) }
