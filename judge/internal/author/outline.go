package author

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A token is a word of an input, or a letter of a word whose length is given.
type token struct {
	gap, text string // gap is the blanks before it
	gone      bool
	counts    list // if it says how long a list is
	listed    bool // it lies in an item of a list
}

// A part is tokens that are dropped together: a line, a column, or one token.
type part []*token

// A list is the items that a count counts.
type list []part

// An outline is an input split into lines, tokens and lists. It is made once, before any shrinking, because in a small
// input every number looks like a count.
type outline struct {
	lines []part
	ends  []string // of each line: its trailing blanks and newline
	lists []list
}

func outlineOf(input []byte) *outline {
	o := &outline{}
	for line := range strings.Lines(string(input)) {
		var tokens part
		for {
			word := strings.TrimLeft(line, " \t\r")
			size := strings.IndexAny(word, " \t\r\n")
			if size < 0 {
				size = len(word)
			}
			if size == 0 {
				break
			}
			tokens = append(tokens, &token{gap: line[:len(line)-len(word)], text: word[:size]})
			line = word[size:]
		}
		if tokens == nil {
			tokens = part{{}} // so that a blank line can be dropped too
		}
		o.lines = append(o.lines, tokens)
		o.ends = append(o.ends, line)
	}
	o.findLists()
	return o
}

func (p part) alive() bool { return slices.ContainsFunc(p, func(t *token) bool { return !t.gone }) }

func alive(parts []part) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !p.alive() })
}

// bytes writes what is left, with each count in step with its list.
func (o *outline) bytes() []byte {
	var input []byte
	for i, line := range o.lines {
		started := false
		for _, t := range line {
			if t.gone {
				continue
			}
			gap, text := t.gap, t.text
			if !started {
				gap = line[0].gap
				started = true
			}
			if t.counts != nil {
				text = strconv.Itoa(len(alive(t.counts)))
			}
			input = append(append(input, gap...), text...)
		}
		if started {
			input = append(input, o.ends[i]...)
		}
	}
	return input
}

// number is the token's value if it could be a count, and else 0.
func (t *token) number() int {
	if n, _ := strconv.Atoi(t.text); n > 0 && strconv.Itoa(n) == t.text {
		return n
	}
	return 0
}

// findLists reads the input as headers, each followed by what its numbers count.
func (o *outline) findLists() {
	end := len(o.lines)
	for end > 0 && o.lines[end-1][0].text == "" {
		end--
	}
	const preamble = 3 // lines that may come before a count, such as a name or a K
	at, afterLists := 0, 0
	for at < end && at-afterLists <= preamble {
		if next := o.section(at, end); next > at {
			at, afterLists = next, next
		} else {
			at++
		}
	}
}

// section takes the line at as a header. It returns the line after what the header counts, or at if it counts nothing.
func (o *outline) section(at, end int) int {
	header := o.lines[at]
	next := at + 1
	if _, err := strconv.Atoi(header[0].text); err != nil {
		return at // the 2 of "attacks 2" is a value, however many lines follow
	}
	for _, count := range header {
		n, body := count.number(), o.lines[next:end]
		if n == 0 || count.counts != nil || len(body) == 0 {
			continue
		}
		countsRows, countsColumns := o.rowsFit(n, header, next, end), hasWidth(body[0], n)
		switch {
		case countsRows && (n == len(body) || !countsColumns):
			o.grid(header, count, body[:n])
			next += n
		case countsColumns && (n > 1 || len(body) == 1):
			lines := 1
			for lines < len(body) && hasWidth(body[lines], n) {
				lines++
			}
			o.columns(count, body[:lines])
			o.rowsOf(header, body[:lines])
			next += lines
		}
	}
	// A count may have its items on its own line, as in "3 10 20 30".
	if n := header[0].number(); next == at+1 && n > 0 && n == len(header)-1 && (n > 2 || next == end) {
		o.addList(header[0], singly(header[1:]))
		return next
	}
	if next == at+1 {
		return at
	}
	return next
}

// rowsFit reports whether n lines from the line at are plainly a block: they end the input, or are alike and end where
// something else begins.
func (o *outline) rowsFit(n int, header part, at, end int) bool {
	left := end - at - n
	if left <= 0 || n == 1 {
		return left == 0
	}
	block, after := o.lines[at:at+n], o.lines[at+n]
	counts := func(t *token) bool { return t.number() == left && t.counts == nil }
	ragged := slices.ContainsFunc(block, func(line part) bool { return len(line) != len(block[0]) })
	restIsCounted := len(header) > 1 && slices.ContainsFunc(header, counts) || n > 2 && after[0].number() == left-1
	return !ragged && (len(after) != len(block[0]) || restIsCounted)
}

// hasWidth reports whether a line holds n tokens, or one word of n letters.
func hasWidth(line part, n int) bool {
	return len(line) == n ||
		len(line) == 1 && utf8.RuneCountInString(line[0].text) == n && (n > 3 || line[0].number() == 0)
}

// grid makes a list of rows, and of their columns where the header counts those too. One count may do for both sides
// of a square, but three rows of three are more often three triples.
func (o *outline) grid(header part, count *token, rows []part) {
	wide := func(n int) bool {
		return n > 1 && !slices.ContainsFunc(rows, func(row part) bool { return !hasWidth(row, n) })
	}
	other := slices.IndexFunc(header, func(t *token) bool { return t != count && t.counts == nil && wide(t.number()) })
	switch {
	case other >= 0:
		o.columns(header[other], rows)
	case len(rows) > 3 && wide(len(rows)):
		crosses := o.columns(count, rows)
		for i, row := range rows {
			crosses[i] = slices.Concat(row, crosses[i]) // a row and its column go together
		}
		return
	}
	o.addList(count, slices.Clone(rows))
}

// rowsOf lets a header's spare number count rows whose columns it has counted.
func (o *outline) rowsOf(header part, rows []part) {
	i := slices.IndexFunc(header, func(t *token) bool { return t.counts == nil && t.number() == len(rows) })
	if i >= 0 && len(rows) > 1 {
		o.addList(header[i], slices.Clone(rows))
	}
}

// columns makes a list of the columns of rows. A row that is one word is first split into its letters.
func (o *outline) columns(count *token, rows []part) list {
	columns := make([]part, count.number())
	for r, row := range rows {
		if len(row) != len(columns) {
			word := row[0]
			row = nil
			for letter := range strings.SplitSeq(word.text, "") {
				row = append(row, &token{text: letter})
			}
			row[0].gap = word.gap
			rows[r] = row
		}
		for i, t := range row {
			columns[i] = append(columns[i], t)
		}
	}
	return o.addList(count, columns)
}

func (o *outline) addList(count *token, items list) list {
	count.counts = items
	o.lists = append(o.lists, items)
	for _, item := range items {
		for _, t := range item {
			t.listed = true
		}
	}
	return items
}

func singly(tokens part) []part { return slices.Collect(slices.Chunk(tokens, 1)) }
