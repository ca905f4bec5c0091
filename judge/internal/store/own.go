package store

import (
	"context"

	"example.com/paizajudge/judge/internal/pipeline"
)

// This file is the user's own history, which commands open for one call.

// RecordOwn scores a result against the user's clock, and adds it to their history. The submission is good to show
// even when there is an error; its ID is then 0.
func RecordOwn(ctx context.Context, sub NewSubmission, r pipeline.Result, samplesOnly bool) (Submission, error) {
	s, err := Open(ctx, "")
	if err == nil {
		defer s.Close()
		sub.ClockedFrom, err = s.Clock(ctx, sub.User, sub.Problem)
	}
	judged := sub.Judged(r, samplesOnly)
	if err == nil {
		judged.ID, err = s.Record(ctx, sub, NewJudgement(r, judged.AnswerTime, judged.TargetTime, samplesOnly))
	}
	return judged, err
}

// BestScores is Best for the user's own history. It makes no file when there is none.
func BestScores(ctx context.Context) (map[string]int, error) {
	if !HasHistory() {
		return map[string]int{}, nil
	}
	s, err := Open(ctx, "")
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.Best(ctx, User{})
}
