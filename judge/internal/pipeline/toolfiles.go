package pipeline

import (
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

// toolFiles are the temporary folders through which a checker or interactor gets a case and gives feedback.
type toolFiles struct {
	top                string // private, so that the two below can be open to the sandbox's user
	readable, feedback string
}

func newToolFiles() (*toolFiles, error) {
	top, err := os.MkdirTemp("", "judge-")
	if err != nil {
		return nil, err
	}
	// A tool's box has a /tmp of its own, so it could not follow a link there.
	if resolved, err := filepath.EvalSymlinks(top); err == nil {
		top, _ = filepath.Abs(resolved)
	}
	t := &toolFiles{top: top, readable: filepath.Join(top, "case"), feedback: filepath.Join(top, "feedback")}
	for path, mode := range map[string]fs.FileMode{t.readable: 0o755, t.feedback: 0o700} {
		if err := os.Mkdir(path, mode); err != nil {
			t.remove()
			return nil, err
		}
		_ = os.Chmod(path, mode) // whatever the umask
	}
	return t, nil
}

func (t *toolFiles) path(name string) string { return filepath.Join(t.readable, name) }

func (t *toolFiles) write(name string, fill func(io.Writer) error) error {
	file, err := os.Create(t.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	_ = file.Chmod(0o644) // whatever the umask
	if err := fill(file); err != nil {
		return err
	}
	return file.Close()
}

// readFeedback copies a file that a tool wrote. The tool may be a stranger's, so no link is followed.
func (t *toolFiles) readFeedback(name string, to io.Writer) error {
	path := filepath.Join(t.feedback, name)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	return copyText(to, func() (io.ReadCloser, error) { return os.Open(path) })
}

// clearFeedback empties the feedback folder. The folder itself stays, as the tools' boxes have it mounted.
func (t *toolFiles) clearFeedback() error {
	entries, err := os.ReadDir(t.feedback)
	for _, entry := range entries {
		if err := os.RemoveAll(filepath.Join(t.feedback, entry.Name())); err != nil {
			return err
		}
	}
	return err
}

func (t *toolFiles) remove() {
	if t != nil {
		_ = os.RemoveAll(t.top) // at worst a temporary folder stays
	}
}
