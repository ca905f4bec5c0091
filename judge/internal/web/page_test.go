package web

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/store"
)

func requestFor(target string) *request {
	return &request{Request: httptest.NewRequest(http.MethodGet, target, nil), locale: report.English}
}

func TestResultShows(t *testing.T) {
	many := make([]pipeline.CaseResult, maxResultRows+100)
	for i := range many {
		many[i] = pipeline.CaseResult{Name: "case-" + strconv.Itoa(i+1), Verdict: pipeline.Accepted}
	}
	many[len(many)-1].Verdict = pipeline.TimeLimit
	done := func(score *int, result pipeline.Result) store.Submission {
		return store.Submission{Entry: store.Entry{ID: 7, Status: store.Done, Verdict: result.Verdict, Score: score}, Result: &result}
	}
	for _, c := range []struct {
		name       string
		submission store.Submission
		want       []string
	}{
		{
			"a failure at the end of a long list",
			done(new(99), pipeline.Result{Verdict: pipeline.TimeLimit, Cases: many}),
			[]string{`/submissions/7?case=case-600"`, ">case-499<", "100 more cases"},
		},
		{
			"a build's log, and a score of 0 as 0",
			done(new(0), pipeline.Result{Verdict: pipeline.CompileError, BuildLog: "no <iostream>"}),
			[]string{"no &lt;iostream&gt;", "<strong>0</strong>"},
		},
		{
			"no score for a broken case",
			done(nil, pipeline.Result{Verdict: pipeline.JudgeError, Cases: []pipeline.CaseResult{{Name: "1", Verdict: pipeline.JudgeError}}}),
			[]string{"<strong>–</strong>", `class="summary warn"`},
		},
		{
			"the rows so far, and what to wait for next",
			store.Submission{
				Entry:    store.Entry{Status: store.Running},
				Progress: store.Progress{Version: "v2", Partial: store.Partial{Total: 9, Cases: many[:2]}},
			},
			[]string{`data-seen="v2"`, ">case-2<", "/ 9"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, r := httptest.NewRecorder(), requestFor("/")
			if err := render(w, r, http.StatusOK, "result", viewResult(r, c.submission)); err != nil {
				t.Fatal(err)
			}
			for _, want := range c.want {
				if !strings.Contains(w.Body.String(), want) {
					t.Errorf("no %q in:\n%.3000s", want, w.Body)
				}
			}
		})
	}
}

func TestBars(t *testing.T) {
	for _, c := range []struct {
		name        string
		used, limit time.Duration
		want        bar
	}{
		{"a little is still seen", 1, 1000, bar{3, "busy"}},
		{"near the limit is amber", 800, 1000, bar{80, "warn"}},
		{"the limit itself is allowed", 1000, 1000, bar{100, "warn"}},
		{"beyond it is red, and no longer", 5000, 1000, bar{100, "bad"}},
		{"no limit is no bar", 5000, 0, bar{0, "busy"}},
	} {
		if got := barOf(c.used, c.limit); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAnUnchangedAssetIsNotSentAgain(t *testing.T) {
	etag := ""
	for _, want := range []int{http.StatusOK, http.StatusNotModified} {
		w, r := httptest.NewRecorder(), requestFor("/assets/page.js")
		r.SetPathValue("name", "page.js")
		r.Header.Set("If-None-Match", etag)
		if err := serveAsset(w, r); err != nil || w.Code != want {
			t.Fatalf("got %d, %v; want %d", w.Code, err, want)
		}
		etag = w.Header().Get("ETag")
	}
}
