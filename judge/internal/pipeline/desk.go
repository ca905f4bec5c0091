package pipeline

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	inputFile    = "input"
	outputFile   = "output"
	expectedFile = "expected"
	logFile      = "log" // in the feedback folder
)

// A desk is the temporary folders through which a checker or interactor gets a case and gives feedback.
type desk struct {
	top             string // private, so that the two below can be open to the sandbox's user
	files, feedback string
}

func newDesk() (*desk, error) {
	top, err := os.MkdirTemp("", "judge-")
	if err != nil {
		return nil, err
	}
	// A tool's box has a /tmp of its own, so it could not follow a link there.
	if resolved, err := filepath.EvalSymlinks(top); err == nil {
		top, _ = filepath.Abs(resolved)
	}
	d := &desk{top: top, files: filepath.Join(top, "case"), feedback: filepath.Join(top, "feedback")}
	if err := cmp.Or(os.Mkdir(d.files, 0o755), os.Chmod(d.files, 0o755), os.Mkdir(d.feedback, 0o700)); err != nil {
		d.remove()
		return nil, err
	}
	return d, nil
}

func (d *desk) path(name string) string { return filepath.Join(d.files, name) }

func (d *desk) write(name string, fill func(io.Writer) error) error {
	file, err := os.Create(d.path(name))
	if err != nil {
		return err
	}
	_ = file.Chmod(0o644) // whatever the umask
	return cmp.Or(fill(file), file.Close())
}

// readFeedback copies a file that a tool wrote. The tool may be a stranger's, so no link is followed.
func (d *desk) readFeedback(name string, to io.Writer) error {
	path := filepath.Join(d.feedback, name)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	return copyText(to, func() (io.ReadCloser, error) { return os.Open(path) })
}

// clear empties the feedback folder. The folder itself stays, as the tools' boxes have it mounted.
func (d *desk) clear() error {
	entries, err := os.ReadDir(d.feedback)
	for _, entry := range entries {
		err = cmp.Or(err, os.RemoveAll(filepath.Join(d.feedback, entry.Name())))
	}
	return err
}

func (d *desk) remove() {
	if d != nil {
		_ = os.RemoveAll(d.top) // at worst a temporary folder stays
	}
}
