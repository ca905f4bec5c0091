package report

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/pipeline"
)

// A Document is the report that --json prints. Scripts depend on its names: add to them, but change none.
type Document struct {
	Version    int             `json:"version"`
	OK         bool            `json:"ok"`
	Problems   []ProblemInfo   `json:"problems"`
	Skipped    []string        `json:"skipped"`
	Submission *SubmissionInfo `json:"submission,omitempty"`
}

// ProblemInfo is one problem's part of a Document.
type ProblemInfo struct {
	Problem  string           `json:"problem"`
	Language string           `json:"language"`
	Verdict  pipeline.Verdict `json:"verdict"`
	Passed   int              `json:"passed"`
	Total    int              `json:"total"`
	BuildLog string           `json:"build_log"`
	// Message is why no case could run.
	Message string `json:"message"`
	BuiltIn bool   `json:"built_in"`
	// Compare is a mode, "checker" or "interactor".
	Compare   string     `json:"compare"`
	Tolerance *float64   `json:"tolerance,omitempty"`
	Warnings  []string   `json:"warnings"`
	Cases     []CaseInfo `json:"cases"`
}

// CaseInfo is one case's part of a Document.
type CaseInfo struct {
	Name     string           `json:"name"`
	Verdict  pipeline.Verdict `json:"verdict"`
	Seed     int64            `json:"seed"`
	TimeMS   float64          `json:"time_ms"`
	MemoryKB int64            `json:"memory_kb"`
	ExitCode int              `json:"exit_code"`
	Signal   string           `json:"signal"`
	Line     int              `json:"line"`
	Hint     diff.Hint        `json:"hint"`
	Message  string           `json:"message"`
	Notices  []string         `json:"notices"`
}

// SubmissionInfo is what a submission adds to a Document.
type SubmissionInfo struct {
	ID            *int64   `json:"id"`    // nil if it was not recorded
	Score         *int     `json:"score"` // nil after a JE
	Bytes         int      `json:"bytes"`
	AnswerSeconds *float64 `json:"answer_seconds"` // nil if no clock ran
	Sandboxed     bool     `json:"sandboxed"`
	SamplesOnly   bool     `json:"samples_only"`
}

// NewDocument reports results, and the problems that were skipped for lack of a solution. To judge nothing is not OK.
func NewDocument(l Locale, results []pipeline.Result, skipped []string) Document {
	d := Document{Version: 1, OK: len(results) > 0, Problems: []ProblemInfo{}, Skipped: append([]string{}, skipped...)}
	for _, r := range results {
		d.OK = d.OK && r.Verdict == pipeline.Accepted
		p := ProblemInfo{
			Problem: r.Problem, Language: r.Language, Verdict: r.Verdict, Passed: r.Passed, Total: r.Total,
			BuildLog: strings.ToValidUTF8(r.BuildLog, "\uFFFD"), Message: l.Message(r, pipeline.CaseResult{}),
			BuiltIn: r.BuiltIn, Compare: r.Tool, Warnings: []string{}, Cases: make([]CaseInfo, len(r.Cases)),
		}
		if r.Tool == "" {
			p.Compare, p.Tolerance = string(r.Rule.Applied()), r.Rule.Tolerance
		}
		for _, note := range slices.Concat(r.Warnings, r.Notes) {
			p.Warnings = append(p.Warnings, l.Say(note))
		}
		for i, c := range r.Cases {
			p.Cases[i] = NewCaseInfo(l, r, c)
		}
		d.Problems = append(d.Problems, p)
	}
	return d
}

// NewCaseInfo reports one case of a result.
func NewCaseInfo(l Locale, r pipeline.Result, c pipeline.CaseResult) CaseInfo {
	info := CaseInfo{
		Name: c.Name, Verdict: c.Verdict, Seed: c.Seed, ExitCode: c.ExitCode, Signal: c.Signal,
		TimeMS:   float64((c.Time + time.Microsecond - 1).Microseconds()) / 1000,
		MemoryKB: (c.Memory + 1023) >> 10,
		Line:     c.Line, Hint: c.Hint, Message: l.Message(r, c), Notices: []string{},
	}
	for _, n := range c.Notices {
		if !slices.Contains(info.Notices, string(n.Code)) {
			info.Notices = append(info.Notices, string(n.Code))
		}
	}
	return info
}

// WriteJSON writes a value as indented JSON, in valid UTF-8.
func WriteJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(value)
}
