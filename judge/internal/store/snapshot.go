package store

import (
	"bufio"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
)

const (
	// PartSize is the most of a snapshot that one row holds, so that memory stays flat however big a problem is.
	PartSize = 1 << 20
	// snapshotLife is how long a snapshot that no task needs is kept for the next submission.
	snapshotLife = time.Hour
)

// ErrChanged means that a problem was edited while it was being stored. Take a new snapshot.
var ErrChanged = phrase.Error("queue:problem-changed")

// A Snapshot is one version of a problem, named by its contents. It is stored only if no earlier task brought it.
type Snapshot struct {
	Digest string
	Tool   string // the language of its checker or interactor, if any
	pack   func(io.Writer) error
}

// NewSnapshot names what pack writes. Pack may be called again, and must write the same unless the problem changed.
func NewSnapshot(tool string, pack func(io.Writer) error) (Snapshot, error) {
	digest, err := digestOf(io.Discard, pack)
	return Snapshot{digest, tool, pack}, err
}

func digestOf(w io.Writer, write func(io.Writer) error) (string, error) {
	sum := sha256.New()
	err := write(io.MultiWriter(w, sum))
	return hex.EncodeToString(sum.Sum(nil)), err
}

// saveSnapshot stores a snapshot unless it is there. The caller holds the queue's lock, so nobody drops it.
func (t *Tasks) saveSnapshot(ctx context.Context, tx *sql.Tx, snapshot Snapshot) error {
	if snapshot.pack == nil {
		return nil
	}
	now := time.Now()
	err := tx.QueryRowContext(ctx, "UPDATE snapshots SET used_at = $2 WHERE digest = $1 RETURNING used_at",
		snapshot.Digest, now.UnixMilli()).Scan(new(int64))
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM snapshots WHERE used_at < $1
		AND digest NOT IN (SELECT snapshot FROM tasks)`, now.Add(-snapshotLife).UnixMilli()); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "INSERT INTO snapshots (digest, used_at) VALUES ($1, $2)",
		snapshot.Digest, now.UnixMilli()); err != nil {
		return err
	}
	parts := bufio.NewWriterSize(&partWriter{insert: func(part int, data []byte) error {
		_, err := tx.ExecContext(ctx, "INSERT INTO snapshot_parts (digest, part, data) VALUES ($1, $2, $3)",
			snapshot.Digest, part, data)
		return err
	}}, PartSize)
	digest, err := digestOf(parts, snapshot.pack)
	switch {
	case err != nil:
		return err
	case digest != snapshot.Digest:
		return ErrChanged
	}
	return parts.Flush()
}

type partWriter struct {
	next   int
	insert func(part int, data []byte) error
}

func (w *partWriter) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, PartSize) {
		if err := w.insert(w.next, part); err != nil {
			return 0, err
		}
		w.next++
	}
	return len(data), nil
}

// SnapshotParts counts the parts of a stored snapshot.
func (s *Store) SnapshotParts(ctx context.Context, digest string) (parts int, err error) {
	row := s.readers.QueryRowContext(ctx, "SELECT count(*) FROM snapshot_parts WHERE digest = $1", digest)
	err = s.scan(row, nil, &parts)
	return parts, err
}

// CopySnapshot writes out a snapshot, and fails unless it is exactly what its digest names.
func (s *Store) CopySnapshot(ctx context.Context, w io.Writer, digest string) error {
	copied, err := digestOf(w, func(w io.Writer) error {
		for part := 0; ; part++ {
			var data []byte
			row := s.readers.QueryRowContext(ctx,
				"SELECT data FROM snapshot_parts WHERE digest = $1 AND part = $2", digest, part)
			if err := s.scan(row, nil, &data); err != nil || data == nil {
				return err
			}
			if _, err := w.Write(data); err != nil {
				return err
			}
		}
	})
	if err == nil && copied != digest {
		return phrase.Error("queue:snapshot-damaged", s.name)
	}
	return err
}
