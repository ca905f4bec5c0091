package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

// Duration and Size round up, so that what went over a limit is never shown as within it.

// Duration writes a time as "1.2 ms", "340 ms" or "2.001 s".
func Duration(d time.Duration) string {
	switch {
	case d < 10*time.Millisecond:
		return roundedUp(int64(d), int64(time.Millisecond), 10) + " ms"
	case d <= 999*time.Millisecond:
		return roundedUp(int64(d), int64(time.Millisecond), 1) + " ms"
	}
	return roundedUp(int64(d), int64(time.Second), 1000) + " s"
}

// Size writes a number of bytes as "12 B", "820 KB" or "1.8 MB".
func Size(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return strconv.FormatInt(bytes, 10) + " B"
	case bytes <= 1023<<10:
		return roundedUp(bytes, 1<<10, 1) + " KB"
	}
	return roundedUp(bytes, 1<<20, 10) + " MB"
}

// roundedUp writes value in units, each of so many steps.
func roundedUp(value, unit, steps int64) string {
	count := value/unit*steps + (value%unit*steps+unit-1)/unit
	return strconv.FormatFloat(float64(count)/float64(steps), 'f', -1, 64)
}

// Verdict words a verdict in a few words.
func (l Locale) Verdict(v pipeline.Verdict) string { return l.T("verdict:" + string(v)) }

// Hint words a hint as a sentence or two; "" for none.
func (l Locale) Hint(h diff.Hint) string {
	if h == "" {
		return ""
	}
	return l.T("hint:" + string(h))
}

// Rule says how outputs were compared; "" when byte for byte. Tool is as in pipeline.Result.
func (l Locale) Rule(rule diff.Rule, tool string) string {
	switch {
	case tool != "":
		return l.T("rule:" + tool)
	case rule.Tolerance != nil:
		return l.T("rule:tolerance", strings.Replace(strconv.FormatFloat(*rule.Tolerance, 'g', -1, 64), "e-0", "e-", 1))
	case rule.Applied() != diff.Exact:
		return l.T("rule:" + string(rule.Mode))
	}
	return ""
}

// Message says why a case failed; "" if it passed. For a zero case it says why the whole problem did.
func (l Locale) Message(r pipeline.Result, c pipeline.CaseResult) string {
	if c.Verdict == "" {
		c = pipeline.CaseResult{Verdict: r.Verdict, Cause: r.Cause}
		if c.Verdict != pipeline.CompileError && c.Cause.IsZero() {
			return ""
		}
	}
	switch {
	case c.Verdict == pipeline.Accepted:
		return ""
	case c.Hidden:
		return l.T("failure:hidden", l.Verdict(c.Verdict))
	case c.Verdict == pipeline.TimeLimit:
		return l.T("failure:time", Duration(c.Time), Duration(r.Limits.Time))
	case c.Verdict == pipeline.MemoryLimit:
		return l.T("failure:memory", Size(c.Memory), Size(r.Limits.Memory))
	case c.Verdict == pipeline.OutputLimit:
		return l.T("failure:output", Size(r.Limits.Output))
	case c.Verdict == pipeline.RuntimeError && c.Hint != "":
		hint := l.Hint(c.Hint)
		c.Hint = ""
		return l.Message(r, c) + " " + hint
	case c.Verdict == pipeline.RuntimeError && slices.Contains([]string{"SIGSEGV", "SIGABRT", "SIGFPE"}, c.Signal):
		return l.T("failure:signal-" + c.Signal)
	case c.Verdict == pipeline.RuntimeError && c.Signal != "":
		return l.T("failure:signal", c.Signal)
	case c.Verdict == pipeline.RuntimeError:
		return l.T("failure:status", c.ExitCode)
	case c.Hint != "":
		return l.Hint(c.Hint)
	case !c.Cause.IsZero():
		return l.Say(c.Cause)
	case c.Verdict == pipeline.CompileError:
		return l.T("failure:build")
	case c.Line > 0:
		return l.T("failure:differs", c.Line)
	}
	return l.Verdict(c.Verdict)
}

// Notices says which case files were not read as they were saved. Each file is named once, and files that were read
// alike share a sentence, which names no more than most of them unless most is 0.
func (l Locale) Notices(cases []pipeline.CaseResult, most int) []string {
	var files []string
	notices := map[string][]problem.Notice{}
	for _, c := range cases {
		for _, n := range c.Notices {
			if notices[n.File] == nil {
				files = append(files, n.File)
			}
			if !slices.Contains(notices[n.File], n) {
				notices[n.File] = append(notices[n.File], n)
			}
		}
	}
	var sentences []string
	named := map[string][]string{}
	for _, file := range files {
		var ways []string
		for _, n := range notices[file] {
			ways = append(ways, l.T("notice:"+string(n.Code)))
		}
		way := strings.Join(ways, l.T("report:comma"))
		if named[way] == nil {
			sentences = append(sentences, way)
		}
		named[way] = append(named[way], file)
	}
	for i, way := range sentences {
		sentences[i] = l.T("notice:files", way, l.list(named[way], most))
	}
	return sentences
}

// list joins names, and counts those after the first most, unless most is 0.
func (l Locale) list(names []string, most int) string {
	if most == 0 || len(names) <= most {
		return oneLine(strings.Join(names, ", "))
	}
	return l.T("report:and-more", l.list(names[:most], 0), len(names)-most)
}
