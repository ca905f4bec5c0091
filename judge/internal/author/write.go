// Package author makes and examines problems: it writes workspaces, problems and cases, checks a problem against its
// own solution and known answers, and searches for the smallest input on which an answer fails.
package author

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/paizajudge/judge/internal/phrase"
)

// An Opener gives the contents of a file that is to be written.
type Opener = func() (io.ReadCloser, error)

// A Change is made whole or not at all. Its names have forward slashes, and are relative to the root given to Apply.
type Change struct {
	Files map[string]Opener
	// Force allows files to be replaced.
	Force bool
	// Clear names files and folders that are removed first, if Force is set.
	Clear []string
}

// Apply makes the change under root, which it creates if need be. Every file is first written in full to a hidden
// folder; only renames follow, and they are undone if one fails. Nothing lands outside root, by name or through a link.
func (c Change) Apply(root string) (err error) {
	names := slices.Sorted(maps.Keys(c.Files))
	for _, name := range slices.Concat(names, c.Clear) {
		if !filepath.IsLocal(name) || path.Clean(name) != name || name == "." {
			return phrase.Error("author:outside", name)
		}
	}
	t := transaction{dir: root}
	defer func() { err = t.finish(err) }()
	if err := t.open(); err != nil {
		return err
	}
	for _, name := range names {
		if err := t.checkFree(name, c.Force); err != nil {
			return err
		}
	}
	if t.staging, err = stagingFolder(root); err != nil {
		return err
	}
	for i, name := range names {
		if err := t.stage(t.staged("new", i), name, c.Files[name]); err != nil {
			return err
		}
	}
	if c.Force {
		for i, name := range slices.Concat(c.Clear, names) {
			if err := t.move(name, t.staged("old", i)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return t.writeError(name, err)
			}
		}
	}
	for i, name := range names {
		if err := t.place(t.staged("new", i), name); err != nil {
			return t.writeError(name, err)
		}
	}
	return nil
}

// A transaction knows how to take back each step that it has made.
type transaction struct {
	dir     string
	root    *os.Root
	created []string // the root and the folders above it, deepest first, if they are new
	staging string
	undo    []func() error
}

func (t *transaction) open() (err error) {
	for at := filepath.Clean(t.dir); ; at = filepath.Dir(at) {
		if _, err := os.Lstat(at); !errors.Is(err, fs.ErrNotExist) || at == filepath.Dir(at) {
			break
		}
		t.created = append(t.created, at)
	}
	if err := os.MkdirAll(t.dir, 0o777); err != nil {
		return err
	}
	t.root, err = os.OpenRoot(t.dir)
	return err
}

func stagingFolder(root string) (string, error) {
	dir, err := os.MkdirTemp(root, ".judge-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return "", &fs.PathError{Op: cause.Op, Path: root, Err: cause.Err}
	}
	return filepath.Base(dir), err
}

func (t *transaction) staged(kind string, i int) string {
	return t.staging + "/" + kind + strconv.Itoa(i)
}

func (t *transaction) fullPath(name string) string {
	return filepath.Join(t.dir, filepath.FromSlash(name))
}

// writeError names the file that was being written, not the hidden one that stood in for it.
func (t *transaction) writeError(name string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if errors.Is(err, fs.ErrExist) {
		return errExists(t.fullPath(name))
	}
	return phrase.Error("author:not-written", &fs.PathError{Op: "write", Path: t.fullPath(name), Err: err})
}

func (t *transaction) checkFree(name string, force bool) error {
	switch info, err := t.root.Lstat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return t.writeError(name, err)
	case info.IsDir():
		return phrase.Error("author:is-folder", t.fullPath(name))
	case !force:
		return errExists(t.fullPath(name))
	}
	return nil
}

func (t *transaction) stage(staged, name string, open Opener) error {
	contents, err := open()
	if err != nil {
		return err
	}
	defer contents.Close()
	file, err := t.root.Create(staged)
	if err != nil {
		return t.writeError(name, err)
	}
	defer file.Close()
	if old, err := t.root.Stat(name); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // hidden cases stay hidden, on file systems that have modes
	}
	_, err = io.Copy(file, contents)
	if err == nil {
		err = file.Close()
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == file.Name() {
		return t.writeError(name, err)
	}
	return err
}

func (t *transaction) move(from, to string) error {
	err := t.root.Rename(from, to)
	if err == nil {
		t.undo = append(t.undo, func() error { return t.root.Rename(to, from) })
	}
	return err
}

// place creates an empty file before it renames over it, so that it never replaces a file that has just appeared. That
// may be another command's, or one of this change whose name the file system takes for the same.
func (t *transaction) place(staged, name string) error {
	if err := t.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	claim, err := t.root.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.root.Remove(name) })
	if err := claim.Close(); err != nil {
		return err
	}
	return t.root.Rename(staged, name)
}

func (t *transaction) makeFolder(dir string) error {
	if _, err := t.root.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == "." {
		return err
	}
	if err := t.makeFolder(path.Dir(dir)); err != nil {
		return err
	}
	switch err := t.root.Mkdir(dir, 0o777); {
	case errors.Is(err, fs.ErrExist): // another command has just made it
		return nil
	case err != nil:
		return err
	}
	t.undo = append(t.undo, func() error {
		_ = t.root.Remove(dir) // stays if another command has put a file in it
		return nil
	})
	return nil
}

// finish tidies up and, after a failure, puts everything back.
func (t *transaction) finish(failure error) error {
	if t.root != nil {
		defer t.root.Close()
	}
	if failure != nil {
		for _, undo := range slices.Backward(t.undo) {
			if err := undo(); err != nil {
				return phrase.Error("author:not-undone", failure, t.fullPath(t.staging), err)
			}
		}
	}
	if t.staging != "" {
		_ = t.root.RemoveAll(t.staging) // at worst a hidden folder stays
	}
	if failure != nil {
		for _, dir := range t.created {
			_ = os.Remove(dir)
		}
	}
	return failure
}
