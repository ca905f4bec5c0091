package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/pipeline"
)

// TestOptions shape the report of judge test.
type TestOptions struct {
	// Verbose gives every case a line, with its stderr.
	Verbose bool
	// Again is the command that repeats a case. It may be nil.
	Again func(problem string, c pipeline.CaseResult) string
	// IDs are the problems to come, if known, so that their lines can be aligned.
	IDs []string
}

// A TestReport prints a run of judge test as it goes: a line for each problem, then one failure of each kind.
type TestReport struct {
	terminal *Terminal
	options  TestOptions
	started  time.Time
	progress *Progress
	judged   int  // cases of the current problem
	crowded  bool // a failure was printed last, so a blank line is due

	problems, cases, passedCases int
	failed                       []string
}

// Test starts a report.
func (t *Terminal) Test(options TestOptions) *TestReport {
	return &TestReport{terminal: t, options: options, started: time.Now()}
}

// Event shows progress.
func (r *TestReport) Event(e pipeline.Event) {
	t := r.terminal
	switch e.Stage {
	case pipeline.Building:
		r.Close()
		r.progress = t.Progress(t.Locale.T("report:building", e.Problem), 0)
	case pipeline.Judging:
		r.Close()
		r.judged = 0
		if !r.options.Verbose {
			r.progress = t.Progress(e.Problem, e.Total)
		}
	case pipeline.Judged:
		r.judged++
		if r.options.Verbose {
			r.verbose(e.Problem, *e.Case)
		} else if r.progress != nil {
			r.progress.Set(r.judged)
		}
	}
}

// Close erases any progress line. Call it before printing an error; Problem and Summary call it themselves.
func (r *TestReport) Close() {
	r.progress.Close()
	r.progress = nil
}

func (r *TestReport) makeRoom() {
	r.Close()
	if r.crowded {
		r.terminal.println()
		r.crowded = false
	}
}

func (r *TestReport) verbose(problem string, c pipeline.CaseResult) {
	const nameWidth, stderrHeight = 28, 6
	t := r.terminal
	r.makeRoom()
	t.println(t.badge(c.Verdict), padRight(oneLine(problem+"/"+c.Name), nameWidth), " ",
		padLeft(Duration(c.Time), len("10.000 s")), " ", padLeft(Size(c.Memory), len("1000.0 MB")), "  ", t.paint(faint, string(c.Hint)))
	log := t.Locale.quote("label:stderr", c.Stderr, true)
	t.printLines(t.newSheet(LessonView{Log: log}).quote(log, stderrHeight, 3))
}

// Problem reports a problem that has been judged.
func (r *TestReport) Problem(result pipeline.Result) {
	t := r.terminal
	r.makeRoom()
	r.problems++
	r.cases += result.Total
	r.passedCases += result.Passed
	t.println(r.problemLine(result))
	t.Notes(result, r.options.Verbose)
	if result.Verdict == pipeline.Accepted {
		return
	}
	r.failed, r.crowded = append(r.failed, result.Problem), true
	if result.FirstFailure() == nil {
		t.lesson(Lesson(t.Locale, result, pipeline.CaseResult{}), "")
	}
	r.failures(result)
}

func (r *TestReport) problemLine(result pipeline.Result) string {
	t, l := r.terminal, r.terminal.Locale
	nameWidth := 0
	for _, id := range r.options.IDs {
		nameWidth = max(nameWidth, widthOf(oneLine(id)))
	}
	var slowest time.Duration
	var peak int64
	for _, c := range result.Cases {
		slowest, peak = max(slowest, c.Time), max(peak, c.Memory)
	}
	var asides []string
	if slowest > 0 {
		asides = append(asides, l.T("report:most", Duration(slowest), Size(peak)))
	}
	if result.Language != "" {
		asides = append(asides, oneLine(result.Language))
	}
	if result.BuiltIn {
		asides = append(asides, l.T("report:built-in"))
	}
	if left := result.Total - len(result.Cases); left > 0 && len(result.Cases) > 0 {
		asides = append(asides, l.T("report:not-run", left))
	}
	count := padLeft(fmt.Sprintf("%d/%d", result.Passed, result.Total), len("35/35"))
	return t.badge(result.Verdict) + padRight(t.paint(bold, oneLine(result.Problem)), nameWidth) + "  " +
		l.T("report:passed", count) + "  " + t.paint(faint, strings.Join(asides, "  "))
}

