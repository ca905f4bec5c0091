package submit

import (
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/store"
)

// Document is the JSON of a submission that is done.
func Document(l report.Locale, s store.Submission) report.Document {
	document := report.NewDocument(l, []pipeline.Result{*s.Result}, nil)
	document.Submission = &report.SubmissionInfo{Score: s.Score, Bytes: s.Bytes, Sandboxed: s.Result.Sandboxed, SamplesOnly: s.SamplesOnly}
	if s.ID != 0 {
		document.Submission.ID = &s.ID
	}
	if s.AnswerTime > 0 {
		document.Submission.AnswerSeconds = new(s.AnswerTime.Seconds())
	}
	return document
}

// Scorecard is what the terminal shows of a submission that is done.
func Scorecard(s store.Submission) report.Scorecard {
	return report.Scorecard{
		Result: *s.Result, ID: s.ID, Score: s.Score, Bytes: s.Bytes, AnswerTime: s.AnswerTime, TargetTime: s.TargetTime,
		SamplesOnly: s.SamplesOnly,
	}
}
