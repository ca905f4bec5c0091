package submit

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

// cachedSnapshots is how many versions of problems a worker keeps at hand.
const cachedSnapshots = 16

// withSnapshot calls queue with the problem as it is now, and again if the problem was edited meanwhile.
// The files are read every time: their sizes and dates could miss an edit, and judging reads them all anyway.
func withSnapshot[T any](p *problem.Problem, queue func(store.Snapshot) (T, error)) (queued T, err error) {
	if _, err := p.Select(); err != nil {
		return queued, errors.Join(err, ErrRefused)
	}
	names, err := p.Files()
	if err != nil {
		return queued, err
	}
	var toolLanguage string
	if path := cmp.Or(p.Interactor, p.Checker); path != "" {
		tool, err := p.Tool(path)
		if err != nil {
			return queued, err
		}
		toolLanguage = tool.Language.ID
	}
	for range 3 {
		var snapshot store.Snapshot
		if snapshot, err = store.NewSnapshot(toolLanguage, func(w io.Writer) error { return pack(w, p, names) }); err != nil {
			break
		}
		if queued, err = queue(snapshot); !errors.Is(err, store.ErrChanged) {
			break
		}
	}
	return queued, err
}

// pack writes a zip with no dates or compression, so that the same files always give the same bytes.
func pack(w io.Writer, p *problem.Problem, names []string) error {
	archive, buffer := zip.NewWriter(w), make([]byte, 32<<10)
	for _, name := range names {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: portable(name), Method: zip.Store})
		if err != nil {
			return err
		}
		file, err := openFile(p, name)
		if err != nil {
			return err
		}
		// The wrapper hides WriteTo, which would make a buffer of its own for each file.
		_, err = io.CopyBuffer(entry, struct{ io.Reader }{file}, buffer)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return archive.Close()
}

// portable is a name that a zip gives back as it is. One unzipped on Linux may be Shift_JIS, or hold a backslash.
func portable(name string) string {
	decoded, _ := charset.Decode([]byte(name))
	return strings.ReplaceAll(strings.ToValidUTF8(string(decoded), "\uFFFD"), `\`, "＼")
}

// openFile goes to the disk where it can, as io/fs refuses a name that is not UTF-8.
func openFile(p *problem.Problem, name string) (io.ReadCloser, error) {
	if p.Dir != "" {
		return os.Open(filepath.Join(p.Dir, filepath.FromSlash(name)))
	}
	return p.FS.Open(name)
}

// A snapshotCache holds the snapshots that a worker used last.
type snapshotCache struct {
	mu     sync.Mutex
	recent []*cachedSnapshot // the latest last
}

type cachedSnapshot struct {
	digest string
	mu     sync.Mutex
	files  fs.FS // nil until fetched
}

func (c *snapshotCache) problem(ctx context.Context, s *store.Store, task store.Task) (*problem.Problem, error) {
	snapshot := c.use(task.Snapshot)
	snapshot.mu.Lock()
	defer snapshot.mu.Unlock()
	if snapshot.files == nil {
		files, err := fetch(ctx, s, snapshot.digest)
		if err != nil {
			return nil, err
		}
		snapshot.files = files
	}
	return problem.FromFS(snapshot.files, task.Request.Problem)
}

func (c *snapshotCache) use(digest string) *cachedSnapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	snapshot := &cachedSnapshot{digest: digest}
	if i := slices.IndexFunc(c.recent, func(s *cachedSnapshot) bool { return s.digest == digest }); i >= 0 {
		snapshot = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	} else if len(c.recent) == cachedSnapshots {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, snapshot)
	return snapshot
}

// fetch holds a small snapshot in memory, and a big one in a file with no name: no answer can open that, and it is
// gone once nothing refers to it, or the worker dies.
func fetch(ctx context.Context, s *store.Store, digest string) (*zip.Reader, error) {
	parts, err := s.SnapshotParts(ctx, digest)
	if err != nil {
		return nil, err
	}
	if parts <= 1 {
		var memory bytes.Buffer
		if err := s.CopySnapshot(ctx, &memory, digest); err != nil {
			return nil, err
		}
		return zip.NewReader(bytes.NewReader(memory.Bytes()), int64(memory.Len()))
	}
	file, err := namelessFile()
	if err != nil {
		return nil, err
	}
	if err := s.CopySnapshot(ctx, file, digest); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(file, size)
}

func namelessFile() (*os.File, error) {
	dir, err := home.Cache()
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, "snapshot-")
	if err == nil {
		_ = os.Remove(file.Name()) // Windows refuses while it is open; there it stays in the cache
	}
	return file, err
}
