package store

import (
	"time"

	"example.com/paizajudge/judge/internal/excerpt"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

// This file holds the JSON documents of history format 2, besides pipeline.Result. A name may be added to them; any
// other change needs a new format, with a migration.

// A Source is an answer as it was saved.
type Source struct {
	Name  string      `json:"Name"`
	Files []lang.File `json:"Files"` // the entry point first
}

// A RunRequest is what a worker needs for a run.
type RunRequest struct {
	Source  Source         `json:"Source"`
	Input   []byte         `json:"Input"`
	Seed    int64          `json:"Seed"`
	Limits  sandbox.Limits `json:"Limits"`
	Problem string         `json:"Problem"`
	Samples []string       `json:"Samples"` // when set, these cases of Problem are judged, and Input is not used
}

// A Partial is the cases judged so far, with nothing that a student may not see. Total is 0 during the build.
type Partial struct {
	Total  int                   `json:"Total"`
	Limits sandbox.Limits        `json:"Limits"`
	Cases  []pipeline.CaseResult `json:"Cases"`
}

// A runResultV2 holds the result of a run on samples in Result, and that of a plain run in the other fields.
type runResultV2 struct {
	Result    *pipeline.Result `json:"Result"`
	Verdict   pipeline.Verdict `json:"Verdict"`
	Cause     phrase.Phrase    `json:"Cause"`
	BuildLog  string           `json:"BuildLog"`
	BuildTime time.Duration    `json:"BuildTime"`
	Limits    sandbox.Limits   `json:"Limits"`
	Stdout    excerpt.Text     `json:"Stdout"`
	Stderr    excerpt.Text     `json:"Stderr"`
	Outcome   outcomeV2        `json:"Outcome"`
}

type outcomeV2 struct {
	ExitCode int           `json:"ExitCode"`
	Signal   string        `json:"Signal"`
	Time     time.Duration `json:"Time"`
	Memory   int64         `json:"Memory"`
}

func encodeRunResult(r pipeline.Result) runResultV2 {
	if !r.Plain {
		return runResultV2{Verdict: r.Verdict, Result: &r}
	}
	c := r.FirstCase()
	return runResultV2{
		Verdict: r.Verdict, Cause: r.Cause, BuildLog: r.BuildLog, BuildTime: r.BuildTime, Limits: r.Limits,
		Stdout: c.Output, Stderr: c.Stderr, Outcome: outcomeV2{c.ExitCode, c.Signal, c.Time, c.Memory},
	}
}

func (v runResultV2) decode() pipeline.Result {
	if v.Result != nil {
		return *v.Result
	}
	r := pipeline.Result{
		Plain: true, Verdict: v.Verdict, Cause: v.Cause, BuildLog: v.BuildLog, BuildTime: v.BuildTime, Limits: v.Limits,
	}
	if v.Verdict != "" && v.Verdict != pipeline.CompileError && v.Verdict != pipeline.JudgeError {
		r.Add(pipeline.CaseResult{
			Verdict: v.Verdict, Output: v.Stdout, Stderr: v.Stderr,
			ExitCode: v.Outcome.ExitCode, Signal: v.Outcome.Signal, Time: v.Outcome.Time, Memory: v.Outcome.Memory,
		})
	}
	return r
}
