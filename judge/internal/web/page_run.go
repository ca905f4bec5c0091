package web

import (
	"net/http"
	"strconv"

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
	Lesson   *lessonView
	Passages []passage
	Savable  bool
}

// A typedRun holds the seed as it was typed, so that a bad one gets the seed's own message and not JSON's.
type typedRun struct {
	trialRequest
	Seed string `json:"seed"`
}

func (s *Server) pageRun(w http.ResponseWriter, r *request) error {
	var body typedRun
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	body.trialRequest.Seed = numeral(body.Seed)
	t, err := s.try(r, body.trialRequest)
	if err != nil {
		return err
	}
	if t.Result != nil {
		return render(w, r, http.StatusOK, "run", viewSampleRun(r.locale, *t.Result))
	}
	view := viewPlainRun(r.locale, t)
	if body.Problem != "" {
		p, err := s.problem(r, body.Problem)
		if err != nil {
			return err
		}
		detail, err := s.describe(r, p)
		if err != nil {
			return err
		}
		view.Savable = detail.Savable
		if !p.Random {
			view.Seed = ""
		}
	}
	return render(w, r, http.StatusOK, "run", view)
}

func viewSampleRun(l report.Locale, result pipeline.Result) runView {
	view := runView{Verdict: result.Verdict, Lesson: viewLesson(l, result, "")}
	if len(result.Cases) > 0 {
		view.Case = result.Cases[0]
	}
	if result.Random && view.Case.Verdict != "" {
		view.Seed = strconv.FormatInt(view.Case.Seed, 10)
	}
	if view.Lesson == nil {
		view.Passages = asides(l, view.Case.Stderr, result.BuildLog)
	}
	return view
}

func viewPlainRun(l report.Locale, t trial) runView {
	view := runView{Verdict: t.Verdict, Plain: true}
	result := pipeline.Result{Verdict: t.Verdict, Cause: t.Cause, BuildLog: t.BuildLog, Limits: t.Limits}
	if t.Verdict == pipeline.CompileError || t.Verdict == pipeline.JudgeError {
		view.Lesson = viewLesson(l, result, "")
		return view
	}
	run := t.Outcome
	view.Case = pipeline.CaseResult{Verdict: t.Verdict, Time: run.Time, Memory: run.Memory, ExitCode: run.ExitCode, Signal: run.Signal}
	view.Seed = strconv.FormatInt(t.Seed, 10)
	if cause := l.Message(result, view.Case); cause != "" {
		view.Lesson = &lessonView{LessonView: report.LessonView{Cause: cause}}
	}
	view.Passages = append([]passage{passageOf(l.T("page:output"), t.Stdout)}, asides(l, t.Stderr, t.BuildLog)...)
	return view
}

// asides is what a program and its compiler said besides the output, if anything.
func asides(l report.Locale, stderr pipeline.Excerpt, buildLog string) (passages []passage) {
	if len(stderr.Bytes) > 0 {
		passages = append(passages, passageOf(l.T("page:stderr"), stderr))
	}
	if buildLog != "" {
		passages = append(passages, passage{Caption: l.T("page:build-log"), Text: report.Printable(buildLog)})
	}
	return passages
}

func passageOf(caption string, text pipeline.Excerpt) passage {
	if len(text.Bytes) > shownOutput {
		text.Bytes = wholeCharacters(text.Bytes[:shownOutput])
	}
	return passage{Caption: caption, Text: report.Printable(string(text.Bytes)), Cut: text.Cut(), Copy: true}
}
