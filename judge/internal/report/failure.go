package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/pipeline"
)

// failureHeight leaves room, on a screen of 24 lines, for the problem's line above a failure and the summary below.
const failureHeight = 19

// badge is a verdict's code, in its colour, and as wide as any other's.
func (t *Terminal) badge(v pipeline.Verdict) string {
	colour := red
	switch v {
	case pipeline.Accepted:
		colour = green
	case pipeline.JudgeError:
		colour = yellow
	default:
	}
	return padRight(t.paint(bold+";"+colour, oneLine(string(v))), len(indent))
}

// caseLine is the one line that a case gets.
func (t *Terminal) caseLine(r pipeline.Result, c pipeline.CaseResult) string {
	facts := []string{t.paint(bold, oneLine(r.Problem+"/"+c.Name))}
	if c.Verdict != pipeline.JudgeError {
		facts = append(facts, Duration(c.Time))
	}
	if c.Line > 0 {
		facts = append(facts, t.Locale.T("failure:line", c.Line))
	}
	if r.Random && !c.Hidden {
		facts = append(facts, t.Locale.T("failure:seed", c.Seed))
	}
	if c.Hint != "" {
		facts = append(facts, t.paint(faint, "["+oneLine(string(c.Hint))+"]"))
	}
	return t.badge(c.Verdict) + strings.Join(facts, "  ")
}

// Failure shows on one screen where a case failed, why, and the command that repeats it, if there is one. Given a zero
// case, it shows why no case of the result could run.
func (t *Terminal) Failure(r pipeline.Result, c pipeline.CaseResult, again string) {
	if c.Verdict == "" {
		t.println(t.badge(r.Verdict), t.paint(bold, oneLine(r.Problem)))
	} else {
		t.println(t.caseLine(r, c))
	}
	if c.Hidden {
		again = ""
	}
	t.lesson(Lesson(t.Locale, r, c), again)
}

func (t *Terminal) lesson(v LessonView, again string) {
	s := t.newSheet(v)
	middle := s.rows(v)
	var words []string
	if v.Cause != "" {
		words = t.remark("label:cause", bold, v.Cause)
	}
	for _, advice := range v.Advice {
		words = append(words, t.remark("label:note", cyan, advice)...)
	}
	var last []string
	if again != "" {
		last = []string{indent + t.paint(faint, t.Locale.T("label:again")) + " " + oneLine(again)}
	}

	// The quotes share what is left of the screen. The log comes last, so it also gets what the others don't need.
	room := failureHeight - 1 - len(middle) - len(words) - len(last)
	quotes := slices.DeleteFunc([]Quote{v.Input, v.Expected, v.Output, v.Log}, func(q Quote) bool { return len(q.Lines) == 0 })
	var above, below []string
	for i, q := range quotes {
		height := max(room/(len(quotes)-i), 2)
		if q.Label == v.Log.Label {
			below = s.quote(q, height, 3)
			continue
		}
		lines := s.quote(q, min(height, 8), 1)
		above, room = append(above, lines...), room-len(lines)
	}
	t.printLines(slices.Concat(above, middle, words, below, last))
}

// remark lays out a sentence under a label. It may quote a checker, which may say anything, so it is bounded.
func (t *Terminal) remark(label string, s style, text string) []string {
	const mostLines, mostColumns = 9, 600
	lead, text := indent+t.paint(s, t.Locale.T(label))+" ", clip(strings.TrimSpace(text), mostColumns)
	lines := strings.Split(text, "\n")
	if room := t.columns() - widthOf(lead); t.Width > 0 {
		lines = nil
		for _, line := range wrap(text, room) {
			lines = append(lines, chop(line, room, mostLines)...)
		}
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], ellipsis)
	}
	return hang(lead, lines)
}

// A sheet lays out quotes and rows, with their labels and line numbers in one margin.
type sheet struct {
	*Terminal
	margin int
}

func (t *Terminal) newSheet(v LessonView) sheet {
	s := sheet{Terminal: t}
	for _, q := range []Quote{v.Input, v.Expected, v.Output, v.Log} {
		if len(q.Lines) > 0 {
			s.margin = max(s.margin, widthOf(q.Label))
		}
	}
	for _, row := range v.Rows {
		s.margin = max(s.margin, widthOf(s.rowLabel(row))+1+len(strconv.Itoa(row.Line)))
	}
	return s
}

func (s sheet) rowLabel(row Row) string {
	if row.Kind == ContextRow {
		return ""
	}
	return s.Locale.T("label:" + string(row.Kind))
}

