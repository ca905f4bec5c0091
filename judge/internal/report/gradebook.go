package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

// A Gradebook is the results of a class.
type Gradebook struct {
	Grades   []Grade
	Compiled []string // files that were passed over

	failures map[string]map[pipeline.Verdict]int // students, by case
	common   pipeline.Result                     // what is said of the problem itself
}

// A Grade is one answer's row.
type Grade struct {
	Student, Entry string
	Result         pipeline.Result
	Score          *int // nil after a JE
}

// Enter sets a row. Of its cases it keeps the first failure alone, so that memory does not grow as students times cases.
func (b *Gradebook) Enter(row int, g Grade) {
	r := g.Result
	if len(r.Cases) > 0 && b.failures == nil {
		b.failures, b.common = map[string]map[pipeline.Verdict]int{}, r
		b.common.Notes = slices.DeleteFunc(slices.Clone(r.Notes), func(note phrase.Phrase) bool { return strings.HasPrefix(note.Key, "lang:") })
	}
	for _, c := range r.Cases {
		if c.Verdict == pipeline.Accepted {
			continue
		}
		if b.failures[c.Name] == nil {
			b.failures[c.Name] = map[pipeline.Verdict]int{}
		}
		b.failures[c.Name][c.Verdict]++
	}
	g.Result.Cases = nil
	if first := r.FirstFailure(); first != nil {
		g.Result.Cases = []pipeline.CaseResult{*first}
	}
	b.Grades[row] = g
}

// Complete reports whether every answer has a score.
func (b *Gradebook) Complete() bool {
	return !slices.ContainsFunc(b.Grades, func(g Grade) bool { return g.Score == nil })
}

func (g Grade) failure() (c pipeline.CaseResult) {
	if first := g.Result.FirstFailure(); first != nil {
		c = *first
	}
	return c
}

func (g Grade) score() string {
	if g.Score == nil {
		return ""
	}
	return strconv.Itoa(*g.Score)
}

// why says on one line why an answer failed. For CE and RE, the program's own words tell a teacher the most.
func (g Grade) why(l Locale) string {
	c := g.failure()
	message, quote := l.Message(g.Result, c), ""
	switch {
	case g.Result.Verdict == pipeline.CompileError && g.Result.Cause.IsZero():
		quote = errorLine(g.Result.BuildLog)
	case c.Verdict == pipeline.RuntimeError:
		quote = errorLine(string(c.Stderr.Bytes))
	}
	if quote != "" {
		message += " (" + clip(Printable(quote), 160) + ")"
	}
	return strings.Join(strings.Fields(message), " ")
}

// errorLine is the first line of a log that speaks of an error, or else its last.
func errorLine(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	for _, line := range lines {
		if lower := strings.ToLower(line); !strings.HasPrefix(line, " ") && (strings.Contains(lower, "error") || strings.Contains(lower, "exception") || strings.Contains(lower, "panic")) {
			return line
		}
	}
	return lines[len(lines)-1]
}

// Rows are the gradebook for CSV. Scripts depend on the columns: add to them, but change none.
func (b *Gradebook) Rows(l Locale) [][]string {
	rows := [][]string{{"student", "language", "verdict", "passed", "total", "score", "hint", "case", "message", "file"}}
	for _, g := range b.Grades {
		r, c := g.Result, g.failure()
		rows = append(rows, []string{
			g.Student, r.Language, string(r.Verdict), strconv.Itoa(r.Passed), strconv.Itoa(r.Total), g.score(),
			string(c.Hint), c.Name, g.why(l), g.Entry,
		})
	}
	return rows
}

