package pipeline

import (
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A Stage is a step of judging.
type Stage int

// The stages, in order.
const (
	Building Stage = iota
	Judging
	Judged // once for each case, in the cases' order
)

// An Event reports progress.
type Event struct {
	Stage   Stage
	Problem string
	Total   int
	Case    *CaseResult // for Judged
}

// A Result is all that is known of one answer to one problem. The history stores it as JSON, so a field's name and
// meaning never change.
type Result struct {
	Problem   string  `json:"problem"`
	Language  string  `json:"language"` // empty for a shell command
	BuiltIn   bool    `json:"built_in,omitempty"`
	Random    bool    `json:"random,omitempty"`
	Sandboxed bool    `json:"sandboxed,omitempty"`
	Prompt    string  `json:"prompt,omitempty"`
	Verdict   Verdict `json:"verdict"`
	Passed    int     `json:"passed"`
	Total     int     `json:"total"`
	BuildLog  string  `json:"build_log,omitempty"`
	// Cause is the limit that a build met, or the tool that does not build.
	Cause    phrase.Phrase   `json:"cause,omitzero"`
	Warnings []phrase.Phrase `json:"warnings,omitempty"` // about the problem's files
	Notes    []phrase.Phrase `json:"notes,omitempty"`    // about the source and the sandbox
	Limits   sandbox.Limits  `json:"limits"`
	Rule     diff.Rule       `json:"rule"`
	Tool     string          `json:"tool,omitempty"` // "checker" or "interactor", when one decides
	Cases    []CaseResult    `json:"cases"`
}

// A CaseResult is the result of one case.
type CaseResult struct {
	Name       string           `json:"name"`
	Sample     bool             `json:"sample,omitempty"`
	Seed       int64            `json:"seed,omitempty"`
	Verdict    Verdict          `json:"verdict"`
	Time       time.Duration    `json:"time_ns"`
	Memory     int64            `json:"memory"`
	ExitCode   int              `json:"exit_code,omitempty"`
	Signal     string           `json:"signal,omitempty"`
	Line       int              `json:"line,omitempty"`
	Hint       diff.Hint        `json:"hint,omitempty"`
	Difference *diff.Difference `json:"difference,omitempty"`
	// Cause is the reason for a JE, or what a checker or interactor said.
	Cause   phrase.Phrase    `json:"cause,omitzero"`
	Notices []problem.Notice `json:"notices,omitempty"`
	// Input, Expected and Output are the starts of those texts, kept on a failure. Stderr is its end, always kept.
	Input    Excerpt `json:"input,omitzero"`
	Expected Excerpt `json:"expected,omitzero"`
	Output   Excerpt `json:"output,omitzero"`
	Stderr   Excerpt `json:"stderr,omitzero"`
	Hidden   bool    `json:"hidden,omitempty"` // by Conceal
}

// FirstFailure returns the first case that has the problem's verdict, or nil if that is AC or no case has it.
func (r Result) FirstFailure() *CaseResult {
	for i, c := range r.Cases {
		if c.Verdict == r.Verdict && c.Verdict != Accepted {
			return &r.Cases[i]
		}
	}
	return nil
}

// Conceal returns what someone who may see only the samples may see.
func (r Result) Conceal() Result {
	cases := make([]CaseResult, len(r.Cases))
	for i, c := range r.Cases {
		cases[i] = c.Conceal()
	}
	r.Cases, r.Warnings, r.Cause = cases, nil, concealTool(r.Cause)
	return r
}

// Conceal leaves, of a case that is no sample, its name, verdict, time and memory. The answer's output, stderr and
// exit status go too, since an answer can put its input in them.
func (c CaseResult) Conceal() CaseResult {
	shown := c
	if !c.Sample {
		shown = CaseResult{Name: c.Name, Verdict: c.Verdict, Time: c.Time, Memory: c.Memory, Hidden: true}
	}
	if c.Verdict == JudgeError {
		shown.Cause = concealTool(c.Cause)
	}
	return shown
}

// concealTool drops what a broken tool printed, which can quote its source and the case.
func concealTool(cause phrase.Phrase) phrase.Phrase {
	if strings.HasPrefix(cause.Key, "tool:") {
		return phrase.New("tool:concealed")
	}
	return cause
}