// Notes prints what a result has to say beside its verdicts: a rule other than exact, warnings, and the files that were
// converted. Unless all is set, a long list of them is cut short.
func (t *Terminal) Notes(result pipeline.Result, all bool) {
	l := t.Locale
	warnings := slices.Concat(result.Notes, result.Warnings)
	mostWarnings, mostFiles := 10, 12
	if all {
		mostWarnings, mostFiles = len(warnings), 0
	}
	note := func(label string, s style, text string) {
		t.printLines(t.prose(indent+t.paint(s, l.T(label))+" ", text))
	}
	if rule := l.Rule(result.Rule, result.Tool); rule != "" {
		note("label:note", cyan, rule)
	}
	for _, warning := range warnings[:min(mostWarnings, len(warnings))] {
		note("label:warning", yellow, l.Say(warning))
	}
	if left := len(warnings) - mostWarnings; left > 0 {
		note("label:warning", yellow, l.T("report:more-warnings", left))
	}
	for _, notice := range l.Notices(result.Cases, mostFiles) {
		note("label:note", cyan, notice)
	}
}

// alike groups the cases that failed in the same way, in the order of the first of each.
func alike(cases []pipeline.CaseResult) [][]pipeline.CaseResult {
	type way struct {
		verdict pipeline.Verdict
		hint    diff.Hint
		signal  string
	}
	var ways []way
	var groups [][]pipeline.CaseResult
	for _, c := range cases {
		if c.Verdict == pipeline.Accepted {
			continue
		}
		w := way{verdict: c.Verdict, hint: c.Hint}
		if c.Verdict == pipeline.RuntimeError {
			w.signal = c.Signal
		}
		i := slices.Index(ways, w)
		if i < 0 {
			i, ways, groups = len(ways), append(ways, w), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

func (r *TestReport) failures(result pipeline.Result) {
	const mostInFull, mostFaults, mostNames = 3, 5, 5
	t := r.terminal
	for i, group := range alike(result.Cases) {
		first, rest := group[0], group[1:]
		t.println()
		switch {
		case first.Verdict == pipeline.JudgeError: // each names its own files
			rest = group[min(mostFaults, len(group)):]
			for j, c := range group[:len(group)-len(rest)] {
				lesson := Lesson(t.Locale, result, c)
				if j < len(group)-len(rest)-1 {
					lesson.Advice = nil
				}
				t.println(t.caseLine(result, c))
				t.lesson(lesson, "")
			}
		case i >= mostInFull:
			t.println(t.caseLine(result, first))
			t.lesson(LessonView{Cause: t.Locale.Message(result, first)}, "")
		case r.options.Again == nil:
			t.Failure(result, first, "")
		default:
			t.Failure(result, first, r.options.Again(result.Problem, first))
		}
		if len(rest) > 0 {
			names := make([]string, len(rest))
			for j, c := range rest {
				names[j] = c.Name
			}
			t.printLines(t.prose(t.badge(first.Verdict), t.Locale.T("report:alike", len(rest), t.Locale.list(names, mostNames))))
		}
	}
}

// Skipped names the problems that have no solution.
func (r *TestReport) Skipped(ids []string) {
	if t := r.terminal; len(ids) > 0 {
		r.makeRoom()
		t.printLines(t.prose("--  ", t.Locale.T("report:skipped", t.Locale.list(ids, 0))))
	}
}

// Summary ends the report.
func (r *TestReport) Summary() {
	const most = 8
	t, l := r.terminal, r.terminal.Locale
	r.Close()
	if r.problems == 0 {
		return
	}
	t.println()
	took := Duration(time.Since(r.started))
	if len(r.failed) == 0 {
		t.println(t.paint(bold+";"+green, l.T("report:all-passed")), "  ", l.T("report:counts", r.passedCases, r.cases, took))
		return
	}
	t.println(t.paint(bold+";"+red, l.T("report:failed", l.list(r.failed, most))), "  ", l.T("report:counts-passed", r.passedCases, r.cases, took))
}
