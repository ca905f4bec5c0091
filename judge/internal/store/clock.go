package store

import (
	"context"
	"time"
)

// StartClock starts a user's clock for a problem, from zero if it was running.
func (s *Store) StartClock(ctx context.Context, u User, problem string) error {
	return s.exec(ctx, `INSERT INTO clocks (user_id, problem, started_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, problem) DO UPDATE SET started_at = excluded.started_at`,
		u.ID, problem, time.Now().UnixMilli())
}

// StopClock discards a user's clock for a problem.
func (s *Store) StopClock(ctx context.Context, u User, problem string) error {
	return s.exec(ctx, "DELETE FROM clocks WHERE user_id = $1 AND problem = $2", u.ID, searchable(problem))
}

// Clock returns when a user's clock for a problem started, or the zero time if it is not running.
func (s *Store) Clock(ctx context.Context, u User, problem string) (started time.Time, err error) {
	row := s.readers.QueryRowContext(ctx,
		"SELECT started_at FROM clocks WHERE user_id = $1 AND problem = $2", u.ID, searchable(problem))
	err = s.scan(row, nil, timeColumn{&started})
	return started, err
}
