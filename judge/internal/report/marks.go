package report

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
	"golang.org/x/text/width"

	"example.com/paizajudge/judge/internal/diff"
)

// A RowKind says which text a Row is from.
type RowKind string

// The kinds of row.
const (
	ContextRow  RowKind = "context"
	ExpectedRow RowKind = "expected"
	OutputRow   RowKind = "output"
)

// A Row is a line at or before a difference.
type Row struct {
	Kind  RowKind
	Line  int
	Spans []Span
	// At is the number of spans before the first difference.
	At int
	// Note stands in for a line that is empty or absent.
	Note string
}

// A Span is a run of text that is shown alike.
type Span struct {
	Text string
	// Marked text differs from the other line's.
	Marked bool
	// Invisible text stands for something else: a character that can't be seen, or the rest of a long line.
	Invisible bool
}

const ellipsis = "..."

var ellipsisSpan = Span{Text: ellipsis, Invisible: true}

// A glyph is a character, or a byte that is not UTF-8.
type glyph struct {
	text   string
	marked bool
}

func (g glyph) char() (r rune, valid bool) {
	r, size := utf8.DecodeRuneInString(g.text)
	return r, r != utf8.RuneError || size > 1
}

// span shows a glyph. White space and combining marks are spelt out only where they are what differs.
func (g glyph) span() Span {
	s := Span{Marked: g.marked, Invisible: true}
	switch r, valid := g.char(); {
	case r == '\n' && g.marked:
		s.Text = "↵"
	case r == '\n':
	case r == ' ' && g.marked:
		s.Text = "␣"
	case !valid || r < ' ':
		s.Text = oneLine(g.text)
	case diff.IsInvisible(r) || g.marked && (r == '\u3000' || cells.RuneWidth(r) == 0 || unicode.Is(unicode.Mn, r)):
		s.Text = fmt.Sprintf("<%U>", r)
	default:
		s.Text, s.Invisible = g.text, false
	}
	return s
}

// A markedLine is a side of a difference, in glyphs. Those from..to may differ.
type markedLine struct {
	side     diff.Side
	glyphs   []glyph
	from, to int
}

func newMarkedLine(side diff.Side) *markedLine {
	m := &markedLine{side: side}
	for at := 0; at < len(side.Text); {
		_, size := utf8.DecodeRune(side.Text[at:])
		m.glyphs = append(m.glyphs, glyph{text: string(side.Text[at : at+size])})
		if at < side.To {
			m.to++
		}
		at += size
		if at <= side.From {
			m.from++
		}
	}
	return m
}

// mark marks the next count glyphs from at, and returns the position after them.
func (m *markedLine) mark(at, count int) int {
	for i := range count {
		m.glyphs[at+i].marked = true
	}
	return at + count
}

// markChanges marks what must change to make one line the other.
func markChanges(got, want *markedLine) {
	// go-diff takes all bytes that are not UTF-8 for one character, so it is given a number for each glyph.
	numbers := map[string]rune{}
	numbered := func(m *markedLine) (text []rune) {
		for _, g := range m.glyphs[m.from:m.to] {
			if numbers[g.text] == 0 {
				numbers[g.text] = '一' + rune(len(numbers))
			}
			text = append(text, numbers[g.text])
		}
		return text
	}
	differ := diffmatchpatch.New()
	changes := differ.DiffCleanupSemantic(differ.DiffMainRunes(numbered(want), numbered(got), false))
	if got.side.CutEnd && want.side.CutEnd {
		// The lines were cut at different points, which is no difference of theirs.
		for i, change := range slices.Backward(changes) {
			if change.Type == diffmatchpatch.DiffEqual && i > 0 {
				changes = changes[:i]
				break
			}
		}
	}
	i, j := got.from, want.from
	for _, change := range changes {
		count := utf8.RuneCountInString(change.Text)
		switch change.Type {
		case diffmatchpatch.DiffInsert:
			i = got.mark(i, count)
		case diffmatchpatch.DiffDelete:
			j = want.mark(j, count)
		case diffmatchpatch.DiffEqual:
			i, j = i+count, j+count
		}
	}
}