// room is the width that is left for text.
func (s sheet) room() int { return max(s.columns()-len(indent)-s.margin-len(" | ")-1, 12) }

// quote shows up to height lines, giving each of the text's own lines up to pieces of them.
func (s sheet) quote(q Quote, height, pieces int) []string {
	var lines []string
	shown := 0
	for ; shown < len(q.Lines); shown++ {
		at, room := shown, height-len(lines)
		if q.Tail {
			at = len(q.Lines) - 1 - shown
		}
		if shown < len(q.Lines)-1 || q.Omitted != "" {
			room-- // to say what is left out
		}
		if room <= 0 {
			break
		}
		if line := chop(q.Lines[at], s.room(), min(pieces, room)); q.Tail {
			lines = append(line, lines...)
		} else {
			lines = append(lines, line...)
		}
	}
	if shown < len(q.Lines) || q.Omitted != "" {
		more := s.paint(faint, clip(cmp.Or(q.Omitted, s.Locale.T("failure:more-lines", len(q.Lines)-shown)), s.room()))
		if q.Tail {
			lines = append([]string{more}, lines...)
		} else {
			lines = append(lines, more)
		}
	}
	label := q.Label
	for i, line := range lines {
		lines[i], label = indent+s.paint(faint, padRight(label, s.margin)+" |")+" "+line, ""
	}
	return lines
}

func (s sheet) rows(v LessonView) []string {
	var lines []string
	for _, row := range v.Rows {
		sign, colour := " ", style("")
		switch row.Kind {
		case ExpectedRow:
			sign, colour = "-", green
		case OutputRow:
			sign, colour = "+", red
		case ContextRow:
		}
		label := s.rowLabel(row)
		margin := label + padLeft(strconv.Itoa(row.Line), s.margin-widthOf(label))
		row = fitRow(row, s.room())
		lines = append(lines, indent+s.paint(cmp.Or(colour, faint), margin)+" "+s.paint(colour, sign)+" "+s.rowText(row, colour))
		if row.Kind == OutputRow && row.Note == "" {
			lines = append(lines, s.pointer(row, v.Mark)...)
		}
	}
	return lines
}

func (s sheet) rowText(row Row, colour style) string {
	var text strings.Builder
	for _, span := range row.Spans {
		switch {
		case span.Marked:
			text.WriteString(s.paint(colour+";"+reverse, span.Text))
		case span.Invisible:
			text.WriteString(s.paint(faint, span.Text))
		default:
			text.WriteString(span.Text)
		}
	}
	return text.String() + s.paint(faint, clip(row.Note, s.room()))
}

// pointer puts carets under what is marked, and under the place where something is missing.
func (s sheet) pointer(row Row, mark string) []string {
	var under []byte
	start := 0
	for i, span := range row.Spans {
		fill, width := " ", cells.StringWidth(span.Text)
		if span.Marked {
			fill = "^"
		}
		if i < row.At {
			start += width
		}
		under = append(under, strings.Repeat(fill, width)...)
	}
	under = append(under, ' ')
	under[start] = '^'
	carets := strings.TrimRight(string(under), " ")
	margin := indent + gap(s.margin+len(" | "))
	if line := margin + s.paint(red, carets); mark == "" || len(carets)+1+widthOf(mark) <= s.room() {
		return []string{line + " " + mark}
	}
	return append([]string{margin + s.paint(red, carets)}, s.prose(margin, mark)...)
}

// fitRow cuts a row to a width, keeping its first difference in view. Lines that start alike are cut alike.
func fitRow(row Row, columns int) Row {
	dots := Span{Text: ellipsis, Invisible: true}
	before := 0
	for _, span := range row.Spans[:row.At] {
		before += cells.StringWidth(span.Text)
	}
	spans := slices.Clone(row.Spans)
	if kept := columns * 2 / 3; before > kept {
		for excess := before - kept + len(ellipsis); excess > 0; {
			width := cells.StringWidth(spans[0].Text)
			if width > excess {
				spans[0].Text = lastColumns(spans[0].Text, width-excess)
				break
			}
			spans, excess, row.At = spans[1:], excess-width, row.At-1
		}
		spans, row.At = append([]Span{dots}, spans...), row.At+1
	}
	for i, span := range spans {
		width := cells.StringWidth(span.Text)
		if width > columns || width > columns-len(ellipsis) && i < len(spans)-1 {
			spans[i].Text = cells.Truncate(span.Text, columns-len(ellipsis), "")
			spans = append(spans[:i+1], dots)
			break
		}
		columns -= width
	}
	row.Spans = spans
	return row
}
