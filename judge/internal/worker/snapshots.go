package worker

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

// cachedSnapshots is how many versions of problems a worker keeps at hand.
const cachedSnapshots = 16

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
