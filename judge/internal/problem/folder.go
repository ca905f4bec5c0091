package problem

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
)

// Sizes that are refused.
const (
	MaxCaseFile  = 1 << 30
	maxSmallFile = 1 << 20 // settings, statements and seeds
)

// A folder is a tree of users' files. It never opens one that could block, and its errors name files as users would.
type folder struct {
	fsys   fs.FS
	dir    string // on disk, or ""
	label  string // in messages
	listed map[string][]entry
}

// An entry is a file or folder. Its mode is that of a link's target; a link to nothing keeps the mode of a link.
type entry struct {
	name string
	mode fs.FileMode
}

// Ignored reports whether a name is that of a hidden, swap or backup file, or of what a system leaves behind.
func Ignored(name string) bool {
	if name == "" || name[0] == '.' || name[len(name)-1] == '~' || strings.HasPrefix(name, "~$") ||
		name[0] == '#' && name[len(name)-1] == '#' {
		return true
	}
	lower := strings.ToLower(name)
	switch path.Ext(lower) {
	case ".swp", ".swo", ".swn", ".swx", ".bak", ".orig", ".old", ".tmp":
		return true
	}
	switch lower {
	case "thumbs.db", "desktop.ini", "__macosx", "__pycache__":
		return true
	}
	return strings.HasSuffix(lower, "zone.identifier")
}

func (f *folder) shown(name string) string { return path.Join(f.label, name) }

func (f *folder) onDisk(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// blame makes an error name a file as users know it.
func (f *folder) blame(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return &fs.PathError{Op: "read", Path: f.shown(name), Err: err}
}

func (f *folder) noCases(dir string) error { return phrase.Error("problem:no-cases", f.shown(dir)) }

// sub is a folder inside this one.
func (f *folder) sub(dir string) (*folder, error) {
	sub := &folder{label: f.shown(dir), listed: map[string][]entry{}}
	if top, ok := f.listed[dir]; ok {
		sub.listed["."] = top
	}
	if f.dir != "" {
		sub.dir = f.onDisk(dir)
		sub.fsys = os.DirFS(sub.dir)
		return sub, nil
	}
	var err error
	sub.fsys, err = fs.Sub(f.fsys, dir)
	return sub, err
}

// On disk, names go straight to the system: io/fs refuses those that are not UTF-8, as an unzipped Shift_JIS name is.
func (f *folder) stat(name string) (fs.FileInfo, error) {
	if f.dir != "" {
		return os.Stat(f.onDisk(name))
	}
	return fs.Stat(f.fsys, name)
}

func (f *folder) readDir(dir string) ([]fs.DirEntry, error) {
	if f.dir != "" {
		return os.ReadDir(f.onDisk(dir))
	}
	return fs.ReadDir(f.fsys, dir)
}

// list returns what a folder holds, less what is ignored. Only a link costs a stat.
func (f *folder) list(dir string) ([]entry, error) {
	if entries, ok := f.listed[dir]; ok {
		return entries, nil
	}
	found, err := f.readDir(dir)
	if err != nil {
		return nil, f.blame(dir, err)
	}
	entries := make([]entry, 0, len(found))
	for _, file := range found {
		e := entry{file.Name(), file.Type()}
		if Ignored(e.name) {
			continue
		}
		if e.mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			if target, err := f.stat(path.Join(dir, e.name)); err == nil {
				if target.IsDir() && f.loops(dir, target) {
					continue
				}
				e.mode = target.Mode().Type()
			}
		}
		if !strings.EqualFold(e.name, "a.out") || !f.compiled(path.Join(dir, e.name)) {
			entries = append(entries, e)
		}
	}
	if f.listed == nil {
		f.listed = map[string][]entry{}
	}
	f.listed[dir] = entries
	return entries, nil
}

// loops reports whether a link in dir leads back to dir or to a folder above it. Off the disk there is no telling.
func (f *folder) loops(dir string, target fs.FileInfo) bool {
	if f.dir == "" {
		return true
	}
	for at := f.onDisk(dir); ; at = filepath.Dir(at) {
		if info, err := os.Stat(at); err == nil && os.SameFile(info, target) {
			return true
		}
		if at == filepath.Dir(at) {
			return false
		}
	}
}

// compiled reports whether a file is a program for Linux, macOS or Windows.
func (f *folder) compiled(name string) bool {
	file, err := f.open(name, MaxCaseFile)
	if err != nil {
		return false
	}
	defer file.Close()
	magic := make([]byte, 4)
	_, err = io.ReadFull(file, magic)
	return err == nil && slices.Contains(
		[]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00", "MZx\x00"}, string(magic))
}

// open opens a regular file of at most limit bytes.
func (f *folder) open(name string, limit int64) (io.ReadCloser, error) {
	info, err := f.stat(name)
	switch {
	case err != nil:
		return nil, f.blame(name, err)
	case !info.Mode().IsRegular():
		return nil, phrase.Error("problem:not-regular", f.shown(name))
	case info.Size() > limit && limit == MaxCaseFile:
		return nil, phrase.Error("problem:case-too-big", f.shown(name))
	case info.Size() > limit:
		return nil, phrase.Error("problem:file-too-big", f.shown(name))
	}
	var file io.ReadCloser
	if f.dir != "" {
		file, err = os.Open(f.onDisk(name))
	} else {
		file, err = f.fsys.Open(name)
	}
	if err != nil {
		return nil, f.blame(name, err)
	}
	return file, nil
}

func (f *folder) readSmall(name string) ([]byte, error) {
	file, err := f.open(name, maxSmallFile)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSmallFile))
	if err != nil {
		return nil, f.blame(name, err)
	}
	return data, nil
}

// readStart fills a buffer from the start of a file that was listed as regular, and returns how much there was.
func (f *folder) readStart(name string, buffer []byte) (int, error) {
	var file io.ReadCloser
	var err error
	if f.dir != "" {
		file, err = openBare(f.dir + string(filepath.Separator) + name)
	} else {
		file, err = f.fsys.Open(name)
	}
	if err != nil {
		return 0, f.blame(name, err)
	}
	defer file.Close()
	n, err := fill(file, buffer)
	if err != nil {
		return 0, f.blame(name, err)
	}
	return n, nil
}

// fill reads until the buffer is full or the file ends. Unlike io.ReadFull it tells a short file from a broken one.
func fill(file io.Reader, buffer []byte) (filled int, err error) {
	for filled < len(buffer) && err == nil {
		var n int
		n, err = file.Read(buffer[filled:])
		filled += n
	}
	if err == io.EOF {
		err = nil
	}
	return filled, err
}

func inMemory(data []byte) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}
