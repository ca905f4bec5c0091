package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/phrase"
)

type sqliteFile struct {
	path             string
	writers, readers *sql.DB
}

func historyPath() (string, error) {
	dir, err := home.Dir()
	return filepath.Join(dir, "history.db"), err
}

// HasHistory reports whether the user's own history has been made, so that a command that only reads makes no file.
func HasHistory() bool {
	path, err := historyPath()
	if err == nil {
		_, err = os.Stat(path)
	}
	return !errors.Is(err, fs.ErrNotExist)
}

func openSQLite() (*Store, error) {
	path, err := historyPath()
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, phrase.Error("store:cannot-create", err)
	}
	// FULL, because a submission that was answered with 202 must outlast a power cut too.
	const options = "_txlock=immediate&_pragma=busy_timeout(20000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=journal_size_limit(16777216)" // or the log would stay as big as the biggest problem
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	connector, err := sqlite.NewConnector(name.String())
	if err != nil {
		return nil, err
	}
	pool := func(size int) *sql.DB {
		db := sql.OpenDB(preparing{connector})
		db.SetMaxOpenConns(size)
		db.SetMaxIdleConns(size)
		return db
	}
	// Writers take turns at one connection, which is quicker and fairer than retrying on SQLite's lock.
	file := &sqliteFile{path: path, writers: pool(1), readers: pool(4)}
	return &Store{name: path, writers: file.writers, readers: file.readers, dialect: file}, nil
}

// createPrivately makes an empty file unless there is one. SQLite would let every user of the machine read it.
func createPrivately(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (*sqliteFile) types() *strings.Replacer {
	return strings.NewReplacer("{serial}", "INTEGER PRIMARY KEY AUTOINCREMENT", "{bytes}", "BLOB")
}

func (*sqliteFile) now() string { return "CAST(unixepoch('subsec') * 1000 AS INTEGER)" }

// lockQueue has nothing to do: every transaction holds the file's one write lock from its start.
func (*sqliteFile) lockQueue(context.Context, *sql.Tx) error { return nil }

func (f *sqliteFile) withSchemaLock(ctx context.Context, change func() error) error {
	lock := flock.New(f.path + "-lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer lock.Close()
	// The mode stays with the file. It is set only here, so that a newer file is never touched.
	if _, err := f.writers.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return change()
}

func (f *sqliteFile) format(ctx context.Context) (format int, err error) {
	var tables int
	err = f.writers.QueryRowContext(ctx,
		"SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version").Scan(&format, &tables)
	if format < 0 || format == 0 && tables > 0 {
		return 0, phrase.Error("store:foreign", f.path)
	}
	return format, err
}

func (*sqliteFile) setFormat(ctx context.Context, tx *sql.Tx, format int) error {
	_, err := tx.ExecContext(ctx, "PRAGMA user_version = "+strconv.Itoa(format))
	return err
}

func (f *sqliteFile) river() riverdriver.Driver[*sql.Tx] { return riversqlite.New(f.writers) }

func (f *sqliteFile) close() error { return errors.Join(f.readers.Close(), f.writers.Close()) }

// adviceOn says what the user can do about a database's error.
func adviceOn(err error) phrase.Phrase {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return phrase.New("store:advice-server")
	}
	const primary = 0xff
	switch failure.Code() & primary {
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return phrase.New("store:advice-disk")
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return phrase.New("store:advice-permission")
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return phrase.New("store:advice-busy")
	}
	return phrase.New("store:advice-damaged")
}
