package submit

import (
	"context"
	"slices"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

// maxExplained is how many cases of a stored result keep their excerpts, which take up to 8 KB each.
const maxExplained = 100

// An Attempt is an answer that was judged in this process.
type Attempt struct {
	Problem     *problem.Problem
	Answer      lang.Source
	SubmittedAt time.Time
	Result      pipeline.Result
}

// Unrecorded scores the attempt with no clock. Its ID is 0.
func (a Attempt) Unrecorded() store.Submission {
	return a.submission(0, draftOf(store.User{}, a.Problem, a.Answer, a.SubmittedAt))
}

// Record scores the attempt against the clock and adds it to the user's own history. The submission is good to show
// even when there is an error; its ID is then 0.
func (a Attempt) Record(ctx context.Context) (store.Submission, error) {
	history, err := store.Open(ctx, "")
	if err != nil {
		return a.Unrecorded(), err
	}
	defer history.Close()
	draft := draftOf(store.User{}, a.Problem, a.Answer, a.SubmittedAt)
	if draft.ClockedFrom, err = history.Clock(ctx, draft.User, draft.Problem); err != nil {
		return a.Unrecorded(), err
	}
	entry := draft.Entry()
	id, err := history.Record(ctx, draft, judgementOf(a.Result, entry.AnswerTime, entry.TargetTime, samplesOnly(a.Problem)))
	return a.submission(id, draft), err
}

func (a Attempt) submission(id int64, draft store.Draft) store.Submission {
	e, r := draft.Entry(), a.Result
	e.ID, e.Status, e.Verdict, e.Passed, e.Total = id, store.Done, r.Verdict, r.Passed, r.Total
	e.Score = TimedScore(r, e.AnswerTime, e.TargetTime)
	return store.Submission{Entry: e, Progress: store.Progress{Status: store.Done}, Result: &r, SamplesOnly: samplesOnly(a.Problem)}
}

func draftOf(u store.User, p *problem.Problem, answer lang.Source, at time.Time) store.Draft {
	return store.Draft{User: u, Problem: p.ID, Answer: answer, SubmittedAt: at, TargetTime: p.TargetTime}
}

func samplesOnly(p *problem.Problem) bool { return len(p.Samples()) == len(p.Cases) }

// judgementOf is a result as it is stored.
func judgementOf(r pipeline.Result, took, target time.Duration, samplesOnly bool) store.Judgement {
	r.Cases = slices.Clone(r.Cases)
	failures := 0
	for i := range r.Cases {
		c := &r.Cases[i]
		if c.Verdict != pipeline.Accepted {
			failures++
		}
		if i >= maxExplained && (c.Verdict == pipeline.Accepted || failures > maxExplained) {
			var none pipeline.Excerpt
			c.Input, c.Expected, c.Output, c.Stderr, c.Difference = none, none, none, none, nil
		}
	}
	return store.Judgement{JudgedAt: time.Now(), Score: TimedScore(r, took, target), SamplesOnly: samplesOnly, Result: r}
}
