package report

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// A Terminal is where a person reads: a screen, or a pipe or file that stands in for one.
type Terminal struct {
	Out    io.Writer
	Locale Locale
	Colour bool
	Live   bool // a line can be drawn again
	Width  int  // in columns; 0 if unknown
}

// NewTerminal finds out what a file can show.
func NewTerminal(file *os.File, locale Locale) *Terminal {
	t := &Terminal{Out: file, Locale: locale}
	if fd := int(file.Fd()); term.IsTerminal(fd) {
		t.Width, _, _ = term.GetSize(fd) // 0 stands for unknown
		t.Live = os.Getenv("TERM") != "dumb" && obeysEscapes(file)
		t.Colour = t.Live && os.Getenv("NO_COLOR") == ""
	}
	return t
}

// columns is the width to lay text out in.
func (t *Terminal) columns() int {
	const usual, narrowest, widest = 100, 40, 160
	if t.Width <= 0 {
		return usual
	}
	return min(max(t.Width, narrowest), widest)
}

// A style is the parameters of an SGR escape sequence.
type style string

const (
	bold    style = "1"
	faint   style = "2"
	reverse style = "7"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	cyan    style = "36"
)

func (t *Terminal) paint(s style, text string) string {
	if !t.Colour || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// println writes a line. There is nowhere to report that the terminal has gone.
func (t *Terminal) println(parts ...string) {
	_, _ = fmt.Fprintln(t.Out, strings.TrimRight(strings.Join(parts, ""), " "))
}

// cells measures as today's terminals do in every locale: characters of ambiguous width take one column.
var cells = runewidth.Condition{StrictEmojiNeutral: true}

// widthOf is the number of columns that text takes. Its colours take none.
func widthOf(text string) int {
	width := 0
	for text != "" {
		plain, escape, _ := strings.Cut(text, "\x1b[")
		width += cells.StringWidth(plain)
		_, text, _ = strings.Cut(escape, "m")
	}
	return width
}

func gap(columns int) string { return strings.Repeat(" ", max(columns, 0)) }

func padRight(text string, width int) string { return text + gap(width-widthOf(text)) }

func padLeft(text string, width int) string { return gap(width-widthOf(text)) + text }

// oneLine makes users' text safe to show within a line.
func oneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Printable(text), "\n", `\n`), "\t", `\t`)
}

// Table prints rows in aligned columns, under a header unless that is empty. A column of numbers is set to the right.
func (t *Terminal) Table(header []string, rows [][]string) {
	safe := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			safe[i] = append(safe[i], oneLine(cell))
		}
	}
	t.table(header, safe)
}

// table is Table for cells that are already safe to print, and may be painted.
func (t *Terminal) table(header []string, rows [][]string) {
	var widths []int
	var wordy []bool
	if len(header) > 0 {
		painted := make([]string, len(header))
		for i, title := range header {
			painted[i] = t.paint(bold, oneLine(title))
		}
		rows = append([][]string{painted}, rows...)
	}
	for r, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths, wordy = append(widths, 0), append(wordy, false)
			}
			widths[i] = max(widths[i], widthOf(cell))
			wordy[i] = wordy[i] || (r > 0 || len(header) == 0) && !isQuantity(cell)
		}
	}
	for _, row := range rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			if wordy[i] {
				padded[i] = padRight(cell, widths[i])
			} else {
				padded[i] = padLeft(cell, widths[i])
			}
		}
		t.println(strings.Join(padded, "  "))
	}
}

// isQuantity accepts "12", "34/35", "1.2 ms" and a cell with no value.
func isQuantity(cell string) bool {
	number, unit, _ := strings.Cut(cell, " ")
	return strings.Trim(number, "0123456789.,/%-") == "" && len(unit) <= len("秒")
}
