package problem

import (
	"io"
	"os"
)

func openFD(name string) (io.ReadCloser, error) { return os.Open(name) }
