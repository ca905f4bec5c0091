package archive

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/phrase"
)

// A node is a folder (list), a link (link) or a file (open).
type node struct {
	list func() (map[string]*node, error)
	link string
	open func() (io.ReadCloser, error)
	size int64
}

// unreadable is an empty file that says, when opened, why it can't be read.
func unreadable(err error) *node {
	return &node{open: func() (io.ReadCloser, error) { return nil, err }}
}

func folderOf(children map[string]*node) *node {
	return &node{list: func() (map[string]*node, error) { return children, nil }}
}

// diskFolder is read on first use, so that one student's huge folder costs the others nothing.
func diskFolder(dir string) *node {
	return &node{list: sync.OnceValues(func() (map[string]*node, error) {
		items, err := os.ReadDir(dir)
		children := make(map[string]*node, len(items))
		for _, item := range items {
			name, onDisk := Name(item.Name()), filepath.Join(dir, item.Name())
			switch {
			case isSystemFile(name):
			case children[name] != nil:
				children[name] = unreadable(phrase.Error("archive:twice", onDisk))
			default:
				children[name] = diskNode(onDisk)
			}
		}
		return children, err
	})}
}

func diskNode(name string) *node {
	info, err := os.Lstat(name)
	switch {
	case err != nil:
		return unreadable(err)
	case info.IsDir():
		return diskFolder(name)
	case info.Mode().IsRegular():
		return &node{size: info.Size(), open: func() (io.ReadCloser, error) { return os.Open(filepath.Clean(name)) }}
	}
	target, err := os.Readlink(name)
	if err != nil {
		return unreadable(phrase.Error("archive:not-regular", name))
	}
	return &node{link: filepath.ToSlash(Name(target))}
}

// Name reads a file's name as Japanese Windows (Shift_JIS), other Windows (code page 437) or macOS (NFD) wrote it.
func Name(raw string) string {
	name := []byte(raw)
	if !utf8.Valid(name) {
		name, _ = charset.Decode(name)
	}
	if !utf8.Valid(name) {
		name, _ = charmap.CodePage437.NewDecoder().Bytes([]byte(raw)) // every byte has a character
	}
	// Only letters with a mark are composed: plain NFC would also replace the old kanji in names, such as U+FA19.
	var composed []byte
	for len(name) > 0 {
		end := norm.NFC.NextBoundary(name, true)
		letter := name[:end]
		if utf8.RuneCount(letter) > 1 {
			letter = norm.NFC.Bytes(letter)
		}
		composed = append(composed, letter...)
		name = name[end:]
	}
	return string(composed)
}

// isSystemFile reports whether a file manager, and no person, made the file or folder.
func isSystemFile(name string) bool {
	return slices.Contains([]string{"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}, strings.ToLower(name)) ||
		strings.HasPrefix(name, "._") || strings.HasSuffix(name, "Zone.Identifier")
}

// An entry is a node under a name: an fs.FileInfo.
type entry struct {
	name string
	node *node
}

func (e entry) Stat() (fs.FileInfo, error) { return e, nil }
func (e entry) Name() string               { return e.name }
func (e entry) Size() int64                { return e.node.size }
func (e entry) IsDir() bool                { return e.node.list != nil }
func (entry) ModTime() time.Time           { return time.Time{} }
func (entry) Sys() any                     { return nil }

func (e entry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type file struct {
	entry
	io.ReadCloser
}

type folder struct {
	entry
	rest []fs.DirEntry
}

func (*folder) Close() error { return nil }

func (d *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.name, Err: fs.ErrInvalid}
}

func (d *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(d.rest) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(d.rest) {
		n = len(d.rest)
	}
	read := d.rest[:n:n]
	d.rest = d.rest[n:]
	return read, nil
}