func (l Locale) row(kind RowKind, m *markedLine) Row {
	row := Row{Kind: kind, Line: m.side.Line}
	if m.side.CutStart {
		row.Spans = []Span{ellipsisSpan}
	}
	row.Spans = append(row.Spans, spans(m.glyphs[:m.from])...)
	row.At = len(row.Spans)
	row.Spans = append(row.Spans, spans(m.glyphs[m.from:])...)
	if m.side.CutEnd {
		row.Spans = append(row.Spans, ellipsisSpan)
	}
	switch {
	case kind == ContextRow:
	case len(m.glyphs) == 0:
		row.Note = l.T("failure:no-line")
	case len(row.Spans) == 0:
		row.Note = l.T("failure:empty-line")
	}
	return row
}

func spans(glyphs []glyph) []Span {
	var all []Span
	for _, g := range glyphs {
		switch s, last := g.span(), len(all)-1; {
		case s.Text == "":
		case last >= 0 && all[last].Marked == s.Marked && all[last].Invisible == s.Invisible:
			all[last].Text += s.Text
		default:
			all = append(all, s)
		}
	}
	return all
}

// rows marks a difference, and names its first characters where that helps.
func (l Locale) rows(d *diff.Difference, mode diff.Mode) (rows []Row, mark string) {
	for _, line := range d.Before {
		rows = append(rows, l.row(ContextRow, newMarkedLine(line)))
	}
	got, want := newMarkedLine(d.Output), newMarkedLine(d.Expected)
	if mode == diff.Exact || mode == diff.Lines {
		markChanges(got, want)
	} else {
		got.mark(got.from, got.to-got.from)
		want.mark(want.from, want.to-want.from)
	}
	rows = append(rows, l.row(ExpectedRow, want), l.row(OutputRow, got))
	return rows, l.nameMark(d.Hint, got.firstRun(), want.firstRun())
}

// firstRun is the marked glyphs at the first difference.
func (m *markedLine) firstRun() []glyph {
	end := m.from
	for end < len(m.glyphs) && m.glyphs[end].marked {
		end++
	}
	return m.glyphs[m.from:end]
}

func (l Locale) nameMark(hint diff.Hint, got, want []glyph) string {
	for len(got) > 0 && len(want) > 0 && got[0] == want[0] { // a token is marked whole
		got, want = got[1:], want[1:]
	}
	switch hint {
	case diff.CRLF, diff.BOM, diff.FinalNewline, diff.TrailingSpace, diff.Spacing, diff.FullWidth, diff.Invisible:
	case "":
		// One character for another, and not both ASCII: they may look the same, as ニ and 二 do.
		if len(got) != 1 || len(want) != 1 || got[0].text < "\x80" && want[0].text < "\x80" {
			return ""
		}
	default:
		return ""
	}
	switch {
	case len(got) > 0 && len(want) > 0:
		return l.T("mark:changed", l.nameGlyph(got[0]), l.nameGlyph(want[0]))
	case len(got) > 0:
		return l.T("mark:extra", l.nameGlyph(got[0]))
	case len(want) > 0:
		return l.T("mark:missing", l.nameGlyph(want[0]))
	}
	return ""
}

func (l Locale) nameGlyph(g glyph) string {
	r, valid := g.char()
	code := fmt.Sprintf("%U", r)
	switch kind := width.LookupRune(r).Kind(); {
	case !valid:
		return l.T("mark:byte", fmt.Sprintf("0x%02X", g.text[0]))
	case slices.Contains([]rune{' ', '\t', '\n', '\r', '\u3000'}, r):
		return l.T("mark:char-" + code[len("U+"):])
	case g.span().Invisible:
		return l.T("mark:invisible", code)
	case kind == width.EastAsianFullwidth || r == '〜':
		return l.T("mark:full-width", g.text, code)
	case kind == width.EastAsianHalfwidth:
		return l.T("mark:half-width", g.text, code)
	}
	return l.T("mark:char", g.text, code)
}
