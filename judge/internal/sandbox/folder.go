package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A folder is the working folder of programs that are not isolated. It is made anew only after a
// run has changed it.
type folder struct {
	path string
}

// untouched is the time stamp of a new folder. The present would not do: a quick run can write
// before the file system's clock moves.
var untouched = time.Unix(1e9, 0)

// empty returns the path of an empty folder.
func (f *folder) empty() (string, error) {
	if f.path != "" {
		info, err := os.Stat(f.path)
		if err == nil && info.ModTime().Equal(untouched) && info.Mode()&0o700 == 0o700 {
			return f.path, nil
		}
		_ = f.remove() // a new one serves as well
	}
	path, err := os.MkdirTemp("", "judge-")
	if err != nil {
		return "", err
	}
	if f.path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return f.path, os.Chtimes(path, untouched, untouched)
}

func (f *folder) remove() error {
	path := f.path
	f.path = ""
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // the program locked itself out
		}
		return nil
	})
	return os.RemoveAll(path)
}
