// Package store keeps the history, the accounts and the queue in SQLite or PostgreSQL. It holds all of the SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/riverqueue/river/riverdriver"

	"example.com/paizajudge/judge/internal/phrase"
)

// ErrNotFound is wrapped by the error for anything that does not exist, or that the viewer may not see.
var ErrNotFound = phrase.Error("store:not-found")

// A Store is an open database. It is safe for many goroutines.
type Store struct {
	name             string // for messages; holds no password
	writers, readers *sql.DB
	dialect          dialect
	watcher          watcher
}

// A dialect is all that differs between the two databases.
type dialect interface {
	// types replaces the column types in a migration.
	types() *strings.Replacer
	// now is an expression for the database's clock in milliseconds: workers' own clocks may disagree.
	now() string
	// lockQueue makes other transactions that call it wait until this one ends.
	lockQueue(context.Context, *sql.Tx) error
	// withSchemaLock runs change while no other judge changes the schema.
	withSchemaLock(ctx context.Context, change func() error) error
	format(context.Context) (int, error)
	setFormat(ctx context.Context, tx *sql.Tx, format int) error
	river() riverdriver.Driver[*sql.Tx]
	close() error
}

// Open opens PostgreSQL at a URL or, when database is "", the user's own history, which it makes on first use.
// It brings an older format up to date, and refuses a newer one without touching it.
func Open(ctx context.Context, database string) (*Store, error) {
	open := openSQLite
	if database != "" {
		open = func() (*Store, error) { return openPostgres(database) }
	}
	s, err := open()
	if err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database. Stop the queue first.
func (s *Store) Close() error { return s.failed(s.dialect.close()) }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.failed(s.readers.PingContext(ctx)) }

// failed names the database in an error that is not worded yet.
func (s *Store) failed(err error) error {
	if err == nil || errors.Is(err, ErrLost) || phrase.Of(err).Key != "" {
		return err
	}
	// pgx repeats itself, on a line for each way that it tried to connect.
	lines := strings.Split(err.Error(), "\n")
	return phrase.Error("store:failed", s.name, strings.TrimSpace(lines[len(lines)-1]), adviceOn(err))
}

// write runs change in a transaction, and commits it unless change fails.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return s.failed(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(tx); err != nil {
		return s.failed(err)
	}
	return s.failed(tx.Commit())
}

func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	_, err := s.writers.ExecContext(ctx, query, args...)
	return s.failed(err)
}

// scan reads the one row of a query. When there is none, it returns missing.
func (s *Store) scan(row *sql.Row, missing error, into ...any) error {
	err := row.Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return s.failed(err)
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect reads every row of a query into the places that fields names.
func collect[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// searchable makes users' text fit for a comparison: PostgreSQL fails on NUL and on bytes that are not UTF-8.
func searchable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}

// notFound is ErrNotFound in more exact words.
func notFound(key string, args ...any) error {
	return errors.Join(phrase.Error(key, args...), ErrNotFound)
}
