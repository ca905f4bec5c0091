package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"time"
)

// instant reads a column of milliseconds since 1970.
type instant struct{ *time.Time }

func (i instant) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	if ms.Valid {
		*i.Time = time.UnixMilli(ms.Int64)
	}
	return err
}

// span reads a column of milliseconds.
type span struct{ *time.Duration }

func (s span) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	*s.Duration = time.Duration(ms.Int64) * time.Millisecond
	return err
}

// document reads or writes a column of JSON. NULL leaves the value as it is.
type document struct{ value any }

func (d document) Scan(value any) error {
	var text sql.Null[[]byte]
	if err := text.Scan(value); err != nil || !text.Valid {
		return err
	}
	return json.Unmarshal(text.V, d.value)
}

func (d document) Value() (driver.Value, error) {
	data, err := json.Marshal(d.value)
	return string(data), err
}
