package web

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"unicode/utf8"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/submit"
)

// A trialRequest asks for a run that is not recorded: on a problem's samples, on the user's own input, or with no
// problem at all.
type trialRequest struct {
	Problem  string   `json:"problem"`
	Language string   `json:"language"`
	Source   string   `json:"source"`
	Input    string   `json:"input"`
	Seed     numeral  `json:"seed"`
	Samples  []string `json:"samples"`
}

type trial struct {
	store.RunResult
	Seed int64
}

// startTrial puts the run in the same queue as submissions, so that it too waits for a free worker.
func (s *Server) startTrial(r *request, t trialRequest) (id string, seed int64, err error) {
	run := submit.RunRequest{Input: []byte(t.Input), Samples: t.Samples}
	if t.Problem != "" || len(t.Samples) > 0 {
		if run.Problem, err = s.problem(r, t.Problem); err != nil {
			return "", 0, err
		}
		run.Input = asCaseInput(run.Problem, run.Input)
	}
	switch {
	case len(t.Samples) > 0 && t.Input != "":
		return "", 0, refuse(http.StatusBadRequest, "web:not-both", "samples", "input")
	case len(t.Input) > submit.MaxInput:
		return "", 0, refuse(http.StatusRequestEntityTooLarge, "web:input-too-big", submit.MaxInput>>10)
	}
	if run.Source, err = (answer{Language: t.Language, Source: t.Source}).open(); err != nil {
		return "", 0, err
	}
	if run.Seed, err = chooseSeed(run.Problem, t.Seed); err != nil {
		return "", 0, err
	}
	// A submission can wait for a worker to come; someone at the keyboard had better hear now.
	available, err := s.Store.Languages(r.Context())
	if err != nil {
		return "", 0, err
	}
	if language := run.Source.Language; !slices.Contains(available, language.ID) {
		if missing := language.Installed(); missing != nil && s.Workers > 0 {
			return "", 0, &refusal{status: http.StatusServiceUnavailable, cause: missing}
		}
		return "", 0, refuse(http.StatusServiceUnavailable, "web:no-worker", language.Name)
	}
	id, err = s.Queue.StartRun(r.Context(), r.viewer.User, run)
	return id, run.Seed, err
}

// asCaseInput reads typed input as a case file is read, so that a trial shows what the saved case would do.
func asCaseInput(p *problem.Problem, input []byte) []byte {
	if p.Raw || len(input) == 0 {
		return input
	}
	input, _ = charset.Text(input)
	if !bytes.HasSuffix(input, []byte("\n")) {
		input = append(input, '\n')
	}
	return input
}

// chooseSeed draws a seed where none is given. It never falls back on a case's, which a student may not know.
func chooseSeed(p *problem.Problem, given numeral) (int64, error) {
	switch {
	case given != "":
		seed, err := problem.ParseSeed(string(given))
		return seed, badRequest(err)
	case p != nil && !p.Random:
		return 0, nil
	}
	for {
		seed := rand.Int64N(1e9) // short enough to copy by hand
		if p == nil || !hasSeed(p.Cases, seed) {
			return seed, nil
		}
	}
}

func hasSeed(cases []problem.Case, seed int64) bool {
	return slices.ContainsFunc(cases, func(c problem.Case) bool { return c.Seed == seed })
}

func (s *Server) try(r *request, t trialRequest) (trial, error) {
	id, seed, err := s.startTrial(r, t)
	if err != nil {
		return trial{}, err
	}
	ctx, cancel := s.waiting(r, maxWait)
	defer cancel()
	run, err := s.Queue.WaitRun(ctx, r.viewer.User, id)
	if err == nil && run.Progress.Status != store.Done {
		err = refuse(http.StatusServiceUnavailable, "web:busy")
	}
	if run.Result != nil && r.viewer.Student() {
		run.Result = new(run.Result.Conceal()) // even on samples, a broken checker's log quotes its source
	}
	return trial{run.RunResult, seed}, err
}

type trialReply struct {
	Verdict   pipeline.Verdict `json:"verdict"`
	Message   string           `json:"message"`
	BuildLog  string           `json:"build_log"`
	Stdout    string           `json:"stdout"`
	StdoutCut bool             `json:"stdout_cut"`
	Stderr    string           `json:"stderr"`
	ExitCode  int              `json:"exit_code"`
	Signal    string           `json:"signal"`
	Seed      string           `json:"seed"`
	Limits    limits           `json:"limits"`
	cost
}

func (s *Server) postRun(w http.ResponseWriter, r *request) error {
	var body trialRequest
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	t, err := s.try(r, body)
	if err != nil {
		return err
	}
	if t.Result != nil {
		return writeJSON(w, http.StatusOK, map[string]any{
			"verdict": t.Verdict, "report": report.NewDocument(r.locale, []pipeline.Result{*t.Result}, nil),
		})
	}
	return writeJSON(w, http.StatusOK, trialReply{
		Verdict: t.Verdict, Message: r.locale.Say(t.Cause), BuildLog: t.BuildLog,
		Stdout: string(t.Stdout.Bytes), StdoutCut: t.Stdout.Cut(), Stderr: string(t.Stderr.Bytes),
		ExitCode: t.Outcome.ExitCode, Signal: t.Outcome.Signal, cost: costOf(t.Outcome.Time, t.Outcome.Memory),
		Seed: strconv.FormatInt(t.Seed, 10), Limits: limitsOf(t.Limits),
	})
}

// wholeCharacters drops the start of a character that text ends in the middle of.
func wholeCharacters(text []byte) []byte {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return text[:i]
		}
	}
	return text
}
