package store

import (
	"context"
	"database/sql/driver"
	"errors"
)

// maxStatements is well above the number of queries that the store and River have between them.
const maxStatements = 200

type arguments = []driver.NamedValue

// A preparing connector makes SQLite connections that keep their prepared statements, as pgx does for PostgreSQL.
// Parsing the same few queries again for each submission, River's above all, cost more than running them.
type preparing struct{ driver.Connector }

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// A preparingConn must not run a query while the rows of the same query are open. collect and River read them whole.
type preparingConn struct {
	sqliteConn
	statements map[string]statement
}

func (p preparing) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &preparingConn{conn.(sqliteConn), map[string]statement{}}, nil
}

// prepared returns nil for a query that is not worth keeping, or does not parse. One with no arguments is a script, or
// is written anew each time.
func (c *preparingConn) prepared(ctx context.Context, query string, args arguments) statement {
	if c.statements[query] == nil && len(args) > 0 && len(c.statements) < maxStatements {
		if parsed, err := c.PrepareContext(ctx, query); err == nil {
			c.statements[query] = parsed.(statement)
		}
	}
	return c.statements[query]
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args arguments) (driver.Result, error) {
	if s := c.prepared(ctx, query, args); s != nil {
		return s.ExecContext(ctx, args)
	}
	return c.sqliteConn.ExecContext(ctx, query, args)
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args arguments) (driver.Rows, error) {
	if s := c.prepared(ctx, query, args); s != nil {
		return s.QueryContext(ctx, args)
	}
	return c.sqliteConn.QueryContext(ctx, query, args)
}

func (c *preparingConn) Close() (err error) {
	for _, s := range c.statements {
		err = errors.Join(err, s.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}
