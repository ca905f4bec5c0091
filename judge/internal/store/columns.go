package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// timeColumn reads a column of milliseconds since 1970.
type timeColumn struct{ *time.Time }

func (c timeColumn) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	if ms.Valid {
		*c.Time = time.UnixMilli(ms.Int64)
	}
	return err
}

// durationColumn reads a column of milliseconds.
type durationColumn struct{ *time.Duration }

func (c durationColumn) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	*c.Duration = time.Duration(ms.Int64) * time.Millisecond
	return err
}

// jsonColumn reads or writes a column of JSON. NULL leaves the value as it is.
type jsonColumn struct{ value any }

func (c jsonColumn) Scan(value any) error {
	var text sql.Null[[]byte]
	if err := text.Scan(value); err != nil || !text.Valid {
		return err
	}
	return json.Unmarshal(text.V, c.value)
}

func (c jsonColumn) Value() (driver.Value, error) {
	data, err := json.Marshal(c.value)
	return string(data), err
}

// languagesColumn reads a column that joinLanguages wrote.
type languagesColumn struct{ ids *[]string }

func (c languagesColumn) Scan(value any) error {
	var text sql.NullString
	err := text.Scan(value)
	*c.ids = strings.FieldsFunc(text.String, func(r rune) bool { return r == '+' })
	return err
}

func joinLanguages(ids []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), "+")
}