// Gradebook prints a row for each answer, the cases that failed most, what needs the teacher's eye, and the totals.
func (t *Terminal) Gradebook(b *Gradebook) {
	t.grades(b.Grades)
	t.failedCases(b.failures)
	t.println()
	t.gradebookNotes(b)
	l := t.Locale
	verdicts, scored, sum := map[pipeline.Verdict]int{}, 0, 0
	for _, g := range b.Grades {
		if verdicts[g.Result.Verdict]++; g.Score != nil {
			scored, sum = scored+1, sum+*g.Score
		}
	}
	totals := t.paint(bold, l.T("grade:totals", verdicts[pipeline.Accepted], len(b.Grades)))
	if delete(verdicts, pipeline.Accepted); len(verdicts) > 0 {
		totals += "  " + tally(verdicts)
	}
	if scored > 0 {
		totals += "  " + l.T("grade:mean", fmt.Sprintf("%.1f", float64(sum)/float64(scored)))
	}
	t.println(totals)
}

func (t *Terminal) grades(grades []Grade) {
	l := t.Locale
	header := []string{l.T("grade:student"), l.T("scorecard:language"), l.T("grade:verdict"), l.T("grade:passed"), l.T("scorecard:score")}
	rows, widths := make([][]string, len(grades)), make([]int, len(header))
	for i, g := range grades {
		r := g.Result
		rows[i] = []string{
			clip(oneLine(g.Student), t.columns()/3), cmp.Or(oneLine(r.Language), "-"), t.badge(r.Verdict),
			fmt.Sprintf("%d/%d", r.Passed, r.Total), cmp.Or(g.score(), "-"),
		}
		for column, cell := range rows[i] {
			widths[column] = max(widths[column], widthOf(cell), widthOf(header[column]))
		}
	}
	room := t.columns() - 1
	for _, width := range widths {
		room -= width + 2
	}
	for i, g := range grades {
		why := g.why(l)
		if name := g.failure().Name; name != "" {
			why = oneLine(name) + ": " + why
		}
		if t.Width > 0 {
			why = clip(why, max(room, 8))
		}
		rows[i] = append(rows[i], why)
	}
	t.table(append(header, l.T("grade:why")), rows)
}

func (t *Terminal) failedCases(failures map[string]map[pipeline.Verdict]int) {
	const most = 10
	if len(failures) == 0 {
		return
	}
	counts := map[string]int{}
	for name, verdicts := range failures {
		for _, count := range verdicts {
			counts[name] += count
		}
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], problem.Natural(a, b)) })
	var rows [][]string
	for _, name := range names[:min(len(names), most)] {
		rows = append(rows, []string{name, strconv.Itoa(counts[name]), tally(failures[name])})
	}
	t.println()
	t.Table([]string{t.Locale.T("grade:failed-most"), t.Locale.T("grade:answers"), t.Locale.T("grade:verdicts")}, rows)
}

// tally writes "WA 12, RE 3", the commonest first.
func tally(counts map[pipeline.Verdict]int) string {
	var parts []string
	for _, v := range slices.SortedFunc(maps.Keys(counts), func(a, b pipeline.Verdict) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprint(v, " ", counts[v]))
	}
	return strings.Join(parts, ", ")
}

func (t *Terminal) gradebookNotes(b *Gradebook) {
	const most = 10
	l := t.Locale
	warn := func(text string) { t.printLines(t.prose(indent+t.paint(yellow, l.T("label:warning"))+" ", text)) }
	entries, unscored := map[string][]string{}, map[string][]string{}
	for _, g := range b.Grades {
		if entries[g.Student] = append(entries[g.Student], g.Entry); g.Score == nil {
			why := l.Message(g.Result, g.failure())
			unscored[why] = append(unscored[why], g.Student)
		}
	}
	for _, student := range slices.SortedFunc(maps.Keys(entries), problem.Natural) {
		if len(entries[student]) > 1 {
			warn(l.T("grade:several", student, l.list(entries[student], most)))
		}
	}
	for _, why := range slices.Sorted(maps.Keys(unscored)) {
		warn(l.T("grade:unscored", l.list(unscored[why], most), why))
	}
	if len(b.Compiled) > 0 {
		warn(l.T("grade:compiled", l.list(b.Compiled, most)))
	}
	t.Notes(b.common, false)
}
