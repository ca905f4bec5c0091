package report

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

// CSV writes rows for a spreadsheet. Excel reads a file as UTF-8 only after a byte-order mark; without one it turns
// Japanese names into nonsense.
func CSV(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = inertCell(text)
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inertCell puts an apostrophe before whatever a spreadsheet could take for the start of a formula. Japanese Excel
// takes the full-width signs too, and where lists are separated by semicolons, the text after one starts a new cell.
func inertCell(text string) string {
	var out strings.Builder
	atStart := true
	for _, r := range Printable(text) {
		switch {
		case atStart && strings.ContainsRune("=+-@＝＋－＠", r):
			out.WriteByte('\'')
			atStart = false
		case r == ';' || r == '\t' || r == '\n':
			atStart = true
		case r != '"' && !unicode.IsSpace(r):
			atStart = false
		}
		out.WriteRune(r)
	}
	return out.String()
}
