package web

import (
	"net/http"
	"strconv"

	"example.com/paizajudge/judge/internal/excerpt"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/report"
)

// shownOutput is as much of an output as a page lays out without a stall.
const shownOutput = 64 << 10

// A runView is a run that is not recorded: on a sample, or on the user's own input.
type runView struct {
	Verdict  pipeline.Verdict
	Plain    bool                // nothing was compared, so AC means only that it ran cleanly
	Case     pipeline.CaseResult // its measures; zero if it never started
	Seed     string              // where it matters
	Failure  *failureView
	Passages []passage
	Savable  bool
}

// A typedRun holds the seed as it was typed, so that a bad one gets the seed's own message and not JSON's.
type typedRun struct {
	runRequest
	Seed string `json:"seed"`
}

func (s *Server) pageRun(w http.ResponseWriter, r *request, body typedRun) error {
	body.runRequest.Seed = numeral(body.Seed)
	result, seed, err := s.run(r, body.runRequest)
	if err != nil {
		return err
	}
	view, seeded := viewRun(r.locale, result), true
	if !result.Plain {
		seed, seeded = view.Case.Seed, result.Random
	} else if body.Problem != "" {
		p, err := s.problem(body.Problem)
		if err != nil {
			return err
		}
		view.Savable, seeded = r.viewer.maySaveCases(p), p.Random
	}
	if seeded && view.Case.Verdict != "" {
		view.Seed = strconv.FormatInt(seed, 10)
	}
	return render(w, r, http.StatusOK, "run", view)
}

func viewRun(l report.Locale, result pipeline.Result) runView {
	c := result.FirstCase()
	view := runView{Verdict: result.Verdict, Plain: result.Plain, Case: c, Failure: viewFailure(l, result, "")}
	ranPlainly := result.Plain && c.Verdict != ""
	if ranPlainly {
		view.Passages = []passage{passageOf(l.T("page:output"), c.Output)}
	}
	if !ranPlainly && view.Failure != nil {
		return view // the failure quotes the logs itself
	}
	if len(c.Stderr.Bytes) > 0 {
		view.Passages = append(view.Passages, passageOf(l.T("page:stderr"), c.Stderr))
	}
	if log := report.Printable(result.BuildLog); log != "" {
		view.Passages = append(view.Passages, passage{Caption: l.T("page:build-log"), Text: log})
	}
	return view
}

func passageOf(caption string, text excerpt.Text) passage {
	text = text.First(shownOutput)
	return passage{Caption: caption, Text: report.Printable(string(text.Bytes)), Cut: text.Cut(), Copy: true}
}
