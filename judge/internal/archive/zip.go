package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
)

const (
	maxIndex     = 32 << 20 // bytes of a zip's table of contents, which is held in memory
	maxNodes     = 400_000  // files and folders, those that a name only implies included
	maxName      = 1024
	passwordFlag = 1
)

// IsZip reports whether data starts as a zip does.
func IsZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// Unzip opens a zip that lies inside f. It is read into memory, so it may hold maxBytes at most.
func (f *FS) Unzip(name string, maxBytes int64) (*FS, error) {
	if _, err := f.Pick(map[string]string{"zip": name}).List("zip", name, Limits{Entries: 1, Bytes: maxBytes}); err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(f, name)
	if err != nil {
		return nil, err
	}
	return readZip(name, bytes.NewReader(data), int64(len(data)))
}

func readZip(label string, contents io.ReaderAt, size int64) (*FS, error) {
	metered := &meter{ReaderAt: contents, left: maxIndex}
	index, err := zip.NewReader(metered, size)
	switch {
	case metered.left < 0:
		return nil, phrase.Error("archive:too-many", label, maxNodes)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // such names are dealt with below
		return nil, phrase.Error("archive:not-zip", label)
	}
	metered.off = true

	tree := zipTree{nodes: 1}
	opened := &FS{root: newFolder()}
	for _, item := range index.File {
		// Decoding comes first: in Shift_JIS, the second byte of 表 or ソ is a backslash.
		written := strings.ReplaceAll(Name(item.Name), `\`, "/")
		name := path.Clean(written)
		steps := strings.Split(name, "/")
		switch {
		case name == "." || slices.ContainsFunc(steps, isLitter):
		case !staysInside(name):
			opened.Outside = append(opened.Outside, written)
		case strings.HasSuffix(written, "/") || item.Mode().IsDir():
			tree.add(opened.root, steps, newFolder())
		default:
			tree.add(opened.root, steps, zipNode(name, item))
		}
		if tree.nodes > maxNodes {
			return nil, phrase.Error("archive:too-many", label, maxNodes)
		}
	}
	return opened, nil
}

func staysInside(name string) bool {
	drive := len(name) > 2 && name[1:3] == ":/"
	return fs.ValidPath(name) && !drive && len(name) <= maxName && !strings.Contains(name, "\x00")
}

// A zipTree builds folders out of a zip's flat list of names.
type zipTree struct{ nodes int }

func newFolder() *node { return folderOf(map[string]*node{}) }

// add puts leaf at the end of steps. Two files of one name spoil each other: there is no telling which was meant.
func (t *zipTree) add(dir *node, steps []string, leaf *node) {
	for i, step := range steps {
		children, _ := dir.list() // made by newFolder, so it can't fail
		wanted := leaf
		if i < len(steps)-1 {
			wanted = newFolder()
		}
		switch present := children[step]; {
		case present == nil:
			children[step] = wanted
			t.nodes++
		case present.list == nil || wanted.list == nil:
			children[step] = faulty(phrase.Error("archive:twice", path.Join(steps[:i+1]...)))
			return
		}
		dir = children[step]
	}
}

func zipNode(name string, item *zip.File) *node {
	open := func() (io.ReadCloser, error) {
		contents, err := item.Open() // which fails as soon as the contents outgrow their stated size
		switch {
		case errors.Is(err, zip.ErrAlgorithm):
			return nil, phrase.Error("archive:method", name)
		case err != nil:
			return nil, phrase.Error("archive:damaged", name)
		}
		return zipped{contents, name}, nil
	}
	switch mode := item.Mode(); {
	case item.Flags&passwordFlag != 0:
		return faulty(phrase.Error("archive:password", name))
	case mode.IsRegular():
		return &node{open: open, size: int64(min(item.UncompressedSize64, math.MaxInt64))}
	case mode&fs.ModeSymlink == 0:
		return faulty(phrase.Error("archive:not-regular", name))
	}
	contents, err := open()
	if err != nil {
		return faulty(err)
	}
	defer contents.Close()
	target, err := io.ReadAll(io.LimitReader(contents, maxName))
	if err != nil || len(target) == 0 {
		return faulty(phrase.Error("archive:damaged", name))
	}
	return &node{link: Name(string(target))}
}

// zipped names the file in an error of unpacking.
type zipped struct {
	io.ReadCloser
	name string
}

func (z zipped) Read(p []byte) (int, error) {
	n, err := z.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = phrase.Error("archive:damaged", z.name)
	}
	return n, err
}

// A meter fails once too much has been read through it, until it is switched off.
type meter struct {
	io.ReaderAt
	left int
	off  bool
}

func (m *meter) ReadAt(p []byte, offset int64) (int, error) {
	if !m.off {
		if m.left -= len(p); m.left < 0 {
			return 0, zip.ErrFormat
		}
	}
	return m.ReaderAt.ReadAt(p, offset)
}
